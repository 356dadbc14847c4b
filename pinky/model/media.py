"""Encoded video and sound, as a phone sends them."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.geometry import Size

_PIXELS_PER_IDLE_BYTE = 5000


class Codec(StrEnum):
    """Each value is FFmpeg's name."""

    H264 = "h264"
    HEVC = "hevc"
    MJPEG = "mjpeg"
    OPUS = "opus"


@frozen(kw_only=True)
class Format:
    """Holds for the packets that follow it."""

    codec: Codec
    size: Size | None = None  # Of the video, which may be smaller than the screen.
    config: bytes = field(default=b"", repr=False)  # Video's parameter sets, or Opus's header.


@frozen(kw_only=True, eq=False)
class Packet:
    data: bytes = field(repr=False)
    time_us: int  # On the phone's clock.
    key: bool  # It decodes without those before it, as every packet of sound does.


@frozen(eq=False)
class Clip:
    """All that it takes to decode one frame: a key frame, and the packets up to that frame."""

    format: Format
    packets: tuple[Packet, ...]


def idle_bytes(size: Size) -> int:
    """A frame of this size that only repeats the last, or blinks a cursor, takes no more."""
    return size.area // _PIXELS_PER_IDLE_BYTE
