"""Puts encoded frames into fragmented MP4 as they are. Everything here blocks.

Each fragment comes from a muxer of its own. One that stayed open would hold the latest frame
back until the next came, which on a still screen is never.
"""

import struct
from collections.abc import Iterator, Sequence
from fractions import Fraction
from io import BytesIO

from pinky.model.errors import PinkyError
from pinky.model.recordings import Frame

TICKS = 90_000  # In a second.

_BOX = struct.Struct(">I4s")
_FRAGMENT = (b"moof", b"mdat")
_OPTIONS = {
    # The header waits for the parameter sets, and a fragment keeps the times that it is given.
    "movflags": "frag_custom+delay_moov+frag_discont+default_base_moof+skip_trailer",
    "use_editlist": "0",
    "avoid_negative_ts": "disabled",
}


def fragment(frames: Sequence[Frame], *, origin: float, until: float, number: int) -> bytes:
    """Of frames in one format, each at least a tick later than the one before.

    `origin` is the time of the file's first frame. Fragment number 1 comes with the header.
    """
    import av  # It takes a while to load, and plain adb never needs it.

    format, written = frames[0].format, BytesIO()
    assert format.size
    ticks = [round((time - origin) * TICKS) for time in (*(each.at for each in frames), until)]
    try:
        with av.open(written, "w", "mp4", _OPTIONS | {"fragment_index": str(number)}) as muxer:
            stream = muxer.add_mux_stream(
                format.codec.value, width=format.size.width, height=format.size.height
            )
            stream.time_base = Fraction(1, TICKS)
            for place, frame in enumerate(frames):
                packet = av.Packet((b"" if place else format.config) + frame.packet.data)
                packet.stream, packet.time_base = stream, Fraction(1, TICKS)
                packet.pts = packet.dts = ticks[place]
                packet.duration = max(1, ticks[place + 1] - ticks[place])
                packet.is_keyframe = frame.packet.key
                muxer.mux(packet)
    except av.FFmpegError as error:
        raise PinkyError(f"The phone's video is damaged: {error.strerror}.") from None
    data = written.getvalue()
    if number == 1:
        return data
    return b"".join(data[start:end] for kind, start, end in _boxes(data) if kind in _FRAGMENT)


def salvage(data: bytes) -> tuple[bytes, float]:
    """The whole fragments of a file that was cut short, and how many seconds they last."""
    import av

    whole = data[: max((end for kind, _, end in _boxes(data) if kind == b"mdat"), default=0)]
    try:
        with av.open(BytesIO(whole), "r", "mp4") as file:
            ends = ((each.pts or 0) + (each.duration or 0) for each in file.demux())
            return whole, max(ends) / TICKS
    except av.FFmpegError:
        return b"", 0.0


def _boxes(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The kind, start and end of each that is complete."""
    start = 0
    while start + _BOX.size <= len(data):
        size, kind = _BOX.unpack_from(data, start)
        if size < _BOX.size or start + size > len(data):
            return
        yield kind, start, start + size
        start += size
