"""adb's framings: transport packets, host requests and shell_v2 frames. Bytes in, values out."""

import re
import struct
from enum import IntEnum

from attrs import field, frozen

MAX_PAYLOAD = 1024 * 1024
_HEADER = struct.Struct("<4sIIIII")


class ProtocolError(Exception):
    """The peer does not speak adb."""


@frozen
class Packet:
    command: bytes
    arg0: int
    arg1: int
    payload: bytes = field(default=b"", repr=False)

    def encode(self) -> bytes:
        # The checksum has been ignored since protocol version 0x01000001, and may be zero.
        size, magic = len(self.payload), _magic(self.command)
        return _HEADER.pack(self.command, self.arg0, self.arg1, size, 0, magic) + self.payload


class PacketDecoder:
    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Packet]:
        """Return the completed packets, or raise ProtocolError."""
        self._buffer += data
        packets = []
        while len(self._buffer) >= _HEADER.size:
            command, arg0, arg1, size, _, magic = _HEADER.unpack_from(self._buffer)
            if magic != _magic(command):
                raise ProtocolError("The packet's magic does not match its command.")
            if size > MAX_PAYLOAD:
                raise ProtocolError(f"A payload of {size} bytes is over the 1 MiB limit.")
            end = _HEADER.size + size
            if len(self._buffer) < end:
                break
            packets.append(Packet(command, arg0, arg1, bytes(self._buffer[_HEADER.size : end])))
            del self._buffer[:end]
        return packets


def _magic(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ 0xFFFFFFFF


def split_request(data: bytes) -> tuple[bytes, bytes] | None:
    """Return a host request and the bytes after it, or None while it is incomplete."""
    if len(data) < 4:
        return None
    if not re.fullmatch(rb"[0-9a-fA-F]{4}", data[:4]):
        raise ProtocolError("A request must start with its length in four hex digits.")
    end = 4 + int(data[:4], 16)
    return (data[4:end], data[end:]) if len(data) >= end else None


def with_length(text: str) -> bytes:
    data = text.encode(errors="replace")[:0xFFFF]
    return b"%04x%b" % (len(data), data)


class Channel(IntEnum):
    STDOUT = 1
    STDERR = 2
    EXIT = 3


def shell_frame(channel: Channel, data: bytes) -> bytes:
    return struct.pack("<BI", channel, len(data)) + data
