"""Finds the frame for any second of an MP4 that is still arriving."""

from array import array
from bisect import bisect_right
from contextlib import suppress
from threading import Thread
from time import monotonic
from typing import Any

import av

from pinky.client.media.frames import MOST_PIXELS, Damaged, Developer, Frame
from pinky.client.media.spool import Spool

_TURN_SECONDS = 0.1  # Then a seek that is no longer wanted can be dropped.
_UNREADABLE = "The recording cannot be read."


class Film:
    """It holds one decoded frame, and a few numbers for each of the others."""

    def __init__(self, spool: Spool) -> None:
        self.whole = False  # No more frames will come.
        self._spool = spool
        self._seconds, self._places, self._sizes = array("d"), array("q"), array("l")
        self._keys = array("l", [0])  # The frames that decoding can begin at.
        self._decoder: Any = None
        self._developer = Developer()
        self._decoded = -1
        self._pixels: av.VideoFrame | None = None
        Thread(target=self._list_frames, name="film", daemon=True).start()

    @property
    def reach(self) -> float:
        """The second of the last frame that has come."""
        return self._seconds[-1] if self._seconds else 0

    def has(self, second: float) -> bool:
        return self.whole or second < self.reach

    def frame_at(self, second: float) -> Frame | None:
        """It blocks. None if the frame is far from a key frame: ask again, and it goes on."""
        if not self._seconds:
            raise Damaged(_UNREADABLE)
        wanted = max(0, bisect_right(self._seconds, second) - 1)
        key = self._keys[bisect_right(self._keys, wanted) - 1]
        if not key - 1 <= self._decoded <= wanted:
            self._decoder.flush_buffers()
            self._decoded = key - 1
        until = monotonic() + _TURN_SECONDS
        while self._decoded < wanted:
            self._decode_next()
            if self._decoded < wanted and monotonic() > until:
                return None
        if self._pixels is None:
            raise Damaged(_UNREADABLE)
        return self._developer.develop(self._pixels)

    def _decode_next(self) -> None:
        self._decoded += 1
        if data := self._spool.read(self._places[self._decoded], self._sizes[self._decoded]):
            with suppress(av.FFmpegError):  # The frame before a damaged one stays.
                for pixels in self._decoder.decode(av.Packet(data)):
                    self._pixels = pixels

    def _list_frames(self) -> None:
        try:
            # Probing would decode the first seconds before it gave a frame.
            with av.open(_Pipe(self._spool), "r", "mp4", {"probesize": "32"}) as source:
                self._decoder = _decoder(source.streams.video[0])
                for packet in source.demux(video=0):
                    if packet.pts is None or packet.pos is None or packet.is_corrupt:
                        break
                    if packet.is_keyframe:
                        self._keys.append(len(self._seconds))
                    self._places.append(packet.pos)
                    self._sizes.append(packet.size)
                    # Last, since the other thread takes this to mean that the frame is listed.
                    self._seconds.append(float(packet.pts * packet.time_base))
        except (av.FFmpegError, IndexError, OSError):
            pass  # What came before still plays.
        finally:
            self.whole = True


class _Pipe:
    """It cannot seek, so the demuxer takes each fragment as it comes."""

    def __init__(self, spool: Spool) -> None:
        self._spool, self._at = spool, 0

    def read(self, most: int) -> bytes:
        data = self._spool.read(self._at, most)
        self._at += len(data)
        return data


def _decoder(stream: Any) -> Any:
    """The stream's own would close with the demuxer."""
    decoder = av.CodecContext.create(stream.codec_context.name, "r")
    decoder.extradata = stream.codec_context.extradata
    decoder.thread_count = 1
    decoder.flags |= av.codec.context.Flags.low_delay  # A recording's frames come in their order.
    decoder.options = {"max_pixels": str(MOST_PIXELS)}
    return decoder
