"""One window in `dumpsys window windows`, and what the windows without the focus cover."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from attrs import frozen

from pinky.model.geometry import Rect, Size
from pinky.screen.android import SYSTEM_UI
from pinky.screen.gaps import without

_PIXELS = r"(-?\d{1,10})"
BOX = rf"\[{_PIXELS},{_PIXELS}\]\[{_PIXELS},{_PIXELS}\]"

# Each starts a line, since other lines quote the title, which the app chooses.
_OWNER = re.compile(r"^ *mOwnerUid=.* package=(?!null\b)([\w.]+)\s", re.MULTILINE)
_TYPE = re.compile(r"^ *mAttrs=.* ty=(\w+)", re.MULTILINE)
_FRAME = re.compile(rf"^ *(?:mFrame|Frames:.* frame)={BOX}", re.MULTILINE)
_TOUCHABLE = re.compile(r"^ *touchable region=SkRegion(.*)", re.MULTILINE)
_REGION_PART = re.compile(rf"\({_PIXELS},{_PIXELS},{_PIXELS},{_PIXELS}\)")
_HIDDEN = re.compile(r"^ *(mViewVisibility=0x[48]|mHasSurface=false|isVisible=false)\b", re.M)
_FLAG_LIST = re.compile(r"^ *(?:mAttrs=.* )?fl=([\w #]*)", re.MULTILINE)
_DISPLAY = re.compile(r"^ *mDisplayId=(\d{1,10})\b", re.MULTILINE)
_SEE_THROUGH = re.compile(r"^ *mAttrs=.* fmt=(TRANSLUCENT|TRANSPARENT|RGBA_\w+|-[23]|1)\b", re.M)

# From WindowManager.java. Android 8 prints only numbers, and later ones do for some types.
_FLAGS = {"NOT_TOUCHABLE": 0x10, "SECURE": 0x2000}
_TYPES = {
    "1005": "APPLICATION_ABOVE_SUB_PANEL",
    "2000": "STATUS_BAR",
    "2011": "INPUT_METHOD",
    "2013": "WALLPAPER",
    "2019": "NAVIGATION_BAR",
    "2024": "NAVIGATION_BAR_PANEL",  # Also the rounded corners, and the Back gesture's arrow.
    "2040": "NOTIFICATION_SHADE",
}
_FURNITURE = {"INPUT_METHOD", "WALLPAPER", "NAVIGATION_BAR", "NAVIGATION_BAR_PANEL"}
# Android's toolbar over a text field is filed under the app, but pastes and opens other apps.
_TEXT_TOOLBAR = "APPLICATION_ABOVE_SUB_PANEL"
SYSTEM = {"android", SYSTEM_UI}


@frozen(eq=False)
class Layer:
    text: str

    @property
    def owner(self) -> str | None:
        """An app chooses its window's title, so only this says whose it is."""
        found = _OWNER.search(self.text)
        return found[1] if found else None

    @property
    def type(self) -> str:
        found = _TYPE.search(self.text)
        return _TYPES.get(found[1], found[1]) if found else ""

    @property
    def display(self) -> int:
        found = _DISPLAY.search(self.text)
        return int(found[1]) if found else 0

    @property
    def is_activity(self) -> bool:
        return self.type in ("BASE_APPLICATION", "1")

    @property
    def shown(self) -> bool:
        return not _HIDDEN.search(self.text)

    @property
    def touchable(self) -> list[Rect]:
        """The parts that take touches, if the window has named any."""
        region = _TOUCHABLE.search(self.text)
        return [Rect(*map(int, part)) for part in _REGION_PART.findall(region[1] if region else "")]

    def frame(self, display: Rect) -> Rect:
        found = _FRAME.search(self.text)
        return Rect(*map(int, found.groups())).intersection(display) if found else display

    def has_flag(self, name: str) -> bool:
        flags = found[1] if (found := _FLAG_LIST.search(self.text)) else ""
        # Android 8 prints a number after a #, and Samsung a bare one.
        if number := re.match(r"(?:#|0x)?([0-9a-f]+)\b", flags):
            return bool(int(number[1], 16) & _FLAGS[name])
        return name in flags.split()


def foreign_areas(layers: Sequence[Layer], focused: Layer, size: Size) -> tuple[Rect, ...]:
    """Where other windows lie over or beside those of the focused app. Layers come top first."""
    display = Rect.of(size)
    own: list[Rect] = []
    areas: list[Rect] = []
    for layer in _drawn(layers):
        if _is_foreign(layer, focused, display):
            areas += without(_extent(layer, display), own)
        elif layer is focused or (own and layer.owner == focused.owner and layer.is_activity):
            own.append(layer.frame(display))
    return tuple(dict.fromkeys(areas))


def showing_through(layers: Sequence[Layer], focused: Layer, size: Size) -> tuple[Rect, ...]:
    """Other apps behind a clear window, such as a share sheet. They take no touches."""
    display = Rect.of(size)
    # Any other window, such as a dialog or the shade, hides what is behind it.
    clear = [
        layer.frame(display)
        for layer in _drawn(layers)
        if layer.owner == focused.owner and layer.is_activity and _SEE_THROUGH.search(layer.text)
    ]
    below = dropwhile(lambda layer: layer is not focused, _drawn(layers))
    behind = [layer.frame(display) for layer in below if _is_foreign(layer, focused, display)]
    # An activity that is much smaller than what it covers is a dialog too.
    return tuple(
        area
        for area in behind
        if any(pane.intersection(area).height > area.height * 0.9 for pane in clear)
    )


def owners(layers: Sequence[Layer], *, activities: bool) -> frozenset[str]:
    """Whose windows of that sort are drawn, leaving out the system's and the keyboard."""
    return frozenset(
        layer.owner
        for layer in _drawn(layers)
        if layer.owner and layer.type not in _FURNITURE and layer.is_activity == activities
    ).difference(SYSTEM)


def _drawn(layers: Sequence[Layer]) -> Iterator[Layer]:
    return (layer for layer in layers if layer.shown)


def _is_foreign(layer: Layer, focused: Layer, display: Rect) -> bool:
    if layer is focused or layer.type in _FURNITURE:
        return False
    if layer.type == _TEXT_TOOLBAR:
        return True
    if layer.owner and layer.owner == focused.owner:
        return False
    if layer.type == "STATUS_BAR":
        # Before Android 11 it grows over the whole screen to show a banner.
        return layer.frame(display).height > display.height / 2
    return not (layer.owner in SYSTEM and layer.has_flag("NOT_TOUCHABLE"))


def _extent(layer: Layer, display: Rect) -> list[Rect]:
    """Banners and bubbles fill the screen with a clear window, and draw where it is touchable.

    Another app's overlay may draw anywhere in its frame.
    """
    trusted = layer.owner in SYSTEM or layer.type == _TEXT_TOOLBAR
    parts = [part.intersection(display) for part in layer.touchable] if trusted else []
    return parts or [layer.frame(display)]
