"""Activity's first screen: the search field and its filters, over the days or the hits."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from pinky_console.activity.asked import Asked
from pinky_console.activity.days import days
from pinky_console.activity.filters import Filters
from pinky_console.activity.hits import Hits
from pinky_console.activity.outline import Outline
from pinky_console.activity.wipe import ask_to_wipe
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Child,
    Column,
    IconButton,
    Live,
    Row,
    Select,
    TextField,
    foreign,
    loop,
    page,
)
from pinky_console.kit.control import attention, top_layer
from pinky_console.kit.view import ancestors

_TYPING_SECONDS = 0.25


class Listing(Column):
    """`pages` has where each page that was turned begins, the one that shows last."""

    def __init__(self, console: Console, asked: Asked, pages: Sequence[Any]) -> None:
        self.desk, self.asked, self.pages = console.desk, asked, pages
        self._console, self._outline = console, Outline()
        self._stop_waiting: Callable[[], None] = lambda: None
        self._field = TextField(
            asked.query,
            placeholder="Search tasks, steps and screens",
            on_change=self._typed,
            on_submit=self._search,
            grow=1,
        )
        self._clear = IconButton("close", "Clear the search", self._forget)
        self._unfold = Button("Filters", self._show_filters, icon="filter_variant")
        self._filters, self._body = Filters(self._change), Column()
        self._filters.shown = asked.is_filtered
        phones = Live(
            console,
            lambda it: {each["id"]: foreign(each["name"]) for each in it.phones},
            self._menu,
        )
        wipe = Button("Wipe…", lambda: ask_to_wipe(console, done=lambda: self.turn(())))
        self._scroll = page(
            "Activity",
            Column(Row(self._field, self._clear, self._unfold), self._filters),
            self._body,
            actions=[phones, console.desk.state.may("govern") and wipe],
        )
        super().__init__(self._scroll, grow=1)
        self.turn(pages)
        self.while_mounted(self._take_keys)

    def turn(self, pages: Sequence[Any]) -> None:
        """The view that it replaces takes no late reply."""
        self.pages = pages
        self._clear.shown = self.asked.is_search
        self._filters.reflect(self.asked, self._outline)
        self._body.show(Hits(self) if self.asked.is_search else days(self))
        self._scroll.scroll_to(0)

    def open(self, task: str, step: int | None = None) -> None:
        self._console.go("activity", task=task, step=step, asked=self.asked, pages=self.pages)

    def learn(self, outline: Outline) -> None:
        self._outline = outline
        self._filters.reflect(self.asked, outline)

    def key(self, name: str, modifiers: set[str]) -> bool:
        if name == "escape":
            self._forget()
        return name == "escape"

    def _take_keys(self) -> Callable[[], None]:
        def find() -> None:
            if top_layer() in ancestors(self):
                attention.give(self._field, by_keyboard=True)

        def release() -> None:
            self._stop_waiting()
            attention.shortcuts.pop("f", None)

        attention.shortcuts["f"] = find
        return release

    def _menu(self, names: dict[str, str]) -> Child:
        if len(names) < 2 and not self.asked.device:
            return None
        options = {"": "All phones", **names}
        return Select(options, self.asked.device, lambda it: self._change(device=it), width=170)

    def _typed(self, text: str) -> None:
        self._stop_waiting()
        self._stop_waiting = loop.later(_TYPING_SECONDS, self._search)

    def _search(self) -> None:
        self._stop_waiting()
        self._change(query=self._field.value.strip())

    def _change(self, **changes: Any) -> None:
        if (asked := evolve(self.asked, **changes)) != self.asked:
            self.asked = asked
            self.turn(())

    def _show_filters(self) -> None:
        """One that is in force stays in sight."""
        self._filters.shown = self.asked.is_filtered or not self._filters.shown

    def _forget(self) -> None:
        self._field.value = ""
        if self.asked.is_search:
            self.asked = Asked(device=self.asked.device)
            self.turn(())
