"""Keeps images that were dear to make."""

from collections.abc import Callable, Hashable
from threading import Lock


class Memo:
    """For any thread. What was asked for longest ago is forgotten first."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._kept: dict[Hashable, bytes] = {}
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        with self._lock:
            if key in self._kept:
                self._kept[key] = self._kept.pop(key)
                return self._kept[key]
        made = make()
        with self._lock:
            self._room += len(self._kept.pop(key, b"")) - len(made)
            self._kept[key] = made
            while self._room < 0:
                self._room += len(self._kept.pop(next(iter(self._kept))))
        return made

    def forget(self) -> None:
        with self._lock:
            self._room += sum(map(len, self._kept.values()))
            self._kept.clear()
