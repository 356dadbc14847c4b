"""The rows of a list, gathered from one strip after another. See docs/agents/lists.md."""

from collections.abc import Sequence

from attrs import define, evolve

from pinky.screen.joining import Join, Seam, join, same_place
from pinky.screen.quoting import quote_start
from pinky.screen.strips import Cell, Piece, Strip
from pinky.screen.words import SEPARATOR

MOST_CELLS = 300  # Of one screen.
MOST_TEXT = 4000  # Of one row.
_UNFINISHED_SHARE = 0.15  # Of the view. A row that ends in it may be cut off, or be floating.

_DOUBTS = {
    Seam.BY_DISTANCE: "unsure: rows here look alike, so they were counted by the distance scrolled",
    Seam.GAP: "gap: these two screens do not overlap, so rows may be missing or repeated here",
}
_CROWDED = f"gap: a screen here has more than {MOST_CELLS} rows; read a smaller scroll_area"


@define(eq=False)
class _Row:
    cell: Cell  # All that has been seen of it.
    floats: bool = False


class Transcript:
    """Rows and doubts keep their numbers, so it can be told in parts."""

    def __init__(self, first: Strip, *, upwards: bool, slop: int) -> None:
        self._upwards = upwards
        self._slop = slop
        self._items: list[_Row | str] = []
        self._rows: list[_Row] = []  # For each piece of `strip`.
        self.strip = Strip(first.area, ())  # The latest, upside down when reading upwards.
        self._take(first, Join(shift=0, twins={}, strays={}))

    def __len__(self) -> int:
        return len(self._items)

    @property
    def finished(self) -> int:
        """How many items no later strip is expected to change."""
        area = self.strip.area
        edge = area.bottom - area.height * _UNFINISHED_SHARE
        boxes = (cell.box for cell in self.strip.cells for _ in cell.pieces)
        unfinished = {
            row
            for row, box in zip(self._rows, boxes, strict=True)
            if box.bottom > edge and not row.floats
        }
        return next((at for at, it in enumerate(self._items) if it in unfinished), len(self))

    def fit(self, strip: Strip, travel: int) -> Join:
        return join(self.strip, self._oriented(strip), travel, self._slop)

    def add(self, strip: Strip, fit: Join) -> None:
        doubt = _DOUBTS.get(fit.seam)
        if doubt and (fit.seam is Seam.GAP or not self._doubts_this_run(doubt)):
            self._items.append(doubt)
        self._take(strip, fit)

    def count(self, start: int, end: int) -> int:
        return sum(isinstance(it, _Row) and not it.floats for it in self._items[start:end])

    def lines(self, start: int, end: int) -> list[str]:
        """From top to bottom, whichever way the list was read."""
        lines, floating = [], {}
        for item in self._items[start:end]:
            if isinstance(item, str):
                lines.append(item)
            elif item.floats:
                floating[_line(item.cell)] = True
            else:
                lines.append(_line(item.cell))
        fixed = [f"fixed: {line}" for line in floating if line not in lines]
        return (lines[::-1] if self._upwards else lines) + fixed

    def _doubts_this_run(self, doubt: str) -> bool:
        """Whether only rows with one text have come since that doubt was last written."""
        labels: set[str] = set()
        for item in reversed(self._items):
            if isinstance(item, str) or len(labels) > 1:
                return item == doubt and len(labels) <= 1
            labels.add(item.cell.label)
        return False

    def _oriented(self, strip: Strip) -> Strip:
        strip = strip.mirrored() if self._upwards else strip
        return evolve(strip, cells=strip.cells[:MOST_CELLS])

    def _take(self, whole: Strip, fit: Join) -> None:
        strip = self._oriented(whole)
        known = self._known_rows(strip.pieces, fit)
        rows: list[_Row] = []
        for cell in strip.cells:
            places = range(len(rows), len(rows) + len(cell.pieces))
            fresh = [it for at, it in zip(places, cell.pieces, strict=True) if at not in known]
            row = next((known[at] for at in reversed(places) if at in known), None)
            if row is None:
                self._items.append(row := _Row(cell))
            else:
                row.cell = self._completed(row.cell, cell, fresh)
            rows += [known.get(at, row) for at in places]
        if len(whole.cells) > MOST_CELLS and self._items[-1] != _CROWDED:
            self._items.append(_CROWDED)
        self.strip, self._rows = strip, rows

    def _known_rows(self, pieces: Sequence[Piece], fit: Join) -> dict[int, _Row]:
        """The row of each piece that is not new."""
        old = self.strip.pieces
        known = {at: self._rows[was] for at, was in fit.twins.items()}
        for at, was in fit.strays.items():
            row, stayed = self._rows[was], same_place(old[was], pieces[at])
            heads_its_rows = (was == 0 and not self._upwards) or (at == 0 and not stayed)
            row.floats |= not heads_its_rows
            if stayed or heads_its_rows:
                known[at] = row
        # Between twins, another text in an old place is that row's, as when a time counts on.
        last = max((pieces[at].box.top for at in fit.twins), default=None)
        for at, piece in enumerate(pieces):
            if at not in known and last is not None and piece.box.top <= last:
                there = (was for was, it in enumerate(old) if _meet(it, piece, fit.shift))
                if (found := next(there, None)) is not None:
                    known[at] = self._rows[found]
        return known

    def _completed(self, seen: Cell, cell: Cell, fresh: Sequence[Piece]) -> Cell:
        shows_all = len(cell.pieces) == len(seen.pieces) + len(fresh)
        if shows_all and (fresh or cell.box.height > seen.box.height):
            return cell
        if not fresh:
            return seen
        words = [piece.text for piece in fresh]
        label = SEPARATOR.join([*words, seen.label] if self._upwards else [seen.label, *words])
        return evolve(seen, label=label, pieces=(*seen.pieces, *fresh))


def _meet(old: Piece, new: Piece, shift: int) -> bool:
    moved = evolve(old.box, top=old.box.top - shift, bottom=old.box.bottom - shift)
    return moved.overlaps(new.box)


def _line(cell: Cell) -> str:
    words = [cell.kind, quote_start(cell.label, MOST_TEXT)]
    if cell.checked is not None:
        words.append("checked" if cell.checked else "unchecked")
    if cell.value:
        words += ["value", quote_start(cell.value, MOST_TEXT)]
    return " ".join(filter(None, words))
