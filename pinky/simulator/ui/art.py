"""The wallpaper and the pictures of food."""

import math
import random
from collections.abc import Callable, Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

_OVERSAMPLE = 3


class _Table:
    """A square seen from above, 100 units a side, with the origin in its middle."""

    def __init__(self, side: int, cloth: str) -> None:
        self.image = Image.new("RGB", (side, side), cloth)
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self._unit = side / 100
        self._random = random.Random(7)

    def disc(self, x: float, y: float, radius: float, color: str) -> None:
        self._draw.circle(self._at(x, y), radius * self._unit, color)

    def stroke(
        self, x: float, y: float, length: float, angle: float, width: float, color: str
    ) -> None:
        """A line with round ends, centred on a point."""
        dx, dy = _polar(length / 2, angle)
        ends = [self._at(x - dx, y - dy), self._at(x + dx, y + dy)]
        self._draw.line(ends, color, round(width * self._unit))
        for end in ends:
            self._draw.circle(end, width * self._unit / 2, color)

    def arc(self, x: float, y: float, radius: float, start: float, color: str) -> None:
        corners = [self._at(x - radius, y - radius), self._at(x + radius, y + radius)]
        self._draw.arc(corners, start, start + 220, color, round(1.6 * self._unit))

    def scatter(self, count: int, x: float, y: float, radius: float) -> Iterator[tuple[float, ...]]:
        """Evenly spread spots in a circle, each with an angle."""
        for index in range(count):
            dx, dy = _polar(radius * math.sqrt((index + 0.5) / count), index * 137.5)
            yield x + dx, y + dy, self._random.uniform(0, 360)

    def bowl(self, rim: str, inside: str) -> None:
        self.disc(1.5, 3, 43, "#00000022")
        self.disc(0, 0, 43, rim)
        self.disc(0, 0, 39, "#00000018")
        self.disc(0, 0, 37.5, inside)

    def egg(self, x: float, y: float) -> None:
        self.stroke(x + 0.5, y + 1, 4, 60, 19, "#00000018")
        self.stroke(x, y, 4, 60, 18, "#FFFFFF")
        self.disc(x, y + 0.5, 5.8, "#FFAE1A")
        self.disc(x - 1.6, y - 1.2, 1.5, "#FFD27A")

    def cucumber(self, x: float, y: float) -> None:
        for radius, color in ((7.5, "#3F8F3A"), (6.4, "#D5EDB0"), (3.4, "#BBDD8C")):
            self.disc(x, y, radius, color)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (x + 50) * self._unit, (y + 50) * self._unit


