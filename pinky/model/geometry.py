"""Positions on a screen. The origin is the top left corner."""

import math
from collections.abc import Collection

from attrs import frozen


@frozen
class Point:
    x: int
    y: int

    def distance_to(self, other: "Point") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@frozen
class Size:
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height


@frozen
class Rect:
    """Holds its left and top edges, but not its right and bottom ones."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, size: Size) -> "Rect":
        return cls(0, 0, size.width, size.height)

    @classmethod
    def around(cls, boxes: Collection["Rect"]) -> "Rect":
        return cls(
            min(box.left for box in boxes),
            min(box.top for box in boxes),
            max(box.right for box in boxes),
            max(box.bottom for box in boxes),
        )

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    @property
    def center(self) -> Point:
        return Point((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    def contains(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def grown(self, by: int) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def intersection(self, other: "Rect") -> "Rect":
        return Rect(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def overlaps(self, other: "Rect") -> bool:
        return not self.intersection(other).empty

    def shared_area(self, other: "Rect") -> int:
        shared = self.intersection(other)
        return 0 if shared.empty else shared.area


MAX_SCREENSHOT_SIDE = 2000


@frozen
class Scale:
    """Converts between a phone's pixels and those of the screenshot an agent receives."""

    factor: float = 1.0

    @classmethod
    def fitting(cls, size: Size) -> "Scale":
        return cls(min(1.0, MAX_SCREENSHOT_SIDE / max(size.width, size.height, 1)))

    def size(self, size: Size) -> Size:
        return Size(self._shrink(size.width), self._shrink(size.height))

    def point(self, point: Point) -> Point:
        return Point(self._shrink(point.x), self._shrink(point.y))

    def rect(self, rect: Rect) -> Rect:
        return Rect(*map(self._shrink, (rect.left, rect.top, rect.right, rect.bottom)))

    def to_phone(self, point: Point) -> Point:
        return Point(round(point.x / self.factor), round(point.y / self.factor))

    def _shrink(self, length: int) -> int:
        return round(length * self.factor)
