"""The window manager's state: size, focus, lock and keyboard.

The sections are asked for by name. A bare `dumpsys window` starts with a copy of them from
the last time an app froze, which would pass for the present.
"""

import re

from attrs import frozen

from pinky.model.geometry import Rect, Size

COMMAND = "dumpsys window policy; dumpsys window displays; dumpsys window windows"

_SECTION = re.compile(r"^WINDOW MANAGER .*\(dumpsys window (\w+)\)$", re.MULTILINE)
_DISPLAY = re.compile(r"^ *Display: mDisplayId=(\d+)", re.MULTILINE)
_WINDOW = re.compile(r"^ *Window #\d+ Window\{(\w+) ", re.MULTILINE)
_FOCUS = re.compile(r"^ *mCurrentFocus=(?:null|Window\{(\w+) )", re.MULTILINE)
_SIZE = re.compile(r"\bcur=([1-9]\d*)x([1-9]\d*)")
_OWNER = re.compile(r"^ *mOwnerUid=.* package=(?!null\b)([\w.]+)", re.MULTILINE)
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
_KEYBOARD_TYPE = re.compile(r"^ *mAttrs=.* ty=(INPUT_METHOD|2011)\b", re.MULTILINE)
_KEYBOARD_INSET = re.compile(
    r"^ *InsetsSource .*[tT]ype=(?:ime|ITYPE_IME) m?[fF]rame="
    r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\].* m?[vV]isible=true",
    re.MULTILINE,
)
_TOUCHABLE = re.compile(r"^ *touchable region=SkRegion(.*)", re.MULTILINE)
_REGION_PART = re.compile(r"\((-?\d+),(-?\d+),(-?\d+),(-?\d+)\)")
_FLAG_SECURE = 0x2000


@frozen(kw_only=True)
class Windows:
    """The main display."""

    size: Size  # As it is turned now.
    focused_package: str | None  # Who owns the window that has the focus.
    secure: bool  # That window forbids screenshots.
    asleep: bool
    keyguard: bool
    keyboard_shown: bool
    keyboard_area: Rect | None


def parse_windows(output: str) -> Windows | None:
    """None when the output describes no display, as while the phone starts."""
    sections = _split(_SECTION, output)
    policy, listing = sections.get("policy", ""), sections.get("windows", "")
    display = _split(_DISPLAY, sections.get("displays", "")).get("0", "")
    if not (size := _SIZE.search(display)):
        return None
    windows = _split(_WINDOW, listing)
    # The focus has been kept for each display since Android 10.
    focus = _FOCUS.search(display) or _FOCUS.search(listing)
    focused = windows.get(focus[1], "") if focus else ""
    # An app chooses its window's title, so only the owner says whose it is.
    owner = _OWNER.search(focused)
    keyguard = next(filter(None, (pattern.search(policy) for pattern in _KEYGUARD)), None)
    keyboard = next(filter(_is_open_keyboard, windows.values()), "")
    area = _touchable_area(keyboard) or _inset_area(display)
    return Windows(
        size=Size(int(size[1]), int(size[2])),
        focused_package=owner[1] if owner else None,
        secure=_is_secure(focused),
        asleep=bool(_ASLEEP.search(policy + display)),
        keyguard=bool(keyguard and keyguard[1] == "true"),
        keyboard_shown=bool(keyboard or area),
        keyboard_area=area,
    )


def _split(heading: re.Pattern[str], text: str) -> dict[str, str]:
    """What follows each heading, by the heading's name. The first of a name counts."""
    parts = heading.split(text)[1:]
    return dict(reversed(list(zip(parts[::2], parts[1::2], strict=True))))


def _is_secure(window: str) -> bool:
    if number := re.search(r"\sfl=(?:#|0x)([0-9a-f]+)", window):  # Android 8.
        return bool(int(number[1], 16) & _FLAG_SECURE)
    return bool(re.search(r"\sfl=(\w+ )*SECURE\b", window))


def _is_open_keyboard(window: str) -> bool:
    return (
        bool(_KEYBOARD_TYPE.search(window))
        and "mViewVisibility=0x0 " in window
        and "mHasSurface=false" not in window
        and "isVisible=false" not in window
    )


def _touchable_area(window: str) -> Rect | None:
    """A keyboard's window fills the screen; only this part of it takes touches."""
    region = _TOUCHABLE.search(window)
    parts = [map(int, part) for part in _REGION_PART.findall(region[1])] if region else []
    if not parts:
        return None
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def _inset_area(display: str) -> Rect | None:
    inset = _KEYBOARD_INSET.search(display)
    area = Rect(*map(int, inset.groups())) if inset else None
    return None if area is None or area.empty else area
