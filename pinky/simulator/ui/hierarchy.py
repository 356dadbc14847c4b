"""A window as `uiautomator dump` writes it (AccessibilityNodeInfoDumper.java)."""

from functools import lru_cache
from xml.sax.saxutils import quoteattr

from pinky.simulator.ui.layout import Placed

_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"


def hierarchy(window: Placed, package: str, rotation: int) -> str:
    root = _node(window, package, index=0, selected=False)
    return f'{_DECLARATION}<hierarchy rotation="{rotation}">{root}</hierarchy>'


def _node(placed: Placed, package: str, index: int, selected: bool) -> str:
    view, box = placed.view, placed.visible
    selected = selected or view.selected  # A view hands its selection down.
    clickable = view.is_control and not view.selected  # The open tab offers no click.
    not_accessible = {"NAF": True} if clickable and view.enabled and not view.label else {}
    attributes = not_accessible | {
        "index": index,
        "text": view.text or view.hint,
        "resource-id": view.resource_id(package),
        "class": view.kind,
        "package": package,
        "content-desc": view.description,
        "checkable": view.checked is not None,
        "checked": bool(view.checked),
        "clickable": clickable,
        "enabled": view.enabled,
        "focusable": view.is_control or view.scroll is not None,
        "focused": placed.focused,
        "scrollable": placed.reach > 0,
        "long-clickable": view.on_long_press is not None or view.field is not None,
        "password": view.field is not None and view.field.password,
        "selected": selected,
        "bounds": f"[{box.left},{box.top}][{box.right},{box.bottom}]",
        "drawing-order": index + 1 if placed.path else 0,
        "hint": view.hint,
    }
    tag = _tag(tuple(attributes.items()))
    shown = (child for child in placed.children if child.view.kind and not child.visible.empty)
    inner = "".join(_node(child, package, at, selected) for at, child in enumerate(shown))
    return f"<node {tag}>{inner}</node>" if inner else f"<node {tag} />"


@lru_cache(maxsize=1024)
def _tag(attributes: tuple[tuple[str, object], ...]) -> str:
    return " ".join(f"{name}={_quoted(value)}" for name, value in attributes)


def _quoted(value: object) -> str:
    return quoteattr(str(value).lower() if isinstance(value, bool) else str(value))
