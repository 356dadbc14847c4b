"""Runs blocking work off the reactor thread, under a deadline."""

from collections.abc import Callable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from pinky.model.errors import PinkyError

T = TypeVar("T")


class Overdue(PinkyError):
    """The work missed its deadline. If it had started, it may still finish."""


class Threads:
    """A pool that starts on first use, since threads do not survive twistd's fork."""

    def __init__(self, reactor: Any, name: str, size: int) -> None:
        self._reactor = reactor
        self._name = name
        self._pool = ThreadPool(minthreads=0, maxthreads=size, name=name)

    async def run(self, work: Callable[[], T], deadline: float) -> T:
        """Work that is cancelled or overdue while still in the queue never starts."""
        if not self._pool.started:
            if not self._reactor.running:  # Nothing can be held up yet, and twistd may still fork.
                return work()
            self._pool.start()
            self._reactor.addSystemEventTrigger("during", "shutdown", self._pool.stop)
        wanted = True

        def work_if_wanted() -> T | None:
            return work() if wanted else None

        result: Deferred[Any] = deferToThreadPool(self._reactor, self._pool, work_if_wanted)
        try:
            value: T = await result.addTimeout(deadline, self._reactor)
        except DeferredTimeout:
            raise Overdue(f"{self._name} did not answer within {deadline:g} s.") from None
        finally:
            wanted = False
        return value
