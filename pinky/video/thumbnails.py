"""Turns a phone's capture into small images for people. Nothing is covered."""

from collections.abc import Collection
from functools import partial
from io import BytesIO

from PIL import Image

from pinky.model.media import Clip
from pinky.threads import Threads
from pinky.video.decoding import Decoder

_DEADLINE = 15.0
_QUALITY = 70


class Thumbnails:
    """With threads and a decoder of its own, so that no agent's screenshot waits behind it."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._decoder = Decoder()

    async def shrink(self, capture: bytes | Clip, widths: Collection[int]) -> dict[int, bytes]:
        return await self._threads.run(partial(self._shrink, capture, widths), _DEADLINE)

    def forget(self) -> None:
        self._decoder.forget()

    def _shrink(self, capture: bytes | Clip, widths: Collection[int]) -> dict[int, bytes]:
        image = self._decoder.pixels(capture)
        return {width: _webp(image, min(width, image.width)) for width in widths}


def _webp(image: Image.Image, width: int) -> bytes:
    size = width, max(1, round(image.height * width / image.width))
    encoded = BytesIO()
    image.resize(size, Image.Resampling.BILINEAR).save(encoded, "webp", quality=_QUALITY, method=1)
    return encoded.getvalue()
