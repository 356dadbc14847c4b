"""Waiting for a condition on state that others change."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred

from pinky.gateway.signals import cancel


class Changes:
    """Whoever changes what a condition reads calls `notify`, once the state is whole again."""

    def __init__(self, clock: Any) -> None:
        self._clock = clock
        self._waiting: dict[Deferred[bool], Callable[[], object]] = {}
        self._notifying = False

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """False if the time runs out first."""
        if condition():
            return True
        woken: Deferred[bool] = Deferred()
        self._waiting[woken] = condition
        timer = None if seconds is None else self._clock.callLater(seconds, woken.callback, False)
        try:
            return await woken
        finally:
            del self._waiting[woken]
            cancel(timer)

    def notify(self) -> None:
        if self._notifying:
            return  # The loop below looks again after each waiter, so the stack stays flat.
        self._notifying = True
        try:
            while due := next((each for each, met in self._waiting.items() if met()), None):
                due.callback(True)
        finally:
            self._notifying = False


class Alarm:
    """A timer that can be set and cleared in any state."""

    def __init__(self, clock: Any, seconds: float, ring: Callable[[], None]) -> None:
        self._clock = clock
        self._seconds = seconds
        self._ring = ring
        self._timer: Any = None

    def set(self) -> None:
        """One that is set already keeps its time."""
        if not (self._timer and self._timer.active()):
            self._timer = self._clock.callLater(self._seconds, self._ring)

    def clear(self) -> None:
        cancel(self._timer)
