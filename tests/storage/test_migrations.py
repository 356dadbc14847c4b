import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pinky.model.errors import PinkyError
from pinky.storage.migrations import migrate, scripts


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "migrations"
    folder.mkdir()
    (folder / "001_notes.sql").write_text("CREATE TABLE notes (text TEXT); -- ends in a comment")
    return folder


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def test_an_upgraded_database_equals_a_fresh_one_and_keeps_its_rows(tmp_path, folder):
    old, fresh = tmp_path / "old.sqlite", tmp_path / "fresh.sqlite"
    migrate(old, folder)
    run(old, "INSERT INTO notes VALUES ('kept')")
    (folder / "002_author.sql").write_text("ALTER TABLE notes ADD COLUMN author TEXT;")

    for path in (old, fresh, old):
        migrate(path, folder)

    assert run(old, "SELECT sql FROM sqlite_master") == run(fresh, "SELECT sql FROM sqlite_master")
    assert run(old, "SELECT * FROM notes") == [("kept", None)]
    assert run(tmp_path / "old.sqlite.v1", "SELECT * FROM notes") == [("kept",)]


def test_a_migration_that_fails_halfway_changes_nothing(tmp_path, folder):
    path = tmp_path / "db.sqlite"
    migrate(path, folder)
    (folder / "002_bad.sql").write_text("DROP TABLE notes; SELECT * FROM nowhere;")

    with pytest.raises(PinkyError, match="no such table: nowhere"):
        migrate(path, folder)

    assert run(path, "SELECT * FROM notes") == []
    assert run(path, "SELECT version FROM migrations") == [(1,)]


def test_a_database_from_a_newer_pinky_is_left_alone(tmp_path, folder):
    path = tmp_path / "db.sqlite"
    migrate(path, folder)
    run(path, "INSERT INTO migrations VALUES (2)")

    with pytest.raises(PinkyError, match="has format 2, and this Pinky reads up to 1"):
        migrate(path, folder)


def test_a_file_that_is_no_database_is_named_and_kept(tmp_path, folder):
    path = tmp_path / "db.sqlite"
    path.write_bytes(b"my notes" * 100)

    with pytest.raises(PinkyError, match=r"db\.sqlite cannot be opened: file is not a database"):
        migrate(path, folder)
    assert path.read_bytes() == b"my notes" * 100


@pytest.mark.parametrize(("name", "package"), [("history", "history"), ("state", "identity")])
def test_the_docs_name_each_databases_format(name, package):
    root = Path(__file__).parents[2]
    latest = len(scripts(root / "pinky" / package / "migrations"))
    lines = (root / "docs/gateway.md").read_text(encoding="utf-8").splitlines()

    (row,) = [line for line in lines if line.startswith(f"| `{name}.sqlite` |")]

    assert row.endswith(f"| {latest} |")
