"""Finds, among OCR's lines, what may be an iPhone's banner. Nothing tells whose it is.

iOS lays every banner out alike: an icon, then a title with the time at the end of its row, and
the message beneath the title. An app's own header that looks so is taken for one too.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from pinky.model.geometry import Rect, Size
from pinky.model.phones import Snapshot

_TEXT_STARTS = (0.13, 0.26)  # Of the screen's width, from the side where reading begins.
_TIME_STARTS = 0.7
_LOWEST_START = 0.16  # Of the screen's height. The title may be missed, so this fits two rows.
_TURNED_HEIGHT = 0.45  # On its side, the place of a banner's text depends on the model.
_LEADING = 1.25  # The most between two rows, in heights of a row.


def with_banner(snapshot: Snapshot) -> Snapshot:
    """For a screen that is known by its pixels alone."""
    size, nodes = snapshot.size, snapshot.nodes
    unread = [box for box in snapshot.illegible if box.width > box.height]  # Not icons.
    lines = sorted((*(node.bounds for node in nodes), *unread), key=lambda box: box.top)
    if size.width > size.height:
        bottom = round(size.height * _TURNED_HEIGHT)
    else:
        bottom = max(_bottoms(lines, size), default=0)
        # OCR reads no script that runs from the right, for which iOS mirrors the banner.
        if any(box.top <= _LOWEST_START * size.height for box in unread):
            mirrored = [_mirrored(box, size) for box in lines]
            bottom = max((bottom, *_bottoms(mirrored, size)))
    if not bottom:
        return snapshot
    return evolve(snapshot, foreign=(*snapshot.foreign, Rect(0, 0, size.width, bottom)))


def _bottoms(lines: Sequence[Rect], size: Size) -> Iterator[int]:
    least, most = (share * size.width for share in _TEXT_STARTS)
    column = [box for box in lines if least <= box.left <= most]
    for first in (box for box in column if box.top <= _LOWEST_START * size.height):
        last = first
        for box in column:
            if last.center.y <= box.top <= last.bottom + _LEADING * last.height:
                last = box
        if last is not first or any(_is_time(box, first, size) for box in lines):
            yield last.bottom + last.height


def _is_time(box: Rect, title: Rect, size: Size) -> bool:
    """OCR may run a long title into the time, or a logo into the title, and leave the next row."""
    if box is title:
        return title.right >= size.width - title.left / 2
    rows = (box.center.y - title.center.y) / max(title.height, 1)
    return box.left >= _TIME_STARTS * size.width and abs(rows) <= 1.5


def _mirrored(box: Rect, size: Size) -> Rect:
    return evolve(box, left=size.width - box.right, right=size.width - box.left)
