"""Files that are on a phone only for a while."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.sync import Sync, TransferRefused
from pinky.drivers.android.gear import Gear
from pinky.model.errors import Refusal, Status
from pinky.model.files import Sealed
from pinky.screen import quote
from pinky.storage.tidying import to_the_end


@asynccontextmanager
async def staged(gear: Gear, files: Mapping[str, Sealed]) -> AsyncIterator[None]:
    """Each file is at its path within the block. What cannot be removed after it stays owed."""
    await gear.restored()  # Or it might take these for an earlier run's.
    try:
        for path, file in files.items():
            await gear.restorer.will_create(path)
            try:
                await gear.shell.sync(partial(_send, file, path), file.version.size)
            except TransferRefused as reason:
                raise Refusal(
                    Status.DEVICE_NEEDS_SETUP,
                    f"The phone would not store {quote(file.path)}: {quote(str(reason)[:200])}. "
                    "Ask the person to unlock it, and to free some storage if it is full.",
                ) from None
        yield
    finally:
        await to_the_end(_remove(gear, files))


async def _remove(gear: Gear, paths: Iterable[str]) -> None:
    try:
        for path in paths:
            await gear.restorer.restore(path)
    except CommandFailed:
        gear.unrestored = "A copied file could not be removed. Run `pinky doctor --fix`."


def _send(file: Sealed, path: str, sync: Sync) -> None:
    with file.copy.open("rb") as source:
        sync.send(source, path)
