"""Keeps one backend running for as long as it is wanted."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.logger import Logger

from pinky.drivers.backoff import Backoff
from pinky.drivers.ios.backend import Backend
from pinky.drivers.ios.runner import Runner
from pinky.gateway.signals import Chores, Signal
from pinky.model.errors import Refusal, Status

FIRST_PAUSE = 0.25
LONGEST_PAUSE = 60.0

Maker = Callable[[Callable[[str], None]], Backend]

_log = Logger()


class Slot:
    def __init__(
        self,
        clock: Any,
        chores: Chores,
        make: Maker,
        on_change: Callable[[], None],
        runner: Runner | None = None,
    ) -> None:
        """`runner` runs whenever the backend does."""
        self._clock, self._chores, self._runner = clock, chores, runner
        self.make = make
        self._on_change = on_change
        self._stirred = Signal(clock)
        self._starting: Deferred[None] | None = None
        self._running = self._hurried = self._interrupted = False
        self._backoff = Backoff(FIRST_PAUSE, LONGEST_PAUSE)
        self.wanted = False
        self.live: Backend | None = None
        self.problem: Refusal | None = None  # Why it last failed, until it works again.
        self.failed = False  # To start, and it has not been hurried since.

    def want(self, wanted: bool) -> None:
        if wanted == self.wanted:
            return
        self.wanted, self.failed = wanted, False
        self._backoff.reset()
        if wanted and not self._running:
            self._running = True
            self._chores.start(self._run())
        elif not wanted:
            self.live = None
            if self._starting:
                self._interrupted = True
                self._starting.cancel()
            self._stirred.fire()

    def hurry(self) -> None:
        """Somebody waits, so it is tried again now."""
        if self.wanted and not self.live:
            self.failed, self._hurried = False, True
            self._stirred.fire()

    @property
    def _needs_a_person(self) -> bool:
        """Each launch of the runner may put a prompt over the app that a task is in."""
        status = self.problem.status if self.problem and self.failed else None
        return bool(self._runner) and status is Status.DEVICE_NEEDS_SETUP

    async def _run(self) -> None:
        try:
            while self.wanted:
                began = self._clock.seconds()
                await self._run_once()
                if not self.failed:
                    self._backoff.worked_for(self._clock.seconds() - began)
                pause = self._backoff.next_pause()
                until = None if self._needs_a_person else self._clock.seconds() + pause
                await self._stirred.until(lambda: self._hurried or not self.wanted, until)
        finally:
            self._running = False

    async def _run_once(self) -> None:
        lost: list[Refusal] = []

        def on_lost(why: str) -> None:
            lost.append(Refusal(Status.DEVICE_OFFLINE, why))
            if self.live is backend:
                if self._runner:
                    self._runner.suspect()
                self.live, self.problem = None, lost[0]
                self._on_change()
                self._stirred.fire()

        backend = self.make(on_lost)
        try:
            problem = await self._attempt(backend) or next(iter(lost), None)
            self._hurried = self._interrupted
            if self._interrupted:
                return
            self.live = None if problem else backend
            self.problem, self.failed = problem, bool(problem)
            self._on_change()
            await self._stirred.until(lambda: self.live is not backend)
        finally:
            await backend.stop()
            if self._runner:
                await self._runner.stop()

    async def _attempt(self, backend: Backend) -> Refusal | None:
        self._interrupted = False
        self._starting = Deferred()
        self._starting.addCallback(lambda _: Deferred.fromCoroutine(self._start(backend)))
        self._starting.callback(None)
        try:
            await self._starting
        except Refusal as refusal:
            return refusal
        except Exception as error:
            if not (self._interrupted or isinstance(error, CancelledError)):
                _log.failure("An iPhone's backend hit a bug as it started.")
            return Refusal(Status.INTERNAL_ERROR, "It could not start; see the gateway's log.")
        finally:
            self._starting = None
        return None

    async def _start(self, backend: Backend) -> None:
        if self._runner:
            await self._runner.start()
        try:
            await backend.start()
        except Refusal as refusal:
            if self._runner and refusal.status is Status.DEVICE_OFFLINE:
                self._runner.suspect()
            raise
