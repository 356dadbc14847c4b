"""Looks at every frame that a gateway has stored."""

import base64
from io import BytesIO

import av
from PIL import Image, ImageChops

from tests.support.gateway import eventually

BANK, DINELY = "com.northbank.mobile", "com.dinely.app"
_PINE = (0x0F, 0x4C, 0x47)  # The bank's pages have it, and its icon does not.


def shows_bank(image):
    small = image.convert("RGB").resize((45, 100))
    distance = ImageChops.difference(small, Image.new("RGB", small.size, _PINE))
    near = [band.point(lambda level: 255 * (level < 14)) for band in distance.split()]
    return ImageChops.darker(ImageChops.darker(*near[:2]), near[2]).histogram()[255] > 45


def decoded(file):
    """Fails on a frame that needs one that is not there."""
    with av.open(file) as video:
        video.streams.video[0].codec_context.options = {"err_detect": "explode"}
        frames = list(video.decode(video=0))
    assert frames[0].key_frame and frames[0].time == 0
    assert not any(frame.is_corrupt for frame in frames)
    return frames


class Viewing:
    """Of the latest task."""

    def __init__(self, gateway):
        self.gateway = gateway

    async def recording(self):
        (task, *_) = await self.gateway.owner.call("history.list")
        self.task = task["id"]
        return await self.gateway.owner.call("history.recording", id=self.task)

    async def until_rolling(self):
        """Until the video grows, with no gap open."""
        duration = (await self.recording())["duration"]

        async def rolling():
            now = await self.recording()
            ended = all(gap["ended_at"] for gap in now["gaps"])
            return ended and now["duration"] > duration

        await eventually(rolling)

    async def until_resumed(self, *, after):
        async def resumed():
            return any((gap["ended_at"] or 0) > after for gap in (await self.recording())["gaps"])

        await eventually(resumed)
        await self.until_rolling()

    async def until_cut(self, *reasons):
        async def cut():
            gaps = (await self.recording())["gaps"]
            return gaps and gaps[-1]["reason"] in reasons and not gaps[-1]["ended_at"]

        await eventually(cut)

    async def until_mirror_shows_bank(self, device):
        """The control: the detector finds the bank in the very stream that is recorded."""

        async def shown():
            live = await self.gateway.owner.call("phones.screenshot", device=device)
            return shows_bank(Image.open(BytesIO(base64.b64decode(live["data"]))))

        await eventually(shown)

    def files(self):
        return sorted((self.gateway.home.media / self.task).glob("video-*.mp4"))

    def segments(self):
        return [decoded(str(file)) for file in self.files()]

    def images(self):
        frames = (frame for segment in self.segments() for frame in segment)
        return [frame.to_image(width=90, height=200) for frame in frames]
