"""Brings a database up to date from a folder of numbered SQL files.

`NNN_name.sql` is for both engines. `NNN_name.sqlite.sql` and `NNN_name.postgres.sql` are a pair.
"""

import sqlite3
from collections.abc import Collection, Sequence
from contextlib import closing
from importlib.resources.abc import Traversable
from pathlib import Path

from pinky.storage.engine import StorageError, Unavailable
from pinky.storage.sqlite import DAMAGED, open_untouched, primary_code

MOST_BYTES_CHECKED_WHOLE = 32 * 1024**2
LEDGER = "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)"


def scripts(folder: Traversable, engine: str = "sqlite") -> list[str]:
    """In order. A database's format is the number of these that it has had."""
    return [
        file.read_text("utf-8")
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.partition(".")[2] in ("sql", f"{engine}.sql")
    ]


def upgrade_from(version: int, scripts: Sequence[str]) -> str:
    return f"{LEDGER};" + "".join(
        f"INSERT INTO migrations VALUES ({number}); {script}\n;"
        for number, script in enumerate(scripts[version:], version + 1)
    )


def check_format(title: object, version: int, known: int) -> None:
    if version > known:
        raise StorageError(
            f"{title} has format {version}, and this Pinky reads up to {known}. Upgrade Pinky."
        )


def check_tables(title: object, found: Collection[str], expected: Collection[str]) -> None:
    if missing := sorted(set(expected) - set(found)):
        raise _damaged(title, f"it has no table {missing[0]}")


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT COUNT(*) FROM migrations").fetchone()[0])


def damage_in(database: sqlite3.Connection) -> str | None:
    """The first that SQLite finds, in its words."""
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else str(verdict)


def migrate(path: Path, folder: Traversable) -> None:
    """For SQLite. Apply the missing files in one transaction, after copying a database with data.

    Nothing is written to one that is newer or damaged.
    """
    known = scripts(folder)
    try:
        if not path.exists():
            path.touch(mode=0o600)
        version = _examine(path, known)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if not version:
                connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < len(known):
                _back_up(connection, path.with_name(f"{path.name}.v{version}"))
            if version < len(known):
                connection.executescript(f"BEGIN; {upgrade_from(version, known)} COMMIT;")
    except sqlite3.Error as error:
        if primary_code(error) in DAMAGED:
            raise _damaged(path, str(error)) from None
        raise Unavailable(
            f"{path} cannot be opened: {error}. Check the disk, or restore the file from a backup."
        ) from None


def _examine(path: Path, known: Sequence[str]) -> int:
    """Return its format."""
    with closing(open_untouched(path)) as database:
        tables, version = _tables(database), 0
        if tables:
            check_tables(path, tables, ["migrations"])
            version = format_of(database)
        check_format(path, version, len(known))
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript("\n;".join(known[:version]))
            expected = _tables(model)
        check_tables(path, tables, expected)
        if version < len(known) or path.stat().st_size <= MOST_BYTES_CHECKED_WHOLE:
            if damage := damage_in(database):
                raise _damaged(path, damage.splitlines()[-1])
        else:
            for table in expected:
                database.execute(f'SELECT * FROM "{table}" LIMIT 1').fetchall()
        return version


def _tables(database: sqlite3.Connection) -> list[str]:
    found = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [name for (name,) in found]


def _damaged(title: object, why: str) -> StorageError:
    return StorageError(
        f"{title} cannot be opened: {why}. It is damaged or not Pinky's, and was left as it is. "
        "Restore it from a backup."
    )


def _back_up(connection: sqlite3.Connection, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        connection.backup(copy)
