"""The history's database as its readers and writers see it: in plain text, however it is kept."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

from pinky.history.encryption.columns import BLANKS, SEALED
from pinky.history.encryption.key import PREFIX, Key
from pinky.history.encryption.sealing import Sealing
from pinky.keys import Unsealable
from pinky.storage.database import Database, Row, Statement, StorageError, Unavailable, storable

_NAMES = frozenset(name for names in SEALED.values() for name in names)
_WRITE = re.compile(r"\b(?:INTO|UPDATE)\s+(\w+)", re.IGNORECASE)
_INSERT = re.compile(
    r"\bINTO\s+\w+\s*\(([^)]*)\)\s*(?:VALUES\s*\(([^()]*)\)(?!\s*,)|SELECT\s(.*?)(?:\sWHERE\s|$))",
    re.IGNORECASE | re.DOTALL,
)
_CONSTANTS = {"NULL", *(f"'{blank}'" for blank in BLANKS)}


def seal_database(database: Database, sealing: Sealing) -> Database:
    """A sealed column is written from a parameter of its own, and selected under its own name."""
    return cast(Database, _SealedDatabase(database, sealing))


class _SealedDatabase:
    def __init__(self, database: Database, sealing: Sealing) -> None:
        self._database = database
        self._sealing = sealing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._database, name)

    async def query(self, sql: str, **values: object) -> list[Row]:
        await self._sealing.ready()
        key = self._sealing.key()
        rows = await self._database.query(sql, **values)
        for column in _NAMES.intersection(rows[0] if rows else ()):
            sealed = [
                it for it in rows if isinstance(it[column], str) and it[column].startswith(PREFIX)
            ]
            if key:
                await self._open(sealed, column, key)
            elif sealed:
                await self._sealing.doubt()
        return rows

    async def execute(self, sql: str, **values: object) -> int:
        (changed,) = await self.transaction((sql, values))
        return changed

    async def transaction(self, *statements: Statement) -> list[int]:
        await self._sealing.ready()
        key = self._sealing.key()
        guards = self._sealing.guards()
        sealed = [(sql, _sealed(key, sql, values)) for sql, values in statements]
        try:
            return (await self._database.transaction(*guards, *sealed))[len(guards) :]
        except StorageError as error:
            if not isinstance(error, Unavailable):
                await self._sealing.doubt()  # Which says why, if it was a guard that failed.
            raise

    async def _open(self, rows: list[Row], column: str, key: Key) -> None:
        try:
            for row in rows:
                row[column] = key.open_text(row[column], column)
        except Unsealable:
            await self._sealing.doubt()
            raise StorageError(
                f"An encrypted {column} in the history is damaged. Restore a backup, or wipe the "
                "task that holds it."
            ) from None


def _sealed(key: Key | None, sql: str, values: Mapping[str, object]) -> Mapping[str, object]:
    columns = _columns_by_parameter(sql)  # Without a key too, so that any test meets a mistake.
    if key is None:
        return values
    sealed = dict(values)
    for name, column in columns.items():
        if isinstance(text := values[name], str) and text not in BLANKS:
            sealed[name] = key.seal_text(storable(text), column)
    return sealed


@lru_cache(maxsize=512)
def _columns_by_parameter(sql: str) -> Mapping[str, str]:
    """Raise ValueError for a statement that could put plain text in a sealed column."""
    columns = {}
    for column, source in _sources(sql):
        if re.fullmatch(r":\w+", source) and len(re.findall(rf"{source}\b", sql)) == 1:
            columns[source[1:]] = column
        elif source not in _CONSTANTS and source != f"excluded.{column}":
            raise ValueError(f"{column} is sealed, so give it a parameter of its own: {sql}")
    return columns


def _sources(sql: str) -> Iterator[tuple[str, str]]:
    """Each sealed column that a statement writes, and the SQL that gives its value."""
    sealed = {column for table in _WRITE.findall(sql) for column in SEALED.get(table, ())}
    if not sealed:
        return
    if re.search(r"\bINTO\b", sql, re.IGNORECASE):
        found = _INSERT.search(sql)
        if not found:
            raise ValueError(f"Name the columns, and give one row of parameters: {sql}")
        names, sources = found[1].split(","), (found[2] or found[3]).split(",")
        pairs = zip(map(str.strip, names), map(str.strip, sources), strict=True)
        yield from (pair for pair in pairs if pair[0] in sealed)
    assignment = r"\b(\w+)\s*=\s*(?=(.*?)\s*(?:,|\s(?:WHERE|AND|FROM|RETURNING)\s|$))"
    pairs_set = re.findall(assignment, sql, re.IGNORECASE | re.DOTALL)
    yield from (pair for pair in pairs_set if pair[0] in sealed)
