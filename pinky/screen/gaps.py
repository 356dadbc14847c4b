"""Finds the parts of a screen that its tree says nothing about, which OCR may read."""

from collections.abc import Iterable, Iterator

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot

_SYSTEM_UI = "com.android.systemui"


def unread_areas(snapshot: Snapshot) -> tuple[Rect, ...]:
    """Areas that do not overlap, in the phone's pixels. An ordinary screen has none."""
    tree, app = snapshot.tree, snapshot.app
    if tree is None or app is None or snapshot.locked or app.home or app.id == _SYSTEM_UI:
        return ()
    if any(node.text or node.description or node.hint for node in tree.nodes):
        return ()
    holes = [*snapshot.foreign, *filter(None, [snapshot.keyboard_area])]
    return without([Rect.of(snapshot.size)], holes)


def without(areas: Iterable[Rect], holes: Iterable[Rect]) -> tuple[Rect, ...]:
    left = [area for area in areas if not area.empty]
    for hole in holes:
        left = [part for area in left for part in _around(area, hole) if not part.empty]
    return tuple(left)


def _around(area: Rect, hole: Rect) -> Iterator[Rect]:
    hole = hole.intersection(area)
    if hole.empty:
        yield area
        return
    yield Rect(area.left, area.top, area.right, hole.top)
    yield Rect(area.left, hole.top, hole.left, hole.bottom)
    yield Rect(hole.right, hole.top, area.right, hole.bottom)
    yield Rect(area.left, hole.bottom, area.right, area.bottom)
