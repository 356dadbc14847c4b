"""Moves one wheel by rows, and remembers what it learns: the row height, and the rows' order."""

from fractions import Fraction
from itertools import pairwise

from pinky.model.geometry import Point
from pinky.screen.pickers.parts import Moves, Wheel, Wheels
from pinky.screen.pickers.wording import value_of

# Shares of the wheel's height. Each probe is under three times the last, so the first that moves
# the wheel moves it by one row.
_PROBES = (0.08, 0.14, 0.24, 0.4)
_LONGEST_DRAG = 0.9
_ROW_DOUBT = 1.5  # How far a drag may correct the row height that taps gave.


class Spinner:
    """Way 1 leads to the row below, and -1 to the one above."""

    def __init__(self, picker: Wheels, index: int, slop: int) -> None:
        self.moves = 0
        self.responds = False
        self.step: Fraction | None = None  # What a row adds to a number.
        self.beside: dict[tuple[str, int], str | None] = {}  # None past an end.
        self.seen: set[str] = set()
        self._index = index
        self._slop = slop
        self._tap_offset = 0
        self._row = self._first_row = 0.0
        self.see(picker)

    @property
    def wheel(self) -> Wheel:
        return self.picker.wheels[self._index]

    @property
    def value(self) -> str:
        return self.wheel.value

    @property
    def reach(self) -> int:
        """The most rows that one drag moves. 0 until the row height is known."""
        room = self.wheel.box.height * _LONGEST_DRAG - self._slop
        return round(room / self._row) if self._row else 0

    def see(self, picker: Wheels) -> None:
        self.picker = picker
        self.seen.add(self.value)
        if rows := self.wheel.rows:
            if not self._row:
                self._row = self._first_row = self.wheel.box.height / 3
            for way in (-1, 1):
                self._note(self.value, way, rows[way].text if way in rows else None)

    def forget_rows(self) -> None:
        self.beside.clear()
        self.seen.clear()

    def tap(self, way: int) -> Moves[Wheels, None]:
        """Until the row height is known, the wheel may end up a row the other way instead."""
        before, rows = self.value, self.wheel.rows
        if rows:
            if way in rows:
                yield from self._touch(rows[way].at)
        elif self._tap_offset:
            yield from self._touch(self._at(way * self._tap_offset))
            self._note(before, way, self.value if self.value != before else None)
        else:
            yield from self._calibrate(way)

    def drag(self, rows: int) -> Moves[Wheels, None]:
        before, way = value_of(self.value).rank, 1 if rows > 0 else -1
        wanted = max(abs(rows) * self._row + self._slop, 2 * self._slop)
        half = round(min(wanted, self.wheel.box.height * _LONGEST_DRAG) / 2)
        yield from self._touch(self._at(way * half), self._at(-way * half))
        after = value_of(self.value).rank
        if before is not None and after is not None and self.step:
            moved = float((after - before) / self.step) * way
            row = (2 * half - self._slop) / moved if moved > 2 else 0
            if self._first_row / _ROW_DOUBT <= row <= self._first_row * _ROW_DOUBT:
                self._row = row

    def run(self, way: int, start: str | None = None) -> list[str]:
        """The rows that are known to follow that way. A ring ends short of its start."""
        rows = dict.fromkeys([last := self.value if start is None else start])
        while (following := self.beside.get((last, way))) is not None and following not in rows:
            rows[last := following] = None
        return list(rows)[1:]

    def _calibrate(self, way: int) -> Moves[Wheels, None]:
        before, height = self.value, self.wheel.box.height
        for short, share in pairwise((_PROBES[0] / 2, *_PROBES)):
            for tried in (way, -way):
                yield from self._touch(self._at(round(tried * share * height)))
                if self.value != before:
                    self._tap_offset = round(share * height)
                    self._row = self._first_row = (short + share) * height
                    self._note(before, tried, self.value)
                    return

    def _note(self, row: str, way: int, following: str | None) -> None:
        self.beside[row, way] = following
        if following is None:
            return
        self.beside[following, -way] = row
        self.seen.add(following)
        one, other = value_of(row).rank, value_of(following).rank
        if one is not None and other is not None and one != other:
            step = (other - one) * way  # Where the wheel wraps it is larger.
            self.step = min(self.step or step, step, key=abs)

    def _at(self, offset: int) -> Point:
        middle = self.wheel.box.center
        return Point(middle.x, middle.y + offset)

    def _touch(self, *points: Point) -> Moves[Wheels, None]:
        before = self.value
        self.moves += 1
        self.see((yield points))
        self.responds |= self.value != before
