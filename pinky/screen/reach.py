"""Finds where a finger can land on each entry, going from the topmost thing down."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import groupby

from pinky.model.geometry import Point, Rect
from pinky.model.tree import Node, Role
from pinky.screen.outline import LEFT_OUT, Entry

_FINGER_SHARE = 1 / 200  # Of the screen's longer side: the least room that a tap needs.
_FREE_RUN = re.compile("1+")
_BANDS_TRIED = 8


class _Canvas:
    """The pixels taken so far: a bit for each column, in strips between the given edges.

    A step costs at most the screen's height, however many boxes overlap.
    """

    def __init__(self, screen: Rect, boxes: Iterable[Rect]) -> None:
        self._finger = max(1, round(max(screen.width, screen.height) * _FINGER_SHARE))
        self._edges = sorted({edge for box in boxes for edge in (box.top, box.bottom)})
        self._strips = [0] * len(self._edges)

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
                yield Rect(run.start(), top, run.end(), top + height)

    def _rows(self, top: int, bottom: int) -> slice:
        return slice(bisect_right(self._edges, top) - 1, bisect_left(self._edges, bottom))


def _columns(left: int, right: int) -> int:
    return (1 << right) - (1 << left)


def _roominess(box: Rect) -> tuple[int, int]:
    return min(box.width, box.height), box.width * box.height


def tap_points(
    entries: Sequence[Entry], nodes: Sequence[Node], screen: Rect, keyboard: Rect | None
) -> dict[int, Point]:
    """A point for each listed entry that is not covered, by its node's index."""
    height = _heights(nodes)
    steps: list[tuple[float, Rect, Entry | None, bool]] = []  # Height, box, asker, takes taps.
    for entry in entries:
        node = entry.node
        if entry.listed or entry.takes_taps:
            asker = entry if entry.listed else None
            steps.append((height[node.index], entry.box, asker, entry.takes_taps))
        if entry.listed and node.scrollable:
            # Rows do not cover their list, so it asks before them too.
            steps.append(
                (height[node.index] + node.end - node.index - 0.5, entry.box, entry, False)
            )
    for node in _overlays(nodes, entries):
        box = node.bounds.intersection(screen)
        if node.role is Role.KEYBOARD:
            box = _keys_area(node, nodes, screen)
        steps.append((height[node.index] - 0.25, box, None, True))
    if keyboard:
        steps.append((len(nodes), keyboard.intersection(screen), None, True))

    steps = [step for step in steps if not step[1].empty]
    canvas = _Canvas(screen, (step[1] for step in steps))
    points = {}
    for _, box, asker, takes_taps in sorted(steps, key=lambda step: -step[0]):
        if asker and (point := canvas.free_point(box)):
            points[asker.node.index] = point
        if takes_taps:
            canvas.take(box)
    return points


def _heights(nodes: Sequence[Node]) -> Sequence[int]:
    """Each node's place in the order of drawing."""
    if not any(node.drawing_order for node in nodes):
        return range(len(nodes))
    children: dict[int | None, list[Node]] = {}
    for node in nodes:
        children.setdefault(node.parent, []).append(node)
    heights = [0] * len(nodes)
    for parent, siblings in children.items():  # A parent comes before its children.
        height = 0 if parent is None else heights[parent] + 1
        for node in sorted(siblings, key=lambda node: node.drawing_order):
            heights[node.index] = height
            height += node.end - node.index
    return heights


def _overlays(nodes: Sequence[Node], entries: Sequence[Entry]) -> Iterator[Node]:
    """What takes every touch on it. A window with nothing to list is see-through."""
    listed = [entry.node.index for entry in entries]
    for node in nodes:
        if node.role in LEFT_OUT or (
            node.parent is None
            and node.index > 0
            and bisect_left(listed, node.index) < bisect_left(listed, node.end)
        ):
            yield node


def _keys_area(keyboard: Node, nodes: Sequence[Node], screen: Rect) -> Rect:
    """A keyboard's window may span the screen, and be see-through above its keys."""
    box = keyboard.bounds.intersection(screen)
    if box.height < 0.8 * screen.height:
        return box
    tops = (key.bounds.top for key in nodes[keyboard.index : keyboard.end] if key.role is Role.KEY)
    return Rect(box.left, max(box.top, min(tops, default=0)), box.right, box.bottom)
