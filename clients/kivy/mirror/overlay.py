"""Marks over a phone's screen: what an agent touches, and what a card asks about."""

from collections.abc import Callable, Sequence
from math import inf
from time import monotonic

from attrs import frozen
from kivy.graphics import Color, RoundedRectangle, SmoothEllipse, SmoothLine

from pinky.client.person.desk import Values
from pinky_console.kit import Drawn, Style, View, loop, paint, px, theme
from pinky_console.kit.typeset import typeset

Colour = tuple[float, float, float]
Spot = tuple[float, float]

# These lie on a phone's own colours, so they do not follow the theme.
PINK: Colour = (0.83, 0.12, 0.44)
AMBER: Colour = (0.98, 0.65, 0.05)
_BROWN: Colour = (0.49, 0.29, 0)
_WHITE: Colour = (1, 1, 1)

_FADE_SECONDS = 0.9
_LONGEST_SECONDS = 10
_MOST_TOUCHES = 6


@frozen
class _Touch:
    values: Values  # Of a `phone.touched`.
    came_at: float

    @property
    def seconds(self) -> float:
        return float(min(max(self.values["seconds"], 0.1), _LONGEST_SECONDS))


class Overlay(View):
    """It lies exactly on the screen, and redraws only while a touch fades."""

    cards = Drawn[Sequence[Values]](())
    shows_refs = Drawn(False)

    def __init__(self) -> None:
        super().__init__()
        self.touches: list[_Touch] = []
        self._cancel_frame: Callable[[], None] = lambda: None
        self.while_mounted(lambda: self.forget_touches)

    def touched(self, values: Values) -> None:
        self.touches = [*self.touches, _Touch(values, monotonic())][-_MOST_TOUCHES:]
        self._animate()

    def forget_touches(self) -> None:
        if self.touches:
            self.touches = []
            self._animate()

    def paint(self) -> None:
        for card in self.cards:
            self._paint_target(card, 1)
        for touch in self.touches:
            self._paint_touch(touch, monotonic() - touch.came_at)

    def _animate(self) -> None:
        now = monotonic()
        self.touches = [it for it in self.touches if now - it.came_at < it.seconds + _FADE_SECONDS]
        self.repaint()
        loop.hurry()
        self._cancel_frame()
        if self.touches:
            self._cancel_frame = loop.later(1 / 30, self._animate)

    def _fits(self, screen: Values | None) -> bool:
        """A mark for a screen that has since turned would point at something else."""
        if screen is None:
            return False
        return bool((screen["width"] > screen["height"]) == (self.width > self.height))

    def _at(self, x: float, y: float, screen: Values) -> Spot:
        shares = x / max(1, screen["width"]), y / max(1, screen["height"])
        across, down = (min(max(share, 0), 1) for share in shares)
        return self.x + across * self.width, self.top - down * self.height

    def _paint_target(self, values: Values, strength: float) -> None:
        target, screen = values["target"], values["screen"]
        if not (target and self._fits(screen)):
            return
        left, top = self._at(target["left"], target["top"], screen)
        right, bottom = self._at(target["right"], target["bottom"], screen)
        width, height = right - left, top - bottom
        if min(width, height) < 2:
            return
        radius = min(px(5), width / 2, height / 2)
        Color(*AMBER, 0.14 * strength)
        RoundedRectangle(pos=(left, bottom), size=(width, height), radius=[radius])
        for colour, points in ((_WHITE, 2.6), (AMBER, 1.6)):
            Color(*colour, strength)
            shape = left, bottom, width, height, radius
            SmoothLine(rounded_rectangle=shape, width=points * theme.scale)
        if self.shows_refs and values.get("ref") is not None and strength > 0.5:
            self._paint_ref(str(values["ref"]), left, top)

    def _paint_ref(self, ref: str, left: float, top: float) -> None:
        block = typeset(ref, Style(11, "Bold"), theme.scale, inf, 1)
        width, height = block.width + px(10), block.height + px(2)
        x, y = round(min(left, self.right - width)), round(min(top + px(4), self.top - height))
        Color(*_BROWN)
        RoundedRectangle(pos=(x, y), size=(width, height), radius=[px(4)])
        paint.text_line("white", block, block.lines[0], x + px(5), y + px(1))

    def _paint_touch(self, touch: _Touch, age: float) -> None:
        screen = touch.values["screen"]
        faded = min(1, max(0, age - touch.seconds) / _FADE_SECONDS)
        strength = 1 - faded**3
        self._paint_target(touch.values, 1 - faded)  # The screen under it soon changes.
        for path in touch.values["paths"] if self._fits(screen) else ():
            points = [self._at(point["x"], point["y"], screen) for point in path]
            trail = _first_part(points, age / touch.seconds)
            if len(set(trail)) > 1:
                Color(*PINK, 0.6 * strength)
                SmoothLine(points=[value for spot in trail for value in spot], width=px(2.5))
            for spot in trail[-1:]:
                _disc(spot, px(10 + 20 * faded**0.5), PINK, 0.35 * (1 - faded))
                _disc(spot, px(8), _WHITE, strength)
                _disc(spot, px(6), PINK, strength)


def _first_part(points: list[Spot], share: float) -> list[Spot]:
    if len(points) < 2 or share >= 1:
        return points
    whole, part = divmod(share * (len(points) - 1), 1)
    (x, y), (to_x, to_y) = points[int(whole) : int(whole) + 2]
    return [*points[: int(whole) + 1], (x + (to_x - x) * part, y + (to_y - y) * part)]


def _disc(centre: Spot, radius: float, colour: Colour, alpha: float) -> None:
    Color(*colour, alpha)
    SmoothEllipse(pos=(centre[0] - radius, centre[1] - radius), size=(2 * radius, 2 * radius))
