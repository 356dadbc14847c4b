"""Joins a recording's segments into one H.264 MP4. Everything here blocks.

The file is fragmented, which needs no second pass and no index in memory.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from fractions import Fraction
from io import BytesIO
from typing import Any, BinaryIO

import av

from pinky.history.media import Media
from pinky.history.reports.converting import TICK, Converter
from pinky.model.errors import PinkyError
from pinky.model.media import Codec
from pinky.model.recordings import Segment, Timeline
from pinky.video.decoding import MOST_PIXELS

_MUXING = {
    "movflags": "empty_moov+default_base_moof+frag_keyframe+skip_trailer",
    "frag_size": str(512 * 1024),
    "flush_packets": "1",
}


class Joiner:
    """Where a segment cannot be read, the frame before it stays, so that later markers hold."""

    def __init__(self, media: Media, timeline: Timeline) -> None:
        self.damaged = False
        self._media = media
        self._timeline = timeline

    @property
    def may_be_copied(self) -> bool:
        segments = self._timeline.segments
        shapes = {(each.codec, each.width, each.height) for each in segments}
        return len(shapes) == 1 and segments[0].codec == Codec.H264

    def kind_of(self, segment: Segment) -> bytes | None:
        """Equal for H.264 segments that can follow each other as they are. None if unreadable."""
        with closing(self._read(segment, 0)) as packets:
            first = next(packets, None)
            return None if first is None else bytes(first.stream.codec_context.extradata or b"")

    def pieces(self, *, convert: bool) -> Generator[bytes, None, None]:
        """One for each frame, and most are empty."""
        written = _Written()
        try:
            with av.open(written, "w", format="mp4", options=_MUXING) as output:
                packets = self._converted(output) if convert else self._copied(output)
                held = None  # A frame lasts until the next.
                with closing(packets):
                    for packet in packets:
                        if packet is not None:
                            self._put(output, held, packet)
                            held = packet
                        yield written.take()
                if held is None:
                    raise PinkyError("The recording's files are missing or damaged.")
                self._put(output, held, None)
        except (av.FFmpegError, ValueError) as error:  # The latter if there is no encoder.
            raise PinkyError(f"The recording could not be converted to H.264: {error}.") from None
        yield written.take()

    def _put(self, output: Any, packet: Any, following: Any) -> None:
        if packet is None:
            following.pts = following.dts = 0
            return
        end = _ticks(self._timeline.duration) if following is None else following.pts
        packet.duration = max(1, end - packet.pts)
        if following is not None:
            following.pts = following.dts = packet.pts + packet.duration
        output.mux(packet)

    def _copied(self, output: Any) -> Generator[Any, None, None]:
        stream = None
        for segment, start in self._segments():
            for packet in self._read(segment, start):
                stream = stream or output.add_stream_from_template(packet.stream, time_base=TICK)
                packet.stream = stream
                yield packet

    def _converted(self, output: Any) -> Generator[Any, None, None]:
        converter = Converter(output, self._timeline.segments)
        for segment, start in self._segments():
            for frame in self._frames(segment, start):
                yield from converter.encode(frame) or [None]
        yield from converter.finish()

    def _frames(self, segment: Segment, start: float) -> Iterator[Any]:
        decoder = None
        try:
            for packet in self._read(segment, start):
                decoder = decoder or _decoder(packet.stream)
                yield from decoder.decode(packet)
            if decoder:
                yield from decoder.decode(None)
        except av.FFmpegError:
            self.damaged = True

    def _segments(self) -> Iterator[tuple[Segment, float]]:
        return zip(self._timeline.segments, self._timeline.starts, strict=False)

    def _read(self, segment: Segment, start: float) -> Generator[Any, None, None]:
        """Its whole frames, timed from `start`."""
        try:
            with self._media.open(segment.path) as file:
                head = _Head(file, segment.size)
                with av.open(head, "r", format="mp4") as source:
                    for packet in source.demux(video=0):
                        if packet.pts is None or packet.is_corrupt:
                            break
                        at = float(packet.pts * packet.time_base)
                        if at >= segment.seconds:
                            break
                        packet.time_base = TICK
                        packet.pts = packet.dts = _ticks(start + at)
                        yield packet
                self.damaged |= head.cut_short
        except (OSError, av.FFmpegError, IndexError):  # The last if it has no video.
            self.damaged = True


def _decoder(stream: Any) -> Any:
    """The stream's own would close with its file, before the last frames are out."""
    decoder = av.CodecContext.create(stream.codec_context.name, "r")
    decoder.extradata = stream.codec_context.extradata
    decoder.thread_count = 1
    decoder.options = {"max_pixels": str(MOST_PIXELS)}
    return decoder


def _ticks(seconds: float) -> int:
    return round(Fraction(seconds) / TICK)


class _Head:
    """The first bytes of a file that may still be growing."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self.cut_short = False
        self._file = file
        self._left = size

    def read(self, most: int) -> bytes:
        try:
            data = self._file.read(min(most, self._left))
        except OSError:  # What came before still plays.
            data = b""
        self._left -= len(data)
        self.cut_short |= self._left > 0 and not data
        return data


class _Written:
    """It cannot seek, so the muxer never goes back."""

    def __init__(self) -> None:
        self._buffer = BytesIO()

    def write(self, data: bytes) -> int:
        return self._buffer.write(data)

    def take(self) -> bytes:
        buffer, self._buffer = self._buffer, BytesIO()
        return buffer.getvalue()
