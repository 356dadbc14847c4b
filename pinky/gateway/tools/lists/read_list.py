"""Reads a list by swiping through it. Each swipe is a step of the pipeline.

See docs/agents/lists.md.
"""

import secrets
from itertools import accumulate
from weakref import WeakKeyDictionary

from attrs import asdict

from pinky.gateway.looking.views import View
from pinky.gateway.steps.endings import PERSONS_OWN
from pinky.gateway.steps.pipeline import TOO_SLOW
from pinky.gateway.steps.step import Step
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools import areas, definitions
from pinky.gateway.tools.aiming import not_on_screen
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.lists import scrolling
from pinky.gateway.tools.lists.list_reading import ListReading
from pinky.gateway.tools.lists.scrolling import Pane
from pinky.gateway.tools.vigil import Vigil
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Drag, Swipe, Waypoint
from pinky.model.results import Result
from pinky.screen.transcript import Transcript

_DEFAULT_SCREENS = 10
_MOST_CHARACTERS = 30_000  # Clients cut longer results short.
_MOVE_MS = 150
_REST_MS = 80  # Android takes a finger that has not moved for 40 ms to have stopped.
_SLOW_MS = 1200  # For half of the screen or more, where the finger cannot rest.
_FIRST_GUESS_SECONDS = 0.5  # Of how long a swipe takes.

_NO_SCROLL = "nothing here scrolls. If something does, give its scroll_area, or ocr if it is drawn"
_UNKNOWN = "this phone does not say what scrolls. For more, use phone_swipe"
_FULL = "the result is full"
_THE_REST = "Nothing here scrolls, so phone_observe lists the rest"
_START_AGAIN = "Call again without continuation, to read from where the list is now."

# A task's latest reading, which goes when its lease does.
_readings: WeakKeyDictionary[Lease, ListReading] = WeakKeyDictionary()


async def read_list(calling: Calling) -> Result:
    arguments, parts = calling.arguments, calling.parts
    area = areas.given(arguments, "scroll_area")
    if area and "ref" in arguments:
        raise invalid("Give either ref or scroll_area.")
    lease, began = calling.lease, parts.clock.seconds()
    with parts.leases.in_use(lease):
        if "continuation" in arguments:
            return await _go_on(calling, lease, began)
        view = await _read(calling, lease)
        screen, ref = view.open_screen(), arguments.get("ref")
        if ref is not None and not screen.find(ref):
            message = not_on_screen(ref)
            raise Refusal(Status.NOT_FOUND, f"{message}\n{lease.memory.tell(view, whole=True)}")
        area = area and areas.on_phone(area, view, "scroll_area")
        pane = scrolling.find(view, ref, area, ocr="ocr" in arguments)
        if pane is None:
            return _all_that_shows(lease, view)
        if "ocr" in arguments:
            scrolling.check_recognized(pane)
        reading = ListReading(pane, area, upwards=arguments.get("direction") == "up")
        reading.next_stroke()  # Refuses a list that is too small to swipe in.
        _readings[lease] = reading
        return await _read_on(calling, lease, reading, 0, began)


async def _go_on(calling: Calling, lease: Lease, began: float) -> Result:
    given, reading = calling.arguments["continuation"], _readings.get(lease)
    if reading is None or given not in reading.continuations:
        raise Refusal(Status.NOT_FOUND, f"That is not this task's latest list. {_START_AGAIN}")
    direction = "up" if reading.upwards else "down"
    if calling.arguments.get("direction", direction) != direction:
        raise invalid(f"That continuation reads {direction}. Leave out one or the other.")
    start = reading.continuations[given]
    async with reading.turn:  # A resent call waits, and then gets the first one's rows too.
        view = await _read(calling, lease)
        try:
            reading.see(view, or_not_at_all=True)
        except Refusal as refusal:
            if refusal.status is not Status.STALE:
                raise
            screen = lease.memory.tell(view, whole=True)
            raise Refusal(Status.STALE, f"{refusal} {_START_AGAIN}\n{screen}") from None
        reading.continuations, reading.idle_swipes = {given: start}, 0
        return await _read_on(calling, lease, reading, start, began)


async def _read(calling: Calling, lease: Lease) -> View:
    view = await Vigil(calling.parts, lease).read(calling.deadline)
    if view is None:
        raise TOO_SLOW.refusal()
    return view


def _all_that_shows(lease: Lease, view: View) -> Result:
    pane = Pane(screen=view.open_screen(), area=Rect.of(view.snapshot.size), node=None)
    transcript = Transcript(pane.strip, upwards=False, slop=pane.slop)
    lease.memory.in_step = False
    end = _fitting(transcript, 0)
    how = f"partial: {_FULL}. {_THE_REST}" if end < len(transcript) else f"complete: {_NO_SCROLL}"
    if view.snapshot.pixels_only:
        how = f"partial: {_UNKNOWN}"
    first = f"rows: {transcript.count(0, end)} · {how}"
    return Result(Status.SETTLED, "\n".join([first, *transcript.lines(0, end)]))


