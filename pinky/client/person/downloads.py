"""Fetches a task from the gateway as a report, as JSON or as its video."""

import base64
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from twisted.internet.threads import deferToThread

from pinky.client.person.uploads import Connection
from pinky.model.errors import PinkyError
from pinky.model.files import UNFINISHED

Progress = Callable[[int], object]  # The bytes so far. The gateway cannot tell the size ahead.


class AlreadyThere(PinkyError):
    """So that a client can offer to replace the file."""


async def fetch_task(
    connection: Connection,
    task: str,
    format: str,
    take: Callable[[bytes], Awaitable[object]],
    *,
    video: bool = True,
    progress: Progress | None = None,
) -> int:
    """Hand each piece to `take`, and return the size. Cancel to call it off."""
    begun = await connection.call("history.download", id=task, format=format, video=video)
    size, done = 0, False
    try:
        while not done:
            reply = await connection.call("downloads.read", download=begun["download"])
            piece, done = base64.b64decode(reply["data"]), reply["done"]
            await take(piece)
            size += len(piece)
            if progress:
                progress(size)
    except Exception:  # Cancelled too.
        with suppress(PinkyError):
            await connection.call("downloads.cancel", download=begun["download"])
        raise
    return size


async def save_task(
    connection: Connection,
    task: str,
    format: str,
    path: Path,
    *,
    video: bool = True,
    replace: bool = False,
    progress: Progress | None = None,
) -> int:
    """As `fetch_task`, into a file that appears only once it is whole."""
    with saving(path, replace=replace) as file:

        async def write(piece: bytes) -> None:
            await deferToThread(lambda: file.write(piece))

        size = await fetch_task(connection, task, format, write, video=video, progress=progress)
        await deferToThread(sync, file)
    return size


@contextmanager
def saving(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    """A file that its owner alone can read. It gets its name if the block ends well."""
    try:
        _check_free(path, replace)
        descriptor, name = tempfile.mkstemp(prefix=UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
            _check_free(path, replace)  # Minutes may have passed.
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise PinkyError(f"{path} cannot be written: {error.strerror}.") from None


def _check_free(path: Path, replace: bool) -> None:
    if "\0" in str(path) or (path.exists() and not path.is_file()):
        raise PinkyError(f"{path} is not a plain file. Choose another name.")
    if os.path.lexists(path) and not replace:
        raise AlreadyThere(f"{path} exists already. Choose another name.")


def sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
