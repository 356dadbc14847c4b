"""Tells whether a SQLite history has had anything added or taken away."""

import sqlite3
from contextlib import closing
from pathlib import Path

from pinky.storage.sqlite import open_untouched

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
