"""What of a phone's screen an agent, a person's card and the history may have."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Sequence

from attrs import define, evolve
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from pinky.gateway.boundaries.drivers import NEWS_SECONDS, Driver
from pinky.gateway.boundaries.pictures import Darkroom, Recognizer
from pinky.gateway.looking.screen_memory import ScreenMemory
from pinky.gateway.looking.views import View
from pinky.gateway.phones.attached import Phones
from pinky.gateway.rules.rulebook import Rulebook
from pinky.gateway.rules.totals import Totals
from pinky.gateway.signals import report
from pinky.gateway.tenure.leases import Lease
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.geometry import Scale
from pinky.model.marks import Mark
from pinky.model.phones import ImageFormat, Picture, Snapshot
from pinky.model.verdicts import Barrier
from pinky.policy.guard import WAY_OUT
from pinky.policy.redaction import Redacted, redact, shows_other_apps, shows_pinky
from pinky.screen import lay_out
from pinky.screen.banners import with_banner
from pinky.screen.gaps import drawn, unread_areas

# Waits that many seconds, and gives False as soon as there is something better to do.
Idle = Callable[[float], Awaitable[bool]]

_TOAST_SECONDS = 4.5  # A long one, with its fading.

_LOCKED = Barrier(
    Status.DEVICE_LOCKED,
    "The phone is locked or its screen is off. Call phone_handoff to have it unlocked.",
)
_UNKNOWN_APP = Barrier(
    Status.SCREEN_UNREADABLE,
    f"The phone does not say which app is in front, so its screen is withheld. {WAY_OUT}",
)
_NO_OCR = Barrier(
    Status.SCREEN_UNREADABLE,
    "This phone gives no elements, so its screen needs OCR, which is off. Ask the person to "
    "install Pinky's `ocr` extra and restart the gateway.",
)
_OCR_FAILED = Barrier(
    Status.SCREEN_UNREADABLE, "This phone gives no elements, and OCR failed. Observe again."
)
_OWN_PAGE = Barrier(
    Status.BLOCKED_BY_POLICY, f"Pinky's own page is for the person alone. {WAY_OUT}", "Pinky"
)


@define
class Shot:
    """A picture is safe to show only as far as the screens read on both sides of it are."""

    before: View
    picture: Picture
    after: View
    read_from: float | None = None  # When the read of `after` began, if it took one.
    webp: bytes | None = None  # Kept, since one step's last picture is often the next one's first.


class Sight:
    def __init__(
        self,
        clock: IReactorTime,
        phones: Phones,
        rulebook: Rulebook,
        totals: Totals,
        darkroom: Darkroom,
        recognizer: Recognizer | None,
        own_addresses: Collection[str],
    ) -> None:
        self._clock = clock
        self._phones = phones
        self._rulebook = rulebook
        self._totals = totals
        self._darkroom = darkroom
        self._recognizer = recognizer
        self._own_addresses = own_addresses
        self._memories: defaultdict[str, ScreenMemory] = defaultdict(lambda: ScreenMemory(clock))

    def memory(self, lease: Lease) -> ScreenMemory:
        return self._memories[lease.phone.id]

    def disturb(self, phone_id: str) -> None:
        """A person has cut in, or the task has ended."""
        self._memories[phone_id].disturbed()

    async def read(self, lease: Lease) -> View:
        return await self.view(lease, await self._driver(lease).read())

    async def view(self, lease: Lease, snapshot: Snapshot) -> View:
        self._phones.saw_screen(lease.phone.id, snapshot)
        self.memory(lease).saw(snapshot)
        view = lease.memory.seen = await self.preview(lease, snapshot, self._totals)
        return view

    async def preview(
        self, lease: Lease, snapshot: Snapshot, totals: Totals, *, ocr: bool = True
    ) -> View:
        """It leaves a trace in `lease` and `totals` alone."""
        read_at = self._clock.seconds()
        snapshot, recognized = _with_news(snapshot, lease, read_at), False
        barrier = self._barrier(lease, snapshot)
        if ocr and not barrier and self._recognizer and unread_areas(snapshot):
            snapshot, recognized = await self._recognize(self._recognizer, lease, snapshot)
            barrier = self._barrier(lease, snapshot)
        if ocr and not (barrier or recognized) and snapshot.pixels_only and unread_areas(snapshot):
            # Nothing else could find what must stay hidden on it.
            barrier = _OCR_FAILED if self._recognizer else _NO_OCR
        if barrier or snapshot.tree is None or snapshot.app is None:
            return View(read_at=read_at, snapshot=snapshot, barrier=barrier)
        app_id, snapshot = snapshot.app.id, lease.filled.watch(snapshot)
        redacted = await self._redact(lease, snapshot)
        if tree := redacted.snapshot.tree:
            totals.note(lease.phone.id, app_id, tree, snapshot.size)
        redacted = lease.filled.mask(redacted, snapshot)
        screen = lay_out(redacted.snapshot, lease.memory.refs, Scale.fitting(snapshot.size))
        return View(read_at=read_at, snapshot=snapshot, redacted=redacted, screen=screen)

    async def photograph(self, lease: Lease, view: View, idle: Idle | None = None) -> Shot:
        """Capture the screen that `view` was just read from, and read it again.

        With time to spare, the phone's silence can stand in for that read.
        """
        view.open_screen()
        driver = self._driver(lease)
        picture = await driver.screenshot()

        def silent() -> bool:
            return driver.changed_since(view.snapshot) is False and not drawn(view.snapshot)

        if idle and silent() and await idle(NEWS_SECONDS) and silent():
            return Shot(view, picture, view)
        read_from = self._clock.seconds()
        return Shot(view, picture, await self.read(lease), read_from)

    async def develop(
        self, shot: Shot, format: ImageFormat, marks: Sequence[Mark] = (), *, urgent: bool = True
    ) -> bytes:
        covers = list(shot.picture.foreign)
        size = shot.before.snapshot.size
        for view in (shot.before, shot.after):
            if not view.redacted or (view.app_id, view.snapshot.size) != (
                shot.picture.app_id,
                size,
            ):
                raise Refusal(Status.SCREEN_UNREADABLE, "The screen changed during the screenshot.")
            covers += (*view.redacted.covers, *view.snapshot.foreign)
        return await self._darkroom.develop(
            shot.picture, size, covers, format, marks, urgent=urgent
        )

    async def still_shows(self, lease: Lease, picture: Picture) -> bool:
        return await self._darkroom.alike(picture, await self._driver(lease).screenshot())

    def _driver(self, lease: Lease) -> Driver:
        return self._phones.driver(lease.phone.id)

    def _barrier(self, lease: Lease, snapshot: Snapshot) -> Barrier | None:
        if snapshot.locked:
            return _LOCKED
        if veil := lease.veil(snapshot):
            return veil
        if snapshot.app and (
            barrier := self._rulebook.guard.app_barrier(snapshot.app, lease.agent.scope)
        ):
            return barrier
        if snapshot.tree is None:
            return Barrier(Status.SCREEN_UNREADABLE, snapshot.problem)
        if snapshot.app is None:
            return _UNKNOWN_APP
        return _OWN_PAGE if shows_pinky(snapshot.tree, self._own_addresses) else None

    async def _recognize(
        self, recognizer: Recognizer, lease: Lease, earlier: Snapshot
    ) -> tuple[Snapshot, bool]:
        """The screen after OCR's picture, and whether it was read. A touch on unread areas asks."""
        snapshot, driver = earlier, self._driver(lease)
        try:
            picture = await driver.screenshot()
            if not earlier.pixels_only:  # A secret field or a hidden app's toast may have come.
                snapshot = _with_news(await driver.read(), lease, self._clock.seconds())
            if not await self._accounts_for(lease, snapshot, picture, earlier):
                return snapshot, False
            recognized = await recognizer.read(picture, snapshot, unread_areas(snapshot))
            return with_banner(recognized) if snapshot.pixels_only else recognized, True
        except Refusal:
            return snapshot, False
        except PinkyError:
            report(Failure())
            return snapshot, False

    async def _accounts_for(
        self, lease: Lease, later: Snapshot, picture: Picture, earlier: Snapshot
    ) -> bool:
        """Whether the read after a picture hides all that the picture may show."""
        if self._barrier(lease, later) or later.app is None or picture.app_id != later.app.id:
            return False
        if (later.app, later.size) != (earlier.app, earlier.size):
            return False
        if unread_areas(later) != unread_areas(earlier):
            return False
        before, after = await self._redact(lease, earlier), await self._redact(lease, later)
        hidden = {*before.covers, *earlier.foreign, *picture.foreign}
        return hidden <= {*after.covers, *later.foreign}

    async def _redact(self, lease: Lease, snapshot: Snapshot) -> Redacted:
        return redact(
            snapshot,
            may_show=await self._may_show(lease, snapshot),
            may_hear=lambda app: not self._rulebook.guard.app_barrier(app, lease.agent.scope),
            mask_codes=self._rulebook.guard.policy.mask_codes,
        )

    async def _may_show(self, lease: Lease, snapshot: Snapshot) -> Callable[[str], bool]:
        """A name that is no known app's could be a bank's."""
        if lease.memory.apps is None and shows_other_apps(snapshot):
            lease.memory.apps = await self._driver(lease).apps()
        apps, guard, scope = lease.memory.apps or (), self._rulebook.guard, lease.agent.scope

        def may_show(name: str) -> bool:
            named = [app for app in apps if app.goes_by(name)]
            return bool(named) and not any(guard.app_barrier(app, scope) for app in named)

        return may_show


def _with_news(snapshot: Snapshot, lease: Lease, now: float) -> Snapshot:
    """Keep the alerts that the agent has not had, and the toasts that may be in a picture."""
    since = max(lease.memory.alerts_told_until, lease.record.started_at)
    alerts = (
        evolve(
            alert, showing=alert.toast and now - alert.at < _TOAST_SECONDS, told=alert.at <= since
        )
        for alert in snapshot.alerts
    )
    return evolve(snapshot, alerts=tuple(it for it in alerts if it.showing or not it.told))
