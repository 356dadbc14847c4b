"""Tap, swipe, drag and key. Each reads its arguments and returns the script of its step."""

from typing import Any

from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.aiming import ORIGIN
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Drag, Key, Press, Swipe, Tap, Waypoint
from pinky.screen.plotting import free_area

SWIPE_MS, HOLD_MS, MOVE_MS = 400, 600, 500

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SWIPE_SHARE = 0.6  # Of the area; the rest keeps the finger off the system's edge gestures.


def without_placeholders(arguments: Arguments) -> dict[str, Any]:
    """Beside a ref or a direction, points at the origin are filler and not a second target."""
    kept = dict(arguments)
    if kept.keys() & {"ref", "scale", "rotation"} and not kept.get("x") and not kept.get("y"):
        kept = {name: value for name, value in kept.items() if name not in ORIGIN}
    if (
        kept.keys() & {"ref", "direction"}
        and kept.get("from", ORIGIN) == kept.get("to", ORIGIN) == ORIGIN
    ):
        kept = {name: value for name, value in kept.items() if name not in ("from", "to")}
    if "ref" in kept and kept.get("from") == ORIGIN:
        del kept["from"]
    return kept


def tap(arguments: Arguments) -> Script:
    if arguments.keys() & {"ref", "x", "y"} not in ({"ref"}, {"x", "y"}):
        raise invalid("Give either ref, or both x and y.")

    async def script(step: Step) -> None:
        view = await step.look()
        if "ref" in arguments:
            at = aiming.element(step, view, arguments["ref"]).point
        else:
            at = aiming.point(step, view, arguments["x"], arguments["y"])
        await step.perform(Tap(at, long=arguments.get("long_press", False)))

    return script


def swipe(arguments: Arguments) -> Script:
    aim = arguments.keys() & {"direction", "ref", "from", "to"}
    if aim not in ({"direction"}, {"ref"}, {"direction", "ref"}, {"from", "to"}):
        raise invalid("Give a direction, a ref or both; or else from and to.")

    async def script(step: Step) -> None:
        view = await step.look()
        if "from" in aim:
            start, end = (aiming.point(step, view, **arguments[name]) for name in ("from", "to"))
        else:
            within = aiming.element(step, view, arguments["ref"]).bounds if "ref" in aim else None
            start, end = across(view, within, arguments.get("direction", "up"))
        await step.perform(Swipe(start, end, arguments.get("duration_ms", SWIPE_MS)))

    return script


def drag(arguments: Arguments) -> Script:
    if arguments.keys() & {"ref", "from"} not in ({"ref"}, {"from"}) or "to" not in arguments:
        raise invalid("Give either ref or from, and to.")
    stops = [
        *arguments.get("via", ()),
        {**arguments["to"], "pause_ms": arguments.get("pause_ms", 0)},
    ]

    async def script(step: Step) -> None:
        view = await step.look()
        if "ref" in arguments:
            start = aiming.element(step, view, arguments["ref"]).point
        else:
            start = aiming.point(step, view, **arguments["from"])
        path = tuple(
            Waypoint(aiming.point(step, view, stop["x"], stop["y"]), stop.get("pause_ms", 0))
            for stop in stops
        )
        hold_ms, move_ms = arguments.get("hold_ms", HOLD_MS), arguments.get("duration_ms", MOVE_MS)
        await step.perform(Drag(start, hold_ms, path, move_ms))

    return script


def key(arguments: Arguments) -> Script:
    return lambda step: step.perform(Press(Key(arguments["key"])))


def across(view: View, within: Rect | None, direction: str) -> tuple[Point, Point]:
    free = free_area(view.snapshot)
    area = free.intersection(within) if within else free
    right, down = _DIRECTIONS[direction]
    x = round(right * area.width * _SWIPE_SHARE / 2)
    y = round(down * area.height * _SWIPE_SHARE / 2)
    middle = area.center
    return Point(middle.x - x, middle.y - y), Point(middle.x + x, middle.y + y)
