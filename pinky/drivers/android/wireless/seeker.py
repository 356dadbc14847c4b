"""Connects to paired phones wherever they show, since a phone's port changes at every start."""

from collections.abc import Collection
from contextlib import suppress
from math import inf
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.drivers.addresses import Address
from pinky.drivers.android.wireless.adverts import Advert, Kind, id_in
from pinky.drivers.android.wireless.connections import Connections
from pinky.drivers.android.wireless.radar import Radar
from pinky.drivers.tasks import start
from pinky.model.errors import PinkyError

_REST_AFTER_FAILURE = 10  # In rounds.
_ROUNDS_AFTER_PAIRING = 5


class Seeker:
    def __init__(self, clock: Any, radar: Radar, connections: Connections, pause: float) -> None:
        self.sought: frozenset[str] = frozenset()
        self._clock = clock
        self._radar = radar
        self._connections = connections
        self._pause = pause
        self._watching: Deferred[None] | None = None
        self._attempts: dict[str, Deferred[None]] = {}  # By phone, so none waits on another.
        self._failed_at: dict[Address, float] = {}

    def seek(self, phone_ids: Collection[str]) -> None:
        self.sought = frozenset(phone_ids)
        if self.sought and self._watching is None:
            self._watching = start(self._watch())
        elif self._watching and not self.sought:
            self._watching.cancel()
            self._watching = None

    def stop(self) -> None:
        self.seek(())
        for attempt in list(self._attempts.values()):
            attempt.cancel()

    async def find(self, phone_id: str, host: str) -> None:
        """Try for a few rounds to connect to a phone that has just paired at `host`."""
        tried: set[Address] = set()
        with self._radar.in_use(), suppress(PinkyError):
            for _ in range(_ROUNDS_AFTER_PAIRING):
                if phone_id in await self._connections.present(by_cable_too=False):
                    return
                shown = _addresses(await self._radar.adverts(), phone_id)
                if untried := [address for address in shown if address not in tried]:
                    address = min(untried, key=lambda address: address.host != host)
                    tried.add(address)
                    with suppress(PinkyError):
                        await self._connections.make(phone_id, address)
                        return
                await deferLater(self._clock, self._pause)

    async def _watch(self) -> None:
        while True:
            with self._radar.in_use():
                while absent := await self._absent():
                    # No error here is news: discovery and `examine` report adb's troubles.
                    with suppress(PinkyError):
                        self._try(absent, await self._radar.adverts())
                    await deferLater(self._clock, self._pause)
            await deferLater(self._clock, self._pause)

    async def _absent(self) -> frozenset[str]:
        try:
            present = await self._connections.present(by_cable_too=True)
        except PinkyError:
            return frozenset()
        return self.sought - present

    def _try(self, absent: frozenset[str], adverts: list[Advert]) -> None:
        shown = {advert.address for advert in adverts}
        self._failed_at = {at: when for at, when in self._failed_at.items() if at in shown}
        self._attempts = {key: it for key, it in self._attempts.items() if not it.called}
        rested = self._clock.seconds() - _REST_AFTER_FAILURE * self._pause
        for phone_id in (absent & self.sought) - self._attempts.keys():
            # Those never tried come first, so that a false advert cannot hide the true one.
            failed_at = {at: self._failed_at.get(at, -inf) for at in _addresses(adverts, phone_id)}
            address = min(failed_at, key=failed_at.__getitem__, default=None)
            if address and failed_at[address] <= rested:
                self._attempts[phone_id] = start(self._attempt(phone_id, address))

    async def _attempt(self, phone_id: str, address: Address) -> None:
        try:
            await self._connections.make(phone_id, address)
            if phone_id not in self.sought:  # adb cannot be told to stop halfway.
                await self._connections.end(phone_id)
        except PinkyError:
            self._failed_at[address] = self._clock.seconds()


def _addresses(adverts: list[Advert], phone_id: str) -> list[Address]:
    return [it.address for it in adverts if it.kind is Kind.CONNECT and id_in(it.name) == phone_id]
