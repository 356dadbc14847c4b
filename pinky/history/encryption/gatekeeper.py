"""Keeps a gateway out of a history that disagrees with its setting or its key."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky.history.encryption.converting import Converter
from pinky.history.encryption.key import KEY_BYTES, Key
from pinky.history.encryption.sealing import Sealing
from pinky.history.encryption.standing import Standing, State, read_standing
from pinky.model.errors import PinkyError
from pinky.storage.database import Database, Statement, StorageError, Unavailable
from pinky.storage.engine import DEADLINE
from pinky.threads import Threads

T = TypeVar("T")

_log = Logger()
_KEY_DEADLINE = 20


class KeyStore(Protocol):
    """Its methods block, and raise PinkyError."""

    def keep(self, key_id: str, secret: bytes) -> str:
        """Return what the history must hold for `find`."""

    def find(self, key_id: str, wrapped: str) -> bytes: ...


class Keys:
    def __init__(self, store: KeyStore, threads: Threads) -> None:
        self._store = store
        self._threads = threads

    async def make(self) -> Standing:
        """A new key, as a history that begins to be encrypted names it."""
        key = Key(os.urandom(KEY_BYTES))
        wrapped = await self._run(partial(self._store.keep, key.id, key.secret))
        return Standing(State.ENCRYPTING, key.id, wrapped)

    async def of(self, standing: Standing) -> Key:
        key = Key(await self._run(partial(self._store.find, standing.key_id, standing.wrapped_key)))
        if key.id != standing.key_id:
            raise StorageError(
                "This machine's copy of the history's key is damaged. Give it the recovery copy "
                "with `pinky history key import`."
            )
        return key

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await self._threads.run(work, _KEY_DEADLINE)
        except PinkyError as error:
            raise StorageError(str(error)) from None


def check_setting(standing: Standing, *, encrypt: bool) -> None:
    if standing.state is State.DECRYPTING:
        raise StorageError(
            "The history is partly decrypted. Stop the gateway, and run `pinky history decrypt` "
            "to its end."
        )
    if standing.state is not State.PLAIN and not encrypt:
        raise StorageError(
            "The history is encrypted, but encrypt_history is off. Turn it on and restart the "
            "gateway. To go back to plain text, run `pinky history decrypt`."
        )


class Gatekeeper(Sealing):
    """Asks the database at its first use, which may be long after the start.

    With the setting on, it encrypts a plain history, which is unavailable until that ends.
    """

    def __init__(
        self,
        reactor: Any,
        database: Database,
        keys: Keys,
        converter: Converter,
        gateway_id: str,
        *,
        encrypt: bool,
    ) -> None:
        super().__init__()
        self.encrypted = encrypt
        self._reactor = reactor
        self._database = database
        self._keys = keys
        self._converter = converter
        self._gateway_id = gateway_id
        self._agreed: Standing | None = None
        self._in_doubt = True
        self._attempt: Deferred[None] | None = None
        self._waiting: list[Deferred[None]] = []
        self._percent: int | None = None
        self._announced = False

    async def ready(self) -> None:
        if not self._in_doubt:
            return
        waiter: Deferred[None] = Deferred()
        self._waiting.append(waiter)
        waiter.addTimeout(DEADLINE, self._reactor, self._overdue)
        if not self._attempt:
            attempt = self._attempt = Deferred.fromCoroutine(self._agree())
            attempt.addBoth(self._wake)
        await waiter

    async def doubt(self) -> None:
        if not self._in_doubt and await read_standing(self._database) != self._agreed:
            self._in_doubt = True
        await self.ready()

    def guards(self) -> Sequence[Statement]:
        return [self._agreed.guard()] if self._agreed else []

    def key(self) -> Key | None:
        if self._in_doubt:
            raise Unavailable("The history is not open.")
        return self._key

    async def close(self) -> None:
        if self._attempt:
            self._attempt.cancel()

    async def _agree(self) -> None:
        standing = await read_standing(self._database)
        check_setting(standing, encrypt=self.encrypted)
        if self.encrypted:
            if standing.state is State.PLAIN and self._agreed:
                raise StorageError(
                    "The history was decrypted while this gateway ran. Turn encrypt_history off, "
                    "and restart the gateway."
                )
            if standing.state is State.PLAIN:
                new, now = await self._keys.make(), self._reactor.seconds()
                standing = await self._converter.begin(standing, new, self._gateway_id, now)
            self._key = await self._keys.of(standing)
            if standing.state is State.ENCRYPTING:
                standing = await self._encrypt(standing, self._key)
        self._agreed, self._in_doubt = standing, False

    async def _encrypt(self, standing: Standing, key: Key) -> Standing:
        running: Deferred[None] = Deferred()
        self._reactor.callWhenRunning(running.callback, None)
        await running  # Before that, it would run to its end in one go, with no door open.
        self._percent = 0
        if not self._announced:  # On a full disk it is tried again and again.
            _log.info("Encrypting the history. No agent can act until that ends.")
        self._announced = True
        try:
            standing = await self._converter.finish(standing, key, self._progress)
        finally:
            self._percent = None
        for remnant in self._converter.remnants:
            _log.warn("{it.what} {it.fix}", it=remnant)
        return standing

    def _progress(self, share: float) -> None:
        before, self._percent = self._percent or 0, int(share * 100)
        if self._percent // 10 > before // 10:
            _log.info("{percent}% of the history is encrypted.", percent=self._percent)

    def _overdue(self, *_: object) -> None:
        self._waiting = [each for each in self._waiting if not each.called]
        if self._percent is None:
            raise Unavailable(f"The history did not open within {DEADLINE:g} s.")
        raise Unavailable(f"The history is being encrypted, and {self._percent}% is done.")

    def _wake(self, outcome: Failure | None) -> None:
        """In the order that they came, so that their writes stay in order."""
        self._attempt = None
        waiting, self._waiting = self._waiting, []
        for waiter in waiting:
            if not waiter.called:
                waiter.callback(outcome)
