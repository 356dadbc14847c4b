"""The owner's key file, which guards saved secrets and the history's key. All of this blocks."""

from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from pinky.model.encodings import text_of
from pinky.model.errors import PinkyError

SALT_BYTES = 16

_SHORTEST_KEY, _LONGEST_KEY = 32, 64 * 1024
_MAKE_ONE = "Make one with `openssl rand -base64 32`."


def cipher_from(key_file: Path | None, salt: bytes) -> AESGCM:
    # Slow on purpose, since the file may hold a sentence.
    return AESGCM(Scrypt(salt, length=32, n=2**14, r=8, p=1).derive(read_key(key_file)))


def read_key(key_file: Path | None) -> bytes:
    if key_file is None:
        raise PinkyError("No key file is set. Name one in the setting secrets_key_file.")
    try:
        with key_file.open("rb") as file:
            data = file.read(_LONGEST_KEY + 1)
    except OSError as error:
        raise PinkyError(
            f"The key file {key_file} cannot be read: {error.strerror}. "
            "Put it there, or correct the setting secrets_key_file."
        ) from None
    if len(data) > _LONGEST_KEY:
        raise PinkyError(f"The key file {key_file} is larger than 64 KiB. {_MAKE_ONE}")
    if len(key := _without_layout(data)) < _SHORTEST_KEY:
        raise PinkyError(
            f"The key in {key_file} has fewer than {_SHORTEST_KEY} characters, "
            f"spaces aside. {_MAKE_ONE}"
        )
    return key


def _without_layout(data: bytes) -> bytes:
    """A key in text stays the same key whichever editor saves it. Any other is taken whole."""
    try:
        return "".join(text_of(data, "strict").split()).encode()
    except UnicodeError:
        return data
