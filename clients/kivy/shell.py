"""The window's frame: the sidebar, the screen in the middle, and what needs the person."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pinky.client.person.desk import Connection, State
from pinky_console import gate
from pinky_console.activity import entry as activity
from pinky_console.activity.exports import export_banners
from pinky_console.console import Console, Place
from pinky_console.flows import entry as flows
from pinky_console.home import entry as home
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Live,
    Row,
    Scroll,
    View,
    banner,
    divider,
    one_line,
)
from pinky_console.kit.control import attention, top_layer
from pinky_console.kit.overlay import Layer, close_dialogs
from pinky_console.settings import entry as settings
from pinky_console.setup import entry as setup
from pinky_console.sidebar import sidebar

_SCREENS: dict[str, Callable[..., Any]] = {
    "home": home.screen,
    "add_phone": setup.add_phone,
    "connect_agent": setup.connect_agent,
    "activity": activity.screen,
    "flows": flows.screen,
    "settings": settings.screen,
}


def shell(console: Console) -> View:
    def build(enrolled: bool) -> Child:
        if not enrolled:
            return _filling(setup.first_run(console))
        middle = Column(_notices(console), _middle(console), gap=0, grow=1)
        parts = sidebar(console), divider(upright=True), middle, home.side_panel(console)
        return Row(parts, gap=0, align="stretch", grow=1)

    root = Live(console, lambda it: it.connection is not Connection.NO_IDENTITY, build, grow=1)
    root.while_mounted(lambda: _bind_shortcuts(console))
    return root.while_mounted(lambda: console.desk.watch(_usher(console)))


def _bind_shortcuts(console: Console) -> Callable[[], None]:
    def choose(index: int) -> None:
        for phone in console.desk.state.phones[index : index + 1]:
            console.select(phone["id"])

    def unless_covered(go: Callable[[], object]) -> Callable[[], object]:
        return lambda: isinstance(top_layer(), Layer) or go()

    attention.shortcuts = {
        "l": console.desk.lock,
        "q": console.quit,
        ",": unless_covered(partial(console.go, "settings")),
        "0": unless_covered(partial(console.select, None)),
        **{str(index + 1): unless_covered(partial(choose, index)) for index in range(9)},
    }
    return attention.shortcuts.clear


def _usher(console: Console) -> Callable[[State], None]:
    """Opens on Add phone when there is none, and puts dialogs away on locking."""
    greeted = trusted = False

    def update(state: State) -> None:
        nonlocal greeted, trusted
        # What was typed in a dialog outlasts a lost link, since the console unlocks by itself.
        if trusted and not state.is_open and state.connection is not Connection.LOST:
            trusted = False
            close_dialogs()
        trusted = trusted or state.is_open
        if state.is_open and not greeted:
            greeted = True
            if not state.phones and state.may("govern") and console.place.screen == "home":
                console.go("add_phone")

    return update


def _middle(console: Console) -> View:
    def select(state: State) -> tuple[Place, object] | None:
        return (console.place, state.me and state.me["rights"]) if state.is_open else None

    def build(selected: tuple[Place, object] | None) -> Child:
        if selected is None:
            return gate.screen(console)
        place, _ = selected
        return _filling(_SCREENS[place.screen](console, **place.details))

    return Live(console, select, build, grow=1)


def _filling(screen: Any) -> Any:
    if isinstance(screen, View):
        screen.grow = 1
    return screen


def _notices(console: Console) -> View:
    def select(state: State) -> tuple[Any, Any, bool]:
        if state.status is None or not state.is_linked:
            return (), (), False
        governs = state.is_open and state.may("govern")
        return state.status["notices"], state.status["problems"], governs

    def dismiss(id: str) -> Button:
        return Button("Dismiss", lambda: console.desk.call("notices.dismiss", ids=[id]), small=True)

    def build(selected: tuple[Any, Any, bool]) -> Child:
        notices, problems, governs = selected
        return [
            [banner(one_line(it["text"]), "warn", governs and dismiss(it["id"])) for it in notices],
            [banner(one_line(problem), "danger") for problem in problems],
        ]

    banners = Live(console, select, build, padding=(16, 12, 16, 0))
    exports = export_banners(console)
    exports.padding = banners.padding
    unlocked = Live(console, lambda state: state.is_open, lambda is_open: is_open and exports)
    return Scroll(banners, unlocked, gap=0, max_height=180)
