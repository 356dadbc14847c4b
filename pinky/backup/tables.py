"""Copies a SQLite history's rows to Postgres as they are, sealed or not, and compares them."""

import sqlite3
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter

from attrs import frozen
from psycopg2.extensions import cursor as Cursor
from psycopg2.extras import execute_values

from pinky.storage.database import storable

Rows = Sequence[tuple[object, ...]]

BATCH = 500

# Each engine has its own of these. Triggers fill the search index.
_TABLES = """SELECT name FROM sqlite_master WHERE type = 'table'
             AND name NOT IN ('migrations', 'encryption')
             AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'search_*' ORDER BY name"""


@frozen
class Table:
    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]
    count: int

    def batches(self, source: sqlite3.Connection) -> Iterator[Rows]:
        found = source.execute(f"SELECT {_listed(self.columns)} FROM {self.name}")
        while rows := found.fetchmany(BATCH):
            yield [tuple(map(_as_stored, row)) for row in rows]

    def put(self, target: Cursor, rows: Rows) -> None:
        """Over what an earlier try left, but never over another gateway's row."""
        old, new = (_listed(self.columns, f"{of}.") for of in (self.name, "excluded"))
        own = f"AND {self.name}.gateway = excluded.gateway" if "gateway" in self.columns else ""
        execute_values(
            target,
            f"""INSERT INTO {self.name} ({_listed(self.columns)}) VALUES %s
                ON CONFLICT ({_listed(self.key)})
                DO UPDATE SET ({_listed(self.columns)}) = ROW({new})
                WHERE ROW({old}) IS DISTINCT FROM ROW({new}) {own}""",
            rows,
            page_size=BATCH,
        )

    def lacking(self, target: Cursor, rows: Rows) -> list[tuple[object, ...]]:
        """The keys of those rows that the target does not have, value for value."""
        places = [self.columns.index(name) for name in self.key]
        keys = [tuple(row[place] for place in places) for row in rows]
        select = f"SELECT {_listed(self.columns)} FROM {self.name}"
        sql = f"{select} WHERE ({_listed(self.key)}) IN (VALUES %s)"
        found = execute_values(target, sql, keys, page_size=BATCH, fetch=True)
        there = {tuple(map(_as_stored, row)) for row in found}
        return [key for key, row in zip(keys, rows, strict=True) if row not in there]


def tables_in(source: sqlite3.Connection) -> list[Table]:
    """Each after those that it refers to."""

    def column(sql: str, *values: str) -> tuple[str, ...]:
        return tuple(value for (value,) in source.execute(sql, values))

    parents = 'SELECT "table" FROM pragma_foreign_key_list(?)'
    order = TopologicalSorter({name: column(parents, name) for name in column(_TABLES)})
    return [
        Table(
            name,
            column("SELECT name FROM pragma_table_info(?)", name),
            column("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", name),
            source.execute(f"SELECT COUNT(*) FROM {name}").fetchone()[0],
        )
        for name in order.static_order()
    ]


def _listed(columns: Sequence[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in columns)


def _as_stored(value: object) -> object:
    """An earlier Pinky let NUL into SQLite."""
    if isinstance(value, memoryview):
        return bytes(value)
    return storable(value) if isinstance(value, str) else value
