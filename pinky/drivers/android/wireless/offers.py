"""Pairing by QR code: the phone that scans one announces itself under the name in it."""

import secrets
import string
from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.drivers.addresses import Address
from pinky.drivers.android.wireless.adverts import Kind
from pinky.drivers.android.wireless.radar import Radar
from pinky.drivers.tasks import start
from pinky.gateway.signals import Signal
from pinky.model.errors import PinkyError

LIFETIME = 180.0
# Whoever hears the name can announce it too, and gets one guess at the password per attempt.
MOST_ATTEMPTS = 3

_ANOTHER = "Run `pinky phones pair` for a new one."


class Offers:
    def __init__(
        self, clock: Any, radar: Radar, pair: Callable[[Address, str], Awaitable[str]], pause: float
    ) -> None:
        self._clock = clock
        self._radar = radar
        self._pair = pair
        self._pause = pause
        self._open: Deferred[None] | None = None
        self._phone_id: str | None = None
        self._problem: str | None = f"No QR code is on offer. {_ANOTHER}"
        self._ended = Signal(clock)

    def make(self) -> str:
        if self._open:
            self._open.cancel()
        name, password = f"pinky-{_random(10)}", _random(20)
        self._phone_id = self._problem = None
        self._open = start(self._serve(name, password))
        return f"WIFI:T:ADB;S:{name};P:{password};;"

    def withdraw(self, why: str) -> None:
        if self._open:
            self._open.cancel()
        self._end(None, why)

    async def outcome(self, seconds: float) -> str | None:
        deadline = self._clock.seconds() + seconds
        await self._ended.until(lambda: self._phone_id or self._problem, deadline)
        if self._problem:
            raise PinkyError(self._problem)
        return self._phone_id

    async def _serve(self, name: str, password: str) -> None:
        try:
            with self._radar.in_use():
                phone_id = await self._await_phone(name, password)
        except PinkyError as error:
            self._end(None, str(error))
        else:
            self._end(phone_id, None)

    async def _await_phone(self, name: str, password: str) -> str:
        expires_at = self._clock.seconds() + LIFETIME
        tried: list[Address] = []
        while True:
            adverts = await self._radar.adverts()
            if self._clock.seconds() >= expires_at:
                raise PinkyError(
                    f"The QR code expired. {_ANOTHER} If the phone did scan it, the network drops "
                    "mDNS: use `pinky phones pair HOST:PORT CODE`."
                )
            if shown := [
                it.address for it in adverts if (it.kind, it.name) == (Kind.PAIRING, name)
            ]:
                tried.append(min(shown, key=tried.count))
                try:
                    return await self._pair(tried[-1], password)
                except PinkyError as error:
                    if len(tried) == MOST_ATTEMPTS:
                        raise PinkyError(f"The QR code is spent. {error}") from None
            await deferLater(self._clock, self._pause)

    def _end(self, phone_id: str | None, problem: str | None) -> None:
        self._open, self._phone_id, self._problem = None, phone_id, problem
        self._ended.fire()


def _random(length: int) -> str:
    """With nothing that the QR text or adb's request would need escaped."""
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(length))
