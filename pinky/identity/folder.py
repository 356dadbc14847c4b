"""Sets a data folder up, and opens the identities in it."""

from importlib.resources import files
from typing import Any

from attrs import frozen
from filelock import FileLock

from pinky.home import Home, write_private
from pinky.identity.authority import Authority
from pinky.identity.enrolment import Enrolment
from pinky.identity.passphrase import Passphrase
from pinky.identity.registry import Registry
from pinky.keys import new_key
from pinky.model.clients import Role
from pinky.model.errors import PinkyError
from pinky.policy.catalog import Catalog, dump_catalog
from pinky.policy.rules_file import SHIPPED, dump_policy
from pinky.profile import Profile
from pinky.settings import commented_defaults
from pinky.storage.database import Database
from pinky.storage.migrations import migrate

MIGRATIONS = files("pinky.identity") / "migrations"


@frozen(kw_only=True)
class Identities:
    home: Home
    database: Database
    authority: Authority
    registry: Registry
    passphrase: Passphrase
    enrolment: Enrolment

    @classmethod
    def open(cls, reactor: Any, home: Home) -> "Identities":
        """Make whatever is missing. This blocks, and starts no thread, so it may precede a fork."""
        try:
            home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(home.path / "setup.lock", mode=0o600):
                if not home.settings.exists():
                    write_private(home.settings, commented_defaults().encode())
                if not home.state.exists():  # Later, a running gateway puts them back.
                    for name, data in (
                        ("rules.yaml", dump_policy(SHIPPED)),
                        ("apps.yaml", dump_catalog(Catalog())),
                    ):
                        if not (home.path / name).exists():
                            write_private(home.path / name, data)
                authority = Authority.open(home.authority, reactor.seconds())
                migrate(home.state, MIGRATIONS)
        except OSError as error:
            raise PinkyError(
                f"The data folder {home.path} cannot be used: {error.strerror}. "
                "Set PINKY_HOME to a folder that you can write."
            ) from None
        database = Database(reactor, home.state)
        registry, passphrase = Registry(reactor, database), Passphrase(reactor, database)
        return cls(
            home=home,
            database=database,
            authority=authority,
            registry=registry,
            passphrase=passphrase,
            enrolment=Enrolment(reactor, database, authority, registry, passphrase),
        )

    @property
    def gateway_id(self) -> str:
        return self.authority.fingerprint[:16]

    async def enrol_this_machine(self, now: float) -> None:
        """Whoever can write the data folder is the owner, so this needs no code."""
        if Profile.exists(self.home.client):
            return
        key = new_key()
        certificate = self.authority.client_certificate(key.public_key(), now)
        await self.registry.add_certificate(certificate, "The gateway's machine", Role.OWNER)
        Profile(key, certificate, self.authority.certificate, None).save(self.home.client)
