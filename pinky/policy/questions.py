"""From an input on a screen to what policy needs to know of it."""

from collections.abc import Iterator

from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Input,
    Key,
    Launch,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Type,
)
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.model.verdicts import Move

_EDITS = {Action.TYPE, Action.CREDENTIAL}


def move_of(input: Input, snapshot: Snapshot, effect: Effect) -> Move:
    match input:
        case Launch():
            return Move.LAUNCH
        case Press(Key.HOME):
            return Move.HOME
        case Press(Key.BACK):
            return Move.BACK
        case Type() | Clear() | CursorToEnd() if effect.actions <= _EDITS:
            return Move.TYPE
        case Type() if snapshot.pixels_only and effect.actions <= _EDITS | {Action.UNREADABLE}:
            return Move.TYPE
        case Tap(at, long=False) if effect.actions <= _EDITS and _is_field(snapshot, at):
            return Move.TYPE
    return Move.TOUCH


def reaches(input: Input, snapshot: Snapshot, areas: tuple[Rect, ...]) -> bool:
    """Whether the input could work something in one of these areas."""
    if not areas:
        return False
    return any(area.contains(point) for point in _places(input, snapshot, areas) for area in areas)


def _places(input: Input, snapshot: Snapshot, areas: tuple[Rect, ...]) -> Iterator[Point]:
    match input:
        case Tap(at) | Swipe(at):
            yield at
        case Drag():
            yield input.start
            yield input.path[-1].at
        case Pinch():
            yield from (point for path in input.paths for point in path)
        case Strokes(_, touches):
            yield from (point for touch in touches for point in _places(touch, snapshot, areas))
        case _ if snapshot.pixels_only:
            pass  # Only a banner is known there, and it takes no keys.
        case Type() | Clear() | Press(Key.ENTER | Key.DPAD_CENTER | Key.DELETE):
            focused = [node.bounds for node in snapshot.nodes if node.focused]
            yield from (bounds.center for bounds in focused or areas)  # Unknown could be any.


def _is_field(snapshot: Snapshot, at: Point) -> bool:
    return any(node.role is Role.INPUT and node.bounds.contains(at) for node in snapshot.nodes)