def _fitting(transcript: Transcript, start: int) -> int:
    """Where a result must end. It always holds one item, so that reading on gets somewhere."""
    items = (transcript.lines(at, at + 1) for at in range(start, len(transcript)))
    sizes = accumulate(len("".join(lines)) + 1 for lines in items)
    return start + sum(size <= _MOST_CHARACTERS or not at for at, size in enumerate(sizes))


async def _read_on(
    calling: Calling, lease: Lease, reading: ListReading, start: int, began: float
) -> Result:
    arguments, now = calling.arguments, calling.parts.clock.seconds
    reading.percent = arguments.get("scroll_percent", reading.percent)
    # A continuation starts on a screen that has been read already.
    swipes = arguments.get("max_screens", _DEFAULT_SCREENS) - ("continuation" not in arguments)
    slowest, status, why = _FIRST_GUESS_SECONDS, Status.SETTLED, ""
    while not (why or reading.ended):
        lease.memory.in_step = False
        if reading.lost:
            why = "no text has moved for several swipes, so this may be the end"
        elif not swipes:
            why = "max_screens"
        elif "max_ms" in arguments and now() + slowest > began + arguments["max_ms"] / 1000:
            why = "max_ms"
        elif now() + 2 * slowest > calling.deadline:
            why = "the call's time is up"
        elif _fitting(reading.transcript, start) < reading.transcript.finished:
            why = _FULL
        else:
            swipe_began, swipes = now(), swipes - 1
            result = await _swipe(calling, lease, reading)
            slowest = max(slowest, now() - swipe_began)
            if result.status in PERSONS_OWN:
                return result
            calling.parts.takeovers.check(lease)
            if result.status is not Status.SETTLED:
                status, why = result.status, result.detail.partition("\n")[0]
    lease.memory.in_step = False
    return Result(status, _report(reading, start, why))


async def _swipe(calling: Calling, lease: Lease, reading: ListReading) -> Result:
    seen: list[Refusal] = []

    async def script(step: Step) -> None:
        reading.see(await step.look())
        start, end = reading.next_stroke()
        before, reading.travel = len(reading.transcript), abs(end.y - start.y)
        await step.perform(gesture(step, reading.pane, start, end))
        view = await step.look()
        try:
            if not step.halted:
                reading.see(view, swiped=True)
        except Refusal as refusal:  # The swipe itself went well.
            seen.append(refusal)
        if reading.at_bottom:
            step.expect_nothing()
        lines = reading.transcript.lines(before, len(reading.transcript))
        step.conclude("\n".join(["Read while scrolling a list:", *lines]))

    try:
        calling.parts.takeovers.check(lease)
        scale = reading.pane.screen.scale
        start, end = (asdict(scale.point(at)) for at in reading.next_stroke())
        result = await calling.act(
            script,
            tool=definitions.SWIPE.name,
            arguments={"from": start, "to": end},
            device=lease.phone.id,
            may_ask=False,
        )
    except Refusal as refusal:
        return Result.of(refusal)
    return Result.of(seen[0]) if seen and result.status is Status.SETTLED else result


def gesture(step: Step, pane: Pane, start: Point, end: Point) -> Drag | Swipe:
    """A finger that rests before it lifts causes no fling.

    Outside a list that could be a drop, and not every phone can do it. There it goes slowly.
    """
    resting = Drag(start, 0, (Waypoint(end, _REST_MS),), _MOVE_MS)
    share = min(1, 2 * abs(end.y - start.y) / pane.screen.snapshot.size.height)
    slow = Swipe(start, end, max(2 * _MOVE_MS, round(_SLOW_MS * share)))
    try:
        step.check(resting)
    except Refusal:
        return slow
    return resting if pane.node else slow


def _report(reading: ListReading, start: int, why: str) -> str:
    transcript = reading.transcript
    end = max(start, transcript.finished) if why and not reading.lost else len(transcript)
    if (fitting := _fitting(transcript, start)) < end:  # One screen can hold that much.
        end, why = fitting, why or _FULL
    first = f"rows: {transcript.count(start, end)} · top to bottom · "
    if why:
        continuation = f"list_{secrets.token_hex(5)}"
        reading.continuations[continuation] = end
        lines = [f"{first}partial: {why}", f"continuation: {continuation}"]
    else:
        lines = [
            f"{first}complete: the list moves no further {'up' if reading.upwards else 'down'}"
        ]
    return "\n".join(lines + transcript.lines(start, end))
