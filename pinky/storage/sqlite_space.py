"""Gets deleted rows out of SQLite's files. Each function is work for `Database.maintain`."""

import sqlite3
from pathlib import Path

from pinky.storage.engine import StorageError

_INCREMENTAL = 2
_PAGES_AT_ONCE = 128


def scrub(connection: sqlite3.Connection) -> None:
    """Full-text indexes, free space, the log and the copies that upgrades made."""
    drop_copies(connection)
    indexes = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
    with connection:
        for (name,) in connection.execute(indexes).fetchall():
            # Until it is merged, such an index keeps a deleted word, and a note of its deletion.
            connection.execute(f"INSERT INTO {name} ({name}) VALUES ('optimize')")
    if not _rewrite(connection):
        name = _path(connection).name
        raise StorageError(f"Another program, such as a backup, reads {name}.")


def drop_copies(connection: sqlite3.Connection) -> None:
    path = _path(connection)
    for copy in path.parent.glob(f"{path.name}.v*"):
        copy.unlink(missing_ok=True)


def make_shrinkable(connection: sqlite3.Connection) -> None:
    """A file from an earlier Pinky is rewritten once."""
    if _pragma(connection, "auto_vacuum") != _INCREMENTAL:
        _rewrite(connection)


def shrink(connection: sqlite3.Connection) -> bool:
    """Give the disk a few free pages back. Return whether there were enough to be worth it."""
    free = _pragma(connection, "freelist_count")
    if free < _PAGES_AT_ONCE:
        return False
    connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
    _pragma(connection, "wal_checkpoint(PASSIVE)")
    return _pragma(connection, "freelist_count") < free


def _rewrite(connection: sqlite3.Connection) -> bool:
    """Return whether the log could be emptied too."""
    connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
    return not _pragma(connection, "wal_checkpoint(TRUNCATE)")


def _path(connection: sqlite3.Connection) -> Path:
    return Path(connection.execute("PRAGMA database_list").fetchall()[0][2])


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])
