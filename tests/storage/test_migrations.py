import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pinky.history.opening import open_database
from pinky.history.store import MIGRATIONS
from pinky.model.errors import PinkyError
from pinky.storage import migrations
from pinky.storage.migrations import migrate, scripts
from pinky.storage.postgres import schema
from pinky.storage.postgres.server import Server
from tests.support.loop import until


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


def spoil(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 64)


def newer_after_a_crash(path):
    """The row is only in the log."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("INSERT INTO migrations VALUES (2)")
        left = {each: each.read_bytes() for each in (path, Path(f"{path}-wal"))}
    for each, data in left.items():
        each.write_bytes(data)


def newer_without_a_log(path):
    run(path, "INSERT INTO migrations VALUES (2)")
    run(path, "PRAGMA journal_mode = DELETE")


def spoil_the_last_page(path):
    spoil(path, path.stat().st_size - 4096)


def spoil_the_root(path):
    ((page,),) = run(path, "SELECT rootpage FROM sqlite_master WHERE name = 'notes'")
    spoil(path, (page - 1) * 4096)


@pytest.fixture
def filled(tmp_path, folder):
    path = tmp_path / "a #1?.sqlite"
    migrate(path, folder)
    run(path, f"INSERT INTO notes VALUES {', '.join(['(hex(zeroblob(500)))'] * 40)}")
    return path


@pytest.mark.parametrize(
    ("harm", "large", "said"),
    [
        (newer_after_a_crash, False, "has format 2, and this Pinky reads up to 1"),
        (newer_without_a_log, False, "has format 2, and this Pinky reads up to 1"),
        (spoil_the_last_page, False, "It is damaged"),
        (spoil_the_root, True, "It is damaged"),
        (lambda path: os.truncate(path, 5 * 4096), True, "It is damaged"),
        (lambda path: run(path, "DROP TABLE notes"), True, "has no table notes"),
        (lambda path: run(path, "DROP TABLE migrations"), True, "has no table migrations"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_and_keeps_every_byte(
    filled, folder, monkeypatch, harm, large, said
):
    def files():
        return {it: it.read_bytes() for it in filled.parent.glob("a *") if it.name[-3:] != "shm"}

    harm(filled)
    before = files()
    if large:
        monkeypatch.setattr(migrations, "MOST_BYTES_CHECKED_WHOLE", 0)

    with pytest.raises(PinkyError, match=said):
        migrate(filled, folder)

    assert files() == before


def test_a_large_database_is_read_whole_only_before_an_upgrade(filled, folder, monkeypatch):
    monkeypatch.setattr(migrations, "MOST_BYTES_CHECKED_WHOLE", 0)
    spoil_the_last_page(filled)

    migrate(filled, folder)
    (folder / "002_author.sql").write_text("ALTER TABLE notes ADD COLUMN author TEXT;")

    with pytest.raises(PinkyError, match="It is damaged"):
        migrate(filled, folder)


UPGRADE = """
import sys
from pathlib import Path
from pinky.storage.migrations import migrate, scripts
if sys.argv[1].startswith("postgres"):
    from pinky.storage.postgres import schema
    schema.migrate(schema.Server(sys.argv[1]), scripts(Path(sys.argv[2]), "postgres"))
else:
    migrate(Path(sys.argv[1]), Path(sys.argv[2]))
"""
HALFWAY = "ALTER TABLE notes RENAME TO old_notes; CREATE TABLE ballast (bytes TEXT);"


async def test_a_process_killed_in_an_upgrade_leaves_sqlite_as_it_was(filled, folder):
    (folder / "002_slow.sqlite.sql").write_text(
        f"""{HALFWAY} INSERT INTO ballast VALUES (zeroblob(9000000));
            WITH RECURSIVE ever (n) AS (SELECT 1 UNION ALL SELECT 1 FROM ever)
            DELETE FROM ballast WHERE (SELECT COUNT(*) FROM ever)"""
    )
    before, log = run(filled, "SELECT sql FROM sqlite_master"), Path(f"{filled}-wal")

    with subprocess.Popen([sys.executable, "-c", UPGRADE, filled, folder]) as process:
        try:
            await until(lambda: log.exists() and log.stat().st_size > 10**6, 60)
        finally:
            process.kill()

    assert run(filled, "SELECT sql FROM sqlite_master") == before
    (folder / "002_slow.sqlite.sql").write_text(HALFWAY)
    migrate(filled, folder)
    assert run(filled, "SELECT COUNT(*) FROM old_notes") == [(40,)]


async def test_of_three_that_upgrade_postgres_at_once_one_is_killed_and_one_does_it(
    postgres, folder
):
    def waiting():
        return len(postgres.sql("SELECT pid FROM pg_locks WHERE NOT granted"))

    def upgrade():
        schema.migrate(Server(url), scripts(folder, "postgres"))

    with postgres.database("") as url, ThreadPoolExecutor() as pool:
        upgrade()
        (folder / "002_slow.sqlite.sql").write_text("Not for Postgres")
        (folder / "002_slow.postgres.sql").write_text(f"{HALFWAY} SELECT pg_advisory_xact_lock(1)")
        with postgres.connect(url) as gate:
            gate.cursor().execute("SELECT pg_advisory_lock(1)")
            with subprocess.Popen([sys.executable, "-c", UPGRADE, url, folder]) as process:
                try:
                    await until(lambda: waiting() == 1, 60)
                finally:
                    process.kill()
            tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"
            assert postgres.sql(tables, url) == [("migrations",), ("notes",)]
            others = [pool.submit(upgrade) for _ in range(2)]
            await until(lambda: waiting() == 3)

        assert [each.result() for each in others] == [None, None]
        assert postgres.sql("SELECT version FROM migrations", url) == [(1,), (2,)]
        assert postgres.sql("SELECT * FROM old_notes", url) == []


async def test_a_released_history_keeps_its_rows_even_with_nul(reactor, tmp_path):
    path, released = tmp_path / "history.sqlite", tmp_path / "released"
    released.mkdir()
    for file in MIGRATIONS.glob("00[1-5]_*.sql"):
        shutil.copy(file, released)
    migrate(path, released)
    run(path, "INSERT INTO happenings VALUES ('h', 'g', 1, 'd', 'n', 'k', 'w', 'a' || char(0, 98))")

    database = open_database(reactor, path)

    assert await database.query("SELECT detail FROM happenings") == [{"detail": "a\0b"}]
    await database.close()


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
def test_each_engine_has_one_file_for_each_number(engine):
    names = [it.name for it in MIGRATIONS.iterdir() if it.name.endswith(".sql")]
    own = sorted(it for it in names if it.count(".") == 1 or f".{engine}." in it)

    assert [int(name[:3]) for name in own] == [*range(1, len(scripts(MIGRATIONS)) + 1)]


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
    lines = (root / "docs/running/data-folder.md").read_text(encoding="utf-8").splitlines()

    (row,) = [line for line in lines if line.startswith(f"| `{name}.sqlite` |")]

    assert row.endswith(f"| {latest} |")
