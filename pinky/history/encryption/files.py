"""Format 1 of a sealed file: a header, then pieces that each open only in their own place.

A piece is its length, that length's complement, a nonce and AES-256-GCM. A file that was written
whole ends with an empty piece, so a cut shows. One that grew may end anywhere, as a crash left it.
"""

import errno
import io
import os
import struct
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import IO, Any

from pinky.history.encryption.key import OVERHEAD, Key
from pinky.keys import Unsealable, seal, unseal

MAGIC = b"PINKY-SEALED"
PIECE_BYTES = 256 * 1024

_VERSION = 1
_HEADER = struct.Struct(f">{len(MAGIC)}sB?16s")  # The magic, the version, whether whole, a salt.
_LENGTHS = struct.Struct(">II")
_ALL_BITS = 0xFFFFFFFF


class Damaged(OSError):
    def __init__(self, path: str) -> None:
        super().__init__(f"The encrypted file {path} is damaged or was altered.")


class Sealer:
    def __init__(self, key: Key, path: str, *, whole: bool) -> None:
        self.header = _HEADER.pack(MAGIC, _VERSION, whole, os.urandom(16))
        self._cipher = key.for_file(self.header, path)
        self._count = 0

    def pieces(self, data: bytes) -> Iterator[bytes]:
        for start in range(0, len(data), PIECE_BYTES):
            yield self._piece(data[start : start + PIECE_BYTES])

    def end(self) -> bytes:
        return self._piece(b"")

    def _piece(self, data: bytes) -> bytes:
        sealed = seal(self._cipher, data, self._count.to_bytes(8))
        self._count += 1
        return _LENGTHS.pack(len(data), len(data) ^ _ALL_BITS) + sealed


class SealedFile(io.RawIOBase):
    """The plain bytes of the pieces that were whole when it was opened."""

    def __init__(self, file: IO[bytes], key: Key, path: str) -> None:
        self._file = file
        self._path = path
        self._position = 0
        self._starts = array("q", [0])  # Of each piece's plain bytes, and then their end.
        self._latest = -1, b""
        header = file.read(_HEADER.size)
        if len(header) < _HEADER.size or not header.startswith(MAGIC):
            raise Damaged(self._path)
        _, version, whole, _ = _HEADER.unpack(header)
        if version != _VERSION:
            raise OSError(f"{path} is from a newer Pinky. Upgrade Pinky.")
        self._cipher = key.for_file(header, path)
        self._find_pieces()
        pieces = len(self._starts) - 1
        if whole and (not pieces or self._piece(pieces - 1)):
            raise Damaged(self._path)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._starts[-1])[whence]
        if position < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._starts[-1]:
            return 0
        number = bisect_right(self._starts, self._position) - 1
        start = self._position - self._starts[number]
        data = self._piece(number)[start : start + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._file.close()
        super().close()

    def _find_pieces(self) -> None:
        size = self._file.seek(0, os.SEEK_END)
        while (at := self._offset(len(self._starts) - 1)) + _LENGTHS.size <= size:
            self._file.seek(at)
            length, complement = _LENGTHS.unpack(self._file.read(_LENGTHS.size))
            if length == complement == 0:  # What a power cut leaves of a write.
                return
            if length ^ complement != _ALL_BITS or length > PIECE_BYTES:
                raise Damaged(self._path)
            if at + _LENGTHS.size + OVERHEAD + length > size:
                return
            self._starts.append(self._starts[-1] + length)

    def _offset(self, number: int) -> int:
        return _HEADER.size + number * (_LENGTHS.size + OVERHEAD) + self._starts[number]

    def _piece(self, number: int) -> bytes:
        if self._latest[0] != number:
            start = self._file.seek(self._offset(number) + _LENGTHS.size)
            sealed = self._file.read(self._offset(number + 1) - start)
            try:
                self._latest = number, unseal(self._cipher, sealed, number.to_bytes(8))
            except Unsealable:
                raise Damaged(self._path) from None
        return self._latest[1]
