"""Gets the screen ready for a flow's step: waits for its targets, and scrolls to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from pinky.flows import values
from pinky.flows.finding import Missing, find, in_words, why_not
from pinky.flows.surroundings import Thing
from pinky.flows.titles import shows
from pinky.gateway.approvals.cards import under_way
from pinky.gateway.looking.views import View
from pinky.gateway.steps.pipeline import TOO_SLOW
from pinky.gateway.steps.step import FRESH_SECONDS, Step
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools import definitions
from pinky.gateway.tools.calling import Arguments, Calling, new_ticket
from pinky.gateway.tools.lists import scrolling
from pinky.gateway.tools.lists.list_reading import ListReading
from pinky.gateway.tools.lists.read_list import gesture
from pinky.gateway.tools.sequences.flow_steps import deed_of
from pinky.gateway.tools.sequences.series import Leg
from pinky.gateway.tools.vigil import Vigil
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result
from pinky.screen import quote

LOADING_SECONDS = 3.0
MOST_SWIPES = 15  # Down. Twice as many may go up, since they first undo those.
GO_ON = Result(Status.SETTLED, "")

_POLL_SECONDS = 0.15
# The step itself then says what is amiss.
_NO_WAY_THERE = (
    Status.BLOCKED_BY_POLICY,
    Status.STALE,
    Status.UNCERTAIN,
    Status.NOT_FOUND,
    Status.INVALID_ARGUMENTS,
)


@frozen
class Mismatch:
    why: str
    may_be_elsewhere: bool = False  # In the list that shows.


def locate(wanted: values.Step, view: View) -> Sequence[Thing] | Mismatch:
    """Its targets. Refuses a screen that is withheld."""
    if not values.needs_app(wanted.action):
        return ()
    screen, app = view.open_screen(), view.snapshot.app
    assert app
    if wanted.app and not app.goes_by(wanted.app):
        front = "The home screen" if app.home else quote(app.name[:100])
        return Mismatch(f"{front} is in front, and not {quote(wanted.app)}.")
    if wanted.screen and not shows(wanted.screen, screen):
        return Mismatch(f"This step is for the screen that shows {quote(wanted.screen)}.")
    things = []
    for target in deed_of(wanted.action).targets:
        found = find(target, screen)
        if not isinstance(found, Thing):
            return Mismatch(why_not(target, found), isinstance(found, Missing))
        if why := _unfit(wanted.action, found):
            return Mismatch(f"Found {in_words(target)}, but {why}.")
        things.append(found)
    return things


def _unfit(action: values.Action, thing: Thing) -> str:
    element = thing.element
    if isinstance(action, values.Tap) and action.turn is not None:
        if not element or element.checked is None:
            return "it does not say whether it is on"
        if element.checked == action.turn:
            return ""
    return "it is disabled" if element and not element.enabled else ""


class Search:
    """It only prepares. The step looks for itself, on the view that is judged."""

    def __init__(self, lease: Lease, wanted: values.Step) -> None:
        self._lease = lease
        self._wanted = wanted
        self._wait_ends: float | None = None
        self._reading: ListReading | None = None

    def legs(self, noted: Arguments) -> Iterator[Leg]:
        """`noted` goes into the history with each swipe."""
        yield Leg(definitions.WAIT_FOR.name, {}, self._wait, sends=False)
        for upwards in (False, True):
            self._reading = self._begin_reading(upwards=upwards)
            for _ in range(MOST_SWIPES * (1 + upwards)):
                reading = self._reading
                if not reading or reading.ended or reading.lost or not self._needs_scrolling():
                    break
                yield Leg(definitions.SWIPE.name, {**noted, "seeking": True}, self._scroll)

    def _mismatch(self, view: View) -> Mismatch | None:
        if view.barrier:
            return Mismatch(str(view.barrier))
        found = locate(self._wanted, view)
        return found if isinstance(found, Mismatch) else None

    def _needs_scrolling(self) -> bool:
        view = self._lease.memory.seen
        mismatch = self._mismatch(view) if view else None
        return mismatch is not None and mismatch.may_be_elsewhere

    async def _wait(self, calling: Calling) -> Result:
        parts, lease, now = calling.parts, self._lease, calling.parts.clock.seconds
        ends = self._wait_ends = self._wait_ends or now() + LOADING_SECONDS
        vigil, view = Vigil(parts, lease), lease.memory.seen
        if view and now() - view.read_at < FRESH_SECONDS and not self._mismatch(view):
            return GO_ON
        with parts.leases.in_use(lease):
            had_its_time = "approval_id" in calling.arguments and now() >= ends
            while now() < calling.deadline and (view := await vigil.read(calling.deadline)):
                if not self._mismatch(view) or now() >= ends:
                    return GO_ON
                await vigil.sleep(min(now() + _POLL_SECONDS, calling.deadline))
        if had_its_time:
            raise TOO_SLOW.refusal()
        return under_way(new_ticket(), calling.tool)

    def _begin_reading(self, *, upwards: bool) -> ListReading | None:
        """Only where the tree says that something scrolls. Elsewhere a swipe could do anything."""
        view = self._lease.memory.seen
        if (
            view
            and self._needs_scrolling()
            and (pane := scrolling.find(view, None, None, ocr=False))
        ):
            with suppress(Refusal):
                reading = ListReading(pane, None, upwards=upwards)
                reading.next_stroke()  # Refuses a list that is too small to swipe in.
                return reading
        return None

    async def _scroll(self, calling: Calling) -> Result:
        result = await calling.act(self._swipe, may_ask=False)
        if result.status not in _NO_WAY_THERE:
            return result
        calling.parts.takeovers.check(self._lease)  # The person may have cut it short.
        self._reading = None
        return GO_ON

    async def _swipe(self, step: Step) -> None:
        reading, view = self._reading, await step.look()
        assert reading
        mismatch = self._mismatch(view)
        if not (mismatch and mismatch.may_be_elsewhere):
            return
        reading.see(view)
        start, end = reading.next_stroke()
        reading.travel = abs(end.y - start.y)
        await step.perform(gesture(step, reading.pane, start, end))
        after = await step.look()
        try:
            reading.see(after, swiped=True)
        except Refusal:  # The swipe itself went well.
            self._reading = None
