"""What goes into an archive, and the archives that are refused."""

import gzip
import json
import os
import sqlite3
import tarfile
import zlib
from contextlib import closing, suppress
from io import BytesIO
from itertools import count
from pathlib import Path

import pytest

from pinky.backup.restoring import AdbKey, restore
from pinky.backup.saving import take_snapshot
from pinky.backup.unpacking import open_archive
from pinky.backup.whereabouts import Whereabouts
from pinky.history.opening import MIGRATIONS
from pinky.home import Home, write_private
from pinky.identity.folder import Identities
from pinky.model.errors import PinkyError
from pinky.settings import Settings, load_settings
from pinky.storage.migrations import migrate
from tests.history.planting import released_history
from tests.support.loop import reactor

NOW = 1_800_000_000


def new_home(folder):
    home = Home(folder / "old")
    Identities.open(reactor, home)
    write_private(folder / "adb/adbkey", b"trusted")
    return home


def saved(home, progress=lambda size: None, out=None):
    out = out or BytesIO()
    with take_snapshot(
        Whereabouts.of(home, {}), home.path.parent / "adb", NOW, history=True
    ) as snapshot:
        snapshot.write(out, progress)
    return out.getvalue()


def notes(home):
    with take_snapshot(Whereabouts.of(home, {}), home.path, NOW, history=True) as snapshot:
        return " ".join(snapshot.notes)


def restored(data, home, adb=None):
    with open_archive(BytesIO(data)) as archive:
        return restore(archive, home, adb or home.path.parent / "adb", NOW, lambda size: None)


def members(data):
    with tarfile.open(fileobj=BytesIO(data)) as tar:
        return {each.name: tar.extractfile(each).read() for each in tar}


def packed(files, extra=None, kind=tarfile.REGTYPE):
    """With a count that is right, so that only the change itself can be at fault."""
    entries = [(name, data, tarfile.REGTYPE) for name, data in files.items() if name != "end.json"]
    entries += [(extra, b"", kind)] if extra else []
    entries += [("end.json", b'{"files": %d}' % (len(entries) - 1), tarfile.REGTYPE)]
    out = BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        for name, data, member_kind in entries:
            member = tarfile.TarInfo(name)
            member.size, member.type, member.linkname = len(data), member_kind, "../.."
            tar.addfile(member, BytesIO(data))
    return out.getvalue()


def unpacks_alike(one, other):
    """A change may only point at another run of the same bytes."""
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(one) == gzip.decompress(other)
    return False


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    return saved(new_home(tmp_path_factory.mktemp("good")))


def refused(data, tmp_path, words):
    before = set(tmp_path.rglob("*"))
    with pytest.raises(PinkyError, match=words):
        restored(data, Home(tmp_path / "share/new"))
    assert set(tmp_path.rglob("*")) == before


def test_everything_is_kept_but_what_passes(tmp_path):
    home = new_home(tmp_path)
    kept = (
        "new.key",
        "flows/午餐.yaml",
        "files/phone/Cargo.lock",
        "files/phone/a.sqlite",
        "files/phone/logs/é\n\\",
    )
    passing = ("gateway.lock", "gateway.url", "owner-link.txt", "logs/gateway.log.1", "#recycle/a")
    for name in (*kept, *passing, "scrcpy-server-v4.1", "files/unfinished/upload"):
        write_private(home.path / name, name.encode())
    write_private(tmp_path / "big disk/task/1.webp", b"picture")
    home.media.symlink_to(tmp_path / "big disk")
    (home.files / "phone/elsewhere").symlink_to(tmp_path)
    os.mkfifo(home.files / "phone/pipe")

    with take_snapshot(Whereabouts.of(home, {}), tmp_path / "adb", NOW, history=True) as snapshot:
        assert [path.name for path in snapshot.skipped] == ["elsewhere", "pipe"]
    sizes = []
    data, new = saved(home, sizes.append), Home(tmp_path / "new")
    restored(data, new)

    assert sum(sizes) == json.loads(members(data)["pinky-backup.json"])["size"]
    assert not list(home.path.glob(".backup-*"))
    assert {(new.path / name).read_text() for name in kept} == set(kept)
    assert (new.media / "task/1.webp").read_bytes() == b"picture"
    for name in (*passing, "scrcpy-server-v4.1", "files/unfinished/upload"):
        assert f"data/{name}" not in members(data)


