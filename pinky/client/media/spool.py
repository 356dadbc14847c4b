"""A file for what is too large for memory, and must not lie on the disk as it is."""

import secrets
import tempfile
from pathlib import Path
from threading import Condition

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

_BLOCK = 16


class Spool:
    """Written at its end and read anywhere, from any thread. It blocks.

    The file goes with the process, and its key is in memory alone.
    """

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._key = algorithms.AES(secrets.token_bytes(32))
        self._changed = Condition()
        self._size = 0
        self._whole = False

    def append(self, data: bytes) -> None:
        with self._changed:
            if not self._whole:
                self._file.seek(self._size)
                self._file.write(self._crypt(self._size, data))
                self._file.flush()
                self._size += len(data)
                self._changed.notify_all()

    def read(self, at: int, most: int) -> bytes:
        """Waits until something is there. Empty at the end, and once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: at < self._size or self._whole)
            if at >= self._size:
                return b""
            self._file.seek(at)
            return self._crypt(at, self._file.read(min(most, self._size - at)))

    def finish(self) -> None:
        with self._changed:
            self._whole = True
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self.finish()
            self._size = 0
            self._file.close()

    def _crypt(self, at: int, data: bytes) -> bytes:
        """Counter mode is its own inverse, and can begin at any block."""
        block, skipped = divmod(at, _BLOCK)
        cipher = Cipher(self._key, modes.CTR(block.to_bytes(_BLOCK))).encryptor()
        return cipher.update(bytes(skipped) + data)[skipped:]
