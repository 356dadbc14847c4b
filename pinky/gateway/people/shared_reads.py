"""Lets any number of people ask something of a phone, at the cost of one."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from pinky.gateway.people.glances import LEAST_REST_SECONDS, MOST_REST_SECONDS

T = TypeVar("T")


class SharedReads(Generic[T]):
    """Each caller gets a read that began after its call. A phone rests as long as a read took."""

    def __init__(self, clock: IReactorTime, read: Callable[[str], Awaitable[T]]) -> None:
        self._clock = clock
        self._read = read
        self._waiting: dict[str, list[Deferred[T]]] = {}  # By busy phone.

    async def get(self, phone_id: str) -> T:
        idle = phone_id not in self._waiting
        answer: Deferred[T] = Deferred()
        self._waiting.setdefault(phone_id, []).append(answer)
        if idle:
            self._next(phone_id)
        return await answer

    def _next(self, phone_id: str) -> None:
        if served := self._waiting.pop(phone_id):
            self._waiting[phone_id] = []
            Deferred.fromCoroutine(self._serve(phone_id, served))

    async def _serve(self, phone_id: str, served: list[Deferred[T]]) -> None:
        started = self._clock.seconds()
        try:
            value = await self._read(phone_id)
        except Exception:
            failure = Failure()
            for waiter in served:
                waiter.errback(failure)
        else:
            for waiter in served:
                waiter.callback(value)
        rest = min(max(self._clock.seconds() - started, LEAST_REST_SECONDS), MOST_REST_SECONDS)
        self._clock.callLater(rest, self._next, phone_id)
