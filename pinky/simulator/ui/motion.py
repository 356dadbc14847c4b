"""A finished touch, as a view that knows gestures of its own gets it. Lengths are in pixels."""

import math

from attrs import frozen

from pinky.model.geometry import Point, Rect


@frozen(kw_only=True)
class Motion:
    fingers: tuple[tuple[Point, Point], ...]  # Where each began and ended.
    box: Rect  # The view's own.
    moved: bool
    held: bool  # It began as a long press.
    taps: int  # 2 for a touch that follows a tap at once and in its place, and so on.
    speed: float  # Pixels a second as it lifted. 0 if it had come to rest.

    @property
    def start(self) -> Point:
        return _middle([start for start, _ in self.fingers])

    @property
    def end(self) -> Point:
        return _middle([end for _, end in self.fingers])

    @property
    def dx(self) -> int:
        return self.end.x - self.start.x

    @property
    def dy(self) -> int:
        return self.end.y - self.start.y

    @property
    def sideways(self) -> bool:
        return self.moved and abs(self.dx) > abs(self.dy)

    @property
    def scale(self) -> float:
        """How much the fingers spread."""
        start, end = self.fingers[0]
        before = start.distance_to(self.start)
        return end.distance_to(self.end) / before if before else 1

    @property
    def turn(self) -> float:
        """Degrees clockwise."""
        before, after = (
            math.atan2(at.y - middle.y, at.x - middle.x)
            for at, middle in zip(self.fingers[0], (self.start, self.end), strict=True)
        )
        return (math.degrees(after - before) + 180) % 360 - 180


def _middle(points: list[Point]) -> Point:
    count = len(points)
    return Point(sum(at.x for at in points) // count, sum(at.y for at in points) // count)
