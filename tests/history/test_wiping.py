"""What a wipe leaves in the files of each engine, and beside other gateways."""

import secrets
import shutil
from math import inf

import pytest

from pinky.history import wiping
from pinky.history.opening import open_database
from pinky.history.store import SqlHistory
from pinky.home import Home, write_private
from pinky.model.errors import PinkyError
from pinky.storage.database import Unavailable, upsert
from pinky.storage.postgres import scrubbing
from pinky.storage.scratch import BACKUP, scratch_folder
from pinky.storage.stamps import stamp
from pinky.threads import Threads
from tests.history.planting import holding, index, plant, released_history, words
from tests.support.loop import reactor, wait
from tests.support.postgres import PostgresServer

RIGHTS = """GRANT pg_checkpoint, pg_monitor TO pinky;
            GRANT EXECUTE ON FUNCTION pg_switch_wal() TO pinky;
            ALTER ROLE pinky SET log_min_error_statement = panic"""


def gateway_on(database, name, media):
    return SqlHistory(database, name, media, Threads(reactor, "The disk", 1))


async def wipe(history, task=None, before=inf):
    wiped = await history.wiper.wipe((), task, before, lambda approvals: None)
    return " ".join(f"{it.what} {it.fix}" for it in wiped.remnants)


@pytest.fixture
def own_server():
    server = PostgresServer()
    yield server
    server.remove()


@pytest.fixture
def on_own_server(own_server, tmp_path):
    database = open_database(reactor, own_server.url("migrated"))
    yield gateway_on(database, "gateway_1", tmp_path / "media")
    wait(database.close())


async def test_no_file_of_postgres_keeps_a_wiped_word(own_server, on_own_server, tmp_path):
    server, history = own_server, on_own_server
    places = (server.data, server.log, tmp_path)
    long = f"okapi {secrets.token_urlsafe(9000)} okapi"  # Stored apart, and not compressed.
    await plant(history, "zebra", 1, steps=3, video=99)
    await plant(history, "okapi", 2, steps=3, video=99, result=long)
    await plant(history, "quagga")
    await index(history)
    for _ in range(2):  # Which leaves the words in segments that wait to be used again.
        server.sql("ANALYZE", "migrated")
        server.sql("SELECT pg_switch_wal(); CHECKPOINT", "migrated")
    found = {part for path in holding("okapi", *places) for part in path.parts}
    assert {"base", "pg_wal", "media"} <= found

    said = await wipe(history, before=2)

    assert "write-ahead log holds the wiped rows" in said
    assert "GRANT pg_checkpoint, pg_monitor TO pinky" in said
    assert "ALTER ROLE pinky SET log_min_error_statement = panic" in said
    server.sql("CHECKPOINT")
    assert {path.parent.name for path in holding("zebra", *places)} == {"pg_wal"}
    server.sql(RIGHTS, "migrated")

    assert await wipe(history, before=3) == ""

    assert holding("okapi", *places) == holding("zebra", *places) == []
    assert (await words(history), bool(holding("quagga", server.data / "base"))) == (
        ["quagga"],
        True,
    )


@pytest.mark.parametrize("engine", ["sqlite"])
@pytest.mark.parametrize("more", [(), ("ibex", "kudu")], ids=["some tasks", "nearly all"])
async def test_no_file_of_sqlite_keeps_a_wiped_word(history, tmp_path, more):
    for at, word in enumerate(("zebra", "okapi", *more, "quagga")):
        await plant(history, word, at, steps=3, video=99, result=f"{word} " * 2000)
        await index(history)
    in_the_index = "SELECT 1 FROM search_index_data WHERE instr(block, CAST('okapi' AS BLOB))"
    assert await history.database.query(in_the_index)

    assert await wipe(history, before=2 + len(more)) == ""

    assert holding("okapi", tmp_path) == holding("zebra", tmp_path) == []
    assert holding("quagga", tmp_path)
    await index(history)


async def test_a_wipe_says_what_postgres_holds_back(postgres, postgres_url, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "PATIENCE", 0.3)
    database = open_database(reactor, postgres_url)
    history = gateway_on(database, "gateway_1", tmp_path)
    await plant(history, "zebra")
    postgres.sql("ALTER TABLE steps ALTER intent SET STATISTICS 9; ANALYZE", postgres_url)
    postgres.sql(
        f"""ALTER DATABASE {postgres_url.rpartition("/")[2]} OWNER TO admin;
            ALTER TABLE calendars OWNER TO admin""",
        postgres_url,
    )

    with postgres.connect(postgres_url) as reader:
        reader.cursor().execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        said = await wipe(history)
        reader.cursor().execute("SELECT * FROM approvals")
        with pytest.raises(PinkyError, match=r"still on the disk.*holds the table approvals"):
            await wipe(history)

    for part in ("a transaction or a replica", "pinky does not own calendars", "pg_statistic"):
        assert part in said
    assert "a transaction" not in await wipe(history)
    await database.close()


