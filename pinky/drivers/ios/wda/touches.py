"""The request that carries out each gesture. It does no I/O."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point
from pinky.model.inputs import GAP_MS, Drag, Pinch, Strokes, Swipe, Tap, fingers_of, touches_of

Gesture = Tap | Swipe | Drag | Pinch | Strokes

LONGEST_MS = 10_000

_TAP_MS = 50
_CHAIN_SECONDS = 20  # What XCTest has been measured to add to a chain of actions that moves.


@frozen
class Touch:
    path: str
    body: dict[str, Any]
    seconds: float


def touch_for(gesture: Gesture, scale: float) -> Touch:
    """Routes that aim at an element or at the whole app would not land where policy judged."""
    touches = [list(map(_lasting, fingers_of(touch))) for touch in touches_of(gesture)]
    fingers = [finger for touch in touches for finger in touch]
    length = sum(max(map(_length_ms, touch)) + GAP_MS for touch in touches) - GAP_MS
    if length > LONGEST_MS:
        raise Refusal(
            Status.UNSUPPORTED,
            f"This gesture would take {length / 1000:.1f} s, and WebDriverAgent is given "
            f"{LONGEST_MS // 1000}. Shorten its pauses and moves, or use fewer points.",
        )
    moves = any(stop.at != finger.start for finger in fingers for stop in finger.path)
    if moves and len(fingers) == len(fingers[0].path) == 1:
        return Touch("/wda/pressAndDragWithVelocity", _straight(fingers[0], scale), length / 1000)
    chains = [
        {
            "type": "pointer",
            "id": f"finger{number}",
            "parameters": {"pointerType": "touch"},
            "actions": list(_actions(turns, scale)),
        }
        for number, turns in enumerate(zip(*touches, strict=True))
    ]
    return Touch("/actions", {"actions": chains}, length / 1000 + _CHAIN_SECONDS * moves)


def _lasting(finger: Drag) -> Drag:
    return finger if finger.path or finger.hold_ms else evolve(finger, hold_ms=_TAP_MS)


def _length_ms(finger: Drag) -> int:
    return finger.hold_ms + sum(finger.move_ms + stop.pause_ms for stop in finger.path)


def _straight(finger: Drag, scale: float) -> dict[str, float]:
    start, (end,) = finger.start, finger.path
    return {
        "fromX": start.x / scale,
        "fromY": start.y / scale,
        "toX": end.at.x / scale,
        "toY": end.at.y / scale,
        "pressDuration": finger.hold_ms / 1000,
        "velocity": start.distance_to(end.at) / scale / max(finger.move_ms, 1) * 1000,
        "holdDuration": end.pause_ms / 1000,
    }


def _actions(turns: Sequence[Drag], scale: float) -> Iterator[dict[str, Any]]:
    """One finger's touches. Each later pointerDown starts a path where the pointer then is."""

    def move(to: Point, ms: int) -> dict[str, Any]:
        return {"type": "pointerMove", "x": to.x / scale, "y": to.y / scale, "duration": ms}

    def pause(ms: int) -> list[dict[str, Any]]:
        return [{"type": "pause", "duration": ms}] if ms else []

    at = None
    for finger in turns:
        yield from pause(GAP_MS if at else 0)
        if at != finger.start:
            yield move(at := finger.start, 0)
        yield from ({"type": "pointerDown"}, *pause(finger.hold_ms))
        for stop in finger.path:
            yield from pause(finger.move_ms) if stop.at == at else [move(stop.at, finger.move_ms)]
            yield from pause(stop.pause_ms)
            at = stop.at
        yield {"type": "pointerUp"}
