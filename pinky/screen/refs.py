"""The short numbers by which an agent names elements."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import count, groupby

from pinky.screen.identity import Identity

_LONGEST_PAUSE_SECONDS = 600  # Between two reads of one running timer.

_Key = tuple[Hashable, tuple[int, ...]]  # An identity's shape, and its timers.


class Refs:
    """One task's refs. When in doubt an element gets a new one, never another's."""

    def __init__(self) -> None:
        self._numbers: dict[_Key, int] = {}
        self._unused = count(1)
        self._had_twins: set[_Key] = set()
        self._timers: dict[Hashable, tuple[_Key, int]] = {}  # On the last screen, by shape.

    def assign(self, identities: Sequence[Identity]) -> list[int]:
        """A distinct number for each element of one screen, given in order."""
        keys = self._tell_twins_apart(identities)
        self._follow_timers(keys, identities)
        for key in keys:
            if key not in self._numbers:
                self._numbers[key] = next(self._unused)
        return [self._numbers[key] for key in keys]

    def _tell_twins_apart(self, identities: Sequence[Identity]) -> list[_Key]:
        """Know each twin by its place among the twins between two unique neighbours.

        Their number counts too: when one of them goes, nothing says which it was.
        """
        plain: list[_Key] = [(identity.shape, identity.seconds) for identity in identities]
        self._had_twins.update(key for key, times in Counter(plain).items() if times > 1)
        keys: list[_Key] = []
        taken: Counter[Hashable] = Counter()
        for are_twins, grouped in groupby(plain, self._had_twins.__contains__):
            run = list(grouped)
            if not are_twins:
                keys += run
                continue
            start, end = len(keys), len(keys) + len(run)
            before = plain[start - 1][0] if start else None
            after = plain[end][0] if end < len(plain) else None
            times = Counter(run)
            for shape, seconds in run:
                place = (shape, before, after, times[shape, seconds])
                taken[place] += 1
                keys.append(((place, taken[place]), seconds))
        return keys

    def _follow_timers(self, keys: Sequence[_Key], identities: Sequence[Identity]) -> None:
        """Keep the ref of what stayed in place while a countdown in its row ran.

        Otherwise a button beside a countdown would be gone by the time it was tapped.
        """
        timed = [(key, it.top) for key, it in zip(keys, identities, strict=True) if key[1]]
        times = Counter(shape for (shape, _), _ in timed)
        # Several of one shape are times of day, such as alarms or slots.
        timers = {key[0]: (key, top) for key, top in timed if times[key[0]] == 1}
        for shape in timers.keys() & self._timers.keys():
            (old, old_top), (new, top) = self._timers[shape], timers[shape]
            lost = [then - now for then, now in zip(old[1], new[1], strict=False)]
            if top == old_top and all(0 <= each <= _LONGEST_PAUSE_SECONDS for each in lost):
                self._numbers[new] = self._numbers.pop(old)
        self._timers = timers
