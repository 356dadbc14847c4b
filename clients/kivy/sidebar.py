"""The phones, the ways to the other screens, and Stop all."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

from pinky.client.person.desk import State, Values
from pinky_console.console import Console, Screen
from pinky_console.home.wording import phone_state
from pinky_console.kit import (
    Action,
    Button,
    Child,
    Column,
    Control,
    Icon,
    IconButton,
    Label,
    Live,
    Picture,
    Row,
    Scroll,
    Style,
    View,
    badge,
    divider,
    dot,
    foreign,
)
from pinky_console.kit.overlay import confine_toasts


def sidebar(console: Console) -> View:
    logo = Picture((files("pinky_web") / "icons/icon-apple.png").read_bytes(), width=26, height=26)
    lock = IconButton("lock_outline", "Lock the console", console.desk.lock)
    stop_all = Button("Stop all", console.stop_all, "danger", icon="stop_circle_outline", hug=False)
    everything = _entry(
        console,
        lambda: console.place.screen == "home" and console.selected is None,
        partial(console.select, None),
        lambda colour: _words("view_grid_outline", "All phones", colour),
    )
    add = _link(console, "add_phone", "plus", "Add phone")
    links = Column(
        _link(console, "activity", "history", "Activity"),
        _link(console, "flows", "replay", "Flows"),
        _link(console, "settings", "tune_variant", "Settings"),
        gap=2,
    )
    phones = Column(gap=2)
    listing = Scroll(everything, phones, add, gap=2, padding=(10, 4), grow=1)

    def toast_area() -> View | None:
        """In the middle, one would cover the mirror's toolbar and the foot of its screen."""
        has_mirror = console.place.screen == "home" and console.selected is not None
        return listing if has_mirror and console.desk.state.is_open else None

    def update(state: State) -> None:
        phones.sync(state.phones, lambda it: it["id"], lambda it: _phone(console, it["id"]))
        phones.shown = bool(state.phones)
        everything.shown = len(state.phones) > 1
        add.shown = state.may("govern")
        lock.shown = state.is_open
        add.disabled = links.disabled = not state.is_open
        stop_all.shown = state.may("answer")
        stop_all.disabled = not state.is_linked

    bar = Column(
        Row(
            logo, Label("Pinky", Style(17, "Bold"), grow=1), lock, height=64, padding=(20, 0, 12, 0)
        ),
        listing,
        divider(),
        Column(links, stop_all, gap=10, padding=(10, 10, 10, 12)),
        gap=0,
        width=228,
        fill="surface",
    )
    bar.while_mounted(lambda: confine_toasts(toast_area))
    return bar.while_mounted(lambda: console.watch(update))


def _entry(
    console: Console, is_current: Callable[[], bool], go: Action, build: Callable[[str], Child]
) -> Control:
    """`build` is given the colour for its name."""
    entry = Control(on_press=go, padding=(10, 8), radius=10)

    def paint(current: bool) -> Child:
        entry.fill = "accent_tint" if current else None
        return build("accent" if current else "ink")

    entry.show(Live(console, lambda state: state.is_open and is_current(), paint, grow=1))
    return entry


def _link(console: Console, screen: Screen, icon: str, name: str) -> Control:
    return _entry(
        console,
        lambda: console.place.screen == screen,
        partial(console.go, screen),
        partial(_words, icon, name),
    )


def _words(icon: str, name: str, colour: str) -> Row:
    symbol = Icon(icon, "muted" if colour == "ink" else colour, 20)
    return Row(symbol, Label(name, "strong", colour), gap=10)


def _phone(console: Console, device: str) -> Control:
    def select(state: State) -> object:
        phone = state.phone(device)
        waiting: list[Values] = state.status["waiting"] if state.status else []
        cards = sum(each["device"] == device for each in waiting)
        return phone and (phone["name"], phone_state(state, phone), cards)

    def build(colour: str, selected: Any) -> Child:
        if not selected:
            return None
        name, (line, tone), cards = selected
        status = Row(dot(tone), Label(line, Style(12), "muted", lines=1), gap=6)
        return Row(
            Icon("cellphone", "muted" if colour == "ink" else colour, 20),
            Column(Label(foreign(name), "strong", colour, lines=1), status, gap=0, grow=1),
            tone == "warn" and cards and badge(cards),
            gap=10,
        )

    return _entry(
        console,
        lambda: console.place.screen == "home" and console.selected == device,
        partial(console.select, device),
        lambda colour: Live(console, select, partial(build, colour)),
    )
