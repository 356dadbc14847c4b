"""Finds where a finger can land on each entry, going from the topmost thing down."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from operator import attrgetter

from pinky.model.geometry import Point, Rect
from pinky.model.tree import SYSTEM_PARTS, Node, Role
from pinky.screen.canvas import Canvas
from pinky.screen.outline import Entry

_DRAWING_ORDER = attrgetter("drawing_order")
_MODAL = ("Alert", "Sheet")  # iOS leaves the page in the tree, and lets no touch through to it.


def finger_room(screen: Rect) -> int:
    """The room that a tap needs on each side."""
    return max(screen.width, screen.height) // 200


class _Do(IntEnum):
    """The steps at one height, in their order."""

    ENTER_LIST = auto()
    ASK = auto()
    LEAVE_LIST = auto()
    TAKE = auto()


def tap_points(
    entries: Sequence[Entry], nodes: Sequence[Node], screen: Rect, keyboard: Rect | None
) -> dict[int, Point]:
    """A point for each listed entry that is not covered, by its node's index."""
    order_is_known = any(node.drawing_order for node in nodes)
    heights = _heights(nodes) if order_is_known else range(len(nodes))
    steps = [step for entry in entries for step in _steps(entry, heights[entry.node.index])]
    for node in _overlays(nodes, entries):
        is_keyboard = node.role is Role.KEYBOARD
        box = _keys_area(node, nodes, screen) if is_keyboard else node.bounds.intersection(screen)
        if node.widget in _MODAL and not box.empty:
            box = screen
        steps.append((heights[node.index], _Do.TAKE, box, node.index))
    if keyboard:
        steps.append((len(nodes), _Do.TAKE, keyboard.intersection(screen), 0))
    steps = [step for step in steps if not step[2].empty]
    steps.sort(key=lambda step: (-step[0], step[1]))

    list_count = sum(entry.node.scrollable for entry in entries)
    taken = Canvas.blank([step[2] for step in steps], finger_room(screen), list_count)
    lists = taken.copy()  # Best avoided, though they may be see-through or lie below.
    before_lists: list[Canvas] = []
    last_list = len(nodes)
    points = {}
    for _, do, box, index in steps:
        if do is _Do.TAKE:
            taken.take(box)
        elif do is _Do.LEAVE_LIST:
            lists.take(box)
            before, last_list = before_lists.pop(), index
            # Without a drawing order, siblings come sorted by position. A list then follows
            # the bars and sheets that lie over it, and must not be taken to cover them.
            if not order_is_known:
                taken = before
        else:
            if do is _Do.ENTER_LIST:
                before_lists.append(taken.copy())
            point = taken.free_point(box)
            if point and lists.holds(point):
                around_it = nodes[index].clickable and index < last_list < nodes[index].end
                point = taken.joined(lists, box).free_point(box) or (None if around_it else point)
            if point:
                points[index] = point
    return points


def _steps(entry: Entry, height: int) -> Iterator[tuple[int, _Do, Rect, int]]:
    node, box = entry.node, entry.box
    if entry.listed:
        yield height, _Do.ASK, box, node.index
    if entry.takes_taps:
        yield height, _Do.TAKE, box, node.index
    elif node.scrollable:  # Rows do not cover their list, so it also asks before they come.
        yield height + node.end - node.index - 1, _Do.ENTER_LIST, box, node.index
        yield height, _Do.LEAVE_LIST, box, node.index


def _heights(nodes: Sequence[Node]) -> Sequence[int]:
    """Each node's place in the order of drawing."""
    children: dict[int | None, list[Node]] = {}
    for node in nodes:
        children.setdefault(node.parent, []).append(node)
    heights = [0] * len(nodes)
    for parent, siblings in children.items():  # A parent comes before its children.
        height = 0 if parent is None else heights[parent] + 1
        for node in sorted(siblings, key=_DRAWING_ORDER):
            heights[node.index] = height
            height += node.end - node.index
    return heights


def _overlays(nodes: Sequence[Node], entries: Sequence[Entry]) -> Iterator[Node]:
    """What takes every touch on it. A window with nothing to list is see-through."""
    listed = [entry.node.index for entry in entries]
    for node in nodes:
        is_window = (node.parent is None and node.index > 0) or node.widget in _MODAL
        if node.role in SYSTEM_PARTS or (
            is_window and bisect_left(listed, node.index) < bisect_left(listed, node.end)
        ):
            yield node


def _keys_area(keyboard: Node, nodes: Sequence[Node], screen: Rect) -> Rect:
    """A keyboard's window may span the screen, and be see-through above its keys."""
    box = keyboard.bounds.intersection(screen)
    if box.height < 0.8 * screen.height:
        return box
    tops = (key.bounds.top for key in nodes[keyboard.index : keyboard.end] if key.role is Role.KEY)
    return Rect(box.left, max(box.top, min(tops, default=0)), box.right, box.bottom)
