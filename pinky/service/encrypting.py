"""Puts the history's encryption together, for the gateway and for the commands that work alone."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from attrs import evolve

from pinky.history.encryption import recovery
from pinky.history.encryption.converting import Converter, Progress
from pinky.history.encryption.gatekeeper import Gatekeeper, Keys, check_setting
from pinky.history.encryption.standing import Standing, State, peek_at_standing, read_standing
from pinky.history.leftovers import Leftovers
from pinky.history.opening import open_database
from pinky.home import Home
from pinky.identity.folder import Identities
from pinky.identity.history_key import HistoryKeys
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError
from pinky.model.keeping import Remnant
from pinky.service.lifecycle import lock_folder
from pinky.settings import Settings, load_settings
from pinky.storage.database import Database
from pinky.storage.engine import DEADLINE
from pinky.threads import Threads


class Encryption:
    def __init__(self, reactor: Any, home: Home, settings: Settings, database: Database) -> None:
        self._reactor = reactor
        self._settings = settings
        self._database = database
        self._where = settings.history_url or home.history
        self._store = HistoryKeys(home.history_keys, settings.secrets_key_file)
        self._keys = Keys(self._store, Threads(reactor, "The keyring", 1))
        media = settings.media_folder or home.media
        self._disk = Threads(reactor, "The disk", 1)
        self._leftovers = Leftovers(home, media, bool(settings.history_url))
        self.converter = Converter(database, media, self._disk)

    def gatekeeper(self, gateway_id: str) -> Gatekeeper:
        """This blocks, to refuse now what can be known before the gateway runs."""
        encrypt = self._settings.encrypt_history
        if encrypt:
            self._store.check()
        if standing := peek_at_standing(self._where):
            check_setting(standing, encrypt=encrypt)
            # A keyring is asked only later, since macOS's does not survive twistd's fork.
            if standing.state is not State.PLAIN and self._settings.secrets_key_file:
                self._store.find(standing.key_id, standing.wrapped_key)
        parts = self._database, self._keys, self.converter
        return Gatekeeper(self._reactor, *parts, gateway_id, encrypt=encrypt)

    async def examine(self, gatekeeper: Gatekeeper) -> Check:
        try:
            await gatekeeper.doubt()
            if not gatekeeper.encrypted:
                return Check("encryption", Health.OK, "The history is not encrypted.")
            await self._keys.of(await read_standing(self._database))  # As the next start will.
            copies = await self.plain_copies()
        except (OSError, PinkyError) as error:
            health = Health.BROKEN if gatekeeper.encrypted else Health.SKIPPED
            return Check("encryption", health, "The history's state is in doubt.", str(error))
        finding = f"The history is encrypted, and its key is kept {self._store.place}."
        if copies:
            fix = " ".join(f"{each.what} {each.fix}" for each in copies)
            return Check("encryption", Health.LIMITED, finding, fix)
        return Check("encryption", Health.OK, finding)

    async def plain_copies(self) -> list[Remnant]:
        return await self._disk.run(lambda: list(self._leftovers.in_plain()), DEADLINE)

    async def encrypt(self, gateway_id: str, progress: Progress) -> list[Remnant]:
        standing = await read_standing(self._database)
        check_setting(standing, encrypt=True)
        if standing.state is State.PLAIN:
            standing = await self._begin(standing, await self._keys.make(), gateway_id)
        await self.converter.finish(standing, await self._keys.of(standing), progress)
        return self.converter.remnants + await self.plain_copies()

    async def decrypt(self, gateway_id: str, progress: Progress) -> list[Remnant]:
        standing = await self._with_a_key()
        key = await self._keys.of(standing)
        if standing.state is State.ENCRYPTING:
            standing = await self.converter.finish(standing, key, lambda share: None)
        if standing.state is State.ENCRYPTED:
            begun = evolve(standing, state=State.DECRYPTING)
            standing = await self._begin(standing, begun, gateway_id)
        await self.converter.finish(standing, key, progress)
        return self.converter.remnants

    async def export_key(self) -> str:
        return recovery.write_copy(await self._keys.of(await self._with_a_key()))

    async def import_key(self, data: bytes) -> None:
        key, standing = recovery.read_copy(data), await self._with_a_key()
        if key.id != standing.key_id:
            raise PinkyError(
                f"That is the key {key.id}, and this history's is {standing.key_id}. Each time "
                "that a history is encrypted, it gets a new one."
            )
        self._store.adopt(key.id, key.secret)

    async def _begin(self, old: Standing, new: Standing, gateway_id: str) -> Standing:
        return await self.converter.begin(old, new, gateway_id, self._reactor.seconds())

    async def _with_a_key(self) -> Standing:
        if not (standing := await read_standing(self._database)).key_id:
            raise PinkyError("This history has never been encrypted, so it has no key.")
        return standing


@asynccontextmanager
async def on_its_own(
    reactor: Any, home: Home, flags: Mapping[str, str], *, alone: bool
) -> AsyncIterator[tuple[Encryption, str]]:
    """With the gateway's id. `alone` keeps this folder's gateway from running meanwhile."""
    if not home.state.exists():
        raise PinkyError(
            f"{home.path} holds no gateway's data. Run this on the gateway's machine as its "
            "user, or set PINKY_HOME to its data folder."
        )
    settings = load_settings(home.settings, flags)
    lock = lock_folder(home, "Stop the gateway first: this changes its history.") if alone else None
    try:
        database = open_database(reactor, settings.history_url or home.history)
        try:
            gateway_id = Identities.open(reactor, home).gateway_id
            yield Encryption(reactor, home, settings, database), gateway_id
        finally:
            await database.close()
    finally:
        if lock:
            lock.release()
