"""Runs blocking work off the reactor thread, under a deadline."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout
from twisted.python.failure import Failure

from pinky.model.errors import PinkyError

T = TypeVar("T")

_NICENESS = 7  # A sixth of a contested core.


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # Only Linux has it.
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process.
        os.nice(_NICENESS)


class Overdue(PinkyError):
    """The work missed its deadline. If it had started, it may still finish."""


class Threads:
    """A pool that starts on first use, since threads do not survive twistd's fork.

    Its threads end when it is dropped. The process waits for their work before it exits.
    """

    def __init__(self, reactor: Any, name: str, size: int, *, gives_way: bool = False) -> None:
        """A pool that `gives_way` is for long work that no caller waits for."""
        self._reactor = reactor
        self._name = name
        self._pool = ThreadPoolExecutor(size, name, _give_way if gives_way else None)
        self._started = False

    async def run(self, work: Callable[[], T], deadline: float) -> T:
        """Work that is cancelled or overdue while still in the queue never starts."""
        if not (self._started or self._reactor.running):
            return work()  # Nothing can be held up yet, and twistd may still fork.
        self._started = True
        result: Deferred[Any] = Deferred()
        wanted = True

        def work_if_wanted() -> None:
            outcome: T | Failure | None
            try:
                outcome = work() if wanted else None
            except BaseException:
                outcome = Failure()
            self._reactor.callFromThread(result.callback, outcome)

        self._pool.submit(work_if_wanted)
        try:
            value: T = await result.addTimeout(deadline, self._reactor)
        except DeferredTimeout:
            raise Overdue(f"{self._name} did not answer within {deadline:g} s.") from None
        finally:
            wanted = False
        return value
