"""The text an agent reads: a whole screen, or what changed. See docs/agents/screen-format.md."""

import re
from collections.abc import Sequence

from pinky.model.geometry import Scale
from pinky.model.phones import Alert, App, Snapshot
from pinky.model.tree import AREAS, Role
from pinky.screen.layout import Element, OcrLine, Screen
from pinky.screen.quoting import quote_start
from pinky.screen.words import SEPARATOR

MAX_ELEMENTS = 200
MAX_TEXT = 500
_MAX_NAME = 100
_MAX_ALERTS = 10
_ILLEGIBLE = "some writing could not be read: call phone_observe with screenshot: true"
_PIXELS_ONLY = "this phone gives no elements: tap by x and y; phone_type adds text at the cursor"
_BANNER = "the top of the screen is hidden, since it may be a banner: wait, or scroll"
_NO_HOME = "this phone's home screen is not shown: call phone_launch"
_PLAIN_NAME = re.compile(r"\w+(?:[ .&'+-]{1,3}\w+)*\+?")


def header(snapshot: Snapshot, scale: Scale) -> str:
    size = scale.size(snapshot.size)
    return SEPARATOR.join(
        (
            f"screen {size.width}x{size.height}",
            _app(snapshot.app, with_id=True),
            "landscape" if size.width > size.height else "portrait",
            _keyboard(snapshot),
        )
    )


def render(screen: Screen, *, offset: int = 0) -> str:
    offset = max(offset, 0)
    first = header(screen.snapshot, screen.scale)
    if focus := screen.focus:
        first += f"{SEPARATOR}focus [{focus.ref}]"
    items = _items(screen)
    page = items[offset : offset + MAX_ELEMENTS]
    lines = [first, *_alerts(screen.snapshot.alerts), *(_line(it, screen.scale) for it in page)]
    if screen.snapshot.pixels_only:
        lines.append(_NO_HOME if screen.snapshot.app and screen.snapshot.app.home else _PIXELS_ONLY)
        lines += [_BANNER] * _hides_top(screen.snapshot)
        lines += [_ILLEGIBLE] * bool(screen.snapshot.illegible)
    elif not items:
        lines.append("no readable elements: call phone_observe with screenshot: true")
    elif not page:
        lines.append(f"no elements from offset {offset}: there are {len(items)}")
    elif screen.snapshot.illegible:
        lines.append(_ILLEGIBLE)
    return "\n".join(lines + _more(screen, offset))


def render_change(before: Screen | None, after: Screen) -> str:
    """What turns the first page of one listing into that of the other, or the whole new one."""
    whole = render(after)
    if before is None or _frame(before) != _frame(after):
        return whole

    # Only first pages compare: the agent may never have seen the rest.
    old, new = _first_page(before), _first_page(after)
    changes = [
        f"- {_title(item) if isinstance(item, Element) else key}"
        for key, item in old.items()
        if key not in new
    ]
    for key, item in new.items():
        line = _line(item, after.scale)
        if key not in old:
            changes.append(f"+ {line}")
        elif line != _line(old[key], before.scale):
            changes.append(f"~ {line}")

    facts = [
        now
        for then, now in (
            (_keyboard(before.snapshot), _keyboard(after.snapshot)),
            (_focus(before), _focus(after)),
        )
        if now != then
    ]
    alerts = _alerts(after.snapshot.alerts)
    if not (changes or facts or alerts) and _later_pages(before) == _later_pages(after):
        return "no change"
    first = SEPARATOR.join([_app(after.snapshot.app, with_id=False), *facts])
    diff = "\n".join([first, *alerts, *changes, *_more(after, 0)])
    says_nothing = diff == first and not facts
    return whole if says_nothing or len(changes) > MAX_ELEMENTS or len(diff) > len(whole) else diff


def _frame(screen: Screen) -> object:
    snapshot = screen.snapshot
    return snapshot.app, snapshot.size, screen.scale, bool(snapshot.illegible), _hides_top(snapshot)


def _hides_top(snapshot: Snapshot) -> bool:
    return snapshot.pixels_only and bool(snapshot.foreign)


def _items(screen: Screen) -> tuple[Element | OcrLine, ...]:
    return screen.elements + screen.ocr


def _first_page(screen: Screen) -> dict[int | str, Element | OcrLine]:
    """By ref. What OCR read has none, and goes by its whole line."""
    return {
        item.ref if isinstance(item, Element) else _line(item, screen.scale): item
        for item in _items(screen)[:MAX_ELEMENTS]
    }


def _later_pages(screen: Screen) -> list[str]:
    return [_line(item, screen.scale) for item in _items(screen)[MAX_ELEMENTS:]]


def _app(app: App | None, *, with_id: bool) -> str:
    if app and app.home:
        return "home screen"
    if app is None or not (app.name or app.id):
        return "app: unknown"
    if with_id and app.name and app.id not in ("", app.name):
        return f"app: {_name(app.name)} ({_name(app.id)})"
    return f"app: {_name(app.name or app.id)}"


def _name(name: str) -> str:
    """An app chooses its own name, so only one that cannot pass for a field goes unquoted."""
    plain = len(name) <= _MAX_NAME and name != "unknown" and _PLAIN_NAME.fullmatch(name)
    return name if plain else _shorten(name, _MAX_NAME)


def _keyboard(snapshot: Snapshot) -> str:
    shown = snapshot.keyboard_shown or Role.KEYBOARD in [node.role for node in snapshot.nodes]
    return "keyboard shown" if shown else "keyboard hidden"


def _focus(screen: Screen) -> str:
    return f"focus [{screen.focus.ref}]" if screen.focus else "focus none"


def _alerts(alerts: Sequence[Alert]) -> list[str]:
    return [
        f"{'toast' if it.toast else f'notification from {_name(it.app.name)}'}: {_shorten(it.text)}"
        for it in alerts[-_MAX_ALERTS:]
    ]


def _more(screen: Screen, offset: int) -> list[str]:
    end = offset + MAX_ELEMENTS
    more = len(_items(screen)) - end
    return [f"{more} more: call phone_observe with offset: {end}"] if more > 0 else []


def _title(element: Element) -> str:
    title = f"[{element.ref}] {element.role}"
    return f"{title} {_shorten(element.label)}" if element.label else title


def _line(element: Element | OcrLine, scale: Scale) -> str:
    if isinstance(element, OcrLine):
        point = scale.point(element.bounds.center)
        return f"ocr {_shorten(element.text)} @{point.x},{point.y}"
    line = _title(element)
    if element.covered:
        line += " covered"
    elif not (element.scrollable and element.role in AREAS):
        point = scale.point(element.point)
        line += f" @{point.x},{point.y}"
    if element.checked is not None:
        line += " checked" if element.checked else " unchecked"
    for holds, word in (
        (element.selected, " selected"),
        (element.scrollable, " scrollable"),
        (element.password, " password"),
        (element.focused, " focused"),
        (not element.enabled, " disabled"),
    ):
        if holds:
            line += word
    return f"{line} value {_shorten(element.value)}" if element.value else line


def _shorten(text: str, limit: int = MAX_TEXT) -> str:
    """The mark of a cut stands outside the quotes, where no screen can put it."""
    return quote_start(text, limit)
