"""The history's key, and format 1 of a sealed text: a prefix, then base64 of AES-256-GCM."""

from base64 import b64decode, b64encode

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pinky.keys import NONCE_BYTES, Unsealable, seal, unseal

KEY_BYTES = 32
OVERHEAD = NONCE_BYTES + 16
PREFIX = "pinky-sealed-1:"


class Key:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.id = self._derive(b"id")[:8].hex()  # Tells a wrong key from damage.
        self._texts = AESGCM(self._derive(b"texts"))

    def seal_text(self, text: str, column: str) -> str:
        sealed = seal(self._texts, text.encode(), column.encode())
        return PREFIX + b64encode(sealed).decode()

    def open_text(self, sealed: str, column: str) -> str:
        try:
            data = b64decode(sealed.removeprefix(PREFIX))
        except ValueError:
            raise Unsealable from None
        return unseal(self._texts, data, column.encode()).decode()

    def for_file(self, header: bytes, path: str) -> AESGCM:
        """So that neither a file nor a piece of it opens in another's place."""
        return AESGCM(self._derive(b"file " + header + path.encode()))

    def _derive(self, purpose: bytes) -> bytes:
        return HKDF(SHA256(), KEY_BYTES, None, b"pinky history 1 " + purpose).derive(self.secret)
