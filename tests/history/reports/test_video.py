import base64
import re
from io import BytesIO

import av
import pytest
from twisted.internet.defer import CancelledError, Deferred

from pinky.history.reports.films import MOST_CONVERSIONS
from pinky.model.agents import Agent, Scope
from pinky.model.errors import PinkyError
from pinky.model.exports import ExportFormat
from pinky.model.media import Codec
from tests.history.reports.stored import (
    SIDEWAYS,
    START,
    TASK,
    UPRIGHT,
    colour_of,
    exported,
    film,
    on_sqlite,
    task,
)
from tests.support.loop import wait

pytestmark = on_sqlite


@pytest.fixture(autouse=True)
def _task(history):
    wait(history.save_task(task()))


def watched(mp4):
    """Each frame's second and colour, and the length."""
    with av.open(BytesIO(mp4)) as file:
        (stream,) = file.streams
        assert (stream.codec_context.name, (stream.width, stream.height)) == ("h264", UPRIGHT)
        frames = [(it.time, colour_of(it.to_image().getpixel((48, 96)))) for it in file.decode()]
        return frames, file.duration / av.time_base


def embedded(report):
    return base64.b64decode(re.search(rb'video/mp4;base64,([^"]+)', report)[1])


def packets(mp4):
    with av.open(BytesIO(mp4)) as file:
        return [bytes(each) for each in file.demux() if each.size]


async def test_segments_that_are_alike_are_joined_as_they_are(history, exports):
    paths = [await film(history, 5, "red", "green"), await film(history, 30, "blue")]

    mp4 = await exported(exports, "mp4")

    assert packets(mp4) == [it for path in paths for it in packets(history.media.read(path))]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"codec": Codec.HEVC}, {"codec": Codec.HEVC}),
        ({"codec": Codec.MJPEG}, {"codec": Codec.MJPEG}),
        ({}, {"size": SIDEWAYS}),
        ({"profile": "baseline"}, {"profile": "high"}),
        ({"codec": Codec.MJPEG}, {}),
    ],
)
async def test_any_others_become_one_h264_with_the_same_times(history, exports, first, second):
    await film(history, 5, "red", "green", **first)
    await film(history, 30, "blue", **second)

    assert watched(await exported(exports, "mp4")) == ([(0, "red"), (2, "green"), (4, "blue")], 6)


async def test_of_frames_that_come_too_fast_the_last_is_kept(history, exports):
    await film(history, 5, "red", "blue", "green", codec=Codec.MJPEG, each=0.01)
    await film(history, 30, "green", "red", codec=Codec.MJPEG)

    frames, _ = watched(await exported(exports, "mp4"))

    assert [colour for _, colour in frames] == ["green", "red"]


@pytest.mark.parametrize("codec", [Codec.H264, Codec.MJPEG])
async def test_a_torn_or_missing_file_moves_nothing_else(history, exports, codec):
    missing = await film(history, 0, "blue", codec=codec)
    torn = await film(history, 5, "red", "green", codec=codec)
    garbled = await film(history, 20, "green", codec=codec)
    await film(history, 30, "blue", codec=codec)
    (history.media.folder / missing).unlink()
    history.media.write(torn, history.media.read(torn)[:-5])
    history.media.write(garbled, b"Not a video." * 500)

    frames, seconds = watched(await exported(exports, "mp4"))

    assert ([at for at, _ in frames], seconds) == ([0, 8], 10)
    assert b"A part of the recording cannot be read" in await exported(exports, "html")


async def test_without_video_that_plays_the_report_still_comes_and_says_why(history, exports):
    with pytest.raises(PinkyError, match=r"has no recording\. Recording was off"):
        await exported(exports, "mp4")
    assert b"Recording was off" in await exported(exports, "html")

    (history.media.folder / await film(history, 0, "red")).unlink()

    with pytest.raises(PinkyError, match="missing or damaged"):
        await exported(exports, "mp4")
    report = await exported(exports, "html")
    assert b"missing or damaged" in report
    assert b"<video" not in report
    assert report.endswith(b"</html>\n")


async def test_a_failed_conversion_is_told_in_the_report(history, exports, monkeypatch):
    await film(history, 0, "red", "green", codec=Codec.MJPEG)
    monkeypatch.setattr("pinky.history.reports.converting._ENCODING", {"preset": "unheard-of"})

    report = await exported(exports, "html")

    assert b"could not be converted to H.264" in report
    assert report.endswith(b"</html>\n")


async def test_an_agent_gets_no_frame_from_after_the_person_was_asked(history, exports):
    await film(history, 5, "red", "green", "blue")
    await film(history, 30, "blue")
    agent = Agent(id="agent_1", name="Helper", scope=Scope())

    export = await exports.open_own(agent, TASK, "", video_until=START + 8)

    report = b"".join([piece async for piece in export.pieces])
    assert watched(embedded(report)) == ([(0, "red"), (2, "green")], 3)


async def test_a_report_holds_the_start_of_a_video_that_is_too_large(history, exports, monkeypatch):
    await film(history, 5, "red", "green")
    await film(history, 30, "blue", "red")
    header = (await exported(exports, "mp4")).index(b"moof")
    monkeypatch.setattr("pinky.history.reports.films.MAX_PIECE_BYTES", 1)
    monkeypatch.setattr("pinky.history.reports.writing.MOST_VIDEO_BYTES", header)

    report = await exported(exports, "html")

    assert watched(embedded(report)) == ([(0, "red"), (2, "green")], 4)
    assert b"MP4 export has all of it" in report


async def test_a_conversion_waits_until_another_ends_or_is_called_off(history, exports):
    await film(history, 0, "red", "green", codec=Codec.MJPEG)
    *running, cancelled, waiting = [
        (await exports.open(TASK, ExportFormat.MP4)).pieces for _ in range(MOST_CONVERSIONS + 2)
    ]
    for each in running:
        await anext(each)

    async def read(pieces):
        return b"".join([piece async for piece in pieces])

    reading = Deferred.fromCoroutine(read(cancelled))
    assert await anext(waiting) == b""
    reading.cancel()
    with pytest.raises(CancelledError):
        await reading
    for each in running:
        await each.aclose()

    assert watched(await read(waiting)) == ([(0, "red"), (2, "green")], 4)
