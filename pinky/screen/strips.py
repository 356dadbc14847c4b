"""The words in one part of a screen, each with its place.

A listing's line changes as its row scrolls out of sight, but each text in the row stays whole.
So screens are compared by those pieces, and written out by the lines that they make up.
"""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.tree import AREAS, Node, Role
from pinky.screen.layout import Screen
from pinky.screen.outline import Entry, outline
from pinky.screen.words import tidy

_WOBBLE = 2  # Pixels by which a place in a tree is rounded.
_EDGE = 4  # OCR misreads a line that comes this close to being cut off.


@frozen
class Piece:
    text: str
    box: Rect
    wobble: int = _WOBBLE  # How far its box may be off.


@frozen(kw_only=True)
class Cell:
    """What a listing shows as one line."""

    label: str
    box: Rect
    pieces: tuple[Piece, ...]
    kind: str = ""  # Empty for the texts and buttons that most rows are.
    checked: bool | None = None
    value: str = field(default="", repr=False)


@frozen
class Strip:
    area: Rect
    cells: tuple[Cell, ...]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for cell in self.cells for piece in cell.pieces]

    def mirrored(self) -> "Strip":
        """Upside down, so that reading upwards is reading downwards."""
        cells = (
            evolve(
                cell,
                box=_mirrored(cell.box),
                pieces=tuple(evolve(it, box=_mirrored(it.box)) for it in cell.pieces),
            )
            for cell in self.cells
        )
        in_order = sorted(cells, key=lambda cell: (cell.box.top, -cell.box.left))
        return Strip(_mirrored(self.area), tuple(in_order))


def strip_of(screen: Screen, area: Rect, within: Node | None = None) -> Strip:
    """From top to bottom. With `within`, what merely lies over that node is left out."""
    assert screen.snapshot.tree is not None
    entries = outline(screen.snapshot.tree.nodes, Rect.of(screen.snapshot.size))
    cells = [
        _cell(entry, area, pieces)
        for entry in entries
        if entry.listed and entry.role not in AREAS
        if within is None or within.index < entry.node.index < within.end
        if (pieces := tuple(_pieces(entry, area)))
    ]
    cells += [
        Cell(label=line.text, box=box, pieces=(Piece(line.text, box, box.height // 3),), kind="ocr")
        for line in screen.ocr
        if area.contains((box := line.bounds).center)
        if area.top + _EDGE < box.top and box.bottom < area.bottom - _EDGE
    ]
    return Strip(area, tuple(sorted(cells, key=lambda cell: (cell.box.top, cell.box.left))))


def _cell(entry: Entry, area: Rect, pieces: tuple[Piece, ...]) -> Cell:
    return Cell(
        label=entry.label,
        box=entry.box.intersection(area),
        pieces=pieces,
        kind="" if entry.role in (Role.TEXT, Role.BUTTON) else entry.role,
        checked=entry.checked,
        value=entry.value,
    )


def _pieces(entry: Entry, area: Rect) -> Iterator[Piece]:
    found = [(text.label, text.box) for text in entry.texts if not text.listed]
    if found:
        own = tidy(entry.node.text), tidy(entry.node.description)
        found = [(word, entry.box) for word in entry.words if word in own] + found
    elif entry.words or entry.value or entry.checked is not None:
        found = [(entry.label, entry.box)]
    for text, box in found:
        if not (inside := box.intersection(area)).empty:
            yield Piece(text, inside)


def _mirrored(box: Rect) -> Rect:
    return Rect(box.left, -box.bottom, box.right, -box.top)
