"""Everything that can be sent to a phone. Points are in the phone's pixels."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.geometry import Point, Rect
from pinky.model.phones import App


class Key(StrEnum):
    BACK = "back"
    HOME = "home"
    RECENTS = "recents"
    ENTER = "enter"
    TAB = "tab"
    DELETE = "delete"
    ESCAPE = "escape"
    DPAD_UP = "dpad_up"
    DPAD_DOWN = "dpad_down"
    DPAD_LEFT = "dpad_left"
    DPAD_RIGHT = "dpad_right"
    DPAD_CENTER = "dpad_center"
    PAGE_UP = "page_up"
    PAGE_DOWN = "page_down"


@frozen
class Tap:
    at: Point
    long: bool = False


@frozen
class Swipe:
    start: Point
    end: Point
    duration_ms: int


@frozen
class Waypoint:
    at: Point
    pause_ms: int  # How long the finger rests there.


@frozen
class Drag:
    """One finger goes down at `start`, rests, follows `path` and lifts at its last point."""

    start: Point
    hold_ms: int
    path: tuple[Waypoint, ...]
    move_ms: int  # For each move from one point to the next.

    @property
    def end(self) -> Point:
        return self.path[-1].at if self.path else self.start


@frozen
class Pinch:
    """Each finger follows its path. All go down, move and lift together."""

    paths: tuple[tuple[Point, ...], ...]
    duration_ms: int

    @property
    def fingers(self) -> tuple[Drag, ...]:
        move_ms = self.duration_ms // (len(self.paths[0]) - 1)
        return tuple(
            Drag(start, 0, tuple(Waypoint(at, 0) for at in rest), move_ms)
            for start, *rest in self.paths
        )


Touch = Tap | Swipe | Drag | Pinch

LONG_PRESS_MS = 800
# Between the touches of one gesture. Android takes 40 to 300 ms for a double tap's.
GAP_MS = 80


@frozen
class Strokes:
    """A named gesture: touches of as many fingers each, `GAP_MS` apart, sent as one input."""

    name: str
    touches: tuple[Touch, ...]
    aims: tuple[Rect, ...] = ()  # The boxes of its targets. A point's is one pixel.


def fingers_of(touch: Touch | Strokes) -> tuple[Drag, ...]:
    match touch:
        case Tap(at, long):
            return (Drag(at, LONG_PRESS_MS * long, (), 0),)
        case Swipe(start, end, duration_ms):
            return (Drag(start, 0, (Waypoint(end, 0),), duration_ms),)
        case Drag():
            return (touch,)
        case Pinch():
            return touch.fingers
        case Strokes(_, touches):
            return tuple(finger for each in touches for finger in fingers_of(each))


def touches_of(input: Touch | Strokes) -> tuple[Touch, ...]:
    return input.touches if isinstance(input, Strokes) else (input,)


@frozen
class Press:
    key: Key


@frozen
class Type:
    """Characters for the focused field. Line breaks and tabs are keys, so they are not text."""

    text: str = field(repr=False)
    secret: bool = False  # It may appear in no record, log or command line.


@frozen
class Clear:
    """Empty the focused field, which holds at most `length` characters."""

    length: int


@frozen
class CursorToEnd:
    """Move the cursor past the last character of the focused field."""


@frozen
class Launch:
    app: App


Input = Touch | Strokes | Press | Type | Clear | CursorToEnd | Launch
