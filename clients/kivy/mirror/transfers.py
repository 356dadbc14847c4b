"""Files that were dropped on a phone. They go one at a time, and on whatever screen shows."""

import os
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from kivy.base import EventLoop

from pinky.client.person.uploads import send_file
from pinky.model.errors import PinkyError
from pinky.model.files import plain_name
from pinky_console.console import Console
from pinky_console.kit import (
    Column,
    Drawn,
    IconButton,
    Label,
    Row,
    View,
    foreign,
    paint,
    run,
    toast,
)
from pinky_console.kit.control import top_layer, widget_at
from pinky_console.kit.view import Stop, ancestors
from pinky_console.mirror import words
from pinky_console.mirror.sight import follow_window


class Transfers:
    """One phone's."""

    def __init__(self, device: str) -> None:
        self._device = device
        self.waiting: deque[Path] = deque()  # The first is on its way.
        self.share = 0.0
        self.watchers: list[Callable[[], object]] = []
        self._results: list[str] = []
        self._problems: list[str] = []
        self._cancel: Callable[[], None] = lambda: None

    def add(self, console: Console, path: Path) -> None:
        self.waiting.append(path)
        if len(self.waiting) == 1:
            self._cancel = run(partial(self._send_all, console), finished=self._finished)
        self._tell()

    def cancel(self) -> None:
        self._cancel()

    async def _send_all(self, console: Console) -> None:
        while self.waiting:
            self._progress(0, 1)
            try:
                sending = send_file(console.desk, self._device, self.waiting[0], self._progress)
                self._results.append(await sending)
            except PinkyError as error:
                self._problems.append(str(error))
            self.waiting.popleft()

    def _progress(self, sent: int, size: int) -> None:
        self.share = 100 * sent // size / 100 if size else 1  # Each change redraws the window.
        self._tell()

    def _finished(self) -> None:
        results, problems = self._results, self._problems
        if len(results) > 1:
            results = [f"Sent {len(results)} files."]
        stopped = ["Stopped sending."] if self.waiting else []
        self._results, self._problems = [], []
        self.waiting.clear()
        self._tell()
        toast(" ".join([*stopped, *results, *problems]))

    def _tell(self) -> None:
        for watcher in self.watchers:
            watcher()


_transfers: WeakKeyDictionary[Console, dict[str, Transfers]] = WeakKeyDictionary()


def _transfers_to(console: Console, device: str) -> Transfers:
    return _transfers.setdefault(console, {}).setdefault(device, Transfers(device))


def accept_drops(console: Console, view: View, target: Callable[[], str | None]) -> None:
    """While `view` shows, a file dropped on it goes to the phone that `target` names."""

    def dropped(name: bytes, *_: object) -> None:
        if top_layer() not in ancestors(view):  # A dialog covers it.
            return
        # Not on the sidebar, where it may have been dropped on another phone's name.
        is_on_it = view in ancestors(widget_at(*EventLoop.window.mouse_pos))
        if not console.desk.state.may("answer"):
            toast(words.ONLY_WATCHING)
        elif is_on_it and (device := target()):
            _transfers_to(console, device).add(console, Path(os.fsdecode(name)))
        else:
            toast("Drop the file on the screen of the phone that should get it.")

    view.while_mounted(lambda: follow_window(on_drop_file=dropped))


class Progress(Row):
    """It shows only while a file is on its way to the phone."""

    def __init__(self, console: Console, device: str, changed: Callable[[], object]) -> None:
        self._transfers, self._changed = _transfers_to(console, device), changed
        self._label, self._bar = Label("", "caption", "muted", lines=1), _Bar(height=4)
        cancel = IconButton("close", "Stop sending", self._transfers.cancel, width=26, height=26)
        super().__init__(Column(self._label, self._bar, gap=3, grow=1), cancel, max_width=340)
        self.shown = False
        self.while_mounted(self._follow)

    def _follow(self) -> Stop:
        self._transfers.watchers.append(self._update)
        self._update()
        return lambda: self._transfers.watchers.remove(self._update)

    def _update(self) -> None:
        waiting, share = self._transfers.waiting, self._transfers.share
        self.shown = bool(waiting)
        if waiting:
            name = plain_name(waiting[0].name)
            verb = (
                "Installing"
                if share == 1 and name.lower().endswith((".apk", ".ipa"))
                else "Sending"
            )
            more = f" and {len(waiting) - 1} more" if len(waiting) > 1 else ""
            self._label.text, self._bar.share = f"{verb} {foreign(name)}{more}", share
        self._changed()


class _Bar(View):
    share = Drawn(0.0)

    def paint(self) -> None:
        paint.box("press", self.rect, 2)
        paint.box("pink", (self.x, self.y, self.width * self.share, self.height), 2)
