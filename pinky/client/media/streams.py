"""A phone's video or sound, as a client receives it."""

import base64
import json
import struct
from collections.abc import Callable

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.model.errors import PinkyError
from pinky.model.geometry import Size
from pinky.model.media import Codec, Format, Packet

_HEADER = struct.Struct(">IBBxxQ")
_PACKET, _FORMAT, _LIVE, _INTERRUPTED, _ENDED = range(5)
_KEY = 1


@frozen
class Live:
    """The packets from before the stream was joined have all come."""


@frozen
class Interrupted:
    """What was shown is not live, until the next format."""

    why: str


class StreamEnded(PinkyError):
    pass


Item = Format | Packet | Live | Interrupted


def stream_id(message: bytes) -> int:
    return int(_HEADER.unpack_from(message)[0])


class Stream:
    def __init__(self, show: Callable[[Item], object], on_end: Callable[[], None]) -> None:
        self._show = show
        self._on_end = on_end
        self._over = False
        self._failure: Failure | None = None
        self._waiting: list[Deferred[None]] = []

    def leave(self) -> None:
        self.end(None)

    async def finished(self) -> None:
        """Return once it is left. Raise whatever else ends it, an error from `show` included."""
        if not self._over:
            self._waiting.append(Deferred())
            await self._waiting[-1]
        if self._failure:
            self._failure.raiseException()

    def receive(self, message: bytes) -> None:
        try:
            if item := _read(message):
                self._show(item)
        except Exception:
            self.end(Failure())

    def end(self, failure: Failure | None) -> None:
        if not self._over:
            self._over, self._failure = True, failure
            self._on_end()
            for waiter in self._waiting:
                waiter.callback(None)


def _read(message: bytes) -> Item | None:
    """None for a kind that only a newer client knows."""
    _, kind, flags, time_us = _HEADER.unpack_from(message)
    body = message[_HEADER.size :]
    if kind == _PACKET:
        return Packet(data=body, time_us=time_us, key=bool(flags & _KEY))
    if kind == _FORMAT:
        values = json.loads(body)
        if values["codec"] not in list(Codec):
            raise StreamEnded(f"This Pinky cannot play {values['codec']!r}. Update it.")
        return Format(
            codec=Codec(values["codec"]),
            size=Size(values["width"], values["height"]) if "width" in values else None,
            config=base64.b64decode(values["config"]),
        )
    if kind == _INTERRUPTED:
        return Interrupted(json.loads(body)["why"])
    if kind == _ENDED:
        raise StreamEnded(json.loads(body)["why"])
    return Live() if kind == _LIVE else None
