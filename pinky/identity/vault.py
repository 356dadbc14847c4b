"""Keeps a person's secrets: under their key file, or else in the system's keyring."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pinky.gateway.boundaries.stores import Vault
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError
from pinky.threads import Overdue, Threads

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

T = TypeVar("T")

_CHECK = "secrets"
_DEADLINE = 20
# Named one by one, since keyring's add-ons include backends that store plain text.
_SECURE = {
    f"keyring.backends.{name}"
    for name in ("macOS", "Windows", "SecretService", "libsecret", "kwallet")
}
_OFF = "Storing secrets is off: this machine has no secure keyring, and no key file is set."
USE_A_KEY_FILE = (
    "Save the output of `openssl rand -base64 32` in a file outside the data folder, name it in "
    "the setting secrets_key_file, and restart the gateway."
)


class NoKeyring(PinkyError):
    def __init__(self) -> None:
        super().__init__(f"{_OFF} {USE_A_KEY_FILE}")


def open_vault(threads: Threads, gateway_id: str, file: Path, key_file: Path | None) -> Vault:
    """Touches nothing yet. `file` lies in the data folder, and is used only with a key file."""
    return _Vault(threads, f"pinky/{gateway_id}", file, key_file)


class _Vault:
    def __init__(self, threads: Threads, service: str, file: Path, key_file: Path | None) -> None:
        self._threads = threads
        self._service = service
        self._file = file
        self._key_file = key_file

    async def read(self, name: str) -> str | None:
        return await self._run(lambda: self._backend().get_password(self._service, name))

    async def write(self, name: str, secret: str) -> None:
        await self._run(lambda: self._backend().set_password(self._service, name, secret))

    async def erase(self, name: str) -> None:
        await self._run(lambda: self._erase(name))

    async def examine(self) -> Check:
        try:
            return await self._run(self._examine)
        except NoKeyring:
            return Check(_CHECK, Health.LIMITED, _OFF, USE_A_KEY_FILE)
        except PinkyError as error:
            return Check(_CHECK, Health.BROKEN, "Secrets cannot be stored.", str(error))

    async def _run(self, work: Callable[[], T]) -> T:
        def explained() -> T:
            try:
                return work()
            except PinkyError:
                raise
            except Exception as error:  # Each backend has its own, whose words may hold the secret.
                raise PinkyError(self._failed(f"failed ({type(error).__name__})")) from None

        try:
            return await self._threads.run(explained, _DEADLINE)
        except Overdue:
            raise PinkyError(self._failed(f"did not answer within {_DEADLINE} s")) from None

    def _failed(self, how: str) -> str:
        if self._key_file:
            return f"The store of secrets {how}. Check {self._key_file} and {self._file}."
        return (
            f"The system's keyring {how}. Unlock it and answer any prompt that it shows, or name a "
            "key file in the setting secrets_key_file."
        )

    def _backend(self) -> "KeyringBackend":
        return self._encrypted() if self._key_file else system_keyring()

    def _encrypted(self) -> "KeyringBackend":
        from pinky.identity.encrypted_keyring import EncryptedKeyring

        return EncryptedKeyring(self._file, self._key_file)

    def _erase(self, name: str) -> None:
        if self._key_file:
            self._encrypted().delete_password(self._service, name)
            with suppress(Exception):  # It may be from before the key file, and may be locked.
                self._erase_from_the_system(name)
            return
        with suppress(PinkyError):  # A key file may have been set when it was stored.
            self._encrypted().delete_password(self._service, name)
        with suppress(NoKeyring):
            self._erase_from_the_system(name)

    def _erase_from_the_system(self, name: str) -> None:
        system = system_keyring()
        # keyring raises the same error for a missing secret as for a refusal.
        if system.get_password(self._service, name) is not None:
            system.delete_password(self._service, name)

    def _examine(self) -> Check:
        backend, name, secret = (
            self._backend(),
            f"trial/{secrets.token_hex(4)}",
            secrets.token_hex(),
        )
        backend.set_password(self._service, name, secret)
        try:
            kept = backend.get_password(self._service, name) == secret
        finally:
            backend.delete_password(self._service, name)
        if not kept or backend.get_password(self._service, name) is not None:
            raise PinkyError(self._failed("did not keep and erase a trial secret"))
        if self._key_file is None:
            return Check(_CHECK, Health.OK, "Secrets are kept in the system's keyring.")
        return _examine_key_file(self._key_file, self._file.parent)


def system_keyring() -> "KeyringBackend":
    import keyring

    chosen = keyring.get_keyring()
    chain: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
    for backend in chain:
        if any(kind.__module__ in _SECURE for kind in type(backend).__mro__):
            return backend
    raise NoKeyring


def _examine_key_file(key_file: Path, data_folder: Path) -> Check:
    findings, fixes = [], []
    if key_file.resolve().is_relative_to(data_folder.resolve()):
        findings.append("The key file is in the data folder, so any backup reveals the secrets.")
        fixes.append("Move it out, and change the setting secrets_key_file.")
    if os.name == "posix" and key_file.stat().st_mode & 0o044:
        findings.append("Other users can read the key file.")
        fixes.append(f"Run `chmod 600` on {key_file}.")
    if findings:
        return Check(_CHECK, Health.LIMITED, " ".join(findings), " ".join(fixes))
    return Check(_CHECK, Health.OK, f"Secrets are encrypted with the key in {key_file}.")
