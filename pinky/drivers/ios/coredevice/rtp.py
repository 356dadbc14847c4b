"""HEVC over RTP (RFC 3550 and RFC 7798): datagrams in, whole frames out.

A decoder paints over what is missing, so after any loss nothing comes out until a key frame.
"""

import struct

from attrs import field, frozen

from pinky.video import hevc

MOST_WAITING = 64  # Packets that came before their turn.
MOST_FRAME_BYTES = 8 * 1024 * 1024
PATIENCE = 0.25  # For a packet that is late.

_HEADER = struct.Struct("!BBHI4x")
_RTCP = range(192, 224)
_CLOCK_RATE = 24_000
_ENDS = 36, 37  # Of a sequence, and of the stream. Each is a header alone.
_AGGREGATE, _FRAGMENT = 48, 49
_FIRST, _LAST = 0x80, 0x40
_TRAILER = bytes.fromhex("04f00ac0000003000004ec0ab003")  # Apple's, after each slice.
_MOST_PARAMETER_BYTES = 4096


@frozen
class Frame:
    data: bytes = field(repr=False)  # In Annex B form, without parameter sets.
    time_us: int
    config: bytes = field(default=b"", repr=False)  # Only a key frame has them.


@frozen
class Loss:
    """The last frame may no longer be what the screen shows."""


@frozen
class _Packet:
    sequence: int
    timestamp: int
    ends_frame: bool
    payload: bytes


class _Damaged(ValueError):
    pass


class Depacketizer:
    def __init__(self) -> None:
        self.highest = 0  # The sequence number, with how often it has wrapped.
        self.needs_key = True
        self._next: int | None = None
        self._waiting: dict[int, _Packet] = {}
        self._advanced_at = 0.0
        self._timestamp: int | None = None
        self._ticks = 0
        self._parameters: dict[int, bytes] = {}
        self._units: list[bytes] = []
        self._fragments = bytearray()
        self._size = 0

    def feed(self, datagram: bytes, now: float) -> list[Frame | Loss]:
        if (packet := _parse(datagram)) is None:
            return []
        if self._next is None:
            self._next = packet.sequence
        place = self._next + _signed(packet.sequence - self._next, 16)
        if place < self._next:
            return []
        if not self._waiting:
            self._advanced_at = now
        self.highest = max(self.highest, place)
        self._waiting[place] = packet
        return self._skip(now) if len(self._waiting) > MOST_WAITING else self._advance(now)

    def expire(self, now: float) -> list[Frame | Loss]:
        """Give up on what has not come in time, such as the end of the last frame."""
        overdue = (self._waiting or self._size) and now - self._advanced_at >= PATIENCE
        return self._skip(now) if overdue else []

    def _discard(self) -> list[Frame | Loss]:
        """Start again at a key frame. The parameter sets go too, since new ones may be lost."""
        told, self.needs_key = self.needs_key, True
        self._parameters, self._units, self._fragments, self._size = {}, [], bytearray(), 0
        return [] if told else [Loss()]

    def _skip(self, now: float) -> list[Frame | Loss]:
        self._next = min(self._waiting, default=self._next)
        return self._discard() + self._advance(now)

    def _advance(self, now: float) -> list[Frame | Loss]:
        events: list[Frame | Loss] = []
        while self._next is not None and (packet := self._waiting.pop(self._next, None)):
            self._next, self._advanced_at = self._next + 1, now
            try:
                self._take(packet.payload)
                if packet.ends_frame:
                    events += self._finish(packet.timestamp)
            except _Damaged:
                events += self._discard()
        return events

    def _take(self, payload: bytes) -> None:
        if not payload:  # It was all padding.
            return
        self._size += len(payload)
        kind = hevc.kind(payload)
        if len(payload) < (2 if kind in _ENDS else 3) or self._size > MOST_FRAME_BYTES:
            raise _Damaged
        if bool(self._fragments) != (kind == _FRAGMENT and not payload[2] & _FIRST):
            raise _Damaged  # A unit without its end, or without its start.
        if kind == _FRAGMENT:
            if not self._fragments:
                self._fragments += bytes([payload[0] & 0x81 | (payload[2] & 0x3F) << 1, payload[1]])
            self._fragments += payload[3:]
            if payload[2] & _LAST:
                self._add(bytes(self._fragments))
                self._fragments.clear()
        elif kind == _AGGREGATE:
            at = 2
            while at < len(payload):
                start, at = at + 2, at + 2 + int.from_bytes(payload[at : at + 2])
                if at > len(payload):
                    raise _Damaged
                self._add(payload[start:at])
        else:
            self._add(payload)

    def _add(self, unit: bytes) -> None:
        unit = unit.removesuffix(_TRAILER)
        if len(unit) < 2 or unit[0] & 0x80:  # The sender's own sign of an error.
            raise _Damaged
        if hevc.kind(unit) not in hevc.PARAMETER_SETS:
            self._units.append(unit)
        elif len(unit) <= _MOST_PARAMETER_BYTES:
            self._parameters[hevc.kind(unit)] = unit
        else:
            raise _Damaged

    def _finish(self, timestamp: int) -> list[Frame]:
        units, self._units, self._size = self._units, [], 0
        first = next((unit for unit in units if hevc.kind(unit) in hevc.PICTURES), None)
        if self._fragments or (first and not hevc.starts_picture(first)):
            raise _Damaged
        if first is None:
            return []
        config = b""
        if hevc.kind(first) in hevc.KEY_PICTURES:
            if len(self._parameters) < len(hevc.PARAMETER_SETS):
                raise _Damaged
            config = hevc.annex_b(self._parameters[kind] for kind in hevc.PARAMETER_SETS)
            self.needs_key = False
        if self._timestamp is not None:
            self._ticks += max(0, _signed(timestamp - self._timestamp, 32))
        self._timestamp = timestamp
        frame = Frame(hevc.annex_b(units), self._ticks * 1_000_000 // _CLOCK_RATE, config)
        return [] if self.needs_key else [frame]


def receiver_report(own: int, source: int, highest: int) -> bytes:
    """With the source description that must follow it, whose name is empty."""
    report = struct.pack("!BBHII4xI12x", 0x81, 201, 7, own, source, highest & 0xFFFFFFFF)
    return report + struct.pack("!BBHIB3x", 0x81, 202, 2, own, 1)


def picture_loss(own: int, source: int) -> bytes:
    """Asks for a key frame (RFC 4585, section 6.3.1)."""
    return struct.pack("!BBHII", 0x81, 206, 2, own, source)


def _parse(datagram: bytes) -> _Packet | None:
    if len(datagram) < _HEADER.size:
        return None
    flags, kind, sequence, timestamp = _HEADER.unpack_from(datagram)
    if flags >> 6 != 2 or kind in _RTCP:
        return None
    start = _HEADER.size + 4 * (flags & 0x0F)
    if flags & 0x10:
        start += 4 + 4 * int.from_bytes(datagram[start + 2 : start + 4])
    end = len(datagram) - (datagram[-1] if flags & 0x20 else 0)
    return _Packet(sequence, timestamp, bool(kind & 0x80), datagram[start : max(start, end)])


def _signed(difference: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (difference + half) % (2 * half) - half
