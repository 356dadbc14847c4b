"""Sets a data folder up, and opens the identities in it."""

from importlib.resources import files
from typing import Any

from attrs import frozen
from filelock import FileLock

from pinky.home import Home, write_private
from pinky.identity.attendance import Attendance
from pinky.identity.authority import Authority
from pinky.identity.enrolment import Enrolment
from pinky.identity.passkeys import Passkeys
from pinky.identity.passphrase import Passphrase
from pinky.identity.people import People
from pinky.identity.registry import Registry
from pinky.keys import is_due, new_key
from pinky.model.clients import FIRST_OWNER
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
    people: People
    passphrase: Passphrase
    passkeys: Passkeys
    enrolment: Enrolment
    attendance: Attendance

    @classmethod
    def open(cls, reactor: Any, home: Home) -> "Identities":
        """Make whatever is missing. This blocks, and starts no thread, so it may precede a fork."""
        try:
            home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(home.path / "setup.lock", mode=0o600):
                _write_missing_files(home)
                authority = Authority.open(home.authority, reactor.seconds())
                migrate(home.state, MIGRATIONS)
        except OSError as error:
            raise PinkyError(
                f"The data folder {home.path} cannot be used: {error.strerror}. "
                "Set PINKY_HOME to a folder that you can write."
            ) from None
        database = Database(reactor, home.state)
        registry, passphrase = Registry(reactor, database), Passphrase(reactor, database)
        people = People(database, registry)
        return cls(
            home=home,
            database=database,
            authority=authority,
            registry=registry,
            people=people,
            passphrase=passphrase,
            passkeys=Passkeys(reactor, database),
            enrolment=Enrolment(reactor, database, authority, people, passphrase),
            attendance=Attendance(),
        )

    @property
    def gateway_id(self) -> str:
        return self.authority.gateway_id

    async def enrol_this_machine(self, now: float, *, even_if_revoked: bool = False) -> None:
        """Whoever can write the data folder is the owner, so this needs no code."""
        if Profile.exists(self.home.client):
            profile = Profile.load(self.home.client)
            if await self.registry.by_certificate(profile.certificate):
                if is_due(profile.certificate, now):
                    renewed = self.authority.renewed(profile.certificate, now)
                    profile.replace_certificate(self.home.client, renewed)
                return
            if not even_if_revoked:
                return
        key = new_key()
        certificate = self.authority.client_certificate(key.public_key(), now)
        await self.registry.add_certificate(certificate, "The gateway's machine", FIRST_OWNER)
        Profile(key, certificate, self.authority.certificate, None).save(self.home.client)


def _write_missing_files(home: Home) -> None:
    if not home.settings.exists():
        write_private(home.settings, commented_defaults().encode())
    if home.state.exists():  # From then on, a running gateway puts the rest back.
        return
    shipped = {"rules.yaml": dump_policy(SHIPPED), "apps.yaml": dump_catalog(Catalog())}
    for name, data in shipped.items():
        if not (home.path / name).exists():
            write_private(home.path / name, data)
