"""`phone_files`, from the agent to the simulated phone."""

import os
import stat
import struct

import pytest

from pinky.gateway.tools.errands import files
from pinky.simulator.adb import sync
from pinky.simulator.adb.sync import Sync
from pinky.storage import shelves
from tests.support.folders import answered, holding, local_files, until_true

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]
ROOT = "/sdcard/Pinky/"


def on_phone(phone):
    return {p.removeprefix(ROOT): data for p, data in phone.files.items() if p.startswith(ROOT)}


def line(result, path):
    return next(each for each in result.splitlines() if each.startswith(f'"{path}"'))


async def test_an_agent_on_another_machine_is_not_told_the_gateways_path(gateway):
    async with holding(gateway) as held:
        call = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "phone_files"},
        }
        proxied = {"X-Forwarded-For": "192.0.2.7", "Accept": "application/json, text/event-stream"}
        answer = await held.http.post(gateway.status["mcp_url"], json=call, headers=proxied)
    assert "settled files: 0\\n" in answer.text
    assert str(gateway.home.path) not in answer.text


async def test_fetching_asks_nobody_and_sending_asks_with_names_and_sizes(gateway, phone):
    photo, odd = os.urandom(200_000), "new/it's $(id) é.txt"
    phone.files |= {f"{ROOT}photos/cat.jpg": photo, "/sdcard/private.txt": b"not shared"}
    async with holding(gateway) as held:
        result = await held.call("phone_files")
        assert result.startswith("settled files: 1 · ")
        assert line(result, "photos/cat.jpg") == '"photos/cat.jpg" · 195.3 KiB · fetched'
        assert str(local_files(gateway)[0].parent.parent) in result
        assert "pinky phone upload FILE" in result
        assert await held.download("photos/cat.jpg") == photo

        await held.upload(odd, b"hello")
        _, result = await answered(held, "phone_files", "approvals.deny")
        assert result.startswith("approval_denied")
        assert (line(result, odd), "was sent" in result) == (f'"{odd}" · 5 B · not sent yet', False)
        assert odd not in on_phone(phone)

        card, result = await answered(held, "phone_files")
        assert (card["rule"], card["text"]) == ("Copying files", f'"{odd}" · 5 B')
        assert on_phone(phone) == {"photos/cat.jpg": photo, odd: b"hello"}
        assert line(await held.call("phone_files"), odd) == f'"{odd}" · 5 B'


async def test_what_is_sent_is_what_was_allowed_and_overwrites_nothing_newer(gateway, phone):
    phone.files[f"{ROOT}edited"] = b"first"
    async with holding(gateway) as held:
        await held.call("phone_files")
        for path in ("swapped", "rewritten", "edited", "raced"):
            await held.upload(path, b"allowed")

        async def meddle():
            await held.upload("swapped", b"swapped")
            await held.upload("extra", b"extra")
            next(gateway.home.files.glob("*/rewritten")).write_bytes(b"in place")
            phone.files |= {f"{ROOT}edited": b"theirs", f"{ROOT}raced": b"theirs"}

        card, result = await answered(held, "phone_files", meanwhile=meddle)

    assert "replaces the phone's copy" in line(card["text"], "edited")
    assert "not sent" in line(result, "edited")
    assert on_phone(phone) == {
        **dict.fromkeys(("swapped", "rewritten"), b"allowed"),
        **dict.fromkeys(("edited", "raced"), b"theirs"),
    }


async def test_no_change_or_deletion_on_either_side_loses_a_file(gateway, phone):
    names = ("ours", "theirs", "both.txt", "gone here", "gone there")
    phone.files |= {ROOT + name: b"first" for name in names}
    async with holding(gateway) as held:
        await held.call("phone_files")
    await gateway.restart()
    async with holding(gateway) as held:
        await held.upload("ours", b"ours")
        await held.upload("both.txt", b"ours")
        await held.request("DELETE", "gone here")
        phone.files |= {f"{ROOT}theirs": b"other", f"{ROOT}both.txt": b"other"}
        del phone.files[f"{ROOT}gone there"]

        _, result = await answered(held, "phone_files", lift="task")

        (conflict,) = on_phone(phone).keys() - set(names)
        assert conflict in line(result, "both.txt")
        kept = {"ours": b"ours", "theirs": b"other", "both.txt": b"other", conflict: b"ours"}
        assert on_phone(phone) == {**kept, "gone here": b"first"}
        local = {path.name: path.read_bytes() for path in local_files(gateway)}
        assert local == {**kept, "gone here": b"first", "gone there": b"first"}
        assert "deleted on the phone" in line(result, "gone there")

        await held.upload("gone there", b"first")
        assert "No approval needed" in await held.call("phone_files")
        assert on_phone(phone) == local


