"""A keyring backend for machines that have none: one file, encrypted with the owner's key file."""

import json
import os
from base64 import b64decode, b64encode
from pathlib import Path
from threading import Lock

from attrs import Factory, define
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from keyring.backend import KeyringBackend

from pinky.home import write_private
from pinky.identity.key_file import SALT_BYTES, cipher_from
from pinky.keys import Unsealable, seal, unseal
from pinky.model.errors import PinkyError

_VERSION = 1
_CHECK = b"check"
_editing = Lock()


@define
class _Contents:
    salt: bytes = Factory(lambda: os.urandom(SALT_BYTES))
    check: bytes = b""  # Tells a wrong key from a damaged secret.
    secrets: dict[str, bytes] = Factory(dict)


class EncryptedKeyring(KeyringBackend):
    """Every method blocks, and raises `PinkyError`."""

    priority = 0
    viable = False  # keyring must not pick it by itself.

    def __init__(self, file: Path, key_file: Path | None) -> None:
        """Deleting needs no key, so that an owner who has lost it can start again."""
        self._file = file
        self._key_file = key_file

    def get_password(self, service: str, username: str) -> str | None:
        contents, name = self._load(), f"{service}/{username}"
        cipher = self._cipher(contents)
        if name not in contents.secrets:
            return None
        if (secret := _open(cipher, contents.secrets[name], _label(name))) is None:
            raise PinkyError(f"A secret in {self._file} is damaged. Save it again.")
        return secret.decode()

    def set_password(self, service: str, username: str, password: str) -> None:
        with _editing:
            contents, name = self._load(), f"{service}/{username}"
            cipher = self._cipher(contents)
            contents.check = contents.check or seal(cipher, b"", _CHECK)
            contents.secrets[name] = seal(cipher, password.encode(), _label(name))
            self._save(contents)

    def delete_password(self, service: str, username: str) -> None:
        with _editing:
            contents = self._load()
            if contents.secrets.pop(f"{service}/{username}", None) is not None:
                self._save(contents)

    def _cipher(self, contents: _Contents) -> AESGCM:
        cipher = cipher_from(self._key_file, contents.salt)
        if contents.check and _open(cipher, contents.check, _CHECK) is None:
            raise PinkyError(
                f"The key in {self._key_file} is not the one that {self._file} was written with. "
                f"Put the right key back, or delete {self._file} and save each PIN again."
            )
        return cipher

    def _load(self) -> _Contents:
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["version"] != _VERSION:
                raise PinkyError(f"{self._file} is from another version of Pinky. Update Pinky.")
            secrets = {name: b64decode(sealed) for name, sealed in stored["secrets"].items()}
            return _Contents(b64decode(stored["salt"]), b64decode(stored["check"]), secrets)
        except FileNotFoundError:
            return _Contents()
        except OSError as error:
            raise PinkyError(
                f"{self._file} cannot be read: {error.strerror}. Check its owner and permissions."
            ) from None
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            raise PinkyError(
                f"{self._file} is damaged. Restore it, or delete it and save each PIN again."
            ) from None

    def _save(self, contents: _Contents) -> None:
        stored = {
            "version": _VERSION,
            "salt": _text(contents.salt),
            "check": _text(contents.check),
            "secrets": {name: _text(sealed) for name, sealed in contents.secrets.items()},
        }
        try:
            if contents.secrets:
                write_private(self._file, json.dumps(stored, indent=1).encode())
            else:
                self._file.unlink()  # Any key will do for the next secret.
        except OSError as error:
            raise PinkyError(
                f"{self._file} cannot be written: {error.strerror}. "
                "Check the disk's space and the folder's permissions."
            ) from None


def _label(name: str) -> bytes:
    """Authenticated with the secret, so that one phone's PIN cannot be filed under another."""
    return f"secret {name}".encode()


def _open(cipher: AESGCM, sealed: bytes, label: bytes) -> bytes | None:
    try:
        return unseal(cipher, sealed, label)
    except Unsealable:
        return None


def _text(data: bytes) -> str:
    return b64encode(data).decode()
