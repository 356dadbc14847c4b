"""Finds the parts of a screen that its tree says nothing about, which OCR may read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from pinky.model.geometry import Rect, Size
from pinky.model.phones import Snapshot
from pinky.model.tree import SYSTEM_PARTS, Node, Role
from pinky.screen.android import SYSTEM_UI

# The share of the screen from which an element with nothing inside is taken to draw by itself.
# A photo that takes taps is a button too, so a button must be larger.
_LEAST_SHARE = {Role.WEB: 0.04, Role.GROUP: 0.2, Role.BUTTON: 0.5, Role.LIST: 0.5}
_NAMED_SHARE = 0.5  # Game engines give their one view a name.
_FEW_WORDS = 4  # A mini-program's frame has a title, Back, More and Close.
_WIDE_SILENCE = 0.7  # Of the screen's height, between a game's bars of real controls.
_BACKDROP_OR_PHOTO = re.compile("touch_outside|scrim|shadow|image|photo", re.IGNORECASE)
_CURRENCY = re.compile(r"[$¢-¥฿\u20a0-\u20cf＄￠￡￥￦]|\d ?[元円원]|\d[.,]\d\d\b")

# Shares of the screen's height.
_STATUS_BAR = 0.06
_THINNEST_BUTTON = 0.04
_THICKEST_BUTTON = 0.15

_MOST_TRIED = 16  # Of each kind, which keeps the work linear.


def unread_areas(snapshot: Snapshot) -> tuple[Rect, ...]:
    """Areas that do not overlap, in the phone's pixels. An ordinary screen has none.

    Nor has a screen whose tree could not be read, the lock screen, the shade, the home screen
    or recents: their pixels may show what must stay hidden.
    """
    tree, app = snapshot.tree, snapshot.app
    if tree is None or app is None or snapshot.locked or app.home or app.id == SYSTEM_UI:
        return ()
    screen = Rect.of(snapshot.size)
    nodes, system = _split(tree.nodes)
    worded = [node for node in nodes if node.text or node.description or node.hint]
    found = [*_surfaces(nodes, worded, screen), *_blanks(nodes, worded, screen)]
    if not worded:
        found = [node.bounds for node in nodes if node.parent is None][:_MOST_TRIED]
        found = [box for box in found if not box.empty] or [screen]
    if not found:
        return ()
    holes = [*snapshot.foreign, *_system_areas(system, tree.nodes, snapshot)]
    areas: list[Rect] = []
    for box in nlargest(_MOST_TRIED, found, key=lambda box: box.area):
        areas += without([box.intersection(screen)], [*holes, *areas])
    thinnest = max(screen.width, screen.height) // 100
    return tuple(area for area in areas if min(area.width, area.height) > thinnest)


def drawn(snapshot: Snapshot) -> bool:
    """Whether the screen can show something new without its tree changing."""
    has_lines = any(node.ocr for node in snapshot.nodes)
    return has_lines or bool(snapshot.illegible or unread_areas(snapshot))


def status_strip(size: Size) -> Rect:
    """What OCR leaves unread where the tree does not place the status bar."""
    return Rect(0, 0, size.width, round(size.height * _STATUS_BAR))


def without(areas: Iterable[Rect], holes: Iterable[Rect]) -> tuple[Rect, ...]:
    left = [area for area in areas if not area.empty]
    for hole in holes:
        left = [part for area in left for part in _around(area, hole) if not part.empty]
    return tuple(left)


def _split(nodes: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """The app's nodes, and the outermost ones of the keyboard and the system's bars."""
    own: list[Node] = []
    system: list[Node] = []
    start = 0
    for node in [n for n in nodes if n.role in SYSTEM_PARTS or n.package == SYSTEM_UI]:
        if node.index >= start:
            own += nodes[start : node.index]
            system.append(node)
            start = node.end
    return [*own, *nodes[start:]], system


def _system_areas(
    system: Sequence[Node], nodes: Sequence[Node], snapshot: Snapshot
) -> Iterator[Rect]:
    screen = Rect.of(snapshot.size)
    if not any(node.role is Role.STATUS_BAR for node in system):
        # Its clock would make the same screen read differently a minute later.
        yield status_strip(snapshot.size)
    if snapshot.keyboard_area:
        yield snapshot.keyboard_area
    for node in system[:_MOST_TRIED]:
        box = node.bounds
        if node.role is Role.KEYBOARD:  # Its window may span the screen.
            keys = (key for key in nodes[node.index : node.end] if key.role is Role.KEY)
            top = min((key.bounds.top for key in keys), default=box.top)
            box = Rect(box.left, top, box.right, box.bottom) if box == screen else box
        yield box


def _surfaces(nodes: Sequence[Node], worded: Sequence[Node], screen: Rect) -> Iterator[Rect]:
    """Canvases and empty web views. Most look-alikes are clear layers over plenty of words."""
    whole = screen.area
    large = [
        node
        for node in nodes
        if (node.end == node.index + 1 or node.role is Role.WEB)
        and node.role in _LEAST_SHARE
        and node.bounds.area >= whole * _least_share(node)
        and not _BACKDROP_OR_PHOTO.search(node.identifier.rpartition("/")[2])
    ]
    by_box = {(node.bounds, node.role): node for node in large}
    for node in nlargest(_MOST_TRIED, by_box.values(), key=lambda node: node.bounds.area):
        box = node.bounds.intersection(screen)
        if node.role is Role.WEB:
            if not any(node.index < other.index < node.end for other in worded):
                yield box
        elif not box.empty:
            over = [other for other in _touching(box, worded) if other is not node]
            if len(over) <= _FEW_WORDS * box.area / whole + 0.5 or (
                _longest_silence(box, over) >= _WIDE_SILENCE * screen.height
            ):
                yield box


def _least_share(node: Node) -> float:
    is_named = node.role is not Role.WEB and (node.text or node.description)
    return _NAMED_SHARE if is_named else _LEAST_SHARE[node.role]


def _longest_silence(box: Rect, worded: Sequence[Node]) -> int:
    longest, above = 0, box.top
    for top, bottom in sorted((node.bounds.top, node.bounds.bottom) for node in worded):
        longest, above = max(longest, top - above), max(above, bottom)
    return max(longest, box.bottom - above)


def _blanks(nodes: Sequence[Node], worded: Sequence[Node], screen: Rect) -> Iterator[Rect]:
    """Where a Pay button that is hidden from accessibility would be: somewhere below a price."""
    last_price = next(
        (node for node in reversed(worded) if _CURRENCY.search(node.text or node.description)), None
    )
    if last_price is None or last_price.bounds.empty:
        return
    thinnest, thickest = _THINNEST_BUTTON * screen.height, _THICKEST_BUTTON * screen.height
    top = last_price.bounds.top
    below = [node for node in nodes if node.bounds.bottom > top]
    emptied = [
        node.bounds
        for node in below
        if node.end == node.index + 1
        and node.role is Role.GROUP
        and thinnest <= node.bounds.height <= thickest
        and 2 * node.bounds.width >= screen.width
    ]
    yield from (box for box in emptied[-_MOST_TRIED:] if not _touching(box, worded))
    # With no container left behind, the sign is a price that no control follows or holds.
    if not any(node.clickable and node.bounds.height < screen.height / 2 for node in below):
        lowest = max(node.bounds.bottom for node in worded)
        if screen.bottom - lowest >= thinnest:
            yield Rect(0, lowest, screen.right, screen.bottom)


def _touching(box: Rect, nodes: Sequence[Node]) -> list[Node]:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return [
        node
        for node in nodes
        if (it := node.bounds).top < bottom
        and it.bottom > top
        and it.left < right
        and it.right > left
    ]


def _around(area: Rect, hole: Rect) -> Iterator[Rect]:
    hole = hole.intersection(area)
    if hole.empty:
        yield area
        return
    yield Rect(area.left, area.top, area.right, hole.top)
    yield Rect(area.left, hole.top, hole.left, hole.bottom)
    yield Rect(hole.right, hole.top, area.right, hole.bottom)
    yield Rect(area.left, hole.bottom, area.right, area.bottom)
