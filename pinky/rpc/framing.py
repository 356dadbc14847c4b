"""The binary messages of a stream. docs/clients/protocol-mirror.md gives their layout."""

import base64
import json
import re
import struct
from enum import IntEnum
from typing import Any

from pinky.model.media import Codec, Format, Packet
from pinky.video import hevc

_HEADER = struct.Struct(">IB?xxQ")
_PROFILE_AND_LEVEL = re.compile(rb"\x00\x00\x01[\x27\x47\x67](...)", re.DOTALL)  # Of an SPS.
_OPUS_CHANNELS = slice(9, 10)
_OPUS_RATE = 48000


class Kind(IntEnum):
    PACKET = 0
    FORMAT = 1
    LIVE = 2
    INTERRUPTED = 3
    ENDED = 4


def packet_message(stream: int, format: Format, packet: Packet) -> bytes:
    """Parameter sets lead each key frame, so that any decoder can start there."""
    lead = format.config if packet.key and format.codec is not Codec.OPUS else b""
    return _HEADER.pack(stream, Kind.PACKET, packet.key, packet.time_us) + lead + packet.data


def news_message(stream: int, kind: Kind, **values: object) -> bytes:
    return _HEADER.pack(stream, kind, False, 0) + json.dumps(values).encode()


def format_message(stream: int, format: Format) -> bytes:
    values: dict[str, Any] = {
        "codec": format.codec,
        "config": base64.b64encode(format.config).decode(),
    }
    if format.size:
        values |= {"width": format.size.width, "height": format.size.height}
    if format.codec is Codec.OPUS:
        channels = int.from_bytes(format.config[_OPUS_CHANNELS])
        values |= {"web_codec": "opus", "sample_rate": _OPUS_RATE, "channels": channels}
    elif format.codec is Codec.HEVC:
        described = hevc.describe(format.config)
        values["web_codec"] = described and described.web_codec
    else:
        found = _PROFILE_AND_LEVEL.search(format.config)
        values["web_codec"] = found and f"avc1.{found[1].hex()}"
    return news_message(stream, Kind.FORMAT, **values)
