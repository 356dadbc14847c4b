"""Reading and sleeping outside the pipeline, in ways that Stop, a pause or a takeover cut short."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.gateway.looking.sight import Shot
from pinky.gateway.looking.views import View
from pinky.gateway.parts import Parts
from pinky.gateway.signals import Signal
from pinky.gateway.tenure.leases import Lease
from pinky.model.errors import Refusal

T = TypeVar("T")


class Vigil:
    def __init__(self, parts: Parts, lease: Lease) -> None:
        self._parts = parts
        self._lease = lease
        self._changed = Signal(parts.clock)

    async def read(self, deadline: float) -> View | None:
        """None when the phone has not answered by the deadline."""
        self._parts.takeovers.check(self._lease)
        return await self._see(self._parts.sight.read(self._lease), deadline)

    async def photograph(self, view: View, deadline: float) -> Shot | None:
        return await self._see(self._parts.sight.photograph(self._lease, view), deadline)

    async def sleep(self, until: float) -> None:
        await self._until(lambda: False, until)

    async def _see(self, looking: Coroutine[Any, Any, T], deadline: float) -> T | None:
        outcomes: list[T | Failure] = []
        reading = Deferred.fromCoroutine(looking)
        reading.addBoth(outcomes.append).addCallback(lambda _: self._changed.fire())
        try:
            await self._until(lambda: bool(outcomes), deadline)
            outcome = outcomes[0] if outcomes else None
        finally:
            reading.cancel()
        if isinstance(outcome, Failure):
            outcome.raiseException()
        return outcome

    async def _until(self, done: Callable[[], bool], deadline: float) -> None:
        unsubscribe = self._parts.events.subscribe(lambda _: self._changed.fire())
        try:
            await self._changed.until(lambda: done() or self._interrupted(), deadline)
        finally:
            unsubscribe()
        self._parts.takeovers.check(self._lease)

    def _interrupted(self) -> bool:
        try:
            self._parts.takeovers.check(self._lease)
        except Refusal:
            return True
        return False
