"""Which parts of a screen are taken, and where a box still has room for a finger."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from operator import or_

from attrs import define

from pinky.model.geometry import Point, Rect

_FREE_RUN = re.compile("1+")
_BANDS_TRIED = 4
_MOST_WORK = 500_000  # In strips. Real screens need a few thousand.


@define
class Canvas:
    """The pixels taken so far: a bit for each column, in strips between the given edges.

    Where thousands of boxes overlap the strips grow coarse, and more than a box is taken.
    """

    _edges: Sequence[int]
    _strips: list[int]
    _finger: int

    @classmethod
    def blank(cls, boxes: Sequence[Rect], finger: int, copies: int) -> "Canvas":
        """A canvas for these boxes alone, which will be copied about this often."""
        edges = sorted({box.top for box in boxes} | {box.bottom for box in boxes})
        work = copies * len(edges)
        if (len(boxes) + copies) * len(edges) > _MOST_WORK:
            work += sum(bisect_left(edges, b.bottom) - bisect_left(edges, b.top) for b in boxes)
        edges = edges[: -1 : work // _MOST_WORK + 1] + edges[-1:]
        return cls(edges, [0] * len(edges), finger)

    def copy(self) -> "Canvas":
        return Canvas(self._edges, self._strips.copy(), self._finger)

    def joined(self, other: "Canvas", box: Rect) -> "Canvas":
        """What either has taken, at the height of this box."""
        rows = self._rows(box.top, box.bottom)
        strips = list(map(or_, self._strips[rows], other._strips[rows]))
        return Canvas(self._edges[rows.start : rows.stop + 1], strips, self._finger)

    def holds(self, point: Point) -> bool:
        return bool(self._strips[bisect_right(self._edges, point.y) - 1] >> point.x & 1)

    def take(self, box: Rect) -> None:
        rows, columns = self._rows(box.top, box.bottom), _columns(box.left, box.right)
        self._strips[rows] = [strip | columns for strip in self._strips[rows]]

    def free_point(self, box: Rect) -> Point | None:
        """The centre if there is room around it, or else the centre of the roomiest part."""
        center = box.center
        room = min(self._finger, box.width // 4, box.height // 4)
        columns = _columns(center.x - room, center.x + room + 1)
        for strip in self._strips[self._rows(center.y - room, center.y + room + 1)]:
            if strip & columns:
                break
        else:
            return center
        best = max(self._free_parts(box), key=_roominess, default=None)
        return best.center if best and min(best.width, best.height) > 2 * room else None

    def _free_parts(self, box: Rect) -> Iterator[Rect]:
        rows, columns = self._rows(box.top, box.bottom), _columns(box.left, box.right)
        bands, first = [], rows.start
        for free, strips in groupby(columns & ~strip for strip in self._strips[rows]):
            last = first + len(list(strips))
            if free:
                bands.append((self._edges[last] - self._edges[first], self._edges[first], free))
            first = last
        for height, top, free in nlargest(_BANDS_TRIED, bands):
            for run in _FREE_RUN.finditer(f"{free:b}"[::-1]):
                yield Rect(run.start(), top, run.end(), top + height).intersection(box)

    def _rows(self, top: int, bottom: int) -> slice:
        return slice(bisect_right(self._edges, top) - 1, bisect_left(self._edges, bottom))


def _columns(left: int, right: int) -> int:
    return (1 << right) - (1 << left)


def _roominess(box: Rect) -> tuple[int, int]:
    return min(box.width, box.height), box.area
