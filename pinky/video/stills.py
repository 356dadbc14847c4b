"""Turns a phone's capture into a covered, scaled and compressed image."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from io import BytesIO
from math import ceil

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Rect, Scale, Size
from pinky.model.marks import Mark
from pinky.model.media import Clip
from pinky.model.phones import ImageFormat, Picture
from pinky.threads import Threads
from pinky.video.badges import draw_marks
from pinky.video.decoding import Decoder, has_shape, skew
from pinky.video.memo import Memo

MAX_BYTES = 700_000

_DEADLINE = 15.0
_COVER = (60, 60, 67)
_STATUS_BAR_SHARE = 0.06
_NOISE = 24  # Of 255: what lossy encoding may change.
_BLEED = 2  # In a video's pixels: how far scaling and encoding smear an edge.
_QUALITIES = (80, 55, 30, 12, 3)
# A screen that stands still is captured again and again, and developing is most of what that costs.
_RECENT = Memo(most_bytes=16_000_000)


class Stills:
    def __init__(self, threads: Threads, spare_threads: Threads, decoder: Decoder) -> None:
        self._threads = threads
        self._spare_threads = spare_threads
        self._decoder = decoder

    async def develop(
        self,
        picture: Picture,
        size: Size,
        covers: Sequence[Rect],
        format: ImageFormat,
        marks: Sequence[Mark] = (),
        *,
        urgent: bool = True,
    ) -> bytes:
        def work() -> bytes:
            order = _fingerprint(picture.data), size, frozenset(covers), format, tuple(marks)
            return _RECENT.get(
                order, lambda: develop(self._decoder, picture, size, covers, format, marks)
            )

        return await (self._threads if urgent else self._spare_threads).run(work, _DEADLINE)

    async def alike(self, one: Picture, other: Picture) -> bool:
        return await self._threads.run(partial(alike, self._decoder, one, other), _DEADLINE)

    def forget(self) -> None:
        _RECENT.forget()
        self._decoder.forget()


def _fingerprint(capture: bytes | Clip) -> Hashable:
    """Holds none of the capture, which is large and has nothing covered."""
    if isinstance(capture, bytes):
        return sha256(capture).digest()
    packets = (sha256(packet.data).digest() + bytes([packet.key]) for packet in capture.packets)
    return capture.format, sha256(b"".join(packets)).digest()


def alike(decoder: Decoder, one: Picture, other: Picture) -> bool:
    """Strict, since one changed digit is as small as a blinking cursor."""
    images = decoder.decode(one.data), decoder.decode(other.data)
    if not any(isinstance(picture.data, Clip) for picture in (one, other)):
        return images[0].size == images[1].size and _same(*images)
    small, large = sorted(images, key=lambda image: image.width * image.height)
    if not has_shape(Size(*small.size), Size(*large.size)):
        return False
    # An encoder's errors change sign from pixel to pixel, while a stroke's ink does not.
    soften = ImageFilter.BoxBlur(1)
    softened = small.filter(soften)
    return any(_same(softened, filmed.filter(soften)) for filmed in _as_filmed(large, small.size))


def _as_filmed(image: Image.Image, size: tuple[int, int]) -> Iterator[Image.Image]:
    """Android fits a screen to a video of not quite its shape by stretching, or with bars."""
    yield image.resize(size, Image.Resampling.BILINEAR)
    if image.size != size:
        yield ImageOps.pad(image, size, Image.Resampling.BILINEAR)


def _same(first: Image.Image, second: Image.Image) -> bool:
    below_status_bar = (0, round(first.height * _STATUS_BAR_SHARE), *first.size)
    change = ImageChops.difference(first, second).crop(below_status_bar).convert("L")
    return change.point(lambda level: level > _NOISE).getbbox() is None


def develop(
    decoder: Decoder,
    picture: Picture,
    size: Size,
    covers: Sequence[Rect],
    format: ImageFormat,
    marks: Sequence[Mark] = (),
) -> bytes:
    """`size`, `covers` and `marks` are in the pixels of the tree that the picture goes with."""
    scale = Scale.fitting(size)
    fitted = scale.size(size)
    image, own = decoder.scaled(picture.data, size, fitted)
    margin = 1
    if isinstance(picture.data, Clip):
        # Bars of the video's own would shift what must be covered.
        stray = (
            _BLEED + skew(own, size) * max(own.width, own.height) / min(own.width, own.height) / 2
        )
        margin += ceil(stray * fitted.width / own.width)
    draw = ImageDraw.Draw(image)
    for box in map(scale.rect, covers):
        if not box.empty:
            corner = box.right - 1 + margin, box.bottom - 1 + margin
            draw.rectangle((box.left - margin, box.top - margin, *corner), _COVER)
    if marks:
        draw_marks(image, marks, scale)
    for quality in _QUALITIES:
        encoded = BytesIO()
        image.save(encoded, format.value, quality=quality, method=0)
        if encoded.tell() <= MAX_BYTES:
            return encoded.getvalue()
    raise Refusal(Status.SCREEN_UNREADABLE, "The screenshot does not fit the limit of 700 KB.")
