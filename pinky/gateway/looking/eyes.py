"""How one step looks at its phone: never before an earlier input has had time to take effect."""

from contextlib import suppress

from attrs import define

from pinky.gateway.looking.sight import Idle, Shot
from pinky.gateway.looking.views import View
from pinky.gateway.parts import Parts
from pinky.gateway.steps.calls import SETTLE_SECONDS
from pinky.gateway.steps.journal import Journal
from pinky.gateway.tenure.leases import Lease
from pinky.model.errors import PinkyError
from pinky.model.history import Moment
from pinky.model.inputs import Input
from pinky.model.phones import ImageFormat
from pinky.screen.gaps import unread_areas


@define
class Afterimage:
    """What one step leaves for the next on the same phone."""

    owed_until: float = 0.0  # Its input may still take effect until then.
    shot: Shot | None = None
    is_latest: bool = False  # No step has begun since that shot.


class Eyes:
    def __init__(self, parts: Parts, lease: Lease, afterimage: Afterimage) -> None:
        self._parts = parts
        self._lease = lease
        self._afterimage = afterimage
        self._follows_shot, afterimage.is_latest = afterimage.is_latest, False
        self._memory = parts.sight.memory(lease)
        self._view: View | None = None  # None from each send until the screen is read again.
        self._shots: dict[Moment, Shot | None] = {}
        self.quiet = True
        self.effect_due = False

    async def first_look(self, asked_at: float) -> None:
        """A read that the last step began after this one was asked for is as good as its own."""
        now, last = self._parts.clock.seconds(), self._afterimage.shot
        if (owed := self._afterimage.owed_until - now) > 0:
            view = await self._settle(owed)
        elif (
            self._follows_shot
            and last
            and last.read_from is not None
            and asked_at < last.read_from <= now
            and last.after is self._lease.memory.seen
        ):
            view = self._view = last.after
        else:
            view = await self.read()
        self._afterimage.shot = None
        still = last and _same(last.before, view) and _same(last.after, view)
        if still and not unread_areas(view.snapshot):
            self._shots[Moment.BEFORE] = last
        else:
            self._shots[Moment.BEFORE] = await self.photograph(view)

    async def look(self, limit: float = SETTLE_SECONDS) -> View:
        return self._view or await self._settle(limit)

    async def read(self) -> View:
        self._view = await self._parts.sight.read(self._lease)
        return self._view

    def input_went_out(self) -> None:
        self._view = None
        self._afterimage.owed_until = self._parts.clock.seconds() + SETTLE_SECONDS
        self._memory.disturbed()

    def expect(self, input: Input, on: View, *, careful: bool) -> None:
        """The phone took this input, so the next wait can go by how it went before."""
        self._memory.sent(input, on.snapshot, careful=careful)

    def expect_nothing(self) -> None:
        if self.quiet:
            self._afterimage.owed_until = 0.0

    async def photograph(self, view: View, idle: Idle | None = None) -> Shot | None:
        """A step goes on without a screenshot, since an app may forbid them."""
        try:
            shot = await self._parts.sight.photograph(self._lease, view, idle)
        except PinkyError:
            return None
        self._view = shot.after
        return shot

    async def webp(self, shot: Shot | None, *, urgent: bool = True) -> bytes | None:
        if shot and not shot.webp:
            with suppress(PinkyError):
                shot.webp = await self._parts.sight.develop(shot, ImageFormat.WEBP, urgent=urgent)
        return shot.webp if shot else None

    async def last_photograph(self, idle: Idle) -> None:
        if self._view:
            shot = await self.photograph(self._view, idle)
            self._afterimage.shot = self._shots[Moment.AFTER] = shot
            self._afterimage.is_latest = True

    async def keep_photographs(self, journal: Journal) -> None:
        for moment, shot in self._shots.items():
            if webp := await self.webp(shot, urgent=False):
                await journal.attach(moment, webp)

    async def _settle(self, limit: float) -> View:
        settled = await self._memory.settle(self._parts.phones.driver(self._lease.phone.id), limit)
        self.quiet, self.effect_due = settled.quiet, settled.effect_due
        if settled.quiet and not settled.effect_due and limit >= SETTLE_SECONDS:
            self._afterimage.owed_until = 0.0
        self._view = await self._parts.sight.view(self._lease, settled.snapshot)
        return self._view


def _same(earlier: View, view: View) -> bool:
    """In what is hidden too, since the rules may have changed between the two."""
    if earlier.redacted is None or view.redacted is None:
        return False
    return earlier.snapshot == view.snapshot and earlier.redacted.covers == view.redacted.covers