async def test_a_wipe_takes_another_gateways_tasks_but_not_one_that_runs(
    history, database, monkeypatch
):
    media = history.media.folder
    other = gateway_on(database, "gateway_2", media)
    await plant(history, "aardvark", video=9)
    ended = await plant(other, "buffalo", video=9)
    running = await plant(other, "cheetah", reactor.seconds(), video=9, running=True)
    write_private(media / "task_of_a_stranger/1.webp", b"Not ours")
    monkeypatch.setattr(wiping, "MOST_BYTES_BESIDE_A_TASK", 0)
    with pytest.raises(PinkyError, match="would hold up the task"):
        await wipe(history, ended)

    said = await wipe(history)

    assert "still running 1 of the tasks" in said
    assert "task_of_a_stranger" in said
    assert sorted(path.name for path in media.iterdir()) == [running, "task_of_a_stranger"]
    assert (await words(other), len(holding("cheetah", media))) == (["cheetah"], 2)
    assert await other.approved_result("agent_1", "ok_BUFFALO")

    write_private(media / ended / "late.webp", b"buffalo")  # Its gateway was still writing.
    await other.wiper._remover().finish("gateway_2", (), of_all=False)
    assert holding("buffalo", media) == await database.query("SELECT * FROM leaving_tasks") == []


async def test_any_gateway_finishes_a_wipe_that_was_cut_short(history, database, monkeypatch):
    await plant(history, "aardvark", video=9)
    with monkeypatch.context() as patch, pytest.raises(PinkyError, match="still on the disk"):
        patch.setattr(shutil, "rmtree", lambda path: None)
        await wipe(history)
    assert holding("aardvark", history.media.folder)

    await gateway_on(database, "gateway_2", history.media.folder).recover()

    assert holding("aardvark", history.media.folder) == []
    assert await database.query("SELECT * FROM unfinished_wipe") == []


@pytest.mark.parametrize("engine", ["sqlite"])
async def test_a_wipe_takes_what_a_killed_backup_left_and_names_one_under_way(history, tmp_path):
    history.wiper.look_in(Home(tmp_path))
    await plant(history, "aardvark", video=9)
    write_private(tmp_path / f"{BACKUP}killed/history.sqlite", b"aardvark")
    write_private(tmp_path / "media/task_without_a_row/1.webp", b"aardvark")

    with scratch_folder(tmp_path, f"{BACKUP}live") as live:
        assert "A backup is under way" in await wipe(history)
        assert live.exists()

    assert holding("aardvark", tmp_path) == list(tmp_path.glob(f"{BACKUP}*")) == []


async def test_what_waited_for_the_database_does_not_land_after_a_wipe(history):
    history.backlog.closed = "It is down."
    with pytest.raises(Unavailable):
        await plant(history, "aardvark")
    assert "were not wiped: 1" in await wipe(history)
    history.backlog.closed = None

    assert "were not wiped" not in await wipe(history)

    await history.backlog.catch_up()
    assert await words(history) == []


@pytest.mark.parametrize("engine", ["sqlite"])
async def test_a_wipe_says_when_the_media_was_not_there(history, tmp_path):
    await plant(history, "aardvark")
    history.media.folder.rename(tmp_path / "unmounted")

    assert "1 of the tasks were not in" in await wipe(history)


@pytest.mark.parametrize("engine", ["sqlite"])
async def test_back_on_sqlite_a_wipe_spares_the_media_of_the_tasks_in_postgres(history, tmp_path):
    history.wiper.look_in(Home(tmp_path))
    for name in ("team-of-gateway_1", "task_in_postgres/1.webp"):
        write_private(tmp_path / "media" / name, b"buffalo")

    assert "task_in_postgres" in await wipe(history)

    assert (tmp_path / "media/task_in_postgres/1.webp").exists()


@pytest.mark.parametrize("engine", ["postgres"])
async def test_of_a_moved_history_a_wipe_spares_media_that_has_no_copy(database, tmp_path):
    home, history = Home(tmp_path), gateway_on(database, "gateway_1", tmp_path / "team")
    history.wiper.look_in(home)
    released_history(home.history, tasks=3)
    moved = {"id": "gateway_1", "stamp": stamp(home.history), "media": str(home.media)}
    await database.transaction(upsert("moved_histories", moved))
    for number in "012":
        await plant(history, number)
    shutil.rmtree(tmp_path / "team/task_2")

    assert f"Move to {tmp_path / 'team'}" in await wipe(history, "task_0")

    assert ([it.name for it in home.media.iterdir()], home.history.exists()) == (["task_2"], False)
