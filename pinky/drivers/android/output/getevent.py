"""What `getevent` prints: which devices are touchscreens, and when one is touched."""

import re

from attrs import frozen

LIST_COMMAND = "getevent -lp"

_DEVICE = re.compile(r"^add device \d+: (/dev/input/\w+)\s*$", re.MULTILINE)
_NAME = re.compile(r"^[ \t]*name:.*$", re.MULTILINE)
_LABEL = re.compile(r"\b(?:ABS|BTN|INPUT_PROP)_\w+\*?")
_PEN = {"BTN_DIGI", "BTN_TOOL_PEN"}  # Two names for one code.
_POSITIONS = {"ABS_MT_POSITION_X", "ABS_MT_POSITION_Y", "ABS_X", "ABS_Y"}
_ZERO, _NO_ID = "00000000", "ffffffff"


@frozen
class Touchscreen:
    path: str
    pressed: bool | None  # None if it has no BTN_TOUCH to say so.

    @property
    def command(self) -> str:
        return f"getevent -l {self.path}"


def parse_touchscreens(output: str) -> list[Touchscreen]:
    """All of them: some phones list two, and only one reports."""
    panels: list[Touchscreen] = []
    pens: list[Touchscreen] = []
    undeclared: list[Touchscreen] = []
    parts = _DEVICE.split(_NAME.sub("", output))[1:]
    for path, description in zip(parts[::2], parts[1::2], strict=True):
        marked = set(_LABEL.findall(description))  # A star marks a key that is down.
        labels = {label.rstrip("*") for label in marked}
        multi_touch = "ABS_MT_POSITION_X" in labels
        if not (multi_touch or {"ABS_X", "BTN_TOUCH"} <= labels):
            continue
        device = Touchscreen(path, "BTN_TOUCH*" in marked if "BTN_TOUCH" in labels else None)
        if labels & _PEN and not multi_touch:
            pens.append(device)
        elif "INPUT_PROP_DIRECT" in labels:
            panels.append(device)
        elif multi_touch and "INPUT_PROP_POINTER" not in labels:
            undeclared.append(device)
    # Beside a declared panel these are fingerprint readers. Alone, they are the panel.
    return (panels or undeclared) + pens


class Contacts:
    """Reads one device's events, of either multi-touch protocol. It keeps no position."""

    def __init__(self, screen: Touchscreen) -> None:
        self._pressed = screen.pressed
        self._slot = _ZERO
        self._hovering: set[str] = set()  # Slots.
        self._tracked: set[str] = set()  # Slots.
        self._touched = False  # In this report.
        self._active = self._lifted = self._sizeless = False  # Of the contact being described.

    @property
    def down(self) -> bool:
        """Whether something rests on the glass, which makes no reports while it lies still."""
        return bool(self._tracked - self._hovering) if self._pressed is None else self._pressed

    def feed(self, line: str) -> bool:
        """Whether it completes a report of something coming down or moving on the glass."""
        match line.split()[-2:]:
            case "BTN_TOUCH", state:
                self._pressed = state != "UP"
                self._touched |= state == "DOWN"
            case "ABS_MT_TRACKING_ID", id:
                self._active, self._lifted = True, id == _NO_ID
                (self._tracked.discard if self._lifted else self._tracked.add)(self._slot)
            case "ABS_MT_PRESSURE", pressure:
                self._hover(pressure == _ZERO)
            case "ABS_MT_DISTANCE", distance:
                self._hover(distance != _ZERO)
            case "ABS_MT_TOUCH_MAJOR", size:
                self._sizeless = size == _ZERO
            case axis, _ if axis in _POSITIONS:
                self._active = True
            case "ABS_MT_SLOT", slot:
                self._end_contact()
                self._slot = slot
            case "SYN_MT_REPORT", _:
                self._lifted |= self._sizeless  # So older drivers without slots mark a lift.
                self._end_contact()
                self._hovering.clear()
                self._tracked.clear()  # Without slots, a resting finger keeps reporting.
            case "SYN_REPORT", _:
                self._end_contact()
                touched, self._touched = self._touched, False
                return touched and self._pressed is not False
        return False

    def _hover(self, hovering: bool) -> None:
        if hovering:
            self._hovering.add(self._slot)
        elif self._slot in self._hovering:
            self._hovering.remove(self._slot)
            self._active = True

    def _end_contact(self) -> None:
        self._touched |= self._active and not self._lifted and self._slot not in self._hovering
        self._active = self._lifted = self._sizeless = False