async def test_no_name_or_link_leads_out_of_either_folder(gateway, phone, tmp_path, monkeypatch):
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret").write_bytes(b"secret")
    theirs = ("a\\..\\b", "nul.txt", "two\nsettled", "linked/x", "out/x", "Case", "ok")
    phone.files |= {ROOT + name: b"theirs" for name in theirs}
    before, honest = on_phone(phone), Sync._stat
    link = struct.pack("<III", stat.S_IFLNK | 0o777, 1, 1)
    monkeypatch.setattr(
        Sync, "_stat", lambda self, path: link if path == f"{ROOT}linked" else honest(self, path)
    )
    async with holding(gateway) as held:
        await held.upload("case", b"ours")
        await held.upload("linked/y", b"ours")
        folder = next(gateway.home.files.glob("*/case")).parent
        (folder / "out").symlink_to(outside)
        (folder / "peek").symlink_to(outside / "secret")

        result = await held.call("phone_files")

        for method, path in (("GET", "peek"), ("GET", "out/secret"), ("PUT", "out/y")):
            assert (await held.request(method, path)).status_code == 400
    assert result.startswith("settled files: 3 · ")
    assert "\nsettled" not in result
    assert "ignored on the phone" in line(result, "linked")
    assert "ignored here" in line(result, "peek")
    assert "not fetched" in line(result, "Case")
    assert (on_phone(phone), [path.name for path in outside.iterdir()]) == (before, ["secret"])


async def test_limits_hold_back_only_what_is_past_them(gateway, phone, monkeypatch):
    monkeypatch.setattr(shelves, "MAX_FOLDER_BYTES", 10)
    monkeypatch.setattr(files, "MOST_ON_A_CARD", 1)
    monkeypatch.setattr(files, "MOST_LISTED", 3)
    phone.files |= {f"{ROOT}large": bytes(9), f"{ROOT}small": b"1"}
    async with holding(gateway) as held:
        await held.upload("a", b"1")
        await held.upload("b", b"1")
        assert (await held.request("PUT", "c", content=bytes(9))).status_code == 413

        _, result = await answered(held, "phone_files")

    assert "not fetched: The folder would pass its limit" in line(result, "large")
    assert (line(result, "a"), line(result, "b")) == (
        '"a" · 1 B · sent',
        '"b" · 1 B · not sent yet',
    )
    assert "\n1 more" in result


async def test_a_file_too_large_to_send_holds_back_no_other(gateway, phone, monkeypatch):
    async with holding(gateway) as held:
        await held.upload("film", bytes(5))
        await held.upload("note", b"1")
        for module in (shelves, files):
            monkeypatch.setattr(module, "MAX_FILE_BYTES", 4)

        _, result = await answered(held, "phone_files")

    assert line(result, "film").endswith("not sent: it is over the limit of 4 B")
    assert on_phone(phone) == {"note": b"1"}


async def test_a_phone_that_fails_says_how_far_the_sync_got(gateway, phone, monkeypatch):
    honest = Sync._continue_upload

    def fills_up(self, path, data, command, chunk):
        if data == b"too much":
            raise sync._Fail("write failed: No space left on device")
        honest(self, path, data, command, chunk)

    monkeypatch.setattr(Sync, "_continue_upload", fills_up)
    async with holding(gateway) as held:
        await held.upload("a", b"fits")
        await held.upload("b", b"too much")

        _, result = await answered(held, "phone_files", lift="task")
        assert result.startswith("uncertain 1 of 2 files were copied")
        result = await held.call("phone_files")
        assert (result.split()[0], "No space left" in result) == ("device_needs_setup", True)
        assert on_phone(phone) == {"a": b"fits"}

        phone.unplug()
        assert (await held.call("phone_files")).startswith("device_offline")


async def test_stop_ends_a_fetch_and_leaves_no_part_of_the_file(gateway, phone, monkeypatch):
    phone.files[f"{ROOT}slow"] = b"never ends"
    begun = []

    def stalls(self, path):
        self._send(b"DATA", b"never")
        begun.append(self)

    monkeypatch.setattr(Sync, "_download", stalls)
    async with holding(gateway) as held:
        call = held.begin("phone_files")
        await until_true(lambda: begun)

        await gateway.owner.call("tasks.stop_all")

        assert (await call).split()[0] in ("stopped", "uncertain")
        await until_true(lambda: begun[0]._ended and not local_files(gateway))
