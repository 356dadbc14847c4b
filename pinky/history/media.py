"""The only code that opens the history's screenshots and recordings, which may be encrypted."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from pinky.history.encryption.files import PIECE_BYTES, SealedFile, Sealer
from pinky.history.encryption.sealing import Sealing
from pinky.home import write_private


class Media:
    """A path is as in the `media` table. Every method blocks, and raises OSError for damage too."""

    def __init__(self, folder: Path, sealing: Sealing | None = None) -> None:
        self.folder = folder
        self._sealing = sealing or Sealing()

    def write(self, path: str, data: bytes) -> None:
        """All or nothing, and on the disk when it returns."""
        if key := self._sealing.key():
            sealer = Sealer(key, path, whole=True)
            data = b"".join((sealer.header, *sealer.pieces(data), sealer.end()))
        write_private(self.folder / path, data)

    def begin(self, path: str) -> "GrowingFile":
        """A new file, to be written piece by piece."""
        key = self._sealing.key()
        return GrowingFile(self.folder / path, Sealer(key, path, whole=False) if key else None)

    def open(self, path: str) -> BinaryIO:
        """Seekable. It may still be growing, or have been cut short by a crash."""
        key = self._sealing.key()
        file = (self.folder / path).open("rb")
        try:
            return io.BufferedReader(SealedFile(file, key, path)) if key else file
        except BaseException:
            file.close()
            raise

    def read(self, path: str) -> bytes:
        with self.open(path) as file:
            return file.read()

    def pieces(self, path: str, size: int = PIECE_BYTES) -> Iterator[bytes]:
        with self.open(path) as file:
            while piece := file.read(size):
                yield piece

    def size(self, path: str) -> int:
        """Of what `read` would give."""
        with self.open(path) as file:
            return file.seek(0, os.SEEK_END)


def count_absent(folder: Path, task_ids: Iterable[str]) -> int:
    """How many of these tasks have no folder there, as when a share is not mounted."""
    return len(set(task_ids) - {each.name for each in folder.glob("task_*")})


class GrowingFile:
    """What `write` took outlives the process, and after `sync` a power cut too."""

    def __init__(self, path: Path, sealer: Sealer | None) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        self.size = 0
        self._file = path.open("wb", buffering=0)
        self._sealer = sealer
        if sealer:
            self._put(sealer.header)

    def write(self, data: bytes) -> int:
        """A failure closes the file, since nothing could be read past the gap."""
        if self._file.closed:
            raise OSError(f"{self._file.name} is closed.")
        self._put(b"".join(self._sealer.pieces(bytes(data))) if self._sealer else data)
        self.size += len(data)
        return len(data)

    def sync(self) -> None:
        if not self._file.closed:
            os.fsync(self._file.fileno())

    def close(self) -> None:
        try:
            self.sync()
        finally:
            self._file.close()

    def _put(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError:
            self._file.close()
            raise
