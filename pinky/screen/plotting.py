"""Where a named gesture's fingers go on one screen."""

import math
from collections.abc import Sequence

from attrs import evolve, frozen

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Drag, Pinch, Strokes, Swipe, Tap, Touch, Waypoint
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.screen.gestures import Aim, Gesture, Shape

_TAP_MS = 60
_DEGREES_A_MOVE = 15
# Shares of the screen's shorter side.
_APART = 0.12  # From one finger to the next.
_SIDE = 0.08  # The system takes a finger that starts nearer to an edge.
_SHORTEST_BOX = 0.4  # Along a smaller one a swipe would get nowhere, so the screen stands in.
_SPACE_BAR = 0.78  # Of the way down a keyboard whose keys are not in the tree.
_SYSTEMS = (Aim.EDGE, Aim.SYSTEM)


@frozen
class Mark:
    """What a gesture is aimed at."""

    point: Point
    box: Rect

    @classmethod
    def at(cls, point: Point) -> "Mark":
        return cls(point, Rect(point.x, point.y, point.x + 1, point.y + 1))


def plot(gesture: Gesture, platform: str, snapshot: Snapshot, marks: Sequence[Mark]) -> Strokes:
    shapes = gesture.touches_on(platform)
    if not shapes:
        raise Refusal(Status.UNSUPPORTED, f"This kind of phone has no {gesture.name} gesture.")
    if snapshot.display and gesture.aim in _SYSTEMS:
        message = "A background display has no system bars or edge gestures. Use phone_key."
        raise Refusal(Status.UNSUPPORTED, message)
    board = _Board(gesture.aim, snapshot, marks)
    return Strokes(gesture.name, tuple(map(board.touch, shapes)), tuple(it.box for it in marks))


def free_area(snapshot: Snapshot) -> Rect:
    """The screen, less the keyboard."""
    whole = Rect.of(snapshot.size)
    if not snapshot.keyboard_shown:
        return whole
    keyboard = snapshot.keyboard_area
    return evolve(whole, bottom=keyboard.top if keyboard else whole.bottom // 2)


class _Board:
    def __init__(self, aim: Aim, snapshot: Snapshot, marks: Sequence[Mark]) -> None:
        self._aim, self._marks = aim, marks
        self._screen, self._free = Rect.of(snapshot.size), free_area(snapshot)
        self._side = min(snapshot.size.width, snapshot.size.height)
        self._origin = marks[0].point if marks else self._free.center
        if aim is Aim.SPACE_BAR:
            self._origin = _space_bar(snapshot)

    def touch(self, shape: Shape) -> Touch:
        path = [self._on_screen(self._place(*point)) for point in shape.path]
        if self._aim is Aim.PAIR and shape.ms:
            path.append(self._marks[1].point)
        start, end = path[0], path[-1]
        if shape.fingers > 1:
            paths = self._ring(shape, start) if shape.ring else self._abreast(shape, start, end)
            self._check_room(paths)
            return Pinch(paths, shape.ms or _TAP_MS)
        if shape.hold or shape.rest:
            return Drag(start, shape.hold, (Waypoint(end, shape.rest),), shape.ms)
        return Swipe(start, end, shape.ms) if shape.ms else Tap(start)

    def _place(self, x: float | None, y: float | None) -> Point:
        origin = self._origin
        if self._aim not in (Aim.AREA, Aim.ROW, *_SYSTEMS):
            right, down = (round((share or 0) * self._side) for share in (x, y))
            return Point(origin.x + right, origin.y + down)
        box = self._screen if self._aim in _SYSTEMS else self._box()
        y = None if self._aim is Aim.EDGE and self._marks else y
        return Point(
            origin.x if x is None else box.left + round(x * box.width),
            origin.y if y is None else box.top + round(y * box.height),
        )

    def _box(self) -> Rect:
        box = self._free
        own = self._marks[0].box.intersection(box) if self._marks else box
        if own.width >= _SHORTEST_BOX * self._side:
            box = evolve(box, left=own.left, right=own.right)
        if own.height >= _SHORTEST_BOX * self._side:
            box = evolve(box, top=own.top, bottom=own.bottom)
        return box

    def _on_screen(self, at: Point) -> Point:
        screen = self._screen
        return Point(max(0, min(at.x, screen.right - 1)), max(0, min(at.y, screen.bottom - 1)))

    def _abreast(self, shape: Shape, *path: Point) -> tuple[tuple[Point, ...], ...]:
        places = (finger - (shape.fingers - 1) / 2 for finger in range(shape.fingers))
        shifts = (round(place * _APART * self._side) for place in places)
        return tuple(tuple(Point(at.x + shift, at.y) for at in path) for shift in shifts)

    def _ring(self, shape: Shape, middle: Point) -> tuple[tuple[Point, ...], ...]:
        assert shape.ring
        first, last = shape.ring
        moves = max(1, abs(shape.turn) // _DEGREES_A_MOVE)

        def place(finger: int, share: float) -> Point:
            reach = (first + (last - first) * share) * self._side
            angle = math.radians(180 + 360 * finger / shape.fingers + shape.turn * share)
            right, down = round(reach * math.cos(angle)), round(reach * math.sin(angle))
            return Point(middle.x + right, middle.y + down)

        return tuple(
            tuple(place(finger, move / moves) for move in range(moves + 1))
            for finger in range(shape.fingers)
        )

    def _check_room(self, paths: Sequence[Sequence[Point]]) -> None:
        screen, by = self._screen, 0 if self._aim in _SYSTEMS else round(_SIDE * self._side)
        inner = Rect(by, by, screen.right - by, screen.bottom - by)
        if not all(inner.contains(path[0]) and all(map(screen.contains, path)) for path in paths):
            message = "There is no room for the fingers so near an edge. Aim nearer to the middle."
            raise Refusal(Status.INVALID_ARGUMENTS, message)


def _space_bar(snapshot: Snapshot) -> Point:
    """The widest key, in any language. A number pad has none."""
    keys = [it.bounds for it in snapshot.nodes if it.role is Role.KEY]
    keys.sort(key=lambda box: box.width)
    if keys and keys[-1].width >= 2 * keys[len(keys) // 2].width:
        return keys[-1].center
    if not keys and (area := snapshot.keyboard_area):
        return Point(area.center.x, area.top + round(_SPACE_BAR * area.height))
    raise Refusal(Status.NOT_FOUND, "No keyboard with a space bar shows. Tap a text field first.")
