"""Which of a listing's refs may be drawn on a picture, and where."""

from collections.abc import Sequence

from attrs import evolve, frozen

from pinky.model.geometry import Rect
from pinky.model.marks import Mark
from pinky.screen.layout import Element, Screen
from pinky.screen.listing import MAX_ELEMENTS


@frozen
class Marking:
    marks: tuple[Mark, ...] = ()
    moved: tuple[int, ...] = ()  # Left out, since the picture may show them elsewhere.


def marking(before: Screen, after: Screen, foreign: Sequence[Rect], offset: int = 0) -> Marking:
    """For a picture taken between two reads, which goes with a page of the later one's listing.

    `foreign` is where the picture has windows that the trees leave out.
    """
    stood = {(it.ref, it.bounds) for it in before.elements if not it.covered}
    over = (*foreign, *before.snapshot.foreign, *after.snapshot.foreign)
    marks, moved = [], []
    for element in after.elements[offset : offset + MAX_ELEMENTS]:
        if element.covered or any(area.contains(element.point) for area in over):
            continue
        if (element.ref, element.bounds) in stood:
            marks.append(Mark(element.ref, _above_keyboard(element, after.snapshot.keyboard_area)))
        else:
            moved.append(element.ref)
    return Marking(tuple(marks), tuple(moved))


def _above_keyboard(element: Element, keyboard: Rect | None) -> Rect:
    box = element.bounds
    if keyboard and element.point.y < keyboard.top and box.overlaps(keyboard):
        return evolve(box, bottom=keyboard.top)
    return box
