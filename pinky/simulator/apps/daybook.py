"""Daybook: a to-do list, an album and a note, which are worked by gestures and not by buttons."""

from functools import partial

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight, px
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    MUTED,
    WHITE,
    View,
    column,
    icon,
    row,
    scroller,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import app_bar, bottom_tabs, button, divider, page, text_field

TODOS = ("Water the ferns", "Post the parcel", "Oil the bike chain", "Sort the attic", "Bake bread")
ARRIVING = ("Feed the cat", "Mend the fence")  # One with each refresh.
PHOTOS = {
    "Lighthouse": ("lighthouse", "#3E7CB1"),
    "Pine forest": ("forest", "#2F7D5B"),
    "Harbour": ("sail_boat", "#28598A"),
    "Campfire": ("campfire", "#B5542C"),
}

_ROW = 64
_PULL = px(100)
_DOUBLING = px(100)  # A double tap that is dragged so far down doubles the zoom.
_MOST_ZOOM = 8


class Daybook(App):
    package = "com.daybook.app"
    name = "Daybook"
    icon = "notebook"
    color = "#1F8A70"

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.todos = list(TODOS)
        self.done: list[str] = []
        self.deleted: list[str] = []
        self.starred: list[str] = []
        self.selected: list[str] = []
        self.refreshes = 0
        self.revealed = ("", "")  # A row, and the button that a swipe has laid bare in it.
        self.photo = next(iter(PHOTOS))
        self.zoom = 1.0
        self.turns = dict.fromkeys(PHOTOS, 0)  # Of each photo, in degrees clockwise.
        self.note = TextField("Note")

    def first_page(self) -> View:
        rows = (part for todo in self.todos for part in (self._row(todo), divider()))
        summary = f"{len(self.todos)} open · {len(self.done)} done"
        return self._tab(
            "To do",
            text(summary, 14, color=MUTED, padding=(20, 4), id="summary"),
            scroller(self.scroll, *rows, id="todos", on_motion=self._pull),
        )

    def album(self) -> View:
        (drawing, fill), turn = PHOTOS[self.photo], self.turns[self.photo]
        place = f"{list(PHOTOS).index(self.photo) + 1} of {len(PHOTOS)}"
        facts = f"{place} · {self.zoom:.0%}" + f" · turned {turn}°" * bool(turn)
        photo = stack(
            icon(drawing, min(100 * self.zoom, 400), kind="", color=WHITE),
            kind="android.widget.ImageView",
            id="photo",
            description=self.photo,
            on_motion=self._handle_photo,
            width=FILL,
            height=FILL,
            gravity=CENTER,
            fill=fill,
        )
        caption = text(f"{self.photo} · {facts}", 15, padding=(20, 12), id="caption")
        return self._tab("Photos", photo, caption)

    def notepad(self) -> View:
        return self._tab("Notes", column(text_field(self.note, id="note"), padding=20, height=FILL))

    def _tab(self, title: str, *content: View) -> View:
        pages = (
            ("To do", "format_list_checks", self.first_page),
            ("Photos", "image", self.album),
            ("Notes", "pencil", self.notepad),
        )
        tabs = [(label, name, partial(self.switch_to, build)) for label, name, build in pages]
        return page(app_bar(title), *content, footer=bottom_tabs(tabs, title, self.color))

    def _row(self, todo: str) -> View:
        def action(label: str, into: list[str], fill: str) -> View | None:
            act = partial(self._file, todo, into)
            style = {"width": 104, "height": _ROW, "radius": 0}
            return button(label, act, fill, **style) if self.revealed == (todo, label) else None

        return row(
            action("Star", self.starred, "#C98A00"),
            text(todo, 17, Weight.MEDIUM, width=FILL, padding=(20, 0), id="title"),
            icon("star", color="#C98A00", description="Starred") if todo in self.starred else None,
            action("Delete", self.deleted, "#BA1A1A") or shape(20),
            id="todo",
            height=_ROW,
            selected=todo in self.selected,
            fill="#DDF1EB" if todo in self.selected else "",
            on_tap=partial(setattr, self, "revealed", ("", "")),
            on_motion=partial(self._handle_row, todo),
        )

    def _file(self, todo: str, into: list[str]) -> None:
        self.revealed = ("", "")
        if todo not in into:
            into.append(todo)
        if into is not self.starred:
            self.todos.remove(todo)

    def _handle_row(self, todo: str, motion: Motion) -> bool:
        here = self.todos.index(todo)
        there = max(0, here + (motion.end.y - motion.box.top) // px(_ROW + 1))
        if not motion.moved or len(motion.fingers) > 2:
            return False
        if len(motion.fingers) == 2:
            self.selected = self.todos[min(here, there) : max(here, there) + 1]
        elif motion.sideways and abs(motion.dx) > motion.box.width / 2:
            self._file(todo, self.done if motion.dx > 0 else self.deleted)
        elif motion.sideways:
            self.revealed = (todo, "Star" if motion.dx > 0 else "Delete")
        elif motion.held:
            self.todos.insert(there, self.todos.pop(here))
        else:
            return False
        return True

    def _pull(self, motion: Motion) -> bool:
        if self.scroll.offset or motion.sideways or motion.dy < _PULL:
            return False
        self.todos[:0] = ARRIVING[self.refreshes : self.refreshes + 1]
        self.refreshes += 1
        return True

    def _handle_photo(self, motion: Motion) -> bool:
        zoom, fingers = self.zoom, len(motion.fingers)
        if fingers == 2:
            zoom *= motion.scale if motion.moved else 0.5
            self.turns[self.photo] = (self.turns[self.photo] + round(motion.turn / 90) * 90) % 360
        elif fingers > 2:
            return False
        elif motion.taps == 2 and motion.moved:
            zoom *= 2 ** (motion.dy / _DOUBLING)
        elif motion.taps == 2:
            zoom = 2 if zoom == 1 else 1
        elif motion.sideways:
            names = list(PHOTOS)
            index = names.index(self.photo) + (1 if motion.dx < 0 else -1)
            self.photo, zoom = names[max(0, min(index, len(names) - 1))], 1
        self.zoom = round(max(1, min(zoom, _MOST_ZOOM)), 1)
        return True
