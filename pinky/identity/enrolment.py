"""One-time codes, and what a client gets for one."""

import secrets

from cryptography import x509
from twisted.internet.interfaces import IReactorTime

from pinky.identity.authority import Authority, requested_key
from pinky.identity.passphrase import Passphrase, check_strength
from pinky.identity.registry import Registry, digest
from pinky.identity.throttle import Throttle, WrongGuess
from pinky.model.agents import Scope
from pinky.model.clients import Addresses, Link, Role
from pinky.model.errors import PinkyError
from pinky.storage.database import Database, Row

CODE_SECONDS = 15 * 60

_SPENT = "This link is wrong, used or older than 15 minutes."


class PassphraseNeeded(PinkyError):
    """The code makes the first owner, who must choose a passphrase. It is not spent yet."""


class Enrolment:
    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        authority: Authority,
        registry: Registry,
        passphrase: Passphrase,
    ) -> None:
        self._clock = clock
        self._database = database
        self._authority = authority
        self._registry = registry
        self._passphrase = passphrase
        self._throttle = Throttle(clock)

    async def invite(
        self, at: Addresses, role: Role, name: str | None = None, scope: Scope | None = None
    ) -> Link:
        code, now = secrets.token_hex(16), self._clock.seconds()
        values = {
            "digest": digest(code),
            "role": role,
            "name": name,
            "scope": scope and str(scope),
            "now": now,
            "expires": now + CODE_SECONDS,
        }
        await self._database.transaction(
            ("DELETE FROM invitations WHERE expires_at <= :now", values),
            ("INSERT INTO invitations VALUES (:digest, :role, :name, :scope, :expires)", values),
        )
        return Link(
            web_url=at.web_url,
            port=at.port,
            fingerprint=self._authority.fingerprint,
            code=code,
            role=role,
        )

    async def enrol(
        self, caller: str, code: str, name: str, csr: str, passphrase: str | None
    ) -> tuple[Role, x509.Certificate]:
        key = requested_key(csr)
        invitation = await self._look_up(caller, code)
        await self._spend(invitation, passphrase)
        role = Role(invitation["role"])
        certificate = self._authority.client_certificate(key, self._clock.seconds())
        await self._registry.add_certificate(
            certificate, invitation["name"] or name, role, invitation["scope"]
        )
        return role, certificate

    async def pair(self, caller: str, code: str, name: str, passphrase: str | None) -> str:
        """Return a browser's cookie."""
        invitation = await self._look_up(caller, code)
        if invitation["role"] == Role.AGENT:
            raise PinkyError("This link is for an agent. Give it to `pinky enrol` instead.")
        await self._spend(invitation, passphrase)
        return await self._registry.add_browser(
            invitation["name"] or name, Role(invitation["role"])
        )

    async def _look_up(self, caller: str, code: str) -> Row:
        async def check() -> Row:
            rows = await self._database.query(
                "SELECT * FROM invitations WHERE digest = :digest AND expires_at > :now",
                digest=digest(code),
                now=self._clock.seconds(),
            )
            if not rows:
                raise await self._spent()
            return rows[0]

        return await self._throttle.attempt(caller, check)

    async def _spent(self) -> WrongGuess:
        if await self._passphrase.is_set():
            return WrongGuess(f"{_SPENT} Get a new one with `pinky invite`.")
        return WrongGuess(f"{_SPENT} Restart the gateway for a new one, or run `pinky init`.")

    async def _spend(self, invitation: Row, passphrase: str | None) -> None:
        first = not await self._passphrase.is_set()
        if first:
            if passphrase is None:
                raise PassphraseNeeded("Choose the owner's passphrase for this gateway.")
            check_strength(passphrase)
        # Of two callers with one code, only one deletes the row.
        if not await self._database.execute(
            "DELETE FROM invitations WHERE digest = :digest", digest=invitation["digest"]
        ):
            raise await self._spent()
        if first and passphrase is not None:
            await self._passphrase.set_first(passphrase)
