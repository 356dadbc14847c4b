"""The phone's own record of what was done to it."""

from enum import StrEnum

from attrs import frozen

from pinky.model.geometry import Point


class TouchKind(StrEnum):
    TAP = "tap"
    LONG_PRESS = "long_press"
    SWIPE = "swipe"
    KEY = "key"
    TEXT = "text"


@frozen(kw_only=True)
class Touch:
    kind: TouchKind
    target: str  # The label of the control it landed on or activated, or "".
    package: str  # Whose window had the focus.
    at: Point | None = None
    end: Point | None = None  # Where a swipe let go.
    key: str = ""  # Such as "ENTER" or "CTRL_LEFT+A".
    text: str = ""
