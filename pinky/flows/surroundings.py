"""The row and the sections that an element lies in."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, pairwise

from attrs import frozen

from pinky.flows.texts import is_name, parts_of, plain, steady
from pinky.model.geometry import Point, Rect
from pinky.model.tree import AREAS, CHECKABLE, Node, Role
from pinky.screen import Element, Screen
from pinky.screen.identity import ITEM_HEIGHT, ROW_HEIGHT, TRAILING_STATE

_MOST_IN_A_ROW = 40
_MOST_IN_A_HEADING = 3
_MOST_IN_A_SECTION = 200
_MOST_LOOSE = 500


@frozen(eq=False)
class Thing:
    """An element, or a line that OCR read."""

    role: Role
    label: str
    bounds: Rect
    point: Point
    element: Element | None = None
    id: str = ""  # Without its package.
    wheel: bool = False  # A control, though Android calls it a list.

    @property
    def covered(self) -> bool:
        return self.element is not None and self.element.covered

    @cached_property
    def parts(self) -> list[str]:
        parts = parts_of(self.label)
        if self.role in CHECKABLE:
            return [TRAILING_STATE.sub("", part) or part for part in parts]
        return parts

    @cached_property
    def named(self) -> bool:
        return any(map(is_name, self.parts))


class Surroundings:
    def __init__(self, screen: Screen) -> None:
        snapshot = screen.snapshot
        self.nodes: Sequence[Node] = snapshot.nodes
        self._length = max(snapshot.size.width, snapshot.size.height)
        self._width = snapshot.size.width
        self._starts = [it.node for it in screen.elements]
        self.things = [
            Thing(it.role, it.label, it.bounds, it.point, it, _short_id(node), node.wheel)
            for it in screen.elements
            for node in [self.nodes[it.node]]
        ] + [Thing(Role.TEXT, it.text, it.bounds, it.bounds.center) for it in screen.ocr]

        # Describing an element asks about each of its twins many times over.
        self.rings, self.headings = cache(self._rings), cache(self._headings)

    def _rings(self, thing: Thing) -> list[list[Thing]]:
        """What else is in its row, from the nearest group of things to the whole row."""
        rings = []
        for node in self._row_nodes(thing):
            ring = [it for it in self._inside(node) if it is not thing]
            if ring and ring not in rings:
                rings.append(ring)
        if not any(it.named for ring in rings for it in ring) and (band := self._band(thing)):
            rings.append(band)
        return rings

    def row(self, thing: Thing) -> list[Thing]:
        return list(dict.fromkeys(it for ring in self.rings(thing) for it in ring))

    def _headings(self, thing: Thing) -> list[Thing]:
        """At each level, the last text above it that stands alone. The nearest comes first."""
        found = []
        for node in self._lineage(thing):
            for earlier in islice(self._earlier_siblings(node), _MOST_IN_A_SECTION):
                inside = self._inside(earlier)
                texts = [it for it in inside if it.role is Role.TEXT]
                if len(texts) != 1 or len(inside) > _MOST_IN_A_HEADING:
                    continue
                is_a_row = any(_alike(it, thing) for it in inside) and thing.role is not Role.TEXT
                above = texts[0].bounds.center.y < thing.bounds.top
                if above and texts[0].named and not is_a_row and texts[0].covered <= thing.covered:
                    found.append(texts[0])
                    break
        return found

    def caption(self, thing: Thing) -> Thing | None:
        """The text just above a small control, which is all that names one without a row."""
        nearest = next(iter(self.headings(thing)), None)
        is_small = 2 * thing.bounds.width < self._width
        gap = thing.bounds.top - nearest.bounds.bottom if nearest else self._length
        return nearest if is_small and gap < thing.bounds.height else None

    def in_list(self, thing: Thing) -> bool:
        return any(node.role in AREAS for node in self._lineage(thing))

    def scrolls(self, thing: Thing) -> bool:
        return any(node.scrollable for node in self._lineage(thing))

    def _lineage(self, thing: Thing) -> Iterator[Node]:
        index = thing.element.node if thing.element else None
        while index is not None:
            yield self.nodes[index]
            index = self.nodes[index].parent

    def _earlier_siblings(self, node: Node) -> Iterator[Node]:
        earlier = node
        while node.parent is not None and earlier.index > node.parent + 1:
            earlier = self.nodes[earlier.index - 1]
            while earlier.parent is not None and earlier.parent != node.parent:
                earlier = self.nodes[earlier.parent]
            yield earlier

    def _children(self, parent: int) -> Iterator[Node]:
        index = parent + 1
        while index < self.nodes[parent].end:
            yield self.nodes[index]
            index = self.nodes[index].end

    def _inside(self, node: Node) -> list[Thing]:
        first, last = bisect_left(self._starts, node.index), bisect_left(self._starts, node.end)
        return self.things[first:last]

    def _row_nodes(self, thing: Thing) -> Iterator[Node]:
        """The nodes around it, for as long as they hold one row and no second."""
        tallest = self._length * (ITEM_HEIGHT if self.in_list(thing) else ROW_HEIGHT)
        branch, held, has_title = None, 0, False
        for node in self._lineage(thing):
            inside = self._inside(node)
            if branch and len(inside) > held:
                others = [it for it in inside[: _MOST_IN_A_ROW + 2] if it is not thing]
                if (
                    node.role in AREAS
                    or node.bounds.height > tallest
                    or len(others) > _MOST_IN_A_ROW
                    or any(_alike(it, thing) for it in others)
                    or (has_title and self._has_neighbour_row(branch))
                ):
                    return
            yield node
            branch, held = node, len(inside)
            has_title = any(it.named for it in inside[:_MOST_IN_A_ROW] if it is not thing)

    def _has_neighbour_row(self, row: Node) -> bool:
        """Whether a sibling is built the same way, though its button may be gone."""
        assert row.parent is not None
        return any(
            it is not row
            and it.end > it.index + 1
            and it.identifier == row.identifier
            and not it.bounds.overlaps(row.bounds)
            and ((it.clickable and row.clickable) or _same_size(it, row))
            and any(inner.named for inner in self._inside(it))
            for it in self._children(row.parent)
        )

    def _band(self, thing: Thing) -> list[Thing]:
        """Compose, web pages and pixels give a row no node: its parts only lie side by side."""
        tallest, item = self._length * ROW_HEIGHT, self._item_around(thing)
        if thing.bounds.height > tallest or len(item) > _MOST_LOOSE:
            return []
        band = [
            it
            for it in item
            if it is not thing
            and it.covered == thing.covered
            and it.bounds.height <= tallest
            and beside(it.bounds, thing.bounds)
        ]
        # Side by side with its like, it is one of a grid's columns.
        return [] if any(_alike(it, thing) for it in band) else band[:_MOST_IN_A_ROW]

    def _item_around(self, thing: Thing) -> list[Thing]:
        """A list's item ends where its node does, whatever lies beside it."""
        for depth, (inner, outer) in enumerate(pairwise(self._lineage(thing))):
            if outer.role in AREAS:
                return self._inside(inner if depth and outer.role is Role.LIST else outer)
        return self.things


def beside(one: Rect, other: Rect) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return 3 * shared > min(one.height, other.height)


def _same_size(one: Node, other: Node) -> bool:
    """Rows with one id may differ in height."""
    box, model = one.bounds, other.bounds
    as_high = bool(one.identifier) or abs(box.height - model.height) <= model.height / 4
    return as_high and abs(box.width - model.width) <= model.width / 10


def _alike(one: Thing, other: Thing) -> bool:
    """Whether they are the same control of two rows."""
    if one.role is not other.role:
        return False
    if one.id and one.id == other.id and one.role is not Role.TEXT:
        return True
    return one.id == other.id and _gist(one) == _gist(other)


def _gist(thing: Thing) -> list[str]:
    return [plain(steady(part)) for part in thing.parts]


def _short_id(node: Node) -> str:
    return node.identifier.rpartition(":id/")[2]