def test_a_released_history_is_restored_whole_with_its_media_from_elsewhere(tmp_path):
    home, new, elsewhere = new_home(tmp_path), Home(tmp_path / "new"), tmp_path / "big disk"
    released_history(home.history)
    home.media.rename(elsewhere)
    (elsewhere / "holiday.jpg").touch()
    assert "Name their folder with --media-folder" in notes(home)
    home.settings.write_bytes(f"\ufeffmedia_folder: {elsewhere}\r\nport: 1\r\n".encode())
    assert notes(home) == ""

    restored(saved(home), new)
    (note,) = Whereabouts.of(new, {}).after_restore(history=True)

    assert [path.name for path in new.media.rglob("*")] == ["task_0", "1.webp"]
    assert "media_folder is now off" in note
    assert load_settings(new.settings, {}) == Settings(port=1)
    with closing(sqlite3.connect(new.history)) as history:
        assert history.execute("SELECT id, other_bytes FROM tasks").fetchall() == [("task_0", None)]


def test_a_backup_says_what_else_the_history_needs(tmp_path):
    home = new_home(tmp_path)
    migrate(home.history, MIGRATIONS)
    with closing(sqlite3.connect(home.history)) as history, history:
        history.execute("UPDATE encryption SET state = 'encrypted'")
    assert "pinky history key export" in notes(home)

    write_private(tmp_path / "team/task_1/1.webp", b"picture")
    home.settings.write_text(f"history_url: postgres://a:secret@db\nmedia_folder: {tmp_path}/team")
    assert f"pg_dump, and then copy {tmp_path / 'team'}" in notes(home)
    files = members(saved(home))
    assert json.loads(files["pinky-backup.json"])["history"] is False
    assert not [name for name in files if "media" in name]

    home.settings.write_text("prot: 1")
    assert "Only the data folder was looked at" in notes(home)


def test_a_backup_removes_what_a_killed_one_left(tmp_path):
    home = new_home(tmp_path)
    write_private(home.path / ".backup-killed/history.sqlite", b"since wiped")
    saved(home)
    assert not list(home.path.glob(".backup-*"))


def test_a_transaction_under_way_is_left_out_and_a_finished_one_kept(tmp_path):
    home, new = new_home(tmp_path), Home(tmp_path / "new")
    with closing(sqlite3.connect(home.state)) as writer:
        with writer:  # It stays in the write-ahead log, which a plain copy would miss.
            writer.execute("INSERT INTO phones (id) VALUES ('finished')")
        writer.execute("INSERT INTO phones (id) VALUES ('under way')")
        restored(saved(home), new)

    with closing(sqlite3.connect(new.state)) as state:
        assert state.execute("SELECT id FROM phones").fetchall() == [("finished",)]


def test_a_damaged_database_or_a_wrong_folder_makes_no_backup(tmp_path):
    with pytest.raises(PinkyError, match="holds no gateway's data"):
        saved(Home(tmp_path))
    home = new_home(tmp_path)
    home.history.write_bytes(b"not a database" * 100)
    with pytest.raises(PinkyError, match=r"history\.sqlite cannot be copied"):
        saved(home)


