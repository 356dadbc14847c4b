"""The files in the data folder that people edit. A `Files`."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pinky.home import write_private
from pinky.threads import Threads
from pinky.yamlfile import BadFile, read_limited

T = TypeVar("T")

_DEADLINE = 20.0


class EditedFiles:
    def __init__(self, folder: Path, threads: Threads) -> None:
        self._folder = folder
        self._threads = threads

    async def read(self, name: str) -> bytes | None:
        path = self._folder / name
        return await self._threads.run(
            lambda: read_limited(path) if path.exists() else None, _DEADLINE
        )

    async def write(self, name: str, data: bytes) -> None:
        try:
            # Through a link, which someone who keeps their rules in git may have made.
            await self._threads.run(
                lambda: write_private((self._folder / name).resolve(), data), _DEADLINE
            )
        except OSError as error:
            raise BadFile(name, None, f"cannot be written: {error.strerror}.") from None

    async def parse(self, parser: Callable[[str, bytes], T], name: str, data: bytes) -> T:
        return await self._threads.run(lambda: parser(name, data), _DEADLINE)
