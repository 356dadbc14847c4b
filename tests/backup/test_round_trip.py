"""`pinky backup` and `pinky restore`, on a gateway that is at work."""

import sqlite3
import stat
from contextlib import closing

import httpx2
import pytest

from tests.cli.running import begin, fails_with, finish
from tests.support.gateway import Gateway, eventually
from tests.support.loop import wait_aio
from tests.support.wire import ask, browser_socket, key_socket, pair

pytestmark = pytest.mark.aio


@pytest.fixture
def successor(gateway, tmp_path):
    """Another machine, with the same phone."""
    (folder := tmp_path / "successor").mkdir()
    other = Gateway(folder, gateway.variables["ANDROID_ADB_SERVER_PORT"])
    yield other
    wait_aio(other.stop())


async def take_over(successor, gateway):
    await gateway.stop()
    port = httpx2.URL(gateway.status["rpc_url"]).port
    await successor.start(f"--port={port}")


async def test_a_backup_restores_into_an_empty_folder_with_its_clients_still_enrolled(
    gateway, successor, phone, tmp_path
):
    laptop, file = tmp_path / "laptop", tmp_path / "pinky.tar.gz"
    assert (await gateway.cli("enrol", await gateway.link(), PINKY_HOME=str(laptop))).status == 0
    browser, token, link = await pair(gateway), await gateway.token(), await gateway.link()
    (tmp_path / ".android").mkdir()
    (tmp_path / ".android/adbkey").write_text("the key that the phones trust")
    async with gateway.agent(token=token) as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        card = await gateway.owner.card()

        async def pictured():  # Screenshots are stored after their step's reply.
            return len((await gateway.owner.steps())[-2]["screenshots"]) == 2

        await eventually(pictured)
        with closing(sqlite3.connect(gateway.home.state)) as state, state:
            state.execute("INSERT INTO owed VALUES ('AWAY', 'setting global zen_mode', '[]')")
        saved = await gateway.cli("backup", file, "--json", passphrase=None)
        await gateway.owner.call("approvals.deny", id=card["id"])
        await call
    assert (await pair(gateway, link)).status_code == 200
    assert (saved.json["history"], stat.S_IMODE(file.stat().st_mode)) == (True, 0o600)

    restored = await successor.cli("restore", file, "--json", passphrase=None)
    assert restored.json["adb_key"] == "restored"
    assert all(not path.stat().st_mode & 0o077 for path in successor.folder.rglob("*"))
    await take_over(successor, gateway)

    async with key_socket(successor, laptop / "client") as socket:
        status = (await ask(socket, "status.get"))["result"]
    async with browser_socket(successor, browser) as socket:
        assert "result" in await ask(socket, "status.get")
    *_, earlier, waiting = await successor.owner.steps()
    assert (await successor.owner.call("history.screenshot", step=earlier["id"], moment="after"))[
        "data"
    ]
    async with successor.agent(token=token) as agent:
        assert "app: Chatter" in await agent.open("Chatter")
    assert (successor.folder / ".android/adbkey").read_text() == "the key that the phones trust"

    assert "restored from a backup" in status["notices"][0]["text"]
    assert (await pair(successor, link)).status_code == 403
    assert waiting["approvals"][0]["state"] == "withdrawn"
    assert phone.activations("Place order") == 0
    with closing(sqlite3.connect(successor.home.state)) as state:
        assert state.execute("SELECT * FROM owed WHERE phone_id = 'AWAY'").fetchall() == []


async def test_a_backup_without_history_goes_through_pipes(gateway, successor, tmp_path):
    token, file = await gateway.token(), tmp_path / "piped"
    async with gateway.agent(token=token) as agent:
        await agent.open("Dinely")
    file.touch(mode=0o644)
    with file.open("wb") as out:
        saved = await finish(await begin(gateway, "backup", "-", "--no-history", stdout=out))
    assert "holds the gateway's keys" in saved.err
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    fails_with(await gateway.cli("backup", file), "replace it with --force")
    fails_with(await gateway.cli("backup", gateway.home.path / "mine"), "is in the data folder")
    fails_with(await gateway.cli("backup", tmp_path / "nowhere/file"), "is missing")
    fails_with(await gateway.cli("restore", file), "is not empty")

    restored = await finish(await begin(successor, "restore", "-"), file.read_bytes())
    assert "which has no history" in restored.out
    assert not successor.home.media.exists()
    await take_over(successor, gateway)

    assert await successor.owner.call("history.list") == []
    async with successor.agent(token=token) as agent:
        assert "app: Chatter" in await agent.open("Chatter")
