"""Where an agent's fingers go, for the people who watch."""

from pinky.gateway.looking.views import View
from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Drag, Input, Pinch, Strokes, Swipe, Tap
from pinky.model.phones import Snapshot
from pinky.model.progress import PhoneTouched
from pinky.model.tree import Role

Paths = tuple[tuple[Point, ...], ...]

_LONG_PRESS_MS = 800


def trail_of(
    phone_id: str, input: Input, view: View, effect: Effect, ref: int | None
) -> PhoneTouched | None:
    """None for what is no touch, and on a keypad or keyboard, where places spell what is typed."""
    paths, milliseconds = _motion(input)
    if not paths or Action.CREDENTIAL in effect.actions:
        return None
    start = paths[0][0]
    if any(area.contains(start) for area in _keyboards(view.snapshot)):
        return None
    named = view.screen.find(ref) if view.screen and ref is not None else None
    return PhoneTouched(
        device=phone_id,
        screen=view.snapshot.size,
        paths=paths,
        seconds=milliseconds / 1000,
        target=named.bounds if named else effect.bounds,
        ref=named.ref if named else None,
    )


def _motion(input: Input) -> tuple[Paths, int]:
    match input:
        case Tap(at, long):
            return ((at,),), _LONG_PRESS_MS * long
        case Swipe(start, end, duration_ms):
            return ((start, end),), duration_ms
        case Drag(start, hold_ms, path, move_ms):
            points = (start, *(stop.at for stop in path))
            return (points,), hold_ms + sum(move_ms + stop.pause_ms for stop in path)
        case Pinch(paths, duration_ms):
            return paths, duration_ms
        case Strokes(_, touches):
            return _motion(touches[-1])
    return (), 0


def _keyboards(snapshot: Snapshot) -> list[Rect]:
    areas = [node.bounds for node in snapshot.nodes if node.role in (Role.KEYBOARD, Role.KEY)]
    if snapshot.keyboard_shown and (area := snapshot.likely_keyboard_area):
        areas.append(area)
    return areas
