"""Sends a person's file to a phone, through the gateway."""

import base64
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Protocol, TypeVar

from twisted.internet.threads import deferToThread

from pinky.model.errors import PinkyError
from pinky.model.files import MAX_FILE_BYTES, MAX_PIECE_BYTES, in_units, plain_name

T = TypeVar("T")
Progress = Callable[[int, int], object]  # The bytes sent so far, and the file's size.

_LEAST_PIECE_BYTES = 12 * 1024
_PIECE_SECONDS = 0.4  # Stop, on the same connection, waits behind one piece at most.


class Connection(Protocol):
    async def call(self, method: str, /, **params: object) -> Any: ...


async def send_file(
    connection: Connection, device: str, path: Path | str, progress: Progress | None = None
) -> str:
    """Install an app, or put any other file among the downloads. Return a sentence to show.

    Once `progress` has had all of it, the phone still has to take it. Cancel to call it off.
    """
    path = Path(path)
    name = plain_name(path.name)
    with await _on_disk(name, lambda: _open(path, name)) as file:
        size = os.fstat(file.fileno()).st_size
        if size > MAX_FILE_BYTES:
            raise PinkyError(f"“{name}” is larger than the limit of {in_units(MAX_FILE_BYTES)}.")
        begun = await connection.call("uploads.begin", device=device, name=name, size=size)
        upload = begun["upload"]
        try:
            await _pour(connection, upload, name, file, size, progress or (lambda *_: None))
            message = None
            while message is None:  # Each call waits for the phone.
                message = (await connection.call("uploads.finish", upload=upload))["message"]
        except Exception:  # Cancelled too.
            with suppress(PinkyError):
                await connection.call("uploads.cancel", upload=upload)
            raise
    return str(message)


async def _pour(
    connection: Connection, upload: int, name: str, file: BinaryIO, size: int, progress: Progress
) -> None:
    sent, length = 0, _LEAST_PIECE_BYTES
    progress(sent, size)
    while sent < size:
        piece = await _on_disk(name, partial(file.read, min(length, size - sent)))
        if not piece:
            raise PinkyError(f"“{name}” got shorter while it was being sent. Send it again.")
        started = time.monotonic()
        await connection.call("uploads.add", upload=upload, data=base64.b64encode(piece).decode())
        length = next_length(length, time.monotonic() - started)
        sent += len(piece)
        progress(sent, size)


def next_length(length: int, seconds: float) -> int:
    """Of a piece, given the last one's and how long that took."""
    fitting = int(length * _PIECE_SECONDS / max(seconds, _PIECE_SECONDS / 2))
    return max(_LEAST_PIECE_BYTES, min(fitting, MAX_PIECE_BYTES))


def _open(path: Path, name: str) -> BinaryIO:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise PinkyError(f"“{name}” is a folder. Send the files in it, or an archive of it.")
    if not stat.S_ISREG(mode):  # Opening a pipe would wait for ever.
        raise PinkyError(f"“{name}” is not a plain file. Save it as one first.")
    return path.open("rb")


async def _on_disk(name: str, work: Callable[[], T]) -> T:
    try:
        return await deferToThread(work)
    except OSError as error:
        raise PinkyError(f"“{name}” cannot be read: {error.strerror}.") from None
