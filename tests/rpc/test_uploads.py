"""A person's file, from their disk to the simulated phone."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.defer import CancelledError, Deferred

from pinky.client.person.uploads import next_length, send_file
from pinky.drivers.android.apps import files
from pinky.model.errors import PinkyError
from pinky.model.files import MAX_PIECE_BYTES, flaw_in, numbered, plain_name
from pinky.storage import shelves
from tests.support.apks import apk
from tests.support.folders import local_files, until_true
from tests.support.loop import as_future

DOWNLOADS = "/sdcard/Download/"


def downloads(phone):
    found = phone.files.items()
    return {path.removeprefix(DOWNLOADS): data for path, data in found if DOWNLOADS in path}


async def sending(person, path, data, progress=None):
    path.write_bytes(data)
    return await as_future(send_file(person.client, "SIM1", path, progress))


async def begin(person, name="a.txt", size=6):
    return await person.call("uploads.begin", device="SIM1", name=name, size=size)


async def deeds(person):
    return [(it["kind"], it["detail"]) for it in reversed(await person.call("history.happenings"))]


@given(st.text(max_size=300) | st.text("./ \u3000aé", max_size=300))
def test_any_text_becomes_one_name_with_room_for_a_number(text):
    name = plain_name(text)

    assert ("/" in name, flaw_in(name), flaw_in(numbered(name, 999))) == (False, None, None)


def test_pieces_grow_on_a_fast_link_and_shrink_on_a_slow_one():
    assert next_length(24_000, 0.001) == 48_000
    assert next_length(MAX_PIECE_BYTES, 0) == MAX_PIECE_BYTES
    assert next_length(160_000, 4) == 16_000


@pytest.mark.aio
async def test_a_file_replaces_none_and_lets_a_task_go_on(gateway, phone, tmp_path):
    owner, data, told = gateway.owner, os.urandom(500_000), []
    phone.files[DOWNLOADS + "menu.pdf"] = b"the phone's own"
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Carry on")
        said = await sending(owner, tmp_path / "menu.pdf", data, lambda *it: told.append(it))
        assert (await agent.call("phone_key", key="home")).startswith("settled")
    hostile = await begin(owner, "../../$(reboot); a,b\n.txt", 0)
    await owner.call("uploads.finish", **hostile)
    (tmp_path / "菜单.txt").write_bytes(b"rice")
    ran = await gateway.cli("mirror", "send", "SIM1", tmp_path / "菜单.txt")

    assert said == "Saved “menu (1).pdf” in the Download folder of Pixel 9."
    assert (ran.out, ran.err) == ("Saved “菜单.txt” in the Download folder of Pixel 9.\n", "")
    sent = {"menu (1).pdf": data, ".._.._$(reboot); a,b_.txt": b"", "菜单.txt": b"rice"}
    assert downloads(phone) == {"menu.pdf": b"the phone's own", **sent}
    assert (told[0], told[-1], told) == ((0, 500_000), (500_000, 500_000), sorted(told))
    assert await deeds(owner) == [("sent_file", name) for name in sent]
    assert local_files(gateway) == []


@pytest.mark.aio
async def test_a_file_that_gets_the_name_first_is_kept(gateway, phone, tmp_path, monkeypatch):
    phone.files[DOWNLOADS + "a.txt"] = b"first"
    monkeypatch.setattr(files, "_free_name", lambda sync, name: name)

    with pytest.raises(PinkyError, match="just got another"):
        await sending(gateway.owner, tmp_path / "a.txt", b"second")
    assert downloads(phone) == {"a.txt": b"first"}


@pytest.mark.aio
async def test_an_apk_is_installed_and_its_phones_agent_waits(gateway, phone, tmp_path):
    owner = gateway.owner
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Carry on")
        with pytest.raises(PinkyError, match=r"broken\.apk"):
            await sending(owner, tmp_path / "broken.apk", b"no archive")
        assert not (await owner.call("status.get"))["devices"][0]["handed_over"]
        said = await sending(owner, tmp_path / "notes.APK", apk(version=2))
        assert (await agent.call("phone_key", key="home")).startswith("user_took_over")

    assert said == "Installed “Notes” on Pixel 9. Its agent waits until you hand the phone back."
    assert "com.example.notes" in phone.screen.apps
    done = await deeds(owner)
    assert [kind for kind, _ in done] == ["failed_to_send", "took_over", "installed_app"]
    assert done[-1][1] == "Notes (com.example.notes)"
    assert (downloads(phone), local_files(gateway)) == ({}, [])


@pytest.mark.aio
async def test_an_upload_that_is_broken_off_leaves_nothing(gateway, phone, tmp_path):
    owner, other = gateway.owner, await gateway.person(unlocked=True)
    upload = await begin(other)
    await other.call("uploads.add", **upload, data="YWJj")
    assert len(local_files(gateway)) == 1
    own = await begin(owner)
    with pytest.raises(PinkyError, match="has ended"):
        await owner.call("uploads.add", **upload, data="YWJj")
    await owner.call("uploads.cancel", **own)
    other.client.close()

    (tmp_path / "big").write_bytes(bytes(1_000_000))
    begun = Deferred()
    work = Deferred.fromCoroutine(
        send_file(owner.client, "SIM1", tmp_path / "big", lambda sent, _: sent and begun.cancel())
    )
    begun.addErrback(lambda _: owner.client.reactor.callLater(0, work.cancel))
    assert await as_future(cancelled(work))

    phone.faults.hang.arm("mv")
    upload = await begin(owner, size=0)
    assert await owner.call("uploads.finish", **upload, seconds=0) == {"message": None}
    await until_true(lambda: any(command[0] == "mv" for command in phone.commands))
    await owner.call("uploads.cancel", **upload)

    await until_true(lambda: not local_files(gateway) and not downloads(phone))


async def cancelled(work):
    try:
        await work
    except CancelledError:
        return True


@pytest.mark.aio
async def test_what_cannot_be_sent_says_why(gateway, phone, tmp_path, monkeypatch):
    owner = gateway.owner
    for path, why in ((tmp_path, "is a folder"), (tmp_path / "gone", "cannot be read")):
        with pytest.raises(PinkyError, match=why):
            await as_future(send_file(owner.client, "SIM1", path))
    with pytest.raises(PinkyError, match="from 0 to 2147483648"):
        await begin(owner, size=2**31 + 1)
    for method, params, why in (
        ("uploads.add", {"data": "*"}, "base64"),
        ("uploads.add", {"data": "YWJjYWJjYWJj"}, "longer than"),
        ("uploads.finish", {}, "6 bytes of the file have not come"),
    ):
        with pytest.raises(PinkyError, match=why):
            await owner.call(method, **await begin(owner), **params)
    monkeypatch.setattr(shelves, "_SPARE_BYTES", 2**60)
    with pytest.raises(PinkyError, match=r"nearly full\. Remove files\.$"):
        await begin(owner)

    assert downloads(phone) == {}
