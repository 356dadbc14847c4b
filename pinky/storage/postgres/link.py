"""One txpostgres connection, which speaks the project's SQL and is dropped when in doubt."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

import psycopg2
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectionClosed
from twisted.python.failure import Failure
from txpostgres import txpostgres

from pinky.storage.engine import Row, Values

_NAME_OR_NOT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|::|:([A-Za-z_]\w*)""")


class _Connection(txpostgres.Connection):  # type: ignore[misc]
    def doRead(self) -> None:
        """A server that goes away while nothing is asked is no bug to log."""
        try:
            super().doRead()
        except psycopg2.Error:
            self.close()


class Link:
    """Its methods raise psycopg2's errors. Cancelling one closes the link."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._connection = _Connection(reactor)
        self._cursor: Any = None

    @property
    def open(self) -> bool:
        made = self._connection.pollable()
        return made is not None and not made.closed

    async def connect(self, parameters: Mapping[str, str]) -> None:
        self._connection = _Connection(self._reactor)
        await self._wait(self._connection.connect(**parameters))
        self._cursor = self._connection.cursor()

    async def run(self, sql: str, values: Values | None = None) -> int:
        """Return how many rows the last statement changed."""
        if values is not None:
            # SQLite's booleans are integers, and Postgres reads '1' as either.
            values = {name: f"{it:d}" if type(it) is bool else it for name, it in values.items()}
            sql = _with_placeholders(sql)
        await self._wait(self._cursor.execute(sql, values))
        return int(self._cursor.rowcount)

    async def rows(self, sql: str, values: Values | None = None) -> list[Row]:
        await self.run(sql, values)
        names = [column.name for column in self._cursor.description or ()]
        found = self._cursor.fetchall() if names else []
        return [dict(zip(names, map(_as_in_sqlite, row), strict=True)) for row in found]

    def close(self) -> None:
        if self._cursor:  # txpostgres would leave it in the reactor.
            self._reactor.removeReader(self._cursor)
            self._reactor.removeWriter(self._cursor)
        if self._connection.pollable() is not None:
            self._connection.close()

    async def _wait(self, polling: "Deferred[Any]") -> None:
        """txpostgres cancels by a second connection, which blocks while the server hangs."""
        abandoned = False

        def abandon(_: object) -> None:
            nonlocal abandoned
            abandoned = True
            self.close()

        def finish(result: object) -> None:
            if abandoned:
                return
            if isinstance(result, Failure) and result.check(CancelledError, ConnectionClosed):
                result = Failure(psycopg2.OperationalError())
            done.callback(result)

        done: Deferred[object] = Deferred(abandon)
        polling.addBoth(finish)
        await done


@lru_cache(256)
def _with_placeholders(sql: str) -> str:
    return _NAME_OR_NOT.sub(lambda it: f"%({it[1]})s" if it[1] else it[0], sql.replace("%", "%%"))


def _as_in_sqlite(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return bytes(value) if isinstance(value, memoryview) else value
