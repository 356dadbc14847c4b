"""An Android phone as the recorder watches it."""

from collections.abc import Callable
from contextlib import suppress

from pinky.drivers.android.gear import Gear
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.gateway.boundaries.recordings import Hearer
from pinky.model.errors import Refusal

# Steps that follow each other closely leave no pause to list the windows in.
_PATIENCE_SECONDS = 1.5


class AndroidWitness:
    lag = 0.0  # The server says which request a key frame answers.

    def __init__(self, gear: Gear, plain: PlainDriver, lookout: Lookout) -> None:
        self._gear, self._plain, self._lookout = gear, plain, lookout
        self._unlisted_since: float | None = None

    @property
    def made_after(self) -> float:
        return self._gear.cast.made_after if self._gear.cast else 0.0

    def follow(self, hearer: Hearer) -> Callable[[], None]:
        testimony = self._gear.testimony
        testimony.begin(self._gear.display)
        testimony.hearer = hearer
        seat = self._gear.relay.feed.watch(hearer)

        def leave() -> None:
            seat.leave()
            if testimony.hearer is hearer:
                testimony.hearer = None

        return leave

    async def look(self, *, during_step: bool) -> None:
        """Plain adb's read takes seconds, and a step could not begin its own meanwhile."""
        gear, testimony = self._gear, self._gear.testimony
        if not gear.attendant.running:
            return
        with suppress(Refusal):
            if during_step:
                await self._list_if_overdue()
                return
            self._unlisted_since = None
            if not testimony.lacks_windows:
                await self._lookout.glimpse()
            if testimony.lacks_windows:
                await self._plain.list_windows(gear.display)
            elif not testimony.unlabelled:
                return
            await self._learn_labels()
            await self._lookout.glimpse()

    def ask_for_key_frame(self) -> None:
        if self._gear.cast:
            self._gear.cast.ask_for_key_frame()

    async def _list_if_overdue(self) -> None:
        """adb answers it beside the step, whose own reads then vouch for the screen again."""
        gear, now = self._gear, self._gear.clock.seconds()
        if not gear.testimony.lacks_windows:
            self._unlisted_since = None
        elif self._unlisted_since is None:
            self._unlisted_since = now
        elif abs(now - self._unlisted_since) >= _PATIENCE_SECONDS:
            self._unlisted_since = None
            await self._plain.list_windows(gear.display)
            await self._learn_labels()

    async def _learn_labels(self) -> None:
        testimony = self._gear.testimony
        if unlabelled := testimony.unlabelled:
            await self._lookout.learn_labels()
            testimony.sought |= unlabelled
