"""The right panel: Needs you, Tasks, and the selected phone's card."""

from collections.abc import Callable
from functools import partial

from kivy.base import EventLoop

from pinky.client.person.desk import State
from pinky_console.console import Console, Place
from pinky_console.home import sight
from pinky_console.home.cards import card
from pinky_console.home.device import device_card
from pinky_console.home.needs import needs
from pinky_console.home.outcomes import recent
from pinky_console.home.tasks import tasks
from pinky_console.home.verdicts import verdict
from pinky_console.kit import (
    Child,
    Column,
    Label,
    Live,
    Row,
    Scroll,
    View,
    badge,
    banner,
    divider,
    emblem,
    panel,
    px,
)
from pinky_console.kit.control import hold_all

_WIDTH = 352
_ROOMY = 1200  # In a narrower window, other screens than the phones' need the panel's room.
_RETURNS = ("on_show", "on_restore", "on_maximize")


class SidePanel(Row):
    def __init__(self, console: Console) -> None:
        content = Live(console, _doubts, partial(_content, console), gap=22, padding=(16, 20))
        scroll = Scroll(content, grow=1)
        super().__init__(divider(upright=True), scroll, gap=0, align="stretch", width=_WIDTH)
        self._console = console
        self._needed_on: Place | None = None
        self.while_mounted(lambda: console.watch(self._fit))
        self.while_mounted(self._follow_window)

    def _fit(self, state: State) -> None:
        """Once it has come, it stays for that screen, so that no click falls through it."""
        place = self._console.place
        if needs(state):
            self._needed_on = place
        has_room = place.screen == "home" or EventLoop.window.width >= px(_ROOMY)
        wanted = self._needed_on is place or (has_room and bool(state.phones))
        self.shown = wanted if state.is_open else bool(_doubts(state))

    def _follow_window(self) -> Callable[[], None]:
        handlers: dict[str, Callable[..., None]]
        handlers = dict.fromkeys(_RETURNS, lambda *_: hold_all(self))
        # The click that raises the window, or that the floating panel has just let through.
        handlers["focus"] = lambda _, focused: hold_all(self) if focused else None
        handlers["on_resize"] = lambda *_: self._fit(self._console.desk.state)
        EventLoop.window.bind(**handlers)
        return partial(EventLoop.window.unbind, **handlers)


class _NeedsYou(Column):
    """A new card joins at the end, so that it moves no other."""

    def __init__(self, console: Console) -> None:
        words = Column(
            Label("Nothing needs you", "strong"),
            Label(
                "When an agent reaches a payment, Pinky holds it and asks you here.",
                "small",
                "muted",
            ),
            gap=1,
            grow=1,
        )
        self._empty = panel(Row(emblem("check", "good"), words, gap=12), padding=14)
        self._cards = Column(gap=10)
        number = Live(console, lambda state: len(needs(state)), lambda it: it and badge(it))
        super().__init__(_heading("Needs you", number), self._empty, self._cards, recent(console))
        self._console = console
        self._order: list[str] = []
        self.while_mounted(lambda: console.desk.watch(self._update))

    def _update(self, state: State) -> None:
        waiting = needs(state)
        arrived = [id for id in waiting if id not in self._order]
        self._order = [id for id in self._order if id in waiting] + arrived
        self._cards.sync(self._order, lambda id: id, partial(card, self._console))
        self._empty.shown, self._cards.shown = not waiting, bool(waiting)
        if arrived and arrived == self._order:  # No other card is being read.
            sight.scroll_to_top(self)


def _doubts(state: State) -> list[tuple[str, str]] | None:
    """None while the console is open. Otherwise, of the answers whose outcome it lost track of."""
    if state.is_open:
        return None
    return [verdict(each)[:2] for each in state.outcomes if each.state == "unknown"]


def _content(console: Console, doubts: list[tuple[str, str]] | None) -> Child:
    if doubts is not None:
        return [banner(detail, title=title) for title, detail in doubts]

    def phone(device: str | None) -> Child:
        return device and [_heading("Phone"), device_card(console, device)]

    return [
        _NeedsYou(console),
        Column(_heading("Tasks"), tasks(console)),
        Live(console, lambda _: console.selected, phone),
    ]


def _heading(title: str, *beside: Child) -> View:
    return Row(Label(title, "heading"), beside, height=24)
