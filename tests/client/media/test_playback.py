"""Playing a recording as it arrives, with no window."""

import base64
import os
from io import BytesIO

import av
import pytest
from PIL import Image
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.client.media import playback
from pinky.client.media.playback import Playback
from pinky.client.media.spool import Spool
from pinky.history.reports.joining import _MUXING
from pinky.model.errors import PinkyError
from tests.support.loop import reactor

FRAMES, PIECE = 24, 20_000


@pytest.fixture(scope="module")
def video():
    """A frame a second, each lighter than the last, with a key frame in eight."""
    made = BytesIO()
    with av.open(made, "w", format="mp4", options=_MUXING) as file:
        options = {"tune": "zerolatency", "x264-params": "keyint=8:scenecut=0"}
        stream = file.add_stream("h264", rate=1, options=options, width=160, height=320)
        for second in range(FRAMES):
            image = Image.new("RGB", (160, 320), (10 * second,) * 3)
            image.paste(Image.effect_noise((160, 160), 60), (0, 160))
            file.mux(stream.encode(av.VideoFrame.from_image(image)))
        file.mux(stream.encode(None))
    return made.getvalue()


class Viewer:
    """With a gateway that gives the first `allowed` bytes, and then waits for `go_on`."""

    def __init__(self, video, folder, allowed=None):
        self.video, self.allowed, self.go_on = video, allowed, Deferred()
        self.calls, self.changes = [], 0
        self.playback = Playback(reactor, self, "task_1", folder, self._changed)
        self.playback.duration = FRAMES

    async def call(self, method, **params):
        self.calls.append(method)
        if method != "downloads.read":
            self.at = 0
            return {"download": 1}
        if self.allowed is not None and self.at >= self.allowed:
            self.allowed = None
            await self.go_on
        piece, self.at = self.video[self.at : self.at + PIECE], self.at + PIECE
        return {"data": base64.b64encode(piece), "done": self.at >= len(self.video)}

    @property
    def second(self):
        """By the frame's own shade."""
        frame = self.playback.frame
        return frame and round(frame.pixels.to_image().getpixel((80, 40))[0] / 10)

    async def until(self, condition):
        while not condition():
            await deferLater(reactor, 0.005)

    def _changed(self):
        self.changes += 1


async def test_each_second_shows_its_frame_in_any_order_and_a_pause_is_idle(video, tmp_path):
    viewer = Viewer(video, tmp_path)
    for second in (13.5, 14, 7.9, 23, 0, 16, 8):
        viewer.playback.seek(second)
        await viewer.until(lambda: viewer.second == int(second))  # noqa: B023
    await viewer.until(lambda: not viewer.playback._work)
    before = viewer.changes
    await deferLater(reactor, 0.1)

    assert (viewer.changes, viewer.calls.count("history.download")) == (before, 1)
    viewer.playback.close()


async def test_it_plays_what_has_come_and_says_why_the_rest_did_not(video, tmp_path, monkeypatch):
    monkeypatch.setattr(playback, "_WAITING_SECONDS", 0.005)
    viewer = Viewer(video, tmp_path, allowed=len(video) * 3 // 4)
    player = viewer.playback
    player.seek(3)
    await viewer.until(lambda: viewer.second == 3)
    player.seek(23.9)
    await viewer.until(lambda: player.waiting and viewer.allowed is None)
    viewer.go_on.errback(PinkyError("The history is down."))
    await viewer.until(lambda: player.problem)
    assert (player.problem, viewer.second) == ("The history is down.", 3)

    player.play()
    await viewer.until(lambda: not player.playing)
    assert (player.problem, player.position, viewer.second) == ("", FRAMES, 23)
    player.close()


async def test_closing_calls_the_download_off_and_what_is_no_video_is_refused(video, tmp_path):
    viewer = Viewer(video, tmp_path, allowed=PIECE)
    viewer.playback.play()
    await viewer.until(lambda: viewer.allowed is None)
    viewer.playback.close()
    assert (viewer.calls[-1], list(tmp_path.iterdir())) == ("downloads.cancel", [])

    viewer.video = b"not a video" * 100
    viewer.playback.play()
    await viewer.until(lambda: viewer.playback.problem)
    assert viewer.playback.problem == "The recording cannot be read."
    viewer.playback.close()


def test_a_spool_gives_back_any_part_and_holds_none_of_it_plainly(tmp_path):
    spool, data = Spool(tmp_path), b"one-time code 481516 " * 9
    for at in range(0, len(data), 37):
        spool.append(data[at : at + 37])
    spool.finish()

    assert all(spool.read(at, 50) == data[at : at + 50] for at in range(len(data) + 1))
    on_disk = os.pread(spool._file.fileno(), 1000, 0)
    assert len(on_disk) == len(data) and b"481516" not in on_disk
    spool.close()
    assert spool.read(0, 10) == b""
