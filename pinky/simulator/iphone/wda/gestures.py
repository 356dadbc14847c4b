"""Touches, in points (FBElementCommands.m). None takes any time, or says where it landed."""

from pinky.model.geometry import Point
from pinky.simulator.iphone.system.elements import Element
from pinky.simulator.iphone.system.geometry import SCALE, to_pixels
from pinky.simulator.iphone.wda import actions, keys
from pinky.simulator.iphone.wda.routing import Call, Routes, WdaError, runner_error
from pinky.simulator.system.gesture import Gesture

ROUTES = Routes()
_DEFAULT_VELOCITY = 500  # Points a second.
_SWIPE, _PINCH = 200 * SCALE, 40 * SCALE
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@ROUTES.input("POST /actions")
def perform_actions(call: Call) -> None:
    sources = call.body["actions"]
    ids = [source.get("id") for source in sources]
    if not all(ids) or len(set(ids)) < len(ids):
        raise runner_error("The mandatory action id field is missing, empty or not unique")
    if any(source.get("type") not in ("pointer", "key") for source in sources):
        raise runner_error("Only actions of 'pointer' and 'key' types are supported.")
    lifted = None
    for fingers in actions.together([each for each in sources if each["type"] == "pointer"]):
        first = fingers[0]
        moving = first.stopped - first.down - first.path.rested_ms
        still = (first.up or 0) - first.stopped
        gap = None if lifted is None else (first.down - lifted) / 1000
        call.phone.touchscreen.perform([f.path for f in fingers], moving / 1000, still / 1000, gap)
        lifted = first.up
    items = (item for each in sources if each["type"] == "key" for item in each["actions"])
    keys.type_text(call, "".join(item["value"] for item in items if item["type"] == "keyUp"))


@ROUTES.input("POST /wda/tap")
def tap(call: Call) -> None:
    _press(call, _aim(call))


@ROUTES.input("POST /wda/doubleTap")
def double_tap(call: Call) -> None:
    tap(call)
    tap(call)


@ROUTES.input("POST /wda/touchAndHold")
def touch_and_hold(call: Call) -> None:
    _press(call, _aim(call), call.number("duration"))


@ROUTES.input("POST /wda/dragfromtoforduration")
def drag(call: Call) -> None:
    """The duration is that of the press before it moves."""
    _drag(call, *_ends(call), press=call.number("duration"))


@ROUTES.input("POST /wda/pressAndDragWithVelocity")
def drag_with_velocity(call: Call) -> None:
    press, velocity, hold = map(call.number, ("pressDuration", "velocity", "holdDuration"))
    _drag(call, *_ends(call), press=press, velocity=velocity, hold=hold)


@ROUTES.input("POST /wda/swipe")
def swipe(call: Call) -> None:
    direction = call.body.get("direction", "")
    if direction.lower() not in _DIRECTIONS:
        raise WdaError("invalid argument", f"Unsupported swipe direction '{direction}'.")
    start, (dx, dy) = _aim(call), _DIRECTIONS[direction.lower()]
    end = Point(start.x + dx * _SWIPE, start.y + dy * _SWIPE)
    _drag(call, start, end, velocity=call.number("velocity"))


@ROUTES.input("POST /wda/pinch")
def pinch(call: Call) -> None:
    """It ignores x and y, as does the tap of two fingers."""
    at, spreads = _middle(call), (_PINCH, round(_PINCH * call.number("scale")))
    paths = [Gesture(tuple(Point(at.x, at.y + way * by) for by in spreads)) for way in (-1, 1)]
    call.phone.touchscreen.perform(paths, 0, 0)


@ROUTES.input("POST /wda/twoFingerTap")
def two_finger_tap(call: Call) -> None:
    at = _middle(call)
    paths = [Gesture((at,)), Gesture((Point(at.x + _PINCH, at.y),))]
    call.phone.touchscreen.perform(paths, 0, 0)


def tap_element(call: Call, element: Element) -> None:
    _press(call, to_pixels(element.frame.center.x, element.frame.center.y))


def _press(call: Call, at: Point, seconds: float = 0) -> None:
    call.phone.touchscreen.perform([Gesture((at,), seconds * 1000)], 0, seconds)


def _drag(
    call: Call, start: Point, end: Point, *, press: float = 0, velocity: float = 0, hold: float = 0
) -> None:
    moving = start.distance_to(end) / SCALE / (velocity or _DEFAULT_VELOCITY)
    call.phone.touchscreen.perform([Gesture((start, end), press * 1000)], moving, hold)


def _ends(call: Call) -> tuple[Point, Point]:
    x, y, to_x, to_y = map(call.number, ("fromX", "fromY", "toX", "toY"))
    return to_pixels(x, y), to_pixels(to_x, to_y)


def _aim(call: Call) -> Point:
    if ("x" in call.body) != ("y" in call.body):
        raise WdaError("invalid argument", "Both x and y coordinates must be provided")
    return to_pixels(call.number("x"), call.number("y")) if "x" in call.body else _middle(call)


def _middle(call: Call) -> Point:
    return to_pixels(call.phone.size.width / 2, call.phone.size.height / 2)
