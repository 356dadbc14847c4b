"""Turns a phone's capture into a covered, scaled and compressed image."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect, Scale, Size
from pinky.model.phones import ImageFormat, Picture
from pinky.threads import Threads

MAX_BYTES = 700_000

_DEADLINE = 15.0
_COVER = (60, 60, 67)
_STATUS_BAR_SHARE = 0.06
_NOISE = 24  # Of 255: what lossy encoding may change.
_QUALITIES = (80, 55, 30, 12, 3)


class Stills:
    def __init__(self, threads: Threads) -> None:
        self._threads = threads

    async def develop(
        self, picture: Picture, size: Size, covers: Sequence[Rect], format: ImageFormat
    ) -> bytes:
        return await self._threads.run(partial(develop, picture, size, covers, format), _DEADLINE)

    async def alike(self, one: Picture, other: Picture) -> bool:
        return await self._threads.run(partial(alike, one, other), _DEADLINE)


def alike(one: Picture, other: Picture) -> bool:
    """Strict, since one changed digit is as small as a blinking cursor."""
    first, second = _decode(one), _decode(other)
    if first.size != second.size:
        return False
    below_status_bar = (0, round(first.height * _STATUS_BAR_SHARE), *first.size)
    change = ImageChops.difference(first, second).crop(below_status_bar).convert("L")
    return change.point(lambda level: level > _NOISE).getbbox() is None


def _decode(picture: Picture) -> Image.Image:
    try:
        return Image.open(BytesIO(picture.data)).convert("RGB")
    except (OSError, Image.DecompressionBombError):
        raise Refusal(Status.SCREEN_UNREADABLE, "The phone's screenshot is damaged.") from None


def develop(picture: Picture, size: Size, covers: Sequence[Rect], format: ImageFormat) -> bytes:
    """`size` and `covers` are in the pixels of the tree that the picture goes with."""
    image = _decode(picture)
    if abs(image.width / image.height - size.width / size.height) > 0.02:
        raise Refusal(Status.SCREEN_UNREADABLE, "The screen turned during the screenshot.")
    scale = Scale.fitting(size)
    fitted = scale.size(size)
    image = image.resize((fitted.width, fitted.height), Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(image)
    for box in map(scale.rect, covers):
        if not box.empty:
            draw.rectangle((box.left - 1, box.top - 1, box.right, box.bottom), _COVER)
    for quality in _QUALITIES:
        encoded = BytesIO()
        image.save(encoded, format.value, quality=quality, method=1)
        if encoded.tell() <= MAX_BYTES:
            return encoded.getvalue()
    raise Refusal(Status.SCREEN_UNREADABLE, "The screenshot does not fit the limit of 700 KB.")
