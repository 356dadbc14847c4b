"""The short numbers by which an agent names elements."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Sequence
from itertools import count, groupby

from pinky.screen.identity import Identity

MOST_REMEMBERED = 5000  # Elements that are no longer on the screen.

_LONGEST_PAUSE_SECONDS = 600  # Between two reads of one running timer.

_Key = tuple[int, tuple[int, ...]]  # An identity's shape, and its timers.


class Refs:
    """One task's refs. When in doubt an element gets a new one, never another's."""

    def __init__(self) -> None:
        self._numbers: OrderedDict[Hashable, int] = OrderedDict()  # The last seen is last.
        self._unused = count(1)
        self._had_twins: OrderedDict[_Key, None] = OrderedDict()
        self._timers: dict[int, Identity] = {}  # Those on the last screen, by shape.
        self._first_seen_as: dict[_Key, _Key] = {}  # For each of them that has been running.

    def assign(self, identities: Sequence[Identity]) -> list[int]:
        """A distinct number for each element of one screen, given in order."""
        self._follow_timers(identities)
        keys = [(identity.shape, identity.seconds) for identity in identities]
        if self._first_seen_as:
            keys = [self._first_seen_as.get(key, key) for key in keys]
        numbers = [self._number(key) for key in self._tell_twins_apart(keys)]
        for remembered in (self._numbers, self._had_twins):
            while len(remembered) > MOST_REMEMBERED + len(keys):
                remembered.popitem(last=False)
        return numbers

    def _number(self, key: Hashable) -> int:
        if key in self._numbers:
            self._numbers.move_to_end(key)
        else:
            self._numbers[key] = next(self._unused)
        return self._numbers[key]

    def _tell_twins_apart(self, keys: Sequence[_Key]) -> list[Hashable]:
        """Know each twin by its place among the twins between two unique neighbours.

        How many they are counts too: when one of them goes, nothing says which it was.
        """
        for key, times in Counter(keys).items():
            if times > 1 or key in self._had_twins:
                self._had_twins[key] = None
                self._had_twins.move_to_end(key)
                self._numbers.pop(key, None)  # Else a twin could get it, once that is forgotten.
        distinct: list[Hashable] = []
        for are_twins, grouped in groupby(keys, self._had_twins.__contains__):
            run = list(grouped)
            if not are_twins:
                distinct += run
                continue
            start, end = len(distinct), len(distinct) + len(run)
            neighbours = keys[start - 1] if start else None, keys[end] if end < len(keys) else None
            twins, passed = Counter(run), Counter[_Key]()
            for key in run:
                passed[key] += 1
                distinct.append((key, neighbours, passed[key], twins[key]))
        return distinct

    def _follow_timers(self, identities: Sequence[Identity]) -> None:
        """Keep the ref of what stayed in place while a countdown in its row ran.

        Otherwise a button beside a countdown would be gone by the time it was tapped.
        """
        timed = [identity for identity in identities if identity.seconds]
        times = Counter(identity.shape for identity in timed)
        # Several of one shape are times of day, such as alarms or slots.
        timers = {identity.shape: identity for identity in timed if times[identity.shape] == 1}
        first_seen_as = {}
        for shape in timers.keys() & self._timers.keys():
            old, new = self._timers[shape], timers[shape]
            lost = [then - now for then, now in zip(old.seconds, new.seconds, strict=True)]
            if old.top == new.top and all(0 <= each <= _LONGEST_PAUSE_SECONDS for each in lost):
                key = (shape, old.seconds)
                first_seen_as[shape, new.seconds] = self._first_seen_as.get(key, key)
        self._timers, self._first_seen_as = timers, first_seen_as
