"""What goes by itself, and what must not."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.history import retention
from pinky.history.calendar import Calendar
from pinky.history.retention import Retention
from pinky.history.store import SqlHistory
from pinky.model.keeping import DAY, Days, Limits, days, size_limit
from pinky.storage.database import StorageError
from pinky.threads import Threads
from tests.history.planting import plant, words
from tests.support.gateway import eventually
from tests.support.loop import reactor

NOW = 1_800_000_000.0
MB = 10**6
on_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


class Keeper:
    """A `Retention` with a clock and a gateway that the test controls."""

    def __init__(self, history, *, video=None, steps=None, chosen=True, size=None, **options):
        self.clock, self.in_use, self.told = Clock(), set(), []
        self.clock.advance(NOW)
        limits = Limits(video=Days(video), steps=Days(steps, chosen), size=size)
        disk = Threads(reactor, "The disk", 1)
        self.retention = Retention(self.clock, history, "gateway_1", disk, limits, self, **options)

    async def tasks_in_use(self):
        return self.in_use

    def tell_wiped(self, approvals):
        self.told += approvals

    async def sweep(self, *leaps):
        for leap in leaps or (0,):
            self.clock.advance(leap * DAY)
            await self.retention.sweep()


@pytest.fixture(autouse=True)
def _restless(monkeypatch):
    async def no_rest(self, seconds):
        if seconds > retention.REST:
            await rest(self, seconds)

    rest = Retention._rest
    monkeypatch.setattr(Retention, "_rest", no_rest)


def on_disk(history, pattern="*"):
    return sorted(path.parent.name[5:] for path in history.media.folder.glob(f"*/{pattern}"))


async def test_video_and_then_tasks_expire_but_not_a_running_one_or_anothers(history, database):
    other = SqlHistory(database, "gateway_2", history.media.folder, Threads(reactor, "Disk", 1))
    await plant(history, "old", NOW - 181 * DAY, steps=retention.BATCH + 2, video=9)
    await plant(history, "aging", NOW - 31 * DAY, video=9)
    await plant(history, "new", NOW - 29 * DAY, video=9)
    await plant(history, "running", NOW - 200 * DAY, video=9, running=True)
    await plant(other, "theirs", NOW - 200 * DAY, video=9)
    keeper = Keeper(history, video=30, steps=180)
    keeper.in_use = {await plant(history, "closing", NOW - 200 * DAY, video=9)}

    await keeper.sweep()

    assert await words(history) == ["aging", "closing", "new", "running", "theirs"]
    assert on_disk(history, "*.mp4") == ["CLOSING", "NEW", "RUNNING", "THEIRS"]
    assert on_disk(history, "*.webp") == ["AGING", "CLOSING", "NEW", "RUNNING", "THEIRS"]
    assert [it["detail"] for it in await history.happenings(9)] == ["new", "aging", "theirs"]
    assert (await history.size())["video_bytes"] == 4 * 9
    assert keeper.told == ["ok_OLD"]
    _, result = await history.approved_result("agent_1", "ok_OLD")
    assert (result.status, "Nothing was sent again" in result.detail) == ("settled", True)


@pytest.mark.parametrize(
    ("limit", "videos", "tasks"),
    [(3.1 * MB, "BCD", "abcd"), (2.5 * MB, "CD", "abcd"), (4000, "", "cd")],
)
async def test_for_size_the_oldest_video_goes_before_any_task(history, limit, videos, tasks):
    for at, word in enumerate("abcd"):
        await plant(history, word, NOW + at, video=MB * (word != "a"))
    keeper = Keeper(history, size=limit)

    await keeper.sweep()

    assert (on_disk(history, "*.mp4"), await words(history)) == ([*videos], [*tasks])
    assert 0 < (await keeper.retention.describe())["counted_bytes"] <= limit


@pytest.mark.parametrize("limit", [{"steps": 10}, {"video": 10}, {"size": 1}], ids=str)
async def test_nothing_expires_while_the_media_share_is_away(history, limit):
    await plant(history, "old", NOW - 11 * DAY, video=9)
    share, keeper = history.media.folder, Keeper(history, media_on_a_share=True, **limit)
    away = share.rename(share.with_name("away"))
    share.mkdir()

    with pytest.raises(StorageError, match="Mount it"):
        await keeper.sweep()
    share.rmdir()
    away.rename(share)
    await keeper.sweep()

    assert on_disk(history, "*.mp4") == []
    assert on_disk(history) == ["OLD"] * ("video" in limit)


@on_sqlite
@pytest.mark.parametrize("media_on_a_share", [False, True])
async def test_a_task_whose_files_were_deleted_by_hand_still_expires(history, media_on_a_share):
    shutil.rmtree(history.media.folder / await plant(history, "bare", NOW - 12 * DAY))
    if media_on_a_share:
        await plant(history, "whole", NOW - 11 * DAY)

    await Keeper(history, steps=10, media_on_a_share=media_on_a_share).sweep()

    assert await words(history) == []


@on_sqlite
async def test_a_folder_that_lacks_the_oldest_tasks_holds_expiry_back_for_a_week(history):
    shutil.rmtree(history.media.folder / await plant(history, "bare", NOW - 31 * DAY))
    os.utime(history.media.folder / await plant(history, "new", NOW), (NOW, NOW))
    keeper = Keeper(history, steps=30, media_on_a_share=True)

    keeper.clock.advance(6 * DAY)
    with pytest.raises(StorageError, match="Mount it"):
        await keeper.sweep()
    keeper.clock.advance(2 * DAY)
    await keeper.sweep()

    assert await words(history) == ["new"]


@on_sqlite
async def test_the_default_spares_an_older_history_for_its_whole_time(history):
    await plant(history, "ancient", NOW - 900 * DAY)
    keeper = Keeper(history, steps=10, chosen=False)

    await keeper.sweep(0, 5, 4.9)
    assert await words(history) == ["ancient"]
    assert (await keeper.retention.describe())["spared_until"] == pytest.approx(
        NOW + 10 * DAY, abs=1
    )
    await keeper.sweep(0.2)
    assert await words(history) == []


@on_sqlite
@pytest.mark.parametrize("leap", [300, 3650])
async def test_a_clock_that_leaps_does_not_empty_the_history(history, leap):
    await plant(history, "kept", NOW - DAY, video=9)
    await Keeper(history, video=30, steps=180).sweep()

    for _ in range(3):  # However often the gateway starts with that clock.
        await Keeper(history, video=30, steps=180).sweep(leap, 1 / 24)

    assert on_disk(history, "*.mp4") == ["KEPT"]


def test_the_calendar_catches_up_after_a_pause_and_follows_a_clock_that_is_put_right():
    calendar = Calendar(NOW, NOW, NOW).at(NOW + 30 * DAY)
    assert calendar.believed == NOW + 7 * DAY
    for day in range(31, 54):
        calendar = calendar.at(NOW + day * DAY)
    assert calendar.believed == calendar.clock
    assert calendar.at(NOW - DAY) == Calendar(NOW - DAY, NOW - DAY, NOW - DAY)


async def test_a_removal_that_fails_at_any_write_is_finished_later(history, database, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    keeper, write = Keeper(history, steps=1), database.transaction
    for failing in range(9):
        await plant(history, f"t{failing}", NOW - 2 * DAY, steps=5)
        writes = iter(range(99))

        async def faulty(*statements, writes=writes, failing=failing):
            if next(writes) == failing:
                raise OSError("The power went.")
            return await write(*statements)

        with monkeypatch.context() as patch:
            patch.setattr(database, "transaction", faulty)
            outcome = await Deferred.fromCoroutine(keeper.sweep()).addErrback(bool)
        await keeper.sweep()

        assert await words(history) == on_disk(history) == []
        assert await history.approved_result("agent_1", f"ok_T{failing}")
    assert outcome is None


@on_sqlite
async def test_a_file_from_an_earlier_pinky_shrinks(history, tmp_path):
    await plant(history, "long", NOW - 9 * DAY, steps=8, result="x" * MB)
    file, copy = tmp_path / "history.sqlite", tmp_path / "history.sqlite.v5"
    await history.database.maintain(lambda it: it.executescript("PRAGMA auto_vacuum=0; VACUUM"))
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    copy.touch()
    assert file.stat().st_size > 8 * MB
    keeper = Keeper(history, steps=1)

    await keeper.retention.open()
    await keeper.retention.close()
    await keeper.sweep()

    assert (file.stat().st_size < MB, copy.exists()) == (True, False)


@pytest.mark.aio
async def test_a_gateway_applies_its_settings_by_itself_and_says_them(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Long ago")
        await agent.call("phone_release", outcome="done")
    before = await gateway.owner.call("history.size")
    await gateway.stop()  # It may not have written the task's end yet.
    with closing(sqlite3.connect(gateway.home.history)) as history, history:
        history.execute("UPDATE tasks SET started_at = 5, ended_at = 6")
    gateway.home.settings.write_text("keep_steps_days: 180 days\nkeep_video_days: Forever\n")

    await gateway.start("--history-size-limit=1.5 GiB")

    async def empty():
        return (size := await gateway.owner.call("history.size"))["tasks"] == 0 and size

    after = await eventually(empty)
    limits = ("keep_video_days", "keep_steps_days", "size_limit", "engine")
    assert [before[name] for name in limits] == [30, 180, None, "sqlite"]
    assert [after[name] for name in limits] == [None, 180, 3 * 2**29, "sqlite"]
    assert (bool(before["spared_until"]), after["spared_until"]) == (True, None)


@pytest.mark.aio
async def test_a_gateway_says_that_it_waits_for_its_media_share(unstarted, tmp_path):
    (share := tmp_path / "share").mkdir()
    gateway = await unstarted.start(f"--media-folder={share}")
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await agent.call("phone_release")
    await gateway.stop()
    share.rename(tmp_path / "away")
    share.mkdir()
    with closing(sqlite3.connect(gateway.home.history)) as history, history:
        history.execute("UPDATE tasks SET ended_at = ended_at - ?", [3 * DAY])

    await gateway.start(f"--media-folder={share}", "--keep-steps-days=1")

    async def troubled():
        return (size := await gateway.owner.call("history.size"))["problem"] and size

    size = await eventually(troubled)
    assert ("Mount it" in size["problem"], size["tasks"]) == (True, 1)


def test_limits_are_read_as_people_write_them():
    sizes = {"500MB": 500 * MB, "20 g": 20_000 * MB, "1,5 GB": 1500 * MB, "1,500 mb": 1500 * MB}
    sizes |= {"2Ti": 2 * 2**40, "5000000": 5 * MB, "None": None, "": None}
    assert {text: size_limit(text) for text in sizes} == sizes
    assert [days(text).count for text in ("7", "30d", "1 Day", "forever")] == [7, 30, 1, None]
    for text in ("0", "10", "-1 GB", "GB", "1e9", "1.500 MB", "5 gigs", "9" * 18 + "T"):
        with pytest.raises(ValueError, match="such as 500 MB"):
            size_limit(text)
    for text in ("0", "-1", "never", "off", "1.5", "", "6 months"):
        with pytest.raises(ValueError, match="or forever"):
            days(text)
