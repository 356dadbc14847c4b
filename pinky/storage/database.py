"""One way to SQLite and Postgres. SQL is what both take, with `:name` for values."""

import re
from collections.abc import Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout

from pinky.model.keeping import Remnant
from pinky.storage.engine import (
    DEADLINE,
    LONG_DEADLINE,
    Engine,
    Row,
    Statement,
    StorageError,
    Unavailable,
    Values,
)
from pinky.storage.sqlite import Sqlite

__all__ = [
    "Database",
    "Row",
    "Statement",
    "StorageError",
    "Unavailable",
    "insert",
    "listed",
    "storable",
    "upsert",
]

T = TypeVar("T")

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Database:
    """Writes take effect in the order asked, and a read sees those that were asked before it."""

    def __init__(self, reactor: Any, engine: Engine | Path, deadline: float = DEADLINE) -> None:
        self._reactor = reactor
        self._engine = Sqlite(reactor, engine) if isinstance(engine, Path) else engine
        self._deadline = deadline
        self._writing: list[list[Deferred[None]]] = []  # For each write, the reads that wait.
        self._scrubs = 0

    @property
    def engine(self) -> str:
        """Either "sqlite" or "postgres"."""
        return self._engine.name

    async def query(self, sql: str, **values: object) -> list[Row]:
        return await self._within(self._deadline, self._read(sql, values))

    async def execute(self, sql: str, **values: object) -> int:
        """Return how many rows changed."""
        (changed,) = await self.transaction((sql, values))
        return changed

    async def transaction(self, *statements: Statement) -> list[int]:
        """Run all or none, and return once they are on the disk."""
        safe = [(sql, _storable_values(values)) for sql, values in statements]
        waiting: list[Deferred[None]] = []
        self._writing.append(waiting)
        try:
            return await self._within(self._deadline, self._engine.write(safe, self._deadline))
        finally:
            self._writing = [each for each in self._writing if each is not waiting]
            for read in waiting:
                if not read.called:
                    read.callback(None)

    async def size(self) -> int:
        """In bytes."""
        return await self._within(self._deadline, self._engine.size())

    async def maintain(self, work: Callable[[Any], T]) -> T:
        """Run work that may take minutes on a thread, with a connection of sqlite3's or psycopg2's.

        It begins outside any transaction. On SQLite, writes wait meanwhile.
        """
        return await self._within(LONG_DEADLINE, self._engine.maintain(work))

    async def scrub(self) -> list[Remnant]:
        """Leave nothing of deleted rows in the database's files. Return where some may be."""
        self._scrubs += 1
        try:
            return await self._within(LONG_DEADLINE, self._engine.scrub())
        finally:
            self._scrubs -= 1

    async def close(self) -> None:
        await self._within(self._deadline, self._engine.close())

    async def _read(self, sql: str, values: Values) -> list[Row]:
        if self._engine.reads_apart:
            earlier: list[Deferred[None]] = [Deferred() for _ in self._writing]
            for waiting, write in zip(self._writing, earlier, strict=True):
                waiting.append(write)
            for write in earlier:
                await write
        return await self._engine.read(sql, _storable_values(values), self._deadline)

    async def _within(self, deadline: float, work: Coroutine[Any, Any, T]) -> T:
        try:
            return await Deferred.fromCoroutine(work).addTimeout(deadline, self._reactor)
        except DeferredTimeout:
            why = ", as it is being rewritten to clear what was deleted" if self._scrubs else ""
            raise Unavailable(
                f"{self._engine.title} did not answer within {deadline:g} s{why}."
            ) from None


def storable(text: str) -> str:
    """Postgres takes no NUL, and UTF-8 no lone surrogate, so each becomes U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def _storable_values(values: Values) -> Values:
    return {name: storable(it) if isinstance(it, str) else it for name, it in values.items()}


def listed(name: str, values: Sequence[object]) -> tuple[str, dict[str, object]]:
    """What stands between the brackets of an `IN`, and the values that it names."""
    named = {f"{name}{number}": each for number, each in enumerate(values)}
    return ", ".join(f":{each}" for each in named) or "NULL", named


def upsert(table: str, row: Mapping[str, object]) -> Statement:
    """Insert a row, or overwrite the one with its id. Names come from code, never from input."""
    columns = ", ".join(row)
    values = ", ".join(f":{name}" for name in row)
    changes = ", ".join(f"{name} = excluded.{name}" for name in row if name != "id")
    return (
        f"INSERT INTO {table} ({columns}) VALUES ({values}) "
        f"ON CONFLICT (id) DO UPDATE SET {changes}",
        row,
    )


def insert(table: str, row: Mapping[str, object], condition: str = "TRUE") -> Statement:
    """Insert a row if the condition holds. Names come from code, never from input."""
    values = ", ".join(f":{name}" for name in row)
    return f"INSERT INTO {table} ({', '.join(row)}) SELECT {values} WHERE {condition}", row
