"""`pinky history migrate`."""

import secrets
import sqlite3
from contextlib import closing, contextmanager
from itertools import count

import pytest

from pinky.backup import tables
from pinky.backup.moving import move
from pinky.home import Home
from pinky.identity.folder import Identities
from pinky.model.errors import PinkyError
from tests.cli.running import fails_with
from tests.history.planting import holding, released_history
from tests.support.loop import reactor
from tests.support.postgres import PASSWORD

THEIRS = """INSERT INTO tasks (id, gateway, task, agent_id, agent, device, device_name, started_at,
            outcome, summary) VALUES ('{}', 'other', 'Theirs', '', '', '', '', 1, 'running', '')"""


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    Identities.open(reactor, home)
    released_history(home.history, tasks=3)
    return home


def moved(home, url, progress=lambda count: None):
    @contextmanager
    def stage(label, length):
        yield progress

    return move(home, url, home.media, home.path.parent / "team", stage)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_released_history_joins_a_teams_however_often_it_is_interrupted(
    home, postgres, postgres_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(tables, "BATCH", 2)
    postgres.sql(THEIRS.format("task_theirs"), postgres_url)
    before = contents(home.path)
    for interrupted in (0, 3, 7, 13):
        turns = count()

        def progress(rows, turns=turns, interrupted=interrupted):
            if next(turns) == interrupted:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            moved(home, postgres_url, progress)
    (tmp_path / "team/task_0/1.webp").write_bytes(b"pict")

    result = moved(home, postgres_url)

    assert (result.rows["steps"], result.files, result.damaged_files) == (3, 3, 0)
    assert postgres.sql("SELECT COUNT(*) FROM tasks", postgres_url) == [(4,)]
    steps = postgres.sql("SELECT result, started_at FROM steps", postgres_url)
    assert steps == [("nul\ufffdhere", 1700000000.1234567)] * 3
    assert contents(tmp_path / "team") == contents(home.media)
    assert contents(home.path) == before

    postgres.sql("DELETE FROM tasks WHERE id = 'task_0'", postgres_url)
    (home.media / "task_1/1.webp").write_bytes(b"rotten")
    for folder in (home.media, tmp_path / "team"):
        (folder / "task_2/1.webp").unlink()
    again = moved(home, postgres_url)
    assert (again.earlier, again.files, again.damaged_files, again.missing_files) == (True, 1, 1, 1)
    assert postgres.sql("SELECT COUNT(*) FROM tasks", postgres_url) == [(3,)]


def test_a_copy_that_differs_is_found_and_anothers_row_is_kept(home, postgres, postgres_url):
    postgres.sql(THEIRS.format("task_1"), postgres_url)

    with pytest.raises(PinkyError, match="in tasks, Postgres lacks 'task_1'"):
        moved(home, postgres_url)

    assert postgres.sql("SELECT task FROM tasks WHERE id = 'task_1'", postgres_url) == [("Theirs",)]
    assert postgres.sql("SELECT * FROM moved_histories", postgres_url) == []


def test_what_cannot_be_joined_is_refused_before_a_row_is_copied(home, postgres, postgres_url):
    postgres.sql("UPDATE encryption SET state = 'encrypted', key_id = 'theirs'", postgres_url)
    with pytest.raises(PinkyError, match="is plain, and the one in Postgres is encrypted"):
        moved(home, postgres_url)
    with closing(sqlite3.connect(home.history)) as history, history:
        history.executemany("INSERT INTO migrations VALUES (?)", [(n,) for n in range(6, 99)])
    with pytest.raises(PinkyError, match="Upgrade Pinky"):
        moved(home, postgres_url)
    home.history.write_bytes(b"my notes" * 100)
    with pytest.raises(PinkyError, match="cannot be read"):
        moved(home, postgres_url)
    home.history.unlink()
    with pytest.raises(PinkyError, match="holds no SQLite history"):
        moved(home, postgres_url)

    assert postgres.sql("SELECT * FROM tasks", postgres_url) == []


@pytest.mark.aio
@pytest.mark.parametrize("encrypted", ["off", "on"])
async def test_a_gateway_moves_finds_its_history_and_wipes_the_old_one_too(
    unstarted, postgres_url, tmp_path, encrypted
):
    (key_file := tmp_path / "key").write_text(secrets.token_urlsafe(32))
    unstarted.flags += (f"--encrypt-history={encrypted}", f"--secrets-key-file={key_file}")
    gateway, team = await unstarted.start(), tmp_path / "team"
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="An aardvark")
        await agent.call("phone_key", key="home")
        await agent.call("phone_release", outcome="done")
    command = ("history", "migrate", postgres_url.replace(f":{PASSWORD}", ""))
    if encrypted == "off":
        fails_with(await gateway.cli(*command), "Stop the gateway first")
    await gateway.stop()

    ran = await gateway.cli(*command, "--media-folder", team, passphrase=None, PGPASSWORD=PASSWORD)
    assert "Tasks: 1. Steps: 1." in ran.out, ran.err
    assert (f"media_folder: {team}" in ran.out, "Checking them" in ran.err) == (True, True)
    await gateway.start(f"--history-url={postgres_url}", f"--media-folder={team}")

    (step,) = await gateway.owner.steps()
    assert await gateway.owner.call("history.screenshot", step=step["id"], moment="before")
    assert (await gateway.owner.call("history.search", query="aardvark"))["hits"]
    assert bool(holding("aardvark", gateway.home.path)) == (encrypted == "off")
    wiped = await gateway.owner.call("history.wipe")
    assert all("Postgres's" in each["what"] for each in wiped["remains"])
    assert holding("aardvark", gateway.home.path) == list(tmp_path.rglob("task_*")) == []
    assert not gateway.home.history.exists()
