"""Runs a phone's backends while something needs them, and knows the best that works."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.backend import Backend
from pinky.drivers.ios.choice import Choice, Options
from pinky.drivers.ios.kit import Pace
from pinky.drivers.ios.runner import Runner
from pinky.drivers.ios.slot import Maker, Slot
from pinky.gateway.boundaries.drivers import Viewer, Viewing
from pinky.gateway.signals import Chores, Signal, cancel
from pinky.model.errors import Refusal, Status
from pinky.video.relay import Relay

_STARTING = "The iPhone is still getting ready, and nothing was sent. Try again."


class Crew:
    def __init__(
        self,
        clock: Any,
        chores: Chores,
        pace: Pace,
        options: Options,
        runner: Runner,
        makers: tuple[Maker, Maker],
        on_change: Callable[[], None],
    ) -> None:
        """`makers` make CoreDevice's backend and WebDriverAgent's."""
        self._clock, self._pace, self._on_change = clock, pace, on_change
        self.options = options
        self.core = Slot(clock, chores, makers[0], self._changed)
        self.agent = Slot(clock, chores, makers[1], self._changed, runner)
        self.best: Backend | None = None
        self.turn = 0  # Counts the changes of `best`.
        self._relay = Relay()
        self._stirred = Signal(clock)
        self._in_use = self._on_duty = self._closed = False
        self._wanted: list[Slot] = []
        self._calls = 0
        self._linger: Any = None

    @property
    def choice(self) -> Choice:
        return self.options.describe(str(self.core.problem or ""), str(self.agent.problem or ""))

    @property
    def likeliest(self) -> Backend:
        """To ask what it can do. It may not be started."""
        fell_back = self.core.problem and self.options.webdriveragent
        slot = self.core if self.options.coredevice and not fell_back else self.agent
        return self.best or slot.make(lambda why: None)

    def allow(self, options: Options) -> None:
        self.options = options
        self._align()

    def set_in_use(self, in_use: bool) -> None:
        self._in_use = in_use and not self._closed
        if not self._in_use:
            cancel(self._linger)
            self._relay.close(advice.GONE if self._closed else advice.NOT_IN_USE)
        self._align()

    def set_on_duty(self, on_duty: bool) -> None:
        if self._on_duty and not on_duty:
            cancel(self._linger)
        self._on_duty = on_duty
        self._align()

    def close(self) -> None:
        self._closed = True
        self.set_in_use(False)

    def watch(self, viewer: Viewer) -> Viewing:
        seat = self._relay.feed.watch(viewer, self._release)
        if self._closed:
            seat.end(advice.GONE)
        self._align()
        return seat

    def film(self, viewer: Viewer) -> Viewing:
        """As `watch`, for a viewer that goes with its task. No backend lingers for it."""
        seat = self._relay.feed.watch(viewer, self._align)
        self._align()
        return seat

    @asynccontextmanager
    async def at_hand(self) -> AsyncIterator[Backend]:
        """The best backend, started if need be. No refusal of this is `uncertain`."""
        self._calls += 1
        try:
            self._align()
            yield self.best or await self._await_one()
        finally:
            self._calls -= 1
            self._release()

    async def rally(self, seconds: float) -> None:
        """Try again now whichever has failed, and wait for how that goes."""
        for slot in (self.core, self.agent):
            slot.hurry()
        await self._stirred.until(lambda: not self._pending, self._clock.seconds() + seconds)

    @property
    def _pending(self) -> bool:
        return any(not (slot.live or slot.failed) for slot in self._wanted)

    async def _await_one(self) -> Backend:
        await self.rally(self._pace.start)
        if not self.best:  # One of the two is slow, so the other will do.
            self._choose(self.core.live or self.agent.live)
        if self.best:
            return self.best
        if self._closed:
            raise Refusal(Status.DEVICE_OFFLINE, advice.GONE)
        if not self._in_use:
            raise Refusal(Status.DEVICE_PAUSED, advice.NOT_IN_USE)
        if problem := self._problem:
            sure = problem.status is not Status.UNCERTAIN
            raise Refusal(problem.status if sure else Status.DEVICE_OFFLINE, str(problem))
        raise Refusal(Status.DEVICE_OFFLINE, _STARTING)

    @property
    def _problem(self) -> Refusal | None:
        return next((slot.problem for slot in self._wanted if slot.failed), None)

    def _release(self) -> None:
        cancel(self._linger)
        if self._in_use and not self._on_duty:
            self._linger = self._clock.callLater(self._pace.linger, self._align)
        self._align()

    def _align(self) -> None:
        lingering = self._linger and self._linger.active()
        busy = self._on_duty or self._calls or self._relay.feed.watched or lingering
        needed = self._in_use and bool(busy)
        allowed = {self.core: self.options.coredevice, self.agent: self.options.webdriveragent}
        self._wanted = [slot for slot in allowed if needed and allowed[slot]]
        for slot in allowed:
            slot.want(slot in self._wanted)
        self._changed()

    def _changed(self) -> None:
        # At first both are waited for, so that a task does not begin on the worse.
        waiting = self._pending and not self.best
        self._choose(None if waiting else self.core.live or self.agent.live)
        if not self.best and (problem := self._problem):
            self._relay.feed.interrupt(str(problem))
        self._on_change()
        self._stirred.fire()

    def _choose(self, best: Backend | None) -> None:
        before, self.best = self.best, best
        if best is not before:
            self.turn += 1
            if before and before in (self.core.live, self.agent.live):
                before.lift_fingers()
                before.set_watched(False)
            self._relay.switch(best.feed if best else None)
        if best:
            best.set_watched(self._relay.feed.watched)
