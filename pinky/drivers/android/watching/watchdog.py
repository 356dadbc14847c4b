"""Finds out whether a stream that people watch is silent because it is still, or frozen."""

from twisted.internet.interfaces import IDelayedCall

from pinky.drivers.android.gear import Gear
from pinky.drivers.android.lookout import Lookout
from pinky.gateway.signals import cancel

FIRST_SECONDS = 0.3
LATER_SECONDS = 10


class Watchdog:
    def __init__(self, gear: Gear, lookout: Lookout) -> None:
        self._gear = gear
        self._lookout = lookout
        self._timer: IDelayedCall | None = None
        self._viewers = 0  # The recorder is none: a key frame every so often would disturb steps.
        self._glanced = False  # Since the last check.

    def glanced(self) -> None:
        """Someone took the latest frame for the screen as it is now."""
        self._glanced = True
        if not (self._timer and self._timer.active()):
            self._check_in(FIRST_SECONDS)

    def viewers_changed(self, *, joined: bool) -> None:
        self._viewers += 1 if joined else -1
        if not self._viewers:
            cancel(self._timer)
        elif joined:
            self._check_in(FIRST_SECONDS)

    def _check_in(self, seconds: float) -> None:
        cancel(self._timer)
        self._timer = self._gear.clock.callLater(seconds, self._check, self._gear.activity.packets)

    def _check(self, packets: int) -> None:
        gear = self._gear
        if gear.cast and gear.cast.live and gear.activity.packets == packets:
            gear.chores.start(self._ask())
        if self._viewers or self._glanced:
            self._check_in(LATER_SECONDS)
        self._glanced = False

    async def _ask(self) -> None:
        if self._gear.cast:
            await self._lookout.fresh_frame(self._gear.cast)
