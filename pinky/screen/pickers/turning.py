"""Looks for a value on one wheel: by its number where rows count, and else row by row."""

import math
from fractions import Fraction

from pinky.screen.pickers.parts import Moves, Wheels
from pinky.screen.pickers.spinning import Spinner
from pinky.screen.pickers.wording import Value, fold, value_of

MOST_MOVES = 80  # For one value on one wheel.

_NEAR = 2  # Rows. Up to there, taps are surer than a drag.
_SURVEY_MOVES = 16  # Towards each end, only to say what the wheel has.
_FAR_AWAY = 10**9
_ROWS_TO_TRUST = 6  # So many in the order of the alphabet, and the rest will be.


class Search:
    def __init__(self, spinner: Spinner, wanted: Value, cycle: int | None = None) -> None:
        """A wheel with a `cycle` may go round after so many, and is tried the short way first."""
        self._spinner = spinner
        self._wanted = wanted
        self._cycle = cycle
        self._limit = spinner.moves + MOST_MOVES

    @property
    def found(self) -> bool:
        return self._wanted.is_shown_by(self._spinner.value)

    def run(self) -> Moves[Wheels, bool]:
        spinner, rank = self._spinner, self._wanted.rank
        if rank is not None and value_of(spinner.value).rank is not None:
            yield from self._steer(rank, self._limit)
            self._cycle = None
            for far in (_FAR_AWAY, -_FAR_AWAY):
                if counts_evenly(spinner) and not self._has_seen_both_ends():
                    yield from self._steer(Fraction(far), spinner.moves + _SURVEY_MOVES)
            if counts_evenly(spinner) and self._has_no_room_for(rank):
                return self.found
        yield from self._scan()
        return self.found

    def _goes_on(self, limit: int) -> bool:
        spinner = self._spinner
        is_stuck = spinner.moves > 2 and not spinner.responds
        return not (self.found or is_stuck) and spinner.moves < min(limit, self._limit)

    def _steer(self, goal: Fraction, limit: int) -> Moves[Wheels, None]:
        spinner, tapped = self._spinner, set[object]()
        stride, may_drag = _FAR_AWAY, True
        while self._goes_on(limit) and (here := value_of(spinner.value).rank) is not None:
            before, gap = spinner.value, self._gap(here, goal)
            rows = gap / (spinner.step or 1)
            way, count = 1 if rows > 0 else -1, min(math.floor(abs(rows)), stride, spinner.reach)
            if may_drag and count > 1 and abs(rows) > _NEAR and spinner.step:
                yield from spinner.drag(way * count)
                now = value_of(spinner.value).rank
                may_drag = spinner.value != before
                if now is None or self._gap(here, now) * gap < 0:  # It went round.
                    yield from spinner.drag(-way * count)
                if now is None or not may_drag or not 0 <= self._gap(now, goal) / gap < 1:
                    stride = count // 2
                continue
            plight = (before, way, spinner.step, self._cycle, stride)
            if plight in tapped or not gap:  # It would only go round in circles.
                return
            tapped.add(plight)
            yield from spinner.tap(way)
            may_drag = True
            if spinner.value == before and gap != goal - here:  # It ends instead of going round.
                self._cycle, stride = None, _FAR_AWAY
            elif not self._cycle and self._is_outside_ring(goal):
                return

    def _gap(self, here: Fraction, goal: Fraction) -> Fraction:
        gap, cycle = goal - here, self._cycle
        if cycle and cycle / 2 < abs(gap) < cycle:
            return gap - cycle if gap > 0 else gap + cycle
        return gap

    def _is_outside_ring(self, goal: Fraction) -> bool:
        seam = seam_of(self._spinner)
        return seam is not None and not seam[0] <= goal <= seam[1]

    def _has_no_room_for(self, goal: Fraction) -> bool:
        spinner = self._spinner
        ranks = [value_of(row).numbers[0] for row in spinner.seen]
        neighbours = (it for it in _pairs(spinner) if it[1] - it[0] == spinner.step)
        skipped = any(min(pair) < goal < max(pair) for pair in neighbours)
        return skipped or not min(ranks) <= goal <= max(ranks)

    def _has_seen_both_ends(self) -> bool:
        ends = {way for (_, way), row in self._spinner.beside.items() if row is None}
        return len(ends) == 2 or seam_of(self._spinner) is not None

    def _scan(self) -> Moves[Wheels, None]:
        spinner, way, may_leap = self._spinner, 1, True
        idle = 0
        while self._goes_on(self._limit) and idle < 3:
            rows = self._way_to_it() or self._way_to_more(way) or self._way_to_more(-way)
            if not rows:
                return
            before, way = spinner.value, 1 if rows > 0 else -1
            if may_leap and self._way_to_it() is None and self._is_alphabetical():
                may_leap, way = False, (yield from self._leap())
            elif abs(rows) > _NEAR and not idle:
                yield from spinner.drag(way * min(abs(rows) - 1, spinner.reach))
            else:
                yield from spinner.tap(way)
            idle = idle + 1 if spinner.value == before else 0

    def _way_to_it(self) -> int | None:
        """In rows, if it has been seen."""
        ways = [
            way * count
            for way in (1, -1)
            for count, row in enumerate(self._spinner.run(way), 1)
            if self._wanted.is_shown_by(row)
        ]
        return min(ways, key=abs, default=None)

    def _way_to_more(self, way: int) -> int:
        """In rows, to the nearest whose neighbour is not known. 0 when none is that way."""
        spinner = self._spinner
        rows = [spinner.value, *spinner.run(way)]
        return 0 if (rows[-1], way) in spinner.beside else way * max(1, len(rows) - 1)

    def _is_alphabetical(self) -> bool:
        runs = (self._spinner.run(way)[:_ROWS_TO_TRUST][::way] for way in (-1, 1))
        return not self._wanted.numbers and any(
            len(rows) == _ROWS_TO_TRUST and rows == sorted(rows, key=fold) for rows in runs
        )

    def _leap(self) -> Moves[Wheels, int]:
        """To about where it belongs in the alphabet. Returns the way to go on."""
        spinner, goal = self._spinner, " ".join(self._wanted.words)

        def heading() -> int:
            return 1 if fold(spinner.value) < goal else -1

        while self._goes_on(self._limit):
            before, way = fold(spinner.value), heading()
            yield from spinner.drag(way * spinner.reach)
            now = fold(spinner.value)
            if not (now > before if way > 0 else now < before):  # It ended, or went round.
                return -way
            if heading() != way:
                break
        return heading()


