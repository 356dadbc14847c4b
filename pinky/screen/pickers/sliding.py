"""Sets a slider by its thumb, which iOS insists on, and closes in on the value by reading back."""

from fractions import Fraction

from pinky.model.geometry import Point
from pinky.screen.pickers.parts import Ending, Moves, Outcome, Slider, Unfit
from pinky.screen.pickers.wording import Value, value_of
from pinky.screen.quoting import quote

_MOST_TRIES = 10
_MOST_GRABS = 16
_PERCENT = ("%",)


def set_slider(slider: Slider, value: str, slop: int) -> Moves[Slider, Outcome]:
    wanted, shown = value_of(value), value_of(slider.value)
    by_percent = shown.words == _PERCENT or shown.rank is None
    agrees = not wanted.words or set(wanted.words) <= set(_PERCENT if by_percent else shown.words)
    if wanted.rank is None or not (agrees or (not shown.words and wanted.words != _PERCENT)):
        like = "40%" if by_percent else slider.value
        raise Unfit(f"This slider takes a value such as {quote(like)}.")
    if by_percent and not 0 <= wanted.rank <= 100:
        raise Unfit('This slider goes from "0%" to "100%".')
    return _Thumb(slider, slop).set(wanted.rank)


class _Thumb:
    """Places are in pixels from the low end, which is the left or the bottom."""

    def __init__(self, slider: Slider, slop: int) -> None:
        self._slider = slider
        self._slop = slop
        box = slider.box
        self._length, self._width = max(box.width, box.height), min(box.width, box.height)
        self._inset = min(self._width // 2, 2 * slop)
        self._place: int | None = None
        self._seen: dict[int, str] = {}

    def set(self, goal: Fraction) -> Moves[Slider, Outcome]:
        first = self._slider.value
        began_at = self._shown.rank
        if began_at is None:
            yield from self._drag(self._inset, self._place_of(goal))
            return Outcome(Ending.UNREAD, f"The slider was moved to about {float(goal):g}%.")
        if (yield from self._seek(goal)):
            return Outcome(Ending.SET)
        seen = {
            rank: it
            for it in (first, *self._seen.values())
            if (rank := value_of(it).rank) is not None
        }
        if len(seen) == 1 and self._place is None:
            return Outcome(Ending.STUCK, "The slider does not respond.")
        below, above = [it for it in seen if it < goal], [it for it in seen if it > goal]
        nearest = " and ".join(quote(seen[it]) for it in (*sorted(below)[-1:], *sorted(above)[:1]))
        yield from self._seek(began_at)
        return Outcome(Ending.LACKING, f"The slider did not stop there. Nearest: {nearest}.")

    @property
    def _shown(self) -> Value:
        return value_of(self._slider.value)

    def _seek(self, goal: Fraction) -> Moves[Slider, bool]:
        for _ in range(_MOST_TRIES):
            if self._shown.rank in (goal, None) or (aim := self._aim(goal)) is None:
                break
            before = self._slider.value
            for start in self._grabs():
                yield from self._drag(start, aim)
                if self._slider.value != before:
                    self._place = aim
                    break
            self._seen[aim] = self._slider.value
            if self._place is None and len(self._seen) > 2:
                break
        return self._shown.rank == goal

    def _grabs(self) -> list[int]:
        """Where the thumb may be."""
        shown = self._shown
        if shown.words == _PERCENT and shown.rank is not None:
            return [self._place_of(shown.rank)]
        if self._place is not None:
            return [self._place]
        gap = max(self._inset, self._length // _MOST_GRABS, 1)
        return list(range(self._inset, self._length, gap))

    def _aim(self, goal: Fraction) -> int | None:
        """A place between the nearest that gave too little and too much. None if none is left."""
        ranks = {
            at: it for at, text in self._seen.items() if (it := value_of(text).rank) is not None
        }
        if hits := [at for at, rank in ranks.items() if rank == goal]:
            return hits[len(hits) // 2]
        low = max((at for at, rank in ranks.items() if rank < goal), default=-1)
        high = min((at for at, rank in ranks.items() if rank > goal), default=self._length)
        if low in ranks and high in ranks:
            guess = low + round((high - low) * (goal - ranks[low]) / (ranks[high] - ranks[low]))
        elif self._shown.words != _PERCENT:
            guess = self._length - 1 if low in ranks else 0
        elif ranks:
            near = low if low in ranks else high
            guess = near + len(ranks) * (self._place_of(goal) - self._place_of(ranks[near]))
        else:  # Past either end of the track it cannot miss.
            guess = self._place_of(goal) if 0 < goal < 100 else int(goal / 100 * self._length)
        return max(low + 1, min(high - 1, guess)) if high - low > 1 else None

    def _place_of(self, percent: Fraction) -> int:
        return self._inset + round((self._length - 2 * self._inset) * percent / 100)

    def _drag(self, start: int, end: int) -> Moves[Slider, None]:
        places = [start, end]
        if abs(end - start) < 2 * self._slop:  # Too short to be a drag, unless by a detour.
            places.insert(1, start + 3 * self._slop * (1 if start < self._length / 2 else -1))
        box = self._slider.box
        self._slider = yield tuple(
            Point(box.left + at, box.center.y)
            if box.width >= box.height
            else Point(box.center.x, box.bottom - 1 - at)
            for at in places
        )
