"""A display's windows, as the companion describes them."""

from collections.abc import Hashable, Iterator

from pinky.model.geometry import Rect
from pinky.simulator.companion.framing import Message
from pinky.simulator.system.chrome import SYSTEM_UI
from pinky.simulator.system.screen import KEYBOARD_PACKAGE, Screen, Window, WindowKind
from pinky.simulator.ui.layout import Placed
from pinky.simulator.ui.views import View

Node = list[int | str]
_FLAGS = {
    name: 1 << bit
    for bit, name in enumerate(
        (
            *("clickable", "long_clickable", "scrollable", "enabled", "focused", "selected"),
            *("checkable", "checked", "password", "visible", "shows_hint", "text_entry_key"),
        )
    )
}
_SYSTEM_LABELS = {SYSTEM_UI: "System UI", KEYBOARD_PACKAGE: "Gboard"}


def describe(screen: Screen, hidden: tuple[str, ...]) -> Message:
    """Views whose label starts with one of `hidden` are left out, with all that they hold."""
    labels = _SYSTEM_LABELS | {app.package: app.name for app in screen.apps.values()}
    return {
        "width": screen.size.width,
        "height": screen.size.height,
        "awake": screen.main.awake,
        "locked": screen.main.locked,
        "home": screen.main.launcher.package,
        "windows": [
            {
                "type": window.kind.value,
                "layer": layer,
                "active": window.focused,
                "focused": window.focused,
                "package": window.package,
                "label": labels.get(window.package, ""),
                "bounds": _edges(window.root.visible),
                "nodes": _nodes(window, window.root, hidden) or None,
            }
            for layer, window in enumerate(screen.windows())
        ],
    }


def has_focused_node(tree: Message) -> bool:
    nodes = (node for window in tree["windows"] for node in window["nodes"] or ())
    return any(node[1] & _FLAGS["focused"] for node in nodes)


def ingredients(screen: Screen) -> tuple[object, ...]:
    """All that the windows are laid out from, which is far cheaper to compare than they are."""
    owner = screen.focused
    view, field = owner.dialog or owner.view(), owner.editing
    return (
        (screen.size, screen.main.awake, screen.main.locked, screen.faults.restless),
        (owner, owner.focus, owner.text_menu, bool(screen.clipboard), bool(owner.dialog)),
        screen.keyboard.view(field) if field and screen.keyboard_showing else None,
        screen.shade.banner(),
        view,
        list(_behaviour(view)),
    )


def _behaviour(root: View) -> Iterator[Hashable]:
    """What shows in a tree, yet takes no part in the equality of views."""
    views = [root]
    for view in views:
        views += view.children
        offset = view.scroll.offset if view.scroll else None
        yield view.on_tap is None, view.on_long_press is None, view.field, offset


def _nodes(
    window: Window,
    placed: Placed,
    hidden: tuple[str, ...],
    depth: int = 0,
    order: int = 0,
    selected: bool = False,
) -> list[Node]:
    view = placed.view
    if not view.kind or (hidden and _own_label(view).startswith(hidden)):
        return []
    selected = selected or view.selected  # A view hands its selection down.
    inner: list[Node] = []
    sent = 0
    for child in placed.children:
        if nodes := _nodes(window, child, hidden, depth + 1, sent + 1, selected):
            inner += nodes
            sent += 1
    if placed.visible.empty and not (placed.focused or inner):
        return []
    node: Node = [
        depth,
        _flags(window, placed, selected),
        *_edges(placed.visible),
        order,
        view.kind,
        view.resource_id(window.package),
        view.text or view.hint or view.value,
        view.description,
        view.hint,
        "",
    ]
    return [node, *inner]


def _own_label(view: View) -> str:
    """Only a control goes by the words inside it."""
    return view.label if view.is_control else view.description or view.text


def _flags(window: Window, placed: Placed, selected: bool) -> int:
    view = placed.view
    is_key = window.kind is WindowKind.INPUT_METHOD and bool(view.description)
    states = {
        "clickable": is_key or (view.is_control and not view.selected),
        "long_clickable": view.on_long_press is not None or view.field is not None,
        "scrollable": placed.reach > 0,
        "enabled": view.enabled,
        "focused": placed.focused,
        "selected": selected,
        "checkable": view.checked is not None,
        "checked": bool(view.checked),
        "password": view.field is not None and view.field.password,
        "visible": not placed.visible.empty,
        "shows_hint": bool(view.hint) and not view.text,
        "text_entry_key": is_key,
    }
    return sum(_FLAGS[name] for name, on in states.items() if on)


def _edges(box: Rect) -> list[int]:
    return [box.left, box.top, max(box.left, box.right), max(box.top, box.bottom)]
