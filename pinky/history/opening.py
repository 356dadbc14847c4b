"""Opens the history's database: a file of SQLite's, or the URL of one in Postgres."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pinky.history.store import MIGRATIONS
from pinky.storage.database import Database, StorageError, Unavailable
from pinky.storage.engine import DEADLINE
from pinky.storage.migrations import migrate
from pinky.storage.sqlite import Sqlite

_READERS = 3


def open_database(reactor: Any, where: Path | str, deadline: float = DEADLINE) -> Database:
    """Check and upgrade it, which blocks. A Postgres that is down has that done when it is back."""
    if isinstance(where, Path):
        migrate(where, MIGRATIONS)
        return Database(reactor, Sqlite(reactor, where, _READERS), deadline)
    try:
        from pinky.storage.postgres.engine import Postgres
    except ImportError:
        raise StorageError(
            "A history in Postgres needs the `postgres` extra. Run: pip install 'pinky[postgres]'"
        ) from None
    postgres = Postgres(reactor, where, MIGRATIONS, _READERS)
    with suppress(Unavailable):
        postgres.migrate()
    return Database(reactor, postgres, deadline)
