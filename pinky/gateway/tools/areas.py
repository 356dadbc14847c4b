"""A part of the screen, which an agent gives as "left,top,right,bottom" in its own pixels."""

import re

from pinky.gateway.looking.views import View
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.geometry import Point, Rect

_EDGES = re.compile(r"[\[(\s]*" + r"[,\s]+".join([r"([0-9]{1,5})"] * 4) + r"[\])\s]*")


def given(arguments: Arguments, name: str) -> Rect | None:
    """In the agent's pixels. All zeros are a placeholder."""
    if name not in arguments:
        return None
    if found := _EDGES.fullmatch(arguments[name]):
        area = Rect(*map(int, found.groups()))
        if area == Rect(0, 0, 0, 0):
            return None
        if not area.empty:
            return area
    raise invalid(
        f'{name} must be "left,top,right,bottom" in pixels, such as "0,300,900,1800", '
        "with left less than right and top less than bottom."
    )


def on_phone(area: Rect, view: View, name: str) -> Rect:
    first = view.scale.to_phone(Point(area.left, area.top))
    last = view.scale.to_phone(Point(area.right, area.bottom))
    shown = Rect(first.x, first.y, last.x, last.y).intersection(Rect.of(view.snapshot.size))
    if shown.empty:
        size = view.scale.size(view.snapshot.size)
        raise invalid(f"{name} is off the screen, which is {size.width}x{size.height}.")
    return shown
