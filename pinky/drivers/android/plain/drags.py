"""The command line that carries out a drag."""

from collections.abc import Iterator

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point
from pinky.model.inputs import Drag

# Before Android 12, `input motionevent` is missing or cannot cancel, and each call starts
# a Java process, which turns any touch into a long press.
_MOTION_EVENTS_SDK = 31
_STEP_MS = 100
_MOST_STEPS = 8  # For each move.
_COST_OF_AN_EVENT_MS = 60
_LONGEST_MS = 18_000  # A command has 20 s.
_LONG_PRESS_MS = 500  # What `input draganddrop` holds for, unless the owner has changed it.
# Cancelling takes the finger off without a click or a drop.
_GIVE_UP = "input motionevent CANCEL 0 0; exit 1"


def drag_command(drag: Drag, sdk: int) -> str:
    """Refuses with `unsupported` a drag that is too long, or too much for an old Android."""
    steps = min(_MOST_STEPS, max(1, drag.move_ms // _STEP_MS))
    total = drag.hold_ms + sum(
        drag.move_ms + steps * _COST_OF_AN_EVENT_MS + waypoint.pause_ms for waypoint in drag.path
    )
    if total > _LONGEST_MS:
        raise Refusal(
            Status.UNSUPPORTED,
            f"This drag would take about {total / 1000:.1f} s, and plain adb allows "
            f"{_LONGEST_MS // 1000}. Shorten its pauses and moves, or use fewer points.",
        )
    if sdk < _MOTION_EVENTS_SDK:
        return _in_one_stroke(drag)
    # When the connection ends, adbd sends the shell SIGHUP. So the phone itself lifts the finger.
    return f"trap '{_GIVE_UP}' HUP; {' && '.join(_events(drag, steps))} || {{ {_GIVE_UP}; }}"


def _events(drag: Drag, steps: int) -> Iterator[str]:
    at = drag.start
    yield _event("DOWN", at)
    yield from _rest(drag.hold_ms)
    for waypoint in drag.path:
        dx, dy = waypoint.at.x - at.x, waypoint.at.y - at.y
        for step in range(1, steps + 1):
            yield _event("MOVE", Point(at.x + dx * step // steps, at.y + dy * step // steps))
            yield from _rest(drag.move_ms // steps)
        yield from _rest(waypoint.pause_ms)
        at = waypoint.at
    yield _event("UP", at)


def _event(action: str, at: Point) -> str:
    return f"input motionevent {action} {at.x} {at.y}"


def _rest(ms: int) -> list[str]:
    return [f"sleep {ms / 1000:g}"] if ms > 0 else []


def _in_one_stroke(drag: Drag) -> str:
    if len(drag.path) != 1 or drag.path[0].pause_ms or 0 < drag.hold_ms < _LONG_PRESS_MS:
        raise Refusal(
            Status.UNSUPPORTED,
            "Before Android 12, plain adb drags only in one straight line with no pause. Leave "
            f"out via, set pause_ms to 0, and set hold_ms to 0 or to {_LONG_PRESS_MS}.",
        )
    start, end = drag.start, drag.path[0].at
    line = f"{start.x} {start.y} {end.x} {end.y}"
    if drag.hold_ms:
        return f"input draganddrop {line} {_LONG_PRESS_MS + drag.move_ms}"  # The hold counts.
    return f"input swipe {line} {drag.move_ms}"