def test_an_archive_that_is_cut_or_changed_anywhere_is_refused(good, tmp_path):
    for at in (*range(10, len(good), len(good) // 12), len(good) - 5, len(good) - 1):
        refused(good[:at], tmp_path, "damaged")
        changed = good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :]
        if not unpacks_alike(changed, good):
            refused(changed, tmp_path, "backup")


def test_a_backup_that_was_interrupted_is_refused(tmp_path):
    def interrupt(size):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        saved(new_home(tmp_path), interrupt, out := BytesIO())
    refused(out.getvalue(), tmp_path, "damaged")


def test_an_archive_without_its_end_is_refused(good, tmp_path):
    plain = gzip.decompress(good)
    refused(gzip.compress(plain[: plain.rindex(b"end.json")]), tmp_path, "not written to its end")


def test_other_files_are_refused(tmp_path):
    for data in (b"", b"PK\3\4" * 200, gzip.compress(b"text" * 500), packed({"notes": b"x"})):
        refused(data, tmp_path, "not a file that `pinky backup` wrote")


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("data/../../../escaped", tarfile.REGTYPE, "outside the data folder"),
        ("../escaped", tarfile.REGTYPE, "outside the data folder"),
        ("{here}/escaped", tarfile.REGTYPE, "outside the data folder"),
        ("data/{here}/escaped", tarfile.REGTYPE, "outside the data folder"),
        ("data", tarfile.REGTYPE, "outside the data folder"),
        ("adb/other", tarfile.REGTYPE, "outside the data folder"),
        ("data/link", tarfile.SYMTYPE, "not a plain file"),
        ("data/link", tarfile.LNKTYPE, "not a plain file"),
        ("data/device", tarfile.CHRTYPE, "not a plain file"),
        ("data/rules.yaml", tarfile.REGTYPE, "twice"),
        ("data/rules.yaml/below", tarfile.REGTYPE, "twice"),
    ],
)
def test_a_member_that_is_no_file_of_the_folder_is_refused(good, tmp_path, name, kind, words):
    refused(packed(members(good), name.format(here=tmp_path), kind), tmp_path, words)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "has format 2.*Upgrade Pinky"),
        ({"format": "one"}, "manifest cannot be read"),
        ({"created_at": 1e30}, "manifest cannot be read"),
        ({"size": None}, "manifest cannot be read"),
        ({"size": 2**62}, "Make room"),
    ],
)
def test_a_manifest_that_does_not_fit_is_refused(good, tmp_path, change, words):
    files = members(good)
    manifest = json.dumps(json.loads(files["pinky-backup.json"]) | change).encode()
    refused(packed(files | {"pinky-backup.json": manifest}), tmp_path, words)


def test_a_state_that_is_newer_broken_or_missing_is_refused(good, tmp_path):
    home, files = new_home(tmp_path), members(good)
    with closing(sqlite3.connect(home.state)) as state, state:
        state.execute("INSERT INTO migrations VALUES (999)")

    refused(saved(home), tmp_path, r"state\.sqlite has format.*Upgrade Pinky")
    refused(packed(files | {"data/state.sqlite": b"x" * 999}), tmp_path, "cannot be read")
    del files["data/state.sqlite"]
    refused(packed(files), tmp_path, "lacks the gateway's state")


def test_a_failure_at_any_move_leaves_the_folder_as_it_was(good, tmp_path, monkeypatch):
    home, rename = Home(tmp_path / "volume"), Path.rename
    (home.path / "lost+found").mkdir(parents=True)
    for failing in count():
        moves = count()

        def move(path, to, failing=failing, moves=moves):
            if next(moves) == failing:
                raise OSError("The disk failed.")
            return rename(path, to)

        monkeypatch.setattr(Path, "rename", move)
        try:
            restored(good, home)
            break
        except OSError:
            assert [path.name for path in tmp_path.rglob("*")] == ["volume", "lost+found"]

    assert failing >= 5
    assert home.state.exists()


@pytest.mark.aio
async def test_no_gateway_starts_on_a_restore_that_was_cut_off(good, unstarted, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemError):

        def lose_power(*arguments):
            raise SystemError

        patch.setattr(Path, "rename", lose_power)
        patch.setattr(os, "unlink", lose_power)
        restored(good, unstarted.home)

    with pytest.raises(SystemExit, match="has not finished"):
        await unstarted.start(owned=False)
    with pytest.raises(PinkyError, match="has not finished"):
        restored(good, unstarted.home)
    assert not unstarted.home.state.exists()


def test_another_key_of_adbs_is_never_replaced(good, tmp_path):
    write_private(key := tmp_path / "adb/adbkey", b"in use")

    assert restored(good, Home(tmp_path / "new")) is AdbKey.DIFFERENT
    assert key.read_bytes() == b"in use"
