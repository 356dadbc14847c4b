"""SQLite, with one thread that writes and perhaps a few that read."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import LifoQueue
from typing import Any, TypeVar

from pinky.model.keeping import Remnant
from pinky.storage import sqlite_space
from pinky.storage.engine import (
    DEADLINE,
    LONG_DEADLINE,
    Row,
    Statement,
    StorageError,
    Unavailable,
    Values,
)
from pinky.threads import Overdue, Threads

T = TypeVar("T")

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_PASSING = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_LOCKED),
    *(sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_READONLY),
)
_INSTRUCTIONS_BETWEEN_CHECKS = 500_000


class Sqlite:
    """Without `readers`, reads take their turn among the writes."""

    name = "sqlite"

    def __init__(self, reactor: Any, path: Path, readers: int = 0) -> None:
        self.title = path.name
        self.reads_apart = readers > 0
        self._path = path
        self._writer = _Connections(reactor, path, 1)
        self._readers = _Connections(reactor, path, readers) if readers else self._writer

    async def read(self, sql: str, values: Values, deadline: float) -> list[Row]:
        over = False

        def read(connection: sqlite3.Connection) -> list[Row]:
            connection.set_progress_handler(lambda: over, _INSTRUCTIONS_BETWEEN_CHECKS)
            try:
                return [dict(row) for row in connection.execute(sql, values)]
            finally:
                connection.set_progress_handler(None, 0)

        try:
            return await self._readers.run(read, deadline)
        finally:
            over = True

    async def write(self, statements: Sequence[Statement], deadline: float) -> list[int]:
        return await self._writer.run(
            lambda connection: [connection.execute(*each).rowcount for each in statements], deadline
        )

    async def size(self) -> int:
        """Once its log has been merged."""
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return await self._writer.run(lambda db: int(db.execute(sql).fetchone()[0]), DEADLINE)

    async def maintain(self, work: Callable[[Any], T]) -> T:
        return await self._writer.run(work, LONG_DEADLINE)

    async def scrub(self) -> list[Remnant]:
        await self.maintain(sqlite_space.scrub)
        return []

    async def close(self) -> None:
        await self._readers.close()
        await self._writer.close()


class _Connections:
    """As many as there are threads, each opened when it is first needed."""

    def __init__(self, reactor: Any, path: Path, size: int) -> None:
        self._path = path
        self._size = size
        self._threads = Threads(reactor, path.name, size)
        self._free: LifoQueue[sqlite3.Connection | None] = LifoQueue()
        for _ in range(size):
            self._free.put(None)

    async def run(self, work: Callable[[sqlite3.Connection], T], deadline: float) -> T:
        def run() -> T:
            connection = self._free.get()
            try:
                connection = connection or self._connect()
                with connection:
                    return work(connection)
            except sqlite3.Error as error:
                raise _explained(self._path.name, error) from error
            finally:
                self._free.put(connection)

        try:
            return await self._threads.run(run, deadline)
        except Overdue as error:
            raise Unavailable(str(error)) from None

    async def close(self) -> None:
        def close() -> None:
            for connection in [self._free.get() for _ in range(self._size)]:
                if connection:
                    connection.close()
                self._free.put(None)

        await self._threads.run(close, DEADLINE)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        return connection


def open_untouched(path: Path) -> sqlite3.Connection:
    """Closing would merge a log that a crash left, unless read-only. Read-only would leave one."""
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(name: str, error: sqlite3.Error) -> StorageError:
    code = primary_code(error)
    if code == sqlite3.SQLITE_FULL:
        return Unavailable(f"The disk that holds {name} is full. Make room on it.")
    if code in DAMAGED:
        return StorageError(f"{name} is damaged: {error}. Restore it from a backup.")
    kind = Unavailable if code in _PASSING else StorageError
    return kind(f"{name} failed: {error}. Check the gateway's disk and data folder.")
