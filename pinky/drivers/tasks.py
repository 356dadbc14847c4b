"""Background work that ends when it is told to."""

from collections.abc import Coroutine
from typing import Any

from twisted.internet.defer import CancelledError, Deferred

from pinky.gateway.signals import report


def start(work: Coroutine[Any, Any, None]) -> Deferred[None]:
    """`called` is true once it has ended. Cancelling it is no error."""
    task = Deferred.fromCoroutine(work)
    task.addErrback(lambda failure: failure.trap(CancelledError) and None)
    task.addErrback(report)
    return task
