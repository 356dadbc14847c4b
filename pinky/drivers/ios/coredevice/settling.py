"""Decides when the screen stands still, from the sizes of the video's frames."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from pinky.drivers.ios.coredevice.display import Display
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.drivers.ios.dead_taps import DeadTaps
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Clear, Input, Type
from pinky.model.phones import Settled, Snapshot

_DROPPED = (
    "The iPhone's video stopped, and without it the phone drops input, so this may not have "
    "arrived. Observe before trying again."
)


@frozen
class _Awaited:
    before: Snapshot | None
    changes: int
    breaks: int
    late_at: float


class Settler:
    def __init__(self, clock: Any, timing: Timing, display: Display) -> None:
        self._clock, self._timing, self._display = clock, timing, display
        self._awaited: _Awaited | None = None
        self._dead_taps = DeadTaps()
        self.asks_nothing = False  # Of the phone, for a moment, so a glimpse holds no step up.

    async def send(self, input: Input, to: Snapshot | None, sending: Awaitable[object]) -> None:
        """The next wait is for this input's effect."""
        display = self._display
        changes, breaks = display.motion.changes, display.breaks
        self._awaited = None
        with self._asking_nothing(isinstance(input, Type | Clear)):
            await sending
        if display.breaks != breaks:
            raise Refusal(Status.UNCERTAIN, _DROPPED)
        late_at = self._clock.seconds() + self._timing.late_effect
        self._awaited = _Awaited(to, changes, breaks, late_at)
        self._dead_taps.sent(input, to)

    @contextmanager
    def _asking_nothing(self, for_long: bool = True) -> Iterator[None]:
        self.asks_nothing = for_long
        try:
            yield
        finally:
            self.asks_nothing = False

    def forget(self) -> None:
        """Of an input whose effect is no longer of interest."""
        self._awaited = None

    async def settle(self, read: Callable[[], Awaitable[Snapshot]], limit: float) -> Settled:
        display, motion = self._display, self._display.motion
        deadline = self._clock.seconds() + limit
        awaited, self._awaited = self._awaited, None
        if awaited:
            await self._until_changed(awaited.changes, min(deadline, awaited.late_at))
        while True:
            with self._asking_nothing():
                still = await self._until_still(deadline)
            changes = motion.changes
            snapshot = await read()
            quiet = still and motion.changes == changes
            if quiet or self._clock.seconds() >= deadline:
                break
        if awaited is None:
            return Settled(snapshot=snapshot, quiet=quiet)
        # Elements can show a change that is too small for the video.
        due = motion.changes == awaited.changes and awaited.before in (None, snapshot)
        if not due:
            self._dead_taps.saw_an_effect()
        elif display.breaks != awaited.breaks:
            raise Refusal(Status.UNCERTAIN, _DROPPED)
        elif self._clock.seconds() < awaited.late_at:
            self._awaited, quiet = awaited, False
        elif quiet:
            self._dead_taps.saw_none()
        return Settled(snapshot=snapshot, quiet=quiet, effect_due=due)

    async def _until_still(self, deadline: float) -> bool:
        motion = self._display.motion
        while (now := self._clock.seconds()) < deadline:
            if now < (still_at := motion.changed_at + self._timing.still):
                await self._until_changed(motion.changes, min(deadline, still_at))
            elif now - motion.repeated_at <= self._timing.still / 2:
                return True  # It spares the encoder, which many key frames can stall.
            elif await self._answers_unchanged(deadline):
                return True
        return False

    async def _answers_unchanged(self, deadline: float) -> bool:
        """A stalled or slow stream is quiet too, so stillness counts only once it has answered."""
        display, motion = self._display, self._display.motion
        changes, frames, asked_at = motion.changes, motion.frames, self._clock.seconds()
        display.ask_for_key_frame()
        if not await display.changed.until(lambda: motion.frames > frames, deadline):
            return False
        # A key frame hides a change, so wait for the next, which may be as slow as this one was.
        now = self._clock.seconds()
        still_at = now + min(
            max(2 * (now - asked_at), self._timing.still), self._timing.late_effect
        )
        changed = await self._until_changed(changes, min(deadline, still_at))
        return not changed and still_at <= deadline

    async def _until_changed(self, changes: int, deadline: float) -> bool:
        motion = self._display.motion
        return await self._display.changed.until(lambda: motion.changes != changes, deadline)