def seam_of(spinner: Spinner) -> tuple[Fraction, Fraction] | None:
    """The least and the greatest number, if the wheel was seen to go round between them."""
    step = spinner.step
    seams = [(min(pair), max(pair)) for pair in _pairs(spinner) if step and _falls(pair, step)]
    return seams[0] if len(seams) == 1 else None


def counts_evenly(spinner: Spinner) -> bool:
    """Whether all the rows seen are numbers in equal steps, but for one seam."""
    step, pairs = spinner.step, _pairs(spinner)
    values = [value_of(row) for row in spinner.seen]
    if not step or any(it.rank is None or it.words != values[0].words for it in values):
        return False
    if len({it.numbers[0] % step for it in values}) > 1:
        return False
    uneven = [pair for pair in pairs if pair[1] - pair[0] != step]
    return not uneven or (len(uneven) == 1 and _falls(uneven[0], step))


def _falls(pair: tuple[Fraction, Fraction], step: Fraction) -> bool:
    return (pair[1] - pair[0]) * step < 0


def _pairs(spinner: Spinner) -> list[tuple[Fraction, Fraction]]:
    ranks = (
        (value_of(row).rank, value_of(below).rank)
        for (row, way), below in spinner.beside.items()
        if way == 1 and below is not None
    )
    return [(one, other) for one, other in ranks if one is not None and other is not None]
