"""Wraps a phone's Opus packets in Ogg, which players can read from a pipe."""

from fractions import Fraction

import av

from pinky.model.media import Packet

_RATE = 48000
# FFmpeg would otherwise gather a second of sound into each page.
_AT_ONCE = {"page_duration": "20000", "flush_packets": "1"}


class _Pages:
    """What av writes to. It would print a traceback for each error of a real file."""

    def __init__(self) -> None:
        self._data = b""

    def write(self, data: bytes) -> int:
        self._data += data
        return len(data)

    def take(self) -> bytes:
        data, self._data = self._data, b""
        return data


class Ogg:
    """Packets that were dropped leave no gap, so a player that fell behind catches up."""

    def __init__(self) -> None:
        self._pages = _Pages()
        self._container = av.open(self._pages, "w", format="ogg", options=_AT_ONCE)
        self._stream = self._container.add_stream("libopus", rate=_RATE)
        self._meter = av.CodecContext.create("libopus", "r")  # Ogg needs each packet's length.
        self._samples = 0

    def wrap(self, packet: Packet) -> bytes:
        wrapped = av.Packet(packet.data)
        length = sum(frame.samples for frame in self._meter.decode(wrapped))
        wrapped.stream, wrapped.time_base = self._stream, Fraction(1, _RATE)
        wrapped.pts = wrapped.dts = self._samples
        wrapped.duration = length
        self._samples += length
        self._container.mux(wrapped)
        return self._pages.take()

    def finish(self) -> bytes:
        self._container.close()
        return self._pages.take()
