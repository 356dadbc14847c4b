"""Turns a phone's packets and images into planes that a shader can draw. Everything here blocks."""

from pathlib import Path

import av
from attrs import frozen
from av.codec.context import Flags
from av.video.reformatter import Colorspace, VideoReformatter

from pinky.model.errors import PinkyError
from pinky.model.geometry import Size
from pinky.model.media import Format, Packet

MOST_PIXELS = 8192 * 4320

_PLANAR = {f"yuv{jpeg}{sampling}p" for jpeg in ("", "j") for sampling in (411, 420, 422, 440, 444)}
_FULL_RANGE = 2
# Red's and blue's shares of luma, by H.273's number for the matrix.
_BT601, _BT709, _BT2020 = (0.299, 0.114), (0.2126, 0.0722), (0.2627, 0.0593)
_SHARES = {5: _BT601, 6: _BT601, 9: _BT2020, 10: _BT2020}
_MATRICES = {_BT601: Colorspace.ITU601, _BT709: Colorspace.ITU709, _BT2020: Colorspace.BT2020}
_IMAGE_CODECS = {"image/webp": "webp", "image/jpeg": "mjpeg", "image/png": "png"}

Row = tuple[float, float, float, float]


class Damaged(PinkyError):
    pass


@frozen(eq=False)
class Frame:
    """Three 8-bit planes, Y, U and V, whose rows may be padded."""

    pixels: av.VideoFrame
    size: Size  # As it was sent, even if `pixels` have been shrunk.
    shares: tuple[float, float]
    full_range: bool

    @property
    def to_rgb(self) -> tuple[Row, Row, Row]:
        """What to multiply (Y, U, V, 1) by for red, green and blue, all from 0 to 1."""
        red, blue = self.shares
        green = 1 - red - blue
        black, luma, chroma = (0, 1.0, 1.0) if self.full_range else (16, 255 / 219, 255 / 224)

        def row(u: float, v: float) -> Row:
            u, v = u * chroma, v * chroma
            return luma, u, v, -(luma * black + (u + v) * 128) / 255

        return (
            row(0, 2 * (1 - red)),
            row(-2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green),
            row(2 * (1 - blue), 0),
        )

    def save(self, path: Path) -> None:
        """As a PNG."""
        rgb = VideoReformatter().reformat(
            self.pixels,
            format="rgb24",
            src_colorspace=_MATRICES[self.shares],
            src_color_range="JPEG" if self.full_range else "MPEG",
        )
        rgb.to_image().save(path, "png")  # type: ignore[no-untyped-call]


class Developer:
    """Makes frames of what a decoder gives, with no side over `longest` if that is set."""

    def __init__(self, longest: int | None = None) -> None:
        self._longest = longest
        self._reformatter = VideoReformatter()
        self._latest: tuple[av.VideoFrame, Frame] | None = None

    def develop(self, pixels: av.VideoFrame) -> Frame:
        """Android repeats a still screen. A repeat gives the very same frame, to spare drawing."""
        if not (self._latest and _are_same(self._latest[0], pixels)):
            self._latest = pixels, self._convert(pixels)
        return self._latest[1]

    def _convert(self, pixels: av.VideoFrame) -> Frame:
        size, name = Size(pixels.width, pixels.height), pixels.format.name
        is_yuv = name.startswith("yuv")
        # For a stream that does not say, scrcpy's own client assumes BT.709.
        shares = _SHARES.get(pixels.colorspace, _BT709) if is_yuv else _BT601
        full_range = not is_yuv or pixels.color_range == _FULL_RANGE
        scale = min(1, self._longest / max(size.width, size.height)) if self._longest else 1
        if scale < 1 or name not in _PLANAR:
            levels = "JPEG" if full_range else "MPEG"
            pixels = self._reformatter.reformat(
                pixels,
                max(1, round(size.width * scale)),
                max(1, round(size.height * scale)),
                name if name in _PLANAR else "yuv420p" if "420" in name else "yuv444p",
                src_colorspace=_MATRICES[shares],
                dst_colorspace=_MATRICES[shares],
                src_color_range=levels,
                dst_color_range=levels,
                interpolation="AREA",
                threads=1,
            )
        return Frame(pixels, size, shares, full_range)


class VideoDecoder:
    """Starts at a key frame. Once it has raised `Damaged` it is of no use."""

    def __init__(self, format: Format) -> None:
        self._context = _context(format.codec)
        self._lead = format.config

    def decode(self, packet: Packet) -> av.VideoFrame | None:
        lead, self._lead = self._lead, b""
        if not packet.data:  # To FFmpeg that means the end.
            raise Damaged("A packet of the phone's video is empty.")
        return _decode(self._context, lead + packet.data, "The phone's video is damaged.")


def decode_image(type: str, data: bytes) -> av.VideoFrame:
    problem = "The phone's picture is damaged."
    if not (type in _IMAGE_CODECS and data):
        raise Damaged(problem)
    if pixels := _decode(_context(_IMAGE_CODECS[type]), data, problem):
        return pixels
    raise Damaged(problem)


def _are_same(one: av.VideoFrame, other: av.VideoFrame) -> bool:
    def kind(it: av.VideoFrame) -> object:
        return it.width, it.height, it.format.name, it.colorspace, it.color_range

    if kind(one) != kind(other):
        return False
    pairs = [(memoryview(a), memoryview(b)) for a, b in zip(one.planes, other.planes, strict=True)]
    # A sample tells most moving screens apart, at a hundredth of the cost.
    return all(a[::step].tobytes() == b[::step].tobytes() for step in (997, 1) for a, b in pairs)


def _context(codec: str) -> av.VideoCodecContext:
    context = av.CodecContext.create(codec, "r")
    assert isinstance(context, av.VideoCodecContext)
    # Threads or reordering would hold back a still screen's last frame.
    context.thread_count = 1
    context.flags |= Flags.low_delay
    context.options = {"err_detect": "explode", "max_pixels": str(MOST_PIXELS)}
    return context


def _decode(context: av.VideoCodecContext, data: bytes, problem: str) -> av.VideoFrame | None:
    try:
        frames = context.decode(av.Packet(data))
    except av.FFmpegError:
        raise Damaged(problem) from None
    # What the decoder patched up shows an earlier screen, and so may every later frame.
    if any(frame.is_corrupt for frame in frames) or not (frames or context.has_b_frames):
        raise Damaged(problem)
    return frames[-1] if frames else None
