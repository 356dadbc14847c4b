"""Ways for the gateway's parts to wait for, and hear from, each other."""

from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.events import GatewayEvent
from pinky.model.results import Result

E = TypeVar("E")

_log = Logger()


class Signal:
    """Wakes everyone who waits, each through a Deferred of their own."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: list[Deferred[None]] = []

    def fire(self) -> None:
        waiting, self._waiting = self._waiting, []
        for waiter in waiting:
            if not waiter.called:
                waiter.callback(None)

    async def until(self, condition: Callable[[], object], deadline: float | None = None) -> bool:
        """Wait for the condition to hold. False when the clock reaches `deadline` first."""
        late = False

        def ring() -> None:
            nonlocal late
            late = True
            self.fire()

        alarm = None
        if deadline is not None:
            alarm = self._clock.callLater(max(0, deadline - self._clock.seconds()), ring)
        try:
            while not condition():
                if late:
                    return False
                waiter: Deferred[None] = Deferred()
                self._waiting.append(waiter)
                await waiter
            return True
        finally:
            cancel(alarm)


class Bus(Generic[E]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[E], None]] = []

    def subscribe(self, listener: Callable[[E], None]) -> Callable[[], None]:
        """Return the function that unsubscribes."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def publish(self, event: E) -> None:
        for listener in list(self._listeners):
            with _log.failuresHandled("A client could not be told of an event."):
                listener(event)


Events = Bus[GatewayEvent]


class Chores:
    """Work that outlives the call that began it, and that a shutdown waits for."""

    def __init__(self, clock: IReactorTime) -> None:
        self._running = 0
        self._finished = Signal(clock)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self._running += 1
        Deferred.fromCoroutine(work).addErrback(report).addBoth(self._finish)

    async def drain(self, deadline: float) -> None:
        await self._finished.until(lambda: not self._running, deadline)

    def _finish(self, _: object) -> None:
        self._running -= 1
        self._finished.fire()


def cancel(timer: IDelayedCall | None) -> None:
    if timer and timer.active():
        timer.cancel()


def report(failure: Failure) -> None:
    """Log a foreseen failure in a line, and only a bug with its traceback."""
    if isinstance(failure.value, PinkyError):
        _log.error("{problem}", problem=str(failure.value))
    else:
        _log.failure("Pinky hit a bug.", failure)


def result_of(failure: Failure) -> Result:
    if isinstance(failure.value, Refusal):
        return Result.of(failure.value)
    report(failure)
    foreseen = isinstance(failure.value, PinkyError)
    cause = (
        str(failure.value) if foreseen else "Pinky hit a bug; the gateway's log has the details."
    )
    return Result(Status.INTERNAL_ERROR, cause)
