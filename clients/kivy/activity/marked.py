"""A picture of a phone's screen, with a touch marked on it."""

from collections.abc import Sequence
from typing import Unpack

from kivy.graphics import Color, Line

from pinky.client.person.desk import Values
from pinky_console.kit import Box, Drawn, Picture, paint, px, theme


class Marked(Picture):
    """`touch` is as a step's: a `screen`, and in its pixels `paths` and a `target` or None."""

    touch = Drawn[Values | None](None)

    def __init__(self, data: bytes, touch: Values | None = None, **box: Unpack[Box]) -> None:
        super().__init__(data, **box)
        self.touch = touch

    def paint(self) -> None:
        super().paint()
        touch, (_, _, width, height) = self.touch, self.frame
        if not (touch and self.image):
            return
        if (touch["screen"]["width"] - touch["screen"]["height"]) * (width - height) < 0:
            return  # The phone turned between the picture and the touch.
        small = width < px(160)
        if target := touch["target"]:
            left, top = self.spot(touch["screen"], target["left"], target["top"])
            right, bottom = self.spot(touch["screen"], target["right"], target["bottom"])
            paint.target((left, bottom, right - left, top - bottom), 1 if small else 2)
        for path in touch["paths"]:
            spots = [self.spot(touch["screen"], at["x"], at["y"]) for at in path]
            _paint_path(spots, 3 if small else 7)

    def spot(self, screen: Values, across: float, down: float) -> tuple[float, float]:
        """Where one of the phone's pixels is drawn."""
        x, y, width, height = self.frame
        return (
            x + width * min(max(across / screen["width"], 0), 1),
            y + height * (1 - min(max(down / screen["height"], 0), 1)),
        )


def _paint_path(spots: Sequence[tuple[float, float]], radius: float) -> None:
    """A dot where the finger went down. Pink on white stands out on an app of any colour."""
    for role, extra in (("white", 1.5), ("mark", 0)):
        if len(spots) > 1:
            Color(*theme.rgba(role))
            Line(points=list(spots), width=max(1, px(radius / 3 + extra)))
        paint.box(role, paint.grown((*spots[0], 0, 0), px(radius + extra)), radius + 2)
