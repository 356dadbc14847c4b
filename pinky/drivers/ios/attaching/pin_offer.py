"""Pairing with no cable: the phone finds the gateway by Bonjour, and a person types a code in."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.drivers.ios.pipe.supervisor import Worker
from pinky.gateway.signals import Chores, Signal
from pinky.model.errors import PinkyError

LIFETIME = 180.0
GRACE = 10.0  # How long it outlasts the last client that waited for it.

EXPIRED = (
    "No iPhone paired in time. It needs iOS 27, Developer Mode and a network that passes on "
    "Bonjour; any other pairs over its cable. To try again, run `pinky phones pair --iphone`."
)
WITHDRAWN = "Pinky is not waiting for an iPhone. Run `pinky phones pair --iphone`."


class PinOffer:
    """One attempt, so one guess at the code. Its port closes with its worker."""

    def __init__(
        self, clock: Any, chores: Chores, worker: Worker, on_paired: Callable[[str], None]
    ) -> None:
        self._clock, self._worker, self._on_paired = clock, worker, on_paired
        self._changed = Signal(clock)
        self._expires_at = clock.seconds() + LIFETIME
        self._wanted_until = clock.seconds() + GRACE
        self._phone_id: str | None = None
        self._problem = ""
        self.code: str | None = None
        chores.start(self._serve())

    def withdraw(self) -> None:
        self._end(WITHDRAWN)

    async def outcome(self, seconds: float) -> str | None:
        deadline = self._clock.seconds() + seconds
        self._wanted_until = max(self._wanted_until, deadline + GRACE)
        await self._changed.until(self._over, deadline)
        if self._problem:
            raise PinkyError(self._problem)
        return self._phone_id

    async def _serve(self) -> None:
        listening: Deferred[None] = self._worker.stream("wifi.await_phone", self._heard)
        listening.addErrback(self._failed)
        while not await self._changed.until(self._over, self._deadline):
            if self._clock.seconds() >= self._deadline:
                self._end(EXPIRED if self._deadline == self._expires_at else WITHDRAWN)
        await self._worker.stop()

    @property
    def _deadline(self) -> float:
        return float(min(self._expires_at, self._wanted_until))

    def _over(self) -> bool:
        return bool(self._phone_id or self._problem)

    def _heard(self, news: dict[str, str]) -> None:
        self.code, self._phone_id = news.get("code"), news.get("udid")
        if self._phone_id:
            self._on_paired(self._phone_id)
        self._changed.fire()

    def _failed(self, failure: Failure) -> None:
        self._end(failure.getErrorMessage())

    def _end(self, problem: str) -> None:
        if not self._over():
            self.code, self._problem = None, problem
            self._changed.fire()
