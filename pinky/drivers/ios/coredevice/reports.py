"""Each input in the terms of the phone's HID services: strokes, chords and buttons."""

from pinky.drivers.poses import Gesture
from pinky.model.geometry import Point, Size
from pinky.model.inputs import Key
from pinky.model.steering import Button

Sample = tuple[int, int, int]  # Milliseconds, x and y.
Chord = tuple[int, ...]

MOST_TYPED = 200  # Characters. More would take long, so they are pasted.

_AXIS = 0xFFFF
_FRAME_MS = 16
_SHORTEST_TOUCH_MS = 50
# Of the height: where a finger pulls in Notification Centre or Control Centre, or leaves the app.
_TOP_EDGE, _BOTTOM_EDGE = 0.075, 0.94

# From the USB HID Usage Tables: the keyboard's page, and then the consumer page.
_COMMAND, _BACKSPACE = 0xE3, 0x2A
_RIGHT, _LEFT, _DOWN, _UP = range(0x4F, 0x53)
CHORDS: dict[str, Chord] = {
    Key.ENTER: (0x28,),
    Key.ESCAPE: (0x29,),
    Key.DELETE: (_BACKSPACE,),
    Key.TAB: (0x2B,),
    Key.PAGE_UP: (0x4B,),
    Key.PAGE_DOWN: (0x4E,),
    Key.DPAD_RIGHT: (_RIGHT,),
    Key.DPAD_LEFT: (_LEFT,),
    Key.DPAD_DOWN: (_DOWN,),
    Key.DPAD_UP: (_UP,),
    Button.FORWARD_DELETE: (0x4C,),
    Button.LINE_START: (_COMMAND, _LEFT),
    Button.LINE_END: (_COMMAND, _RIGHT),
    Button.SELECT_ALL: (_COMMAND, 0x04),
    Button.COPY: (_COMMAND, 0x06),
    Button.PASTE: (_COMMAND, 0x19),
    Button.CUT: (_COMMAND, 0x1B),
}
TO_THE_END: Chord = (_COMMAND, _DOWN)
BUTTONS: dict[str, tuple[int, float]] = {  # And for how many seconds each is held.
    Key.HOME: (0x40, 0.05),
    Button.POWER: (0x30, 0.5),
    Button.VOLUME_UP: (0xE9, 0.05),
    Button.VOLUME_DOWN: (0xEA, 0.05),
}


def has_keys_for(text: str) -> bool:
    return text.isascii() and text.isprintable() and len(text) <= MOST_TYPED


def on_axes(at: Point, size: Size) -> tuple[int, int]:
    return _on_axis(at.x, size.width), _on_axis(at.y, size.height)


def clear_of(x: int, y: int) -> tuple[int, int]:
    """A finger that lifts there is off the button that it pressed, and has slid nothing along."""
    return x, y + _AXIS // 4 if y < _AXIS // 2 else y - _AXIS // 4


def samples(gesture: Gesture, size: Size) -> list[Sample]:
    """Of its first finger, a frame apart."""
    (at,), elapsed = gesture[0].points, 0
    path = [(0, at)]
    for pose in gesture:
        for end, span in ((pose.points[0], pose.move_ms), (pose.points[0], pose.rest_ms)):
            if span or end != at:
                span = max(span, _FRAME_MS)
                for ms in (*range(_FRAME_MS, span, _FRAME_MS), span):
                    path.append((elapsed + ms, _between(at, end, ms / span)))
                at, elapsed = end, elapsed + span
    path.append((max(elapsed, _SHORTEST_TOUCH_MS), at))
    return [(ms, *on_axes(point, size)) for ms, point in path]


def works_an_edge(gesture: Gesture, size: Size) -> bool:
    """Whether iOS would take the touch for itself. A plain tap always reaches the app."""
    first = gesture[0]
    is_tap = len(gesture) == 1 and not first.rest_ms
    return not (is_tap or _TOP_EDGE < first.points[0].y / size.height < _BOTTOM_EDGE)


def _between(start: Point, end: Point, share: float) -> Point:
    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    return Point(round(x), round(y))


def _on_axis(pixel: int, length: int) -> int:
    return max(0, min(_AXIS, round(pixel * _AXIS / length)))
