"""No text column goes unencrypted because somebody forgot it."""

import sqlite3
from contextlib import closing

from pinky.history.encryption.columns import BLANKS, PLAIN, SEALED
from pinky.history.store import MIGRATIONS
from pinky.storage.migrations import migrate

NUMBERS = ("INTEGER", "BIGINT", "DOUBLE PRECISION", "BOOLEAN")
# The search index stays empty under encryption, which the scan for a planted string shows.
COLUMNS = """SELECT tables.name, columns.name, columns.type, dflt_value
             FROM pragma_table_list AS tables, pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'"""


def test_every_text_column_is_listed_as_sealed_or_as_plain(tmp_path):
    migrate(tmp_path / "history.sqlite", MIGRATIONS)
    with closing(sqlite3.connect(tmp_path / "history.sqlite")) as database:
        columns = database.execute(COLUMNS).fetchall()

    texts = [f"{table}.{name}" for table, name, kind, _ in columns if kind not in NUMBERS]
    listed = [
        f"{table}.{name}" for table, names in (*SEALED.items(), *PLAIN.items()) for name in names
    ]
    assert sorted(texts) == sorted(listed), "See pinky/history/encryption/columns.py."
    defaults = {it for table, name, _, it in columns if it and name in SEALED.get(table, ())}
    assert {each.strip("'") for each in defaults} <= BLANKS


def test_no_name_is_sealed_in_one_table_and_plain_in_another():
    """Rows are opened by their columns' names."""
    assert not set().union(*SEALED.values()) & set().union(*PLAIN.values())
