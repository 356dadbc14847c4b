"""Two fingers that spread, close or turn about one point."""

import math

from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Pinch

# Shares of the screen's shorter side.
_FURTHEST = 0.36  # From the middle to a finger.
_NEAREST = 0.03
_EDGE = 0.1  # The system takes a finger that starts nearer to an edge.
_DEGREES_A_MOVE = 15


def pinch(arguments: Arguments) -> Script:
    if arguments.keys() & {"ref", "x", "y"} not in (set(), {"ref"}, {"x", "y"}):
        raise invalid("Give either ref, or both x and y, or neither for the middle of the screen.")
    scale, degrees = arguments.get("scale", 1), arguments.get("rotation", 0)
    if (scale, degrees) == (1, 0):
        raise invalid("Give a scale other than 1, a rotation other than 0, or both.")

    async def script(step: Step) -> None:
        view = await step.look()
        screen = Rect.of(view.snapshot.size)
        if "ref" in arguments:
            middle = aiming.element(step, view, arguments["ref"]).bounds.intersection(screen).center
        elif "x" in arguments:
            middle = aiming.point(step, view, arguments["x"], arguments["y"])
        else:
            middle = screen.center
        paths = _paths(middle, screen, scale, degrees)
        await step.perform(Pinch(paths, arguments.get("duration_ms", 600)))

    return script


def _paths(
    middle: Point, screen: Rect, scale: float, degrees: int
) -> tuple[tuple[Point, ...], ...]:
    side = min(screen.width, screen.height)
    room = min(middle.x, middle.y, screen.right - middle.x, screen.bottom - middle.y)
    first = min(_FURTHEST * side, room - _EDGE * side) / max(1, scale)
    if first * min(1, scale) < _NEAREST * side:
        raise invalid("There is no room for that so near an edge. Aim nearer to the middle.")
    moves = max(1, math.ceil(abs(degrees) / _DEGREES_A_MOVE))

    def place(facing: int, share: float) -> Point:
        reach, angle = facing * first * (1 + (scale - 1) * share), math.radians(degrees * share)
        return Point(
            middle.x + round(reach * math.cos(angle)), middle.y + round(reach * math.sin(angle))
        )

    return tuple(
        tuple(place(facing, move / moves) for move in range(moves + 1)) for facing in (-1, 1)
    )
