"""The folder of flows. A `FlowShelf`. It is read afresh each time, since people edit it."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from pinky.flows.parsing import parse_flow
from pinky.flows.saved import (
    NameTaken,
    NoSuchFlow,
    SavedFlow,
    is_flow_file,
    revision_of,
    safe_name,
    without_suffix,
)
from pinky.flows.values import Flow
from pinky.home import write_private
from pinky.locks import Lock
from pinky.model.errors import PinkyError
from pinky.screen import quote
from pinky.threads import Threads
from pinky.yamlfile import BadFile, read_limited

T = TypeVar("T")

MOST_FLOWS = 500
_DEADLINE = 20.0


class FlowFolder:
    def __init__(self, folder: Path, threads: Threads) -> None:
        self._folder = folder
        self._threads = threads
        self._changing = Lock()

    async def all(self) -> list[SavedFlow]:
        return await self._run(lambda: [_read(*each) for each in self._files().items()])

    async def get(self, name: str) -> SavedFlow:
        return await self._run(lambda: _read(*self._existing(name)))

    async def load(self, name: str) -> Flow:
        def parse() -> Flow:
            _, path = self._existing(name)
            return parse_flow(path.name, read_limited(path))

        return await self._run(parse)

    async def save(
        self, name: str, text: str, revision: str | None = None, *, replace: bool = False
    ) -> SavedFlow:
        """One that is there is written over only with its `revision`, or with `replace`."""

        def write() -> SavedFlow:
            found = self._find(name)
            if revision is not None:
                _check_unchanged(name, found, revision)
            elif found and not replace:
                raise NameTaken(f"There is a flow called {quote(found[0])} already.")
            if not found and len(self._files()) >= MOST_FLOWS:
                raise PinkyError(f"There are {MOST_FLOWS} flows, which is the limit. Remove one.")
            own, path = found or (safe_name(name), self._folder / f"{safe_name(name)}.yaml")
            data = text.encode()
            flow = parse_flow(path.name, data)
            # Through a link, which someone who keeps their flows in git may have made.
            write_private(path.resolve(), data)
            return SavedFlow(name=own, text=text, revision=revision_of(data), flow=flow)

        async with self._changing:
            return await self._run(write)

    async def remove(self, name: str, revision: str | None = None) -> None:
        def unlink() -> None:
            found = self._existing(name)
            if revision is not None:
                _check_unchanged(name, found, revision)
            found[1].unlink()

        async with self._changing:
            await self._run(unlink)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await self._threads.run(work, _DEADLINE)
        except OSError as error:
            raise PinkyError(f"The flows folder cannot be used: {error.strerror}.") from None

    def _files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for path in sorted(self._folder.iterdir()) if self._folder.exists() else ():
            name = without_suffix(path.name)
            if is_flow_file(path.name) and path.is_file():
                files[path.name if name in files else name] = path
        return dict(sorted(files.items(), key=lambda each: each[0].casefold()))

    def _find(self, name: str) -> tuple[str, Path] | None:
        """Only among the files that are there, so that no name can lead out of the folder."""
        files, wanted = self._files(), without_suffix(name)
        alike = (own for own in files if own.casefold() == wanted.casefold())
        own = next((it for it in (name, wanted, *alike) if it in files), None)
        return (own, files[own]) if own else None

    def _existing(self, name: str) -> tuple[str, Path]:
        if found := self._find(name):
            return found
        close = get_close_matches(name[:100], self._files(), 1)
        advice = f"Did you mean {quote(close[0])}?" if close else "`pinky flow list` shows them."
        raise NoSuchFlow(f"No flow is called {quote(name[:100])}. {advice}")


def _read(name: str, path: Path) -> SavedFlow:
    try:
        return SavedFlow.of(name, path.name, read_limited(path))
    except BadFile as error:
        return SavedFlow(name=name, problem=f"{path.name}: {error.problem}")


def _check_unchanged(name: str, found: tuple[str, Path] | None, revision: str) -> None:
    if not found or revision_of(read_limited(found[1])) != revision:
        became = "changed" if found else "removed"
        raise PinkyError(
            f"The flow {quote(name)} was {became} since you opened it, so nothing was done. "
            "Open it again, or save yours under another name."
        )
