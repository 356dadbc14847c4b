"""Every phone at once, as live tiles."""

from functools import partial
from math import ceil

from kivy.base import EventLoop

from pinky.client.person.desk import State
from pinky_console.console import Console
from pinky_console.home.wording import phone_state
from pinky_console.kit import (
    Child,
    Column,
    Control,
    Label,
    Live,
    Row,
    Scroll,
    Style,
    Tone,
    dot,
    foreign,
    px,
)
from pinky_console.kit.control import widget_at
from pinky_console.kit.layout import Group
from pinky_console.kit.paint import Rect
from pinky_console.kit.view import ancestors
from pinky_console.mirror.display import Display
from pinky_console.mirror.transfers import Progress, accept_drops

_GAP, _EDGE, _CAPTION = 12, 10, 60
_NARROWEST, _WIDEST = 130, 340
_SHAPE = 20 / 9  # A usual phone's height for its width.
_PADDING = (20, 2, 20, 20)

Caption = tuple[str, tuple[str, Tone], str]


class Tile(Control):
    def __init__(self, console: Console, device: str) -> None:
        self.device = device
        self.display = Display(console, device, tile=True)
        caption = Live(console, self._select, self._caption, gap=1)
        progress = Progress(console, device, lambda: setattr(caption, "shown", not progress.shown))
        words = Column(caption, progress, height=_CAPTION, padding=(2, 6, 2, 0))
        super().__init__(
            Column(self.display, words, gap=0, grow=1),
            on_press=partial(console.select, device),
            align="stretch",
            padding=_EDGE,
            fill="surface",
            border="line",
            radius=16,
        )

    def _select(self, state: State) -> Caption | None:
        if (phone := state.phone(self.device)) is None:
            return None
        task = phone["task"]
        return phone["name"], phone_state(state, phone), task["task"] if task else ""

    def _caption(self, selected: Caption | None) -> Child:
        if selected is None:
            return None
        name, (status, tone), task = selected
        self.border = "amber" if tone == "warn" else "line"
        return [
            Label(foreign(name), "strong", lines=1),
            Row(dot(tone), Label(status, Style(12), "muted", lines=1), gap=6),
            task and Label(foreign(task), Style(12), "muted", lines=1),
        ]


class _Tiles(Group):
    """As large as lets all of them show, or else the smallest, in rows that scroll."""

    headroom = 0

    def content_height(self, width: int) -> int:
        columns, _, tall = self._plan(width)
        return ceil(len(self.parts) / columns) * (tall + px(_GAP)) - px(_GAP)

    def arrange(self, inner: Rect) -> None:
        x, y, width, height = inner
        (columns, wide, tall), gap = self._plan(int(width)), px(_GAP)
        left = x + (width + gap - columns * (wide + gap)) // 2
        for number, tile in enumerate(self.parts):
            row, column = divmod(number, columns)
            bottom = y + height - tall - row * (tall + gap)
            tile.place((left + column * (wide + gap), bottom, wide, tall))

    def _plan(self, width: int) -> tuple[int, int, int]:
        """The columns, and a tile's width and height."""
        count, gap, edges = max(1, len(self.parts)), px(_GAP), 2 * px(_EDGE)

        def across(columns: int) -> int:
            return min((width + gap) // columns - gap, px(_WIDEST))

        def fitting(columns: int) -> int:
            tall = (self.headroom + gap) // ceil(count / columns) - gap
            return min(across(columns), int((tall - edges - px(_CAPTION)) / _SHAPE) + edges)

        columns = max(range(1, count + 1), key=fitting)
        if (wide := fitting(columns)) < px(_NARROWEST):
            columns = min(count, max(1, (width + gap) // (px(_NARROWEST) + gap)))
            wide = min(across(columns), max(wide, px(_NARROWEST + 30)))
        return columns, wide, int((wide - edges) * _SHAPE) + edges + px(_CAPTION)


class Grid(Scroll):
    """Only the tiles that are in view stream."""

    def __init__(self, console: Console) -> None:
        self._tiles = _Tiles()
        super().__init__(self._tiles, padding=_PADDING, grow=1)
        self.on_scroll = self._review

        def update(state: State) -> None:
            self._tiles.sync([it["id"] for it in state.phones], str, partial(Tile, console))

        self.while_mounted(lambda: console.desk.watch(update))
        accept_drops(console, self, _pointed_at)

    def arrange(self, inner: Rect) -> None:
        headroom = int(inner[3]) - px(_PADDING[1]) - px(_PADDING[3])
        if headroom != self._tiles.headroom:
            self._tiles.headroom = headroom
            self._tiles.invalidate()
        super().arrange(inner)
        self._review()

    def _review(self) -> None:
        for tile in self._tiles.parts:
            bottom = tile.y + self.offset
            tile.display.set_in_view(bottom < self.top and bottom + tile.height > self.y)


def _pointed_at() -> str | None:
    under = ancestors(widget_at(*EventLoop.window.mouse_pos))
    return next((each.device for each in under if isinstance(each, Tile)), None)
