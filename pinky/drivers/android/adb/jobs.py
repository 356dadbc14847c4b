"""Blocking work that can be interrupted, so that its thread really ends.

Each job has a thread of its own. In a pool, a hung phone would hold the threads that
other phones need, and idle ones would outlive the service.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, DeferredList
from twisted.python.failure import Failure

T = TypeVar("T")


class Interrupted(Exception):
    """The job was told to stop before it began to block."""


class Job:
    """Shared between the thread that does the work and the reactor that may end it."""

    def __init__(self) -> None:
        self.overdue = False
        self._lock = threading.Lock()
        self._interrupted = False
        self._unblock: Callable[[], object] | None = None

    @contextmanager
    def unblocked_by(self, unblock: Callable[[], object]) -> Iterator[None]:
        """Within this block, an interruption calls `unblock` from the reactor's thread."""
        with self._lock:
            if self._interrupted:
                raise Interrupted
            self._unblock = unblock
        try:
            yield
        finally:
            with self._lock:
                self._unblock = None

    def interrupt(self) -> None:
        with self._lock, suppress(OSError):
            self._interrupted = True
            if self._unblock:
                self._unblock()

    def expire(self) -> None:
        self.overdue = True
        self.interrupt()


class Jobs:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._running: dict[Job, Deferred[None]] = {}

    def run(self, work: Callable[[Job], T], deadline: float) -> Deferred[T]:
        """Interrupt `work` at the deadline or on cancellation.

        Unless cancelled, the result is the work's own, so it can say how far it got.
        """
        job = Job()
        result: Deferred[T] = Deferred(lambda _: job.interrupt())
        timer = self._reactor.callLater(deadline, job.expire)

        def in_thread() -> None:
            outcome: T | Failure
            try:
                outcome = work(job)
            except Exception:
                outcome = Failure()
            self._reactor.callFromThread(finish, outcome)

        def finish(outcome: T | Failure) -> None:
            thread.join()
            if timer.active():
                timer.cancel()
            ended = self._running.pop(job)
            if result.called:
                pass  # It was cancelled.
            elif isinstance(outcome, Failure):
                result.errback(outcome)
            else:
                result.callback(outcome)
            ended.callback(None)

        thread = threading.Thread(target=in_thread, name="pinky-adb", daemon=True)
        thread.start()
        self._running[job] = Deferred()
        return result

    async def stop(self) -> None:
        """Interrupt every job, and wait until no thread is left."""
        while self._running:
            for job in self._running:
                job.interrupt()
            await DeferredList(list(self._running.values()))
