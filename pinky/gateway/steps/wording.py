"""An input in plain language, for approval cards and the history."""

from pinky.model.activity import spelled
from pinky.model.effects import Effect
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Input,
    Launch,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Type,
)

_MAX_LABEL = 120


def describe(input: Input, effect: Effect) -> str:
    label = " ".join(effect.label.split())
    if len(label) > _MAX_LABEL:
        label = label[:_MAX_LABEL] + "…"
    target = f"“{label}”" if label else ""
    match input:
        case Tap(long=long):
            return f"{'Press and hold' if long else 'Tap'} {target or 'the screen'}"
        case Swipe(start, end):
            across, down = end.x - start.x, end.y - start.y
            if abs(across) > abs(down):
                direction = "right" if across > 0 else "left"
            else:
                direction = "down" if down > 0 else "up"
            return f"Swipe {direction}" + (f" on {target}" if target else "")
        case Drag():
            return f"Drag {target or 'on the screen'}"
        case Pinch():
            return f"Pinch {target or 'the screen'}"
        case Strokes(name):
            return f"{spelled(name)} gesture" + (f" on {target}" if target else "")
        case Press(key):
            return f"Press {key.replace('_', ' ').capitalize()}" + (
                f" on {target}" if target else ""
            )
        case Type() | CursorToEnd():
            return f"Type into {target or 'a field'}"
        case Clear():
            return f"Clear {target or 'a field'}"
        case Launch(app):
            return f"Open {app.name}"
