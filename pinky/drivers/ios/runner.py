"""Starts WebDriverAgent while it is needed. One that already runs is used, and left running."""

from contextlib import suppress
from typing import Any

from attrs import frozen
from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.attaching.route import Route
from pinky.drivers.ios.attaching.usbmux import Ports
from pinky.drivers.ios.pipe.supervisor import Worker
from pinky.gateway.signals import Signal, cancel
from pinky.model.errors import Refusal, Status

START_SECONDS = 60.0  # The phone may be asking for its passcode.

# `/status` skips the runner's queue, so a hung runner answers that too.
_PROBE = "http://localhost:8100/wda/locked"
_ANSWER_SECONDS = 8.0
_POLL_SECONDS = 0.25


@frozen
class Installed:
    bundle_id: str
    offloaded: bool
    expires: float | None  # None when the phone does not say.


class Runner:
    def __init__(self, clock: Any, worker: Worker, route: Route, udid: str) -> None:
        self._clock, self._worker, self._route = clock, worker, route
        self._ports = Ports(route, udid)
        self._keeping: Deferred[None] | None = None
        self._changed = Signal(clock)
        self._suspect = False
        self.installed: Installed | None = None
        self.unusable = advice.NO_RUNNER  # Why it is not worth starting.
        self.refused = ""  # What a person must do, as the last start showed.

    @property
    def ours(self) -> bool:
        return self._keeping is not None

    async def look(self) -> None:
        found = await self._worker.call("runner.find")
        before, self.installed = self.installed, Installed(**found) if found else None
        if self.installed != before:
            self.refused = ""
        if self.installed is None:
            self.unusable = advice.NO_RUNNER
        elif self.installed.offloaded:
            self.unusable = advice.OFFLOADED
        elif (ends := self.installed.expires) and ends <= self._clock.seconds():
            # iOS checks a signature only at launch.
            self.unusable = "" if await self.answers() else advice.EXPIRED
        elif not self._route.private:
            self.unusable = "" if await self.answers() else advice.RUNNER_NEEDS_CABLE
        else:
            self.unusable = ""

    async def start(self) -> None:
        """Return once it answers."""
        suspect, self._suspect = self._suspect, False
        try:
            if suspect or not await self.answers():
                await self._launch()
        except Refusal as refusal:
            await self.stop()
            if suspect and await self.answers():  # It cannot be replaced, but has come round.
                return
            if refusal.status is Status.DEVICE_NEEDS_SETUP:
                self.refused = str(refusal)
            raise
        self.refused = ""

    def suspect(self) -> None:
        """It may be hung, with an input still to land. The next start replaces it."""
        self._suspect = True

    async def stop(self) -> None:
        """After a cancelled start too."""
        keeping, self._keeping = self._keeping, None
        if keeping:
            keeping.cancel()
        if keeping and self.installed:
            with suppress(Refusal):
                bundle_id = self.installed.bundle_id
                await self._worker.call("runner.end", deadline=_ANSWER_SECONDS, bundle_id=bundle_id)

    async def answers(self) -> bool:
        async def ask() -> bool:
            response = await self._ports.http().get(_PROBE)
            await response.content()
            return bool(response.code == 200)

        asking = Deferred.fromCoroutine(ask())
        timer = self._clock.callLater(_ANSWER_SECONDS, asking.cancel)
        try:
            return await asking
        except Exception as error:  # Twisted has a dozen ways to say that no answer came.
            if timer.active() and _was_cancelled(error):
                raise CancelledError from None
            return False
        finally:
            cancel(timer)

    async def _launch(self) -> None:
        await self.look()
        if self.unusable or not self.installed:
            raise Refusal(Status.DEVICE_NEEDS_SETUP, self.unusable)
        launched: list[None] = []
        ended: list[Failure | None] = []
        self._keeping = self._worker.stream(
            "runner.keep",
            launched.append,
            bundle_id=self.installed.bundle_id,
            tunnelled=self._route.tunnelled,
        )
        self._keeping.addBoth(ended.append).addCallback(lambda _: self._changed.fire())
        deadline = self._clock.seconds() + START_SECONDS
        while not (launched and await self.answers()):
            await self._changed.until(lambda: ended, self._clock.seconds() + _POLL_SECONDS)
            if ended and ended[0] and isinstance(ended[0].value, Refusal):
                raise ended[0].value
            if ended:
                raise Refusal(Status.DEVICE_OFFLINE, advice.RUNNER_ENDED)
            if self._clock.seconds() >= deadline:
                raise Refusal(Status.DEVICE_OFFLINE, advice.RUNNER_SILENT)


def _was_cancelled(error: Exception) -> bool:
    causes = [reason.value for reason in getattr(error, "reasons", ())]
    return any(isinstance(each, CancelledError) for each in (error, error.__cause__, *causes))
