"""Exports on their way. They show above every screen, so that no dialog hides an approval."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import click
from attrs import define
from twisted.internet.defer import Deferred

from pinky.client.blocking import in_thread
from pinky.client.person.desk import Desk, State
from pinky.client.person.downloads import save_task
from pinky.model.errors import PinkyError
from pinky.model.files import in_units
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    IconButton,
    Label,
    Live,
    Row,
    Spinner,
    View,
    banner,
    foreign,
    loop,
    run,
)


@define(eq=False)
class _Export:
    path: Path
    size: int = 0
    saved: bool = False
    problem: str = ""
    cancel: Callable[[], None] = lambda: None


class Exports:
    def __init__(self) -> None:
        self.all: list[_Export] = []
        self._watchers: list[Callable[[State], object]] = []

    def watch(self, callback: Callable[[State], object]) -> Callable[[], None]:
        self._watchers.append(callback)
        callback(State())
        return lambda: self._watchers.remove(callback)

    async def begin(self, desk: Desk, task: str, format: str, path: Path, *, video: bool) -> None:
        """Raises at once if the file cannot be made, and else goes on by itself."""
        export = _Export(path)

        def progress(size: int) -> None:
            export.size = size
            self._tell()

        def failed(problem: str) -> None:
            export.problem = problem

        work = Deferred.fromCoroutine(
            save_task(desk, task, format, path, video=video, progress=progress)
        )
        if work.called:
            await work

        async def finish() -> None:
            await work
            export.saved = True

        self.all.append(export)
        export.cancel = run(finish, failed=failed, finished=self._tell)
        self._tell()

    def drop(self, export: _Export) -> None:
        """A file that is whole stays."""
        self.all.remove(export)
        export.cancel()
        self._tell()

    def abandon(self) -> None:
        """So that no unfinished file outlasts the console."""
        for export in list(self.all):
            self.drop(export)

    def _tell(self) -> None:
        for watcher in list(self._watchers):
            if watcher in self._watchers:
                watcher(State())


_exports: WeakKeyDictionary[Console, Exports] = WeakKeyDictionary()


def exports_of(console: Console) -> Exports:
    return _exports.setdefault(console, Exports())


def export_banners(console: Console) -> View:
    exports = exports_of(console)

    def build(states: list[tuple[_Export, bool, str]]) -> Child:
        return [_banner(exports, export) for export, _, _ in states]

    return Live(exports, lambda _: [(it, it.saved, it.problem) for it in exports.all], build)


def _banner(exports: Exports, export: _Export) -> View:
    name, drop = foreign(export.path.name), partial(exports.drop, export)
    dismiss = IconButton("close", "Dismiss", drop)
    if export.problem:
        return banner(export.problem, "danger", dismiss, title=f"{name} was not saved")
    if export.saved:
        show = Button("Open folder", partial(_open, export.path.parent), small=True)
        where = f"{in_units(export.size)}, in {foreign(export.path.parent)}"
        return banner(where, "good", show, dismiss, title=f"Saved {name}")
    so_far = Live(
        exports,
        lambda _: in_units(export.size),
        lambda size: Label(f"{size} so far", "small", "muted"),
    )
    words = Column(Label(f"Exporting {name}", "strong", lines=1), so_far, gap=1, grow=1)
    cancel = Button("Cancel", drop, small=True)
    return Row(Spinner(), words, cancel, gap=10, fill="calm_tint", radius=10, padding=(12, 10))


async def _open(folder: Path) -> None:
    if await in_thread(loop.reactor, partial(click.launch, str(folder))):
        raise PinkyError(f"No program here opens a folder. It is {foreign(folder)}.")
