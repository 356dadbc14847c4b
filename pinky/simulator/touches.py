"""The phone's own record of what was done to it."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.geometry import Point


class TouchKind(StrEnum):
    TAP = "tap"
    LONG_PRESS = "long_press"
    SWIPE = "swipe"
    DRAG = "drag"  # A long press that then moves.
    PINCH = "pinch"  # Any gesture of several fingers.
    SCROLL = "scroll"  # A mouse wheel.
    KEY = "key"
    TEXT = "text"


@frozen(kw_only=True)
class Touch:
    kind: TouchKind
    target: str  # The label of the control it landed on or activated, or "".
    package: str  # Whose window took it.
    at: Point | None = None
    end: Point | None = None  # Where a swipe or drag let go.
    key: str = ""  # Such as "ENTER" or "CTRL_LEFT+A".
    text: str = ""
    fingers: tuple[tuple[Point, Point], ...] = ()  # Where each finger of a pinch began and ended.
    notches: tuple[float, float] | None = None  # How far a wheel turned: right and up.
    # 2 for a touch that follows a tap at once and in its place, and so on.
    taps: int = field(default=1, eq=False)
    speed: float = field(default=0, eq=False)  # Pixels a second as it lifted. 0 if it had stopped.
    still: float = field(default=0, eq=False)  # Seconds that it rested before it lifted.
    display: int = 0
    by_hand: bool = False  # Its owner did it, on the phone itself.
