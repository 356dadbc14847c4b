"""From vetted frames to files and rows, and back."""

from collections import namedtuple
from functools import cache
from hashlib import sha256

import pytest
from PIL import Image

from pinky.history import reels, segments
from pinky.history.media import GrowingFile
from pinky.history.recordings import Recordings
from pinky.history.reels import Reels
from pinky.model.history import TaskRecord
from pinky.model.recordings import Frame, Gap, Reason
from pinky.storage.database import StorageError
from pinky.threads import Threads
from tests.gateway.recording.viewing import decoded
from tests.support.loop import until, wait
from tests.video.filming import film

TASK = "task_1"


@cache
def clip(size):
    return film(*(Image.new("RGB", size, (40 * shade,) * 3) for shade in range(4)))


def frames(at, size=(32, 64)):
    """Four, a second apart."""
    return [Frame(at + n, clip(size).format, each) for n, each in enumerate(clip(size).packets)]


@pytest.fixture
def store(reactor, history, prompt):
    names = dict.fromkeys(("task", "agent_id", "agent", "device", "device_name"), "x")
    wait(history.save_task(TaskRecord(id=TASK, started_at=90, **names)))
    return Reels(reactor, history, "gateway_1", Threads(reactor, "R", 1))


async def kept(store):
    """The timeline, and the times of each segment's frames."""
    timeline = await Recordings(store.history.database).timeline(TASK)
    rows = await store.history.database.query("SELECT path, size, sha256 FROM media ORDER BY path")
    for row in rows:
        data = store.history.media.read(row["path"])
        assert (row["size"], row["sha256"]) == (len(data), sha256(data).hexdigest())
    assert len(list(store.history.media.folder.rglob("*.mp4"))) == len(rows)
    files = (str(store.history.media.folder / each.path) for each in timeline.segments)
    return timeline, [[frame.time for frame in decoded(file)] for file in files]


async def written(store, reel, some, until_second):
    def size():
        return sum(file.stat().st_size for file in store.history.media.folder.rglob("*.mp4"))

    before = size()
    assert reel.add(some, until_second)
    await until(lambda: size() > before)


async def test_segments_join_up_with_the_gaps_cut_out(store):
    reel, upright = store.reel_for(TASK), frames(100)
    reel.cut(90, Reason.UNKNOWN)
    await written(store, reel, upright[:2], 101.5)
    reel.add(upright[2:] + frames(110, (64, 32)), 114)
    reel.add((), 120)
    reel.cut(120, Reason.LOCKED)
    reel.cut(125, Reason.PERSON)
    reel.add(frames(130), 135)
    await reel.close()

    timeline, times = await kept(store)
    assert times == [[0, 1, 2, 3]] * 3
    assert (timeline.starts, timeline.duration) == ((0, 10, 20), 25)
    assert list(map(timeline.second_of, (95, 105, 115, 127, 131, 200))) == [0, 5, 15, 20, 21, 25]
    assert timeline.gaps == (
        Gap(started_at=120, ended_at=125, reason=Reason.LOCKED),
        Gap(started_at=125, ended_at=130, reason=Reason.PERSON),
    )

    await store.history.database.execute("DELETE FROM media")
    assert (await Recordings(store.history.database).timeline(TASK)).why_none is Reason.EXPIRED


@pytest.mark.parametrize("trouble", ["torn write", "low space", "database"])
async def test_trouble_costs_a_gap_and_no_more(store, monkeypatch, trouble):
    reel, some = store.reel_for(TASK), frames(100)
    await written(store, reel, some[:2], 102)
    write = GrowingFile.write

    def tear(file, data):
        write(file, data[:-3])
        raise OSError("No space left on device")

    async def down(*_):
        raise StorageError("The database is down.")

    with monkeypatch.context() as patch:
        if trouble == "torn write":
            patch.setattr(GrowingFile, "write", tear)
        elif trouble == "low space":
            patch.setattr(segments.shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(9))
        else:
            patch.setattr(store.history.database, "transaction", down)
        reel.add(frames(102, (64, 32)) if trouble == "database" else some[2:], 106)
        await until(lambda: not reel.add((), 106))
    reel.cut(106, Reason.STORAGE)
    reel.add(frames(110), 114)
    await reel.close()
    await store.history.recover()

    timeline, times = await kept(store)
    assert times == [[0, 1], [0, 1, 2, 3]]
    assert timeline.gaps == (Gap(started_at=102, ended_at=110, reason=Reason.STORAGE),)


async def test_a_slow_disk_is_offered_only_so_much(store, monkeypatch):
    size = sum(len(each.packet.data) for each in frames(0))
    monkeypatch.setattr(reels, "MOST_WAITING_BYTES", 2 * size)
    reel = store.reel_for(TASK)
    assert [reel.add(frames(at), at + 4) for at in (100, 104, 108)] == [True, True, False]
    await reel.close()
    assert (await kept(store))[1] == [list(range(8))]
