"""The credentials that a person saved, each for one app."""

from collections.abc import Sequence
from typing import Protocol

from attrs import frozen

from pinky.gateway.boundaries.stores import Vault
from pinky.locks import Lock
from pinky.model.errors import PinkyError
from pinky.policy.redaction.filled import SHORTEST_SECRET, bare

LONGEST_SECRET = 256


@frozen(kw_only=True)
class SavedCredential:
    """All but the secret."""

    name: str
    app_id: str
    app_name: str
    web: bool = False  # It may go into a web page that the app shows.

    @property
    def id(self) -> str:
        return f"credential/{self.app_id}/{self.name.casefold()}"

    def goes_by(self, name: str) -> bool:
        return name.strip().casefold() == self.name.casefold()


class CredentialNames(Protocol):
    async def all(self) -> Sequence[SavedCredential]: ...

    async def keep(self, credential: SavedCredential) -> None: ...

    async def drop(self, credential: SavedCredential) -> None: ...


class Credentials:
    def __init__(self, vault: Vault, names: CredentialNames) -> None:
        self._vault = vault
        self._names = names
        self._turn = Lock()

    async def all(self) -> Sequence[SavedCredential]:
        return await self._names.all()

    async def for_app(self, app_id: str) -> Sequence[SavedCredential]:
        return [each for each in await self.all() if each.app_id == app_id]

    async def secret(self, credential: SavedCredential) -> str | None:
        """None unless it is still saved, on the same terms."""
        async with self._turn:
            return await self._vault.read(credential.id) if credential in await self.all() else None

    async def save(self, credential: SavedCredential, secret: str) -> None:
        """In place of one with the same name and app."""
        async with self._turn:
            await self._vault.write(credential.id, secret)
            await self._names.keep(credential)

    async def remove(self, name: str, app: str | None) -> SavedCredential:
        async with self._turn:
            found = [
                each
                for each in await self.all()
                if each.goes_by(name)
                and (
                    not app or app.casefold() in (each.app_id.casefold(), each.app_name.casefold())
                )
            ]
            if not found:
                raise PinkyError(f"No such credential as {name!r}. See `pinky credentials list`.")
            if len(found) > 1:
                apps = ", ".join(each.app_id for each in found)
                raise PinkyError(f"Several apps have a credential {name!r}. Name one: {apps}.")
            await self._vault.erase(found[0].id)
            await self._names.drop(found[0])
            return found[0]


def check_secret(secret: str) -> None:
    """Every phone can type what passes, so that no fill fails in a way that tells of it."""
    if not (secret.isascii() and secret.isprintable()):
        raise PinkyError(
            "A secret must be one line of ASCII letters, digits, punctuation and spaces, "
            "which is all that every phone can type."
        )
    if len(bare(secret)) < SHORTEST_SECRET or len(secret) > LONGEST_SECRET:
        raise PinkyError(
            f"A secret must have at least {SHORTEST_SECRET} characters besides spaces, commas and "
            f"hyphens, and at most {LONGEST_SECRET} in all."
        )
