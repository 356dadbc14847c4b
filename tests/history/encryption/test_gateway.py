"""A whole gateway with encrypt_history, and the commands that go with it."""

import base64
import secrets
import tempfile
from io import BytesIO

import av
import pytest

from pinky.history.encryption.files import MAGIC
from tests.support.fast import start_fast
from tests.support.gateway import eventually

pytestmark = pytest.mark.aio

ON_SCREEN = "Chicken rice"
WEBP, MP4 = b"WEBPVP8", b"\0\0\0\x10mfhd"


async def download(person, task, format):
    begun, data, done = await person.call("history.download", id=task, format=format), b"", False
    while not done:
        piece = await person.call("downloads.read", download=begun["download"])
        data, done = data + base64.b64decode(piece["data"]), piece["done"]
    return data


@pytest.fixture
def encrypting(unstarted, history_url, key_file, tmp_path, monkeypatch):
    """Unstarted, with its temporary folder among the test's files."""
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    unstarted.where = (f"--history-url={history_url}", f"--secrets-key-file={key_file}")
    unstarted.flags += unstarted.where
    return unstarted


async def order_lunch(gateway, planted, look):
    """`look` is called while the task runs. Return the task's id."""
    owner = gateway.owner
    async with gateway.agent() as agent:
        await agent.open("Dinely", f"{planted}-task")
        for label in ("Orders", f"Reorder · {ON_SCREEN}", "Cart · 1"):
            await agent.tap(label)
        await agent.call("phone_type", ref=agent.ref("Note"), text=f"{planted}-typed")
        await agent.call("phone_key", key="back")
        paying = agent.begin("phone_tap", ref=agent.ref("Place order"), intent=f"{planted}-intent")
        card = await owner.card()
        look()
        await owner.call("approvals.deny", id=card["id"], note=f"{planted}-note")
        assert (await paying).startswith("approval_denied")

        async def photographed():
            return len((await owner.steps())[-2]["screenshots"]) == 2

        await eventually(photographed)
        await agent.call("phone_release", outcome="done", summary=f"{planted}-summary")
    return (await owner.call("history.list"))[0]["id"]


async def test_a_planted_string_is_in_no_file_until_the_history_is_decrypted(
    encrypting, phones, files, engine, request
):
    gateway, planted = encrypting, secrets.token_hex(6)
    words = [
        f"{planted}-{each}".encode() for each in ("task", "typed", "intent", "note", "summary")
    ]
    filmed = engine == "sqlite"  # Video is costly, and the same on both.
    signs = [*words, ON_SCREEN.encode(), WEBP, *([MP4] if filmed else [])]
    server = request.getfixturevalue("postgres") if engine == "postgres" else None

    def found():
        contents = files().values()
        return [sign for sign in signs if any(sign in each for each in contents)]

    def look():
        assert found() == []

    on = "--encrypt-history=on"
    await (start_fast(gateway, phones, on, video=400) if filmed else gateway.start(on))
    task = await order_lunch(gateway, planted, look)
    exported = await download(gateway.owner, task, "json")
    assert all(each in exported for each in (*words, ON_SCREEN.encode()))
    report = await download(gateway.owner, task, "html")
    assert b"data:image/webp" in report
    if filmed:
        with av.open(BytesIO(await download(gateway.owner, task, "mp4"))) as video:
            assert len(list(video.decode(video=0))) > 1
    hits = (await gateway.owner.call("history.search", query=f"{planted}-typed"))["hits"]
    assert task in str(hits)
    assert (await gateway.owner.call("history.size"))["encrypted"]
    checks = await gateway.owner.call("doctor.gateway")
    assert [it["health"] for it in checks if "is encrypted" in it["finding"]] == ["ok"]
    look()
    await gateway.stop()
    look()
    assert all(it.read_bytes().startswith(MAGIC) for it in gateway.home.media.glob("task_*/*"))
    for path in (server.log, *(server.data / "pg_wal").glob("0*")) if server else ():
        assert planted.encode() not in path.read_bytes()

    decrypted = await gateway.cli("history", "decrypt", "--json", *gateway.where)
    assert decrypted.json == {"encrypted": False, "damaged": 0, "remains": []}
    assert found() == signs


@pytest.mark.parametrize("engine", ["sqlite"])
async def test_an_owner_encrypts_loses_the_key_file_and_recovers(encrypting, key_file, tmp_path):
    gateway, copy = encrypting, str(tmp_path / "recovery.txt")

    async def history(*arguments):
        return await gateway.cli("history", *arguments, *gateway.where, passphrase=None)

    await gateway.start()
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Feed the zebra")
    assert "Stop the gateway first" in (await history("encrypt")).err
    await gateway.stop()
    assert (await history("encrypt", "--json")).json == {"encrypted": True, "remains": []}
    assert (await history("key", "export", copy)).status == 0
    key_file.write_text("a new key file, since the old one is lost")
    stored = gateway.home.history.read_bytes()

    with pytest.raises(SystemExit, match="encrypt_history is off"):
        await gateway.start()
    with pytest.raises(SystemExit, match="does not open the encrypted history"):
        await gateway.start("--encrypt-history=on")
    assert gateway.home.history.read_bytes() == stored
    assert b"zebra" not in stored

    assert (await history("key", "import", copy)).status == 0
    await gateway.start("--encrypt-history=on")
    assert [it["task"] for it in await gateway.owner.call("history.list")] == ["Feed the zebra"]
