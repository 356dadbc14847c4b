"""The window manager's state: size, focus, lock, keyboard and other apps' windows.

The sections are asked for by name. A bare `dumpsys window` starts with a copy of them from
the last time an app froze, which would pass for the present.
"""

import re
from collections import Counter

from attrs import field, frozen

from pinky.drivers.android.output.layers import BOX, Layer, foreign_areas, owners, showing_through
from pinky.model.geometry import Rect, Size

COMMAND = "dumpsys window policy; dumpsys window displays; dumpsys window windows"

_SECTION = re.compile(r"^WINDOW MANAGER .*\(dumpsys window (\w+)\)$", re.MULTILINE)
_DISPLAY = re.compile(r"^ *Display: mDisplayId=(\d+)", re.MULTILINE)
# The rest of the line is a title, which the app chooses.
_WINDOW = re.compile(r"^ *Window #\d+ Window\{(\w+) .*", re.MULTILINE)
# The line on which a title ends. The window's display and its owner follow.
_TITLE_END = re.compile(r"^(.*\}:)\n.*\n *mOwnerUid=", re.MULTILINE)
_FOCUS = re.compile(r"^ *mCurrentFocus=(?:null|Window\{(\w+) )", re.MULTILINE)
_SIZE = re.compile(r"\bcur=([1-9]\d{0,4})x([1-9]\d{0,4})\s")
_TIMED_OUT = "\n*** SERVICE 'window' DUMP TIMEOUT"
# Android 8 prints these states as numbers.
_ASLEEP = re.compile(
    r"^ *(mAwake=false|screenState=(0|SCREEN_STATE_OFF)$"
    r"|interactiveState=INTERACTIVE_STATE_(GOING_TO_)?SLEEP)",
    re.MULTILINE,
)
# In order of trust: `showing` is a copy of `mIsShowing` that older versions update lazily.
_KEYGUARD = [
    re.compile(rf"^ *{name}=(true|false)", re.MULTILINE)
    for name in ("mIsShowing", "showing", "mShowingLockscreen")
]
_KEYBOARD_INSET = re.compile(
    rf"^ *InsetsSource (?>.*[tT]ype=(?:ime|ITYPE_IME) m?[fF]rame={BOX}).* m?[vV]isible=true",
    re.MULTILINE,
)


@frozen(kw_only=True)
class Windows:
    """One display."""

    size: Size  # As it is turned now.
    focused_package: str | None  # Who owns the window that has the focus.
    secure: bool  # That window forbids screenshots, or another that its owner shows does.
    asleep: bool
    keyguard: bool
    keyboard_shown: bool
    keyboard_area: Rect | None
    foreign: tuple[Rect, ...] = ()
    showing_through: tuple[Rect, ...] = ()
    # Whose windows are drawn, anywhere. A keyboard counts even when it is hidden.
    apps: frozenset[str] = field(default=frozenset(), eq=False)
    overlays: frozenset[str] = field(default=frozenset(), eq=False)
    keyboards: frozenset[str | None] = field(default=frozenset(), eq=False)


def parse_windows(output: str, display_id: int = 0) -> Windows | None:
    """None when the output leaves out the display or the lock, or a title forges a part of it."""
    sections = _split(_SECTION, output)
    policy, listing = sections.get("policy", ""), sections.get("windows", "")
    display = _split(_DISPLAY, sections.get("displays", "")).get(str(display_id), "")
    keyguard = next(filter(None, (pattern.search(policy) for pattern in _KEYGUARD)), None)
    if not (pixels := _SIZE.search(display)) or not keyguard or _TIMED_OUT in output:
        return None
    size = Size(int(pixels[1]), int(pixels[2]))
    windows = {name: Layer(text) for name, text in _split(_WINDOW, listing).items()}
    forged = any(_title_has_fields(each.text) for each in windows.values())
    if forged or _repeats_a_heading(output, listing):
        return None
    layers = [layer for layer in windows.values() if layer.display == display_id]
    # The focus has been kept for each display since Android 10.
    focus = _FOCUS.search(display) or _FOCUS.search(listing)
    focused = windows.get(focus[1] if focus else "", Layer(""))
    if display_id and focused not in layers:  # The focus is where its owner last touched.
        focused = next((each for each in layers if each.is_activity and each.shown), Layer(""))
    # A dialog does not inherit the flag, and before Android 12 scrcpy films what lies behind it.
    fellows = [each for each in layers if each.shown and each.owner == focused.owner]
    keyboard = next((each for each in layers if each.type == "INPUT_METHOD" and each.shown), None)
    # A keyboard's window fills the screen; only a part of it takes touches.
    keys = keyboard.touchable if keyboard else []
    area = Rect.around(keys) if keys else _inset_area(display)
    return Windows(
        size=size,
        focused_package=focused.owner,
        secure=any(each.has_flag("SECURE") for each in (focused, *fellows)),
        asleep=bool(_ASLEEP.search(policy + display)),
        keyguard=keyguard[1] == "true",
        keyboard_shown=bool(keyboard or area),
        keyboard_area=area,
        foreign=foreign_areas(layers, focused, size),
        showing_through=showing_through(layers, focused, size),
        apps=owners(layers, activities=True),
        overlays=owners(layers, activities=False),
        keyboards=frozenset(it.owner for it in windows.values() if it.type == "INPUT_METHOD"),
    )


def _repeats_a_heading(output: str, listing: str) -> bool:
    """A title may hold line breaks. Android prints it twice, and so any heading that it forges."""
    windows = (listing[each.start() : each.end(1)] for each in _WINDOW.finditer(listing))
    headings = [*_SECTION.findall(output), *windows]
    return len(set(headings)) < len(headings)


def _title_has_fields(window: str) -> bool:
    """A title of several lines shows by its last coming twice. Plain words in it do no harm."""
    lines, first_field = Counter(window.split("\n")), window.find("=")
    return any(
        lines[end[1]] > 1 and first_field < end.end(1) for end in _TITLE_END.finditer(window)
    )


def _split(heading: re.Pattern[str], text: str) -> dict[str, str]:
    """What follows each heading, by the heading's name. The first of a name counts."""
    parts = heading.split(text)[1:]
    sections: dict[str, str] = {}
    for name, section in zip(parts[::2], parts[1::2], strict=True):
        sections.setdefault(name, section)
    return sections


def _inset_area(display: str) -> Rect | None:
    inset = _KEYBOARD_INSET.search(display)
    area = Rect(*map(int, inset.groups())) if inset else None
    return None if area is None or area.empty else area
