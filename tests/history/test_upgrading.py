"""A history that a released Pinky wrote."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pinky.home import write_private
from tests.history.planting import holding, released_history

pytestmark = pytest.mark.aio


def lunch(home):
    """Return its steps, as they are stored."""
    released_history(home.history, tasks=0)
    with closing(sqlite3.connect(home.history)) as history:
        history.executescript(Path(__file__).with_name("format_5.sql").read_text("utf-8"))
        for (path,) in history.execute("SELECT path FROM media"):
            write_private(home.media / path, b"An okapi")
        sql = "SELECT id, description, result, started_at FROM steps ORDER BY number"
        return history.execute(sql).fetchall()


@pytest.mark.parametrize("encrypted", ["off", "on"])
async def test_it_opens_whole(unstarted, tmp_path, encrypted):
    await unstarted.make_owner()
    stored = lunch(unstarted.home)
    write_private(key := tmp_path / "key", secrets.token_hex(32).encode())
    gateway = await unstarted.start(f"--encrypt-history={encrypted}", f"--secrets-key-file={key}")
    call = gateway.owner.call

    (task,), steps = await call("history.list"), await gateway.owner.steps()

    assert [(it["id"], it["description"], it["result"], it["started_at"]) for it in steps] == stored
    assert [(it["amount"], it["state"]) for it in steps[-1]["approvals"]] == [("$12.80", "spent")]
    picture = await call("history.screenshot", step=steps[0]["id"], moment="after")
    assert picture["data"] == "QW4gb2thcGk="
    (hit,) = (await call("history.search", query="拉面"))["hits"]
    assert hit["step"]["number"] == 5
    assert (await call("history.recording", id=task["id"]))["missing"]
    notes = (await call("flows.draft", task=task["id"]))["notes"]
    assert "did not keep what a step touched" in notes[0]
    assert (await call("history.size"))["spared_until"]
    assert bool(holding("okapi", gateway.home.path)) == (encrypted == "off")
