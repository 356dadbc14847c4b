"""Keeps the history's key: wrapped under the owner's key file, or else in the system's keyring."""

import os
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pinky.home import write_private
from pinky.identity.key_file import SALT_BYTES, cipher_from, read_key
from pinky.identity.vault import USE_A_KEY_FILE, NoKeyring, system_keyring
from pinky.keys import seal, unseal
from pinky.model.errors import PinkyError

_SERVICE = "pinky/history"
_FORMAT = "1:"
_IMPORT = "give this machine the recovery copy with `pinky history key import FILE`"


class HistoryKeys:
    """Every method blocks, and raises PinkyError. `folder` holds the keys that were imported."""

    def __init__(self, folder: Path, key_file: Path | None) -> None:
        self._folder = folder
        self._key_file = key_file
        self.place = f"under the key file {key_file}" if key_file else "in the system's keyring"

    def check(self) -> None:
        """That there is somewhere to keep a key."""
        if self._key_file:
            read_key(self._key_file)
            return
        try:
            system_keyring()
        except NoKeyring:
            raise PinkyError(
                "The history's key has nowhere to be kept: this machine has no secure keyring, "
                f"and no key file is set. {USE_A_KEY_FILE}"
            ) from None

    def keep(self, key_id: str, secret: bytes) -> str:
        """Return what the history must hold, so that the same key file opens it anywhere."""
        self.check()
        if self._key_file:
            salt = os.urandom(SALT_BYTES)
            sealed = seal(cipher_from(self._key_file, salt), secret, key_id.encode())
            return _FORMAT + b64encode(salt + sealed).decode()
        with _asking_the_keyring():
            system_keyring().set_password(_SERVICE, key_id, secret.hex())
        if _from_the_keyring(key_id) != secret:
            raise PinkyError(f"The system's keyring did not keep the key. {USE_A_KEY_FILE}")
        return ""

    def adopt(self, key_id: str, secret: bytes) -> None:
        """Keep a key that was made elsewhere."""
        if wrapped := self.keep(key_id, secret):
            write_private(self._folder / key_id, wrapped.encode())

    def find(self, key_id: str, wrapped: str) -> bytes:
        if self._key_file:
            for each in (wrapped, self._imported(key_id)):
                if secret := self._unwrap(key_id, each):
                    return secret
        if secret := _from_the_keyring(key_id):
            return secret
        if self._key_file:
            raise PinkyError(
                f"The key file {self._key_file} does not open the encrypted history. Put the "
                f"right one back, or {_IMPORT}."
            )
        where = "Set secrets_key_file to its key file" if wrapped else "Use the keyring that has it"
        raise PinkyError(
            f"The history is encrypted, and this machine lacks its key. {where}, or {_IMPORT}."
        )

    def _imported(self, key_id: str) -> str:
        try:
            return (self._folder / key_id).read_text("ascii") if key_id.isalnum() else ""
        except (OSError, UnicodeError):
            return ""

    def _unwrap(self, key_id: str, wrapped: str) -> bytes | None:
        if not wrapped.startswith(_FORMAT):
            return None
        try:
            data = b64decode(wrapped.removeprefix(_FORMAT))
            salt, sealed = data[:SALT_BYTES], data[SALT_BYTES:]
            return unseal(cipher_from(self._key_file, salt), sealed, key_id.encode())
        except ValueError:  # It is not base64, or does not open.
            return None


def _from_the_keyring(key_id: str) -> bytes:
    """Empty if it has none, or there is no keyring."""
    with _asking_the_keyring(), suppress(NoKeyring):
        return bytes.fromhex(system_keyring().get_password(_SERVICE, key_id) or "")
    return b""


@contextmanager
def _asking_the_keyring() -> Iterator[None]:
    try:
        yield
    except PinkyError:
        raise
    except Exception as error:  # Each backend has its own, whose words may hold the secret.
        raise PinkyError(
            f"The system's keyring, which keeps the history's key, failed ({type(error).__name__})."
            " Unlock it, and try again."
        ) from None
