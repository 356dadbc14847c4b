"""One console for each data folder. A second start knocks, and the first comes forward."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pinky.client.person.desk import Home
from pinky_console.kit import loop

_LISTEN_SECONDS = 0.5


def claim(home: Home) -> BaseFileLock | None:
    """The held lock, or else None after a knock. The system frees it however its holder ends."""
    lock = FileLock(home.path / "console.lock", mode=0o600)
    with suppress(OSError):  # A folder that cannot be written must not keep anyone from Stop all.
        home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            _knock(home).touch(mode=0o600)
            return None
    return lock


def on_knock(home: Home, answer: Callable[[], object]) -> Callable[[], None]:
    def listen() -> None:
        with suppress(OSError):
            _knock(home).unlink()
            answer()

    return loop.every(_LISTEN_SECONDS, listen)


def _knock(home: Home) -> Path:
    return home.path / "console.knock"
