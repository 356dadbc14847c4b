"""Lets one input out only while it is fresh and wanted, and knows whether any of it went."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import LoopingCall

from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import uncertain
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Line, Unanswered
from pinky.model.errors import Refusal, Status
from pinky.model.phones import Duty

T = TypeVar("T")

LONGEST_SECONDS = 40.0

_POLL_SECONDS = 0.1


class Permit:
    def __init__(self, gear: Gear, limits: Limits, *, for_task: bool = False) -> None:
        self._gear, self._limits = gear, limits
        self._began = gear.clock.seconds()
        self._for_task = for_task and gear.duty is Duty.WORKING
        self._used = False
        self.sent = False

    def spend(self) -> None:
        """Called at the last moment before each request of the input."""
        if self._lapse:
            raise self._lapse
        self.sent = self._used = True

    async def run(self, line: Line, work: Callable[["Permit"], Coroutine[Any, Any, T]]) -> T:
        """Refuses as `Driver.send` does."""

        async def in_turn() -> T:
            async with line.turn(self._limits.fresh):
                return await work(self)

        working = Deferred.fromCoroutine(in_turn())
        watch = LoopingCall(lambda: working.cancel() if self._lapse else None)
        watch.clock = self._gear.clock
        watch.start(_POLL_SECONDS, now=False)
        try:
            return await working
        except CancelledError:
            if self._lapse is None:
                raise
            raise self._honest(self._lapse) from None
        except Refusal as refusal:
            raise self._honest(refusal) from None
        finally:
            watch.stop()

    @property
    def _lapse(self) -> Refusal | None:
        if self._for_task and self._gear.duty is not Duty.WORKING:
            return Refusal(Status.STALE, "The task was stopped or paused meanwhile.")
        allowed = LONGEST_SECONDS if self._used else self._limits.fresh
        if self._gear.clock.seconds() - self._began > allowed:
            return Unanswered("WebDriverAgent is too slow on this screen just now.")
        return None

    def _honest(self, refusal: Refusal) -> Refusal:
        if self.sent and refusal.status is not Status.UNCERTAIN:
            cause = str(refusal).removesuffix(" Try again.")
            return uncertain(f"The input went out, and may have reached the iPhone. {cause}")
        if isinstance(refusal, Unanswered):
            return Refusal(Status.DEVICE_BUSY, f"Nothing was sent. {refusal}")
        return refusal