def _polar(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _rice_bowl(table: _Table) -> None:
    table.bowl("#26414F", "#F3E9D6")
    for x, y, angle in table.scatter(260, 0, 0, 35):
        table.stroke(x, y, 2.4, angle, 1.5, "#FFFFFF")
    for x, y, _ in table.scatter(11, 14, -19, 9):
        table.disc(x, y, 5, "#2F7D3B")
        table.disc(x - 0.8, y - 0.8, 3.2, "#52A84F")
    for x, y, angle in table.scatter(14, -10, -24, 6):
        table.stroke(x, y, 9, 50 + angle / 8, 2, "#F7812B")
    for step in range(5):
        x, y = -20 + step * 4.6, -8 + step * 7.2
        table.stroke(x, y, 19, -28, 9, "#9A4A1B")
        table.stroke(x - 0.3, y - 1, 18, -28, 6.2, "#D4863A")
        table.stroke(x - 1, y - 2, 11, -28, 1.3, "#EDB06A")
    for x, y, angle in table.scatter(20, -11, 6, 15):
        table.stroke(x, y, 1, angle, 0.9, "#FFF6DF")
    table.cucumber(18, 23)
    table.cucumber(24, 16)
    table.egg(20, 2)


def _pizza(table: _Table) -> None:
    table.bowl("#E2A458", "#D6432B")
    for x, y, angle in table.scatter(13, 0, 0, 30):
        table.stroke(x, y, 4, angle, 12, "#FFF1CF")
    for angle in range(0, 180, 60):
        table.stroke(0, 0, 84, angle + 15, 0.8, "#A8502A")
    for x, y, angle in table.scatter(7, 1, -1, 28):
        table.stroke(x, y, 5, angle, 5.5, "#2F8A3E")
        table.stroke(x, y, 7, angle, 0.7, "#7CC576")


def _ramen(table: _Table) -> None:
    table.bowl("#B9322B", "#DE9F4A")
    for x, y, angle in table.scatter(46, -3, 3, 24):
        table.arc(x, y, 8, angle, "#FCE3A0")
    for x, y in ((-19, -12), (-8, -21)):
        for radius, color in ((11, "#A3603C"), (9.5, "#EBC0A2"), (4.5, "#DDA184")):
            table.disc(x, y, radius, color)
    table.egg(19, -11)
    for x, y, _ in table.scatter(12, 8, 17, 11):
        table.disc(x, y, 2.4, "#3E9B43")
        table.disc(x, y, 1.1, "#C6E8A6")
    table.stroke(20, 26, 74, -38, 2, "#4A2C1D")
    table.stroke(23, 30, 74, -43, 2, "#4A2C1D")


def _salad(table: _Table) -> None:
    table.bowl("#FFFFFF", "#2F7A37")
    for index, (x, y, angle) in enumerate(table.scatter(44, 0, 0, 30)):
        table.stroke(x, y, 7, angle, 9, ("#5DB04C", "#86C95A", "#3F9443")[index % 3])
    for angle in (20, 150, 260):
        table.cucumber(*_polar(21, angle))
    for x, y, _ in table.scatter(6, 0, 2, 29):
        table.disc(x, y, 5.2, "#E23D2E")
        table.disc(x - 1.4, y - 1.4, 1.5, "#FF9A86")
    for x, y, angle in table.scatter(9, -2, -2, 24):
        table.stroke(-x, y, 1.6, angle, 3.8, "#FFFBEE")


def _lemonade(table: _Table) -> None:
    table.bowl("#F4FBFF", "#FBE98C")
    for x, y, angle in table.scatter(6, 0, 0, 27):
        table.stroke(x, y, 5, angle, 12, "#FFF8CF")
    for radius, color in ((19, "#F5C518"), (17, "#FFFBE0"), (15, "#FADB4E")):
        table.disc(-8, 6, radius, color)
    for angle in range(0, 180, 45):
        table.stroke(-8, 6, 30, angle, 1.3, "#FFFBE0")
    table.stroke(13, -8, 8, 20, 8, "#3E9B43")
    table.stroke(8, -15, 8, 100, 8, "#5DB04C")
    table.stroke(29, -27, 36, -48, 4, "#F0587A")


_DISHES: dict[str, tuple[str, Callable[[_Table], None]]] = {
    "rice_bowl": ("#FFD9B8", _rice_bowl),
    "pizza": ("#CFE6DC", _pizza),
    "ramen": ("#FFE9B0", _ramen),
    "salad": ("#F9D3D0", _salad),
    "lemonade": ("#CDE6F7", _lemonade),
}


@lru_cache(maxsize=32)
def artwork(name: str, width: int, height: int) -> Image.Image:
    if name == "wallpaper":
        return _wallpaper(width, height)
    cloth, serve = _DISHES[name]
    side = min(width, height)
    table = _Table(side * _OVERSAMPLE, cloth)
    serve(table)
    image = Image.new("RGB", (width, height), cloth)
    image.paste(table.image.reduce(_OVERSAMPLE), ((width - side) // 2, (height - side) // 2))
    return image


def _wallpaper(width: int, height: int) -> Image.Image:
    """Hills at dusk."""
    sky = Image.new("RGB", (1, 5))
    sky.putdata([(38, 34, 92), (104, 62, 140), (232, 118, 146), (255, 190, 150), (255, 200, 160)])
    width, height = width * 2, height * 2
    image = sky.resize((1, height), Image.Resampling.BICUBIC).resize((width, height), 0)
    draw = ImageDraw.Draw(image)
    draw.circle((width * 0.7, height * 0.5), min(width, height) * 0.13, "#FFE6C4")
    for rank, color in enumerate(("#B0578F", "#7C4187", "#4F3075", "#2C2153")):
        level = 0.53 + rank * 0.075
        ridge = [
            (x, height * (level + 0.028 * math.sin(x / width * (5.5 - rank * 0.6) + rank * 2.2)))
            for x in range(0, width + 16, 16)
        ]
        draw.polygon([*ridge, (width, height), (0, height)], color)
    return image.reduce(2)
