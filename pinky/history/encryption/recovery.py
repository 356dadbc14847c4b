"""Format 1 of the key's recovery copy: one line, which can be printed and typed in again."""

import re
import textwrap

from pinky.history.encryption.key import Key
from pinky.model.encodings import text_of
from pinky.model.errors import PinkyError

_NAME = "pinky-history-key"


def write_copy(key: Key) -> str:
    """It ends with the key's id, which shows a slip of the finger."""
    return f"{_NAME} 1 {' '.join(textwrap.wrap(key.secret.hex() + key.id, 8))}\n"


def read_copy(data: bytes) -> Key:
    text = "".join(text_of(data).lower().split())
    if not text.startswith(_NAME):
        raise PinkyError("That is not a file that `pinky history key export` wrote.")
    found = re.fullmatch(f"{_NAME}1([0-9a-f]{{64}})([0-9a-f]{{16}})", text)
    if not found or (key := Key(bytes.fromhex(found[1]))).id != found[2]:
        raise PinkyError(
            "That copy of the key is damaged, or from a newer Pinky. Compare it with the original."
        )
    return key
