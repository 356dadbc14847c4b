"""Turns the companion's windows into a snapshot.

The tree gets the front app's windows and the keyboard. Any other app's window is only an
area to cover and not to touch, as with plain adb, since rules are about the app in front.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from attrs import field, frozen
from cattrs import BaseValidationError, Converter

from pinky.drivers.android.attaching.advice import NO_WINDOW
from pinky.model.characters import whole_characters
from pinky.model.geometry import Rect, Size
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Tree
from pinky.screen import BadTree
from pinky.screen.android import BAR_SHARE, SYSTEM_UI, android_tree
from pinky.screen.gaps import without
from pinky.screen.markup import Markup

_FLAGS = (
    *("clickable", "long-clickable", "scrollable", "enabled", "focused", "selected"),
    *("checkable", "checked", "password", "visible-to-user", "showing-hint", "text-entry-key"),
)
_KEYBOARD = "input_method"
_TEXT_TOOLBAR = "android:id/floating_toolbar"  # It pastes, and opens other apps.
_LARGEST_SIDE = 16384
_EMPTY_DISPLAY = App(id="android", name="Background display", home=True)


class Malformed(Exception):
    """The companion's answer does not have the shape of a tree."""


@frozen(kw_only=True)
class _Window:
    type: str
    layer: int
    active: bool
    focused: bool
    package: str
    label: str
    bounds: tuple[int, int, int, int]
    nodes: Any = field(repr=False)  # They are checked as they are read, which is faster.

    @property
    def box(self) -> Rect:
        return Rect(*self.bounds)


@frozen(kw_only=True)
class _Display:
    width: int
    height: int
    awake: bool
    locked: bool
    home: str
    windows: list[_Window]


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(kind)
    return whole_characters(value) if isinstance(value, str) else value


_converter = Converter()
for _kind in (str, int, bool):
    _converter.register_structure_hook(_kind, _exactly)


def node_count(result: dict[str, Any]) -> int:
    try:
        return sum(len(window["nodes"] or ()) for window in result["windows"])
    except (KeyError, TypeError):
        raise Malformed from None


def snapshot_of(
    result: dict[str, Any], app_of: Callable[[str, str], App], *, virtual: bool = False
) -> Snapshot:
    """`app_of` takes a package and its label. `locked` is the phone's, whatever the display."""
    try:
        display = _converter.structure(result, _Display)
        if not (0 < display.width <= _LARGEST_SIDE and 0 < display.height <= _LARGEST_SIDE):
            raise ValueError
        return _snapshot(display, app_of, virtual)
    except (BaseValidationError, IndexError, TypeError, ValueError):
        raise Malformed from None


def _snapshot(display: _Display, app_of: Callable[[str, str], App], virtual: bool) -> Snapshot:
    size, locked = Size(display.width, display.height), display.locked or not display.awake
    windows = sorted(display.windows, key=lambda window: window.layer)
    if virtual and not windows:
        return Snapshot(
            size=size, app=_EMPTY_DISPLAY, tree=Tree(nodes=(), size=size), locked=locked
        )
    front = _front(windows, virtual)
    windows = [each for each in windows if each is front or not _is_bar(each, display)]
    read = [each for each in windows if front and _is_read(each, front)]
    keyboard = next((each.box for each in windows if each.type == _KEYBOARD), None)
    tree, problem = _tree(read, front, size) if front and front.nodes else (None, NO_WINDOW)
    app = app_of(front.package, front.label) if front and front.package else None
    return Snapshot(
        size=size,
        app=app and App(id=app.id, name=app.name, alias=app.alias, home=app.id == display.home),
        tree=tree,
        problem=problem,
        locked=locked,
        keyboard_shown=keyboard is not None,
        keyboard_area=None if keyboard is None or keyboard.empty else keyboard,
        foreign=_foreign(windows, read, size),
    )


def _front(windows: Sequence[_Window], virtual: bool) -> _Window | None:
    """A virtual display loses the focus whenever the owner touches the real one."""
    candidates = [each for each in reversed(windows) if each.type != _KEYBOARD]
    tests: list[Callable[[_Window], bool]] = [
        lambda window: window.focused,
        lambda window: window.type == "application" and (window.active or virtual),
    ]
    return next((each for holds in tests for each in candidates if holds(each)), None)


def _is_bar(window: _Window, display: _Display) -> bool:
    box, thickest = window.box, BAR_SHARE * max(display.width, display.height)
    across = box.height <= thickest and (box.top <= 0 or box.bottom >= display.height)
    down = box.width <= thickest and (box.left <= 0 or box.right >= display.width)
    is_systems = window.type == "system" and window.package in ("", SYSTEM_UI, display.home)
    return is_systems and (across or down)


def _is_read(window: _Window, front: _Window) -> bool:
    if not window.nodes:
        return False
    if window is front or window.type == _KEYBOARD:
        return True
    return window.package == front.package and not any(
        str(node[8]).startswith(_TEXT_TOOLBAR) for node in window.nodes
    )


def _foreign(windows: Sequence[_Window], read: Sequence[_Window], size: Size) -> tuple[Rect, ...]:
    areas: list[Rect] = []
    for window in windows:
        if any(window is each for each in read):
            areas = list(without(areas, [window.box]))
        elif window.type != _KEYBOARD:
            areas.append(window.box.intersection(Rect.of(size)))
    return tuple(dict.fromkeys(area for area in areas if not area.empty))


def _tree(windows: Sequence[_Window], front: _Window, size: Size) -> tuple[Tree | None, str]:
    markup = Markup()
    try:
        markup.start("hierarchy", {"width": str(size.width), "height": str(size.height)})
        for layer, window in enumerate(windows):
            kind = "TYPE_INPUT_METHOD" if window.type == _KEYBOARD else ""
            active = "true" if window is front else "false"
            markup.start("window", {"layer": str(layer), "active": active, "type": kind})
            _add_nodes(markup, window)
            markup.finish()
        markup.finish()
        return android_tree(markup), ""
    except BadTree as error:
        return None, str(error)


def _add_nodes(markup: Markup, window: _Window) -> None:
    start, finish, levels = markup.start, markup.finish, 0
    for number, node in enumerate(window.nodes):
        depth, flags, left, top, right, bottom, order, kind, name, text, about, hint, package = node
        if not (depth == 0 if number == 0 else 0 < depth <= levels):
            raise ValueError(depth)
        if not (kind + name + text + about + hint + package).isascii():
            kind, name, text, about, hint, package = map(whole_characters, node[7:])
        for _ in range(levels - depth):
            finish()
        levels = depth + 1
        start(
            "node",
            {
                **_flags(flags & 0xFFF),
                "bounds": f"[{left:d},{top:d}][{right:d},{bottom:d}]",
                "drawing-order": str(order),
                "class": kind,
                "resource-id": name,
                "text": text,
                "content-desc": about,
                "hint": hint,
                "package": package or window.package,
            },
        )
    for _ in range(levels):
        finish()


@cache
def _flags(flags: int) -> dict[str, str]:
    return {name: "true" if flags >> bit & 1 else "false" for bit, name in enumerate(_FLAGS)}
