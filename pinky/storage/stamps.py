"""Tells whether a SQLite history has had anything added or taken away."""

import sqlite3
from contextlib import closing
from pathlib import Path

_SIGNS = " UNION ALL ".join(
    f"SELECT COUNT(*), MAX({time}) FROM {table}"
    for table, time in (("tasks", "started_at"), ("steps", "started_at"), ("happenings", "at"))
)


def stamp(path: Path) -> str:
    """It outlasts an upgrade, a backup and a restore. Empty if the file cannot be read."""
    try:
        with closing(open_untouched(path)) as history:
            return repr(history.execute(_SIGNS).fetchall())
    except sqlite3.Error:
        return ""


def open_untouched(path: Path) -> sqlite3.Connection:
    """Closing would merge a log that a crash left, unless read-only. Read-only would leave one."""
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)
