"""The video and sound that one connection takes."""

from collections.abc import Callable
from itertools import count

from pinky.gateway.boundaries.drivers import Viewer, Viewing
from pinky.model.errors import PinkyError
from pinky.model.media import Codec, Format, Packet
from pinky.rpc.framing import Kind, format_message, news_message, packet_message
from pinky.rpc.outlet import Outlet

MOST_STREAMS = 16
# Half a second of sound. Without it, each large frame of video would leave a gap in the sound.
_SOUND_ALLOWANCE = 8 * 1024


class Stream:
    """A `Viewer`. It sends nothing until `start`, which follows the reply that names it."""

    def __init__(self, id: int, outlet: Outlet, forget: Callable[[int], object]) -> None:
        self.id = id
        self._outlet = outlet
        self._forget = forget
        self._viewing: Viewing | None = None
        self._format: Format | None = None
        self._early: list[bytes] | None = []
        self._live = False

    def join(self, source: Callable[[Viewer], Viewing]) -> None:
        self._viewing = source(self)

    def start(self) -> None:
        early, self._early = self._early, None
        for message in early or ():
            self._outlet.send(message)
        self.catch_up()

    def catch_up(self) -> None:
        if self._viewing:
            self._viewing.catch_up()
        if self.ready and not self._live:  # It could take more, so there was no more.
            self._live = True
            self._send(news_message(self.id, Kind.LIVE))

    def leave(self) -> None:
        viewing, self._viewing, self._early = self._viewing, None, None
        self._live = True
        self._forget(self.id)
        if viewing:
            viewing.leave()

    @property
    def ready(self) -> bool:
        sound = self._format is not None and self._format.codec is Codec.OPUS
        return self._early is None and self._outlet.has_room(_SOUND_ALLOWANCE if sound else 0)

    def show(self, item: Format | Packet) -> None:
        if isinstance(item, Format):
            self._format = item
            self._send(format_message(self.id, item))
        elif self._format:
            self._send(packet_message(self.id, self._format, item))

    def interrupted(self, why: str) -> None:
        self._send(news_message(self.id, Kind.INTERRUPTED, why=why))

    def ended(self, why: str) -> None:
        self._viewing, self._live = None, True
        self._forget(self.id)
        self._send(news_message(self.id, Kind.ENDED, why=why))

    def _send(self, message: bytes) -> None:
        if self._early is None:
            self._outlet.send(message)
        else:
            self._early.append(message)


class Streams:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet = outlet
        self._ids = count(1)
        self._open: dict[int, Stream] = {}  # The one that has waited longest for room is first.

    def open(self, source: Callable[[Viewer], Viewing]) -> Stream:
        if len(self._open) >= MOST_STREAMS:
            raise PinkyError(f"The limit is {MOST_STREAMS} streams a connection. Leave one first.")
        self._outlet.open(self._serve)
        stream = Stream(next(self._ids), self._outlet, lambda id: self._open.pop(id, None))
        self._open[stream.id] = stream
        try:
            stream.join(source)
        except BaseException:
            stream.leave()
            raise
        return stream

    def leave(self, id: int) -> None:
        """It may have just ended."""
        if stream := self._open.get(id):
            stream.leave()

    def close(self) -> None:
        for id in list(self._open):
            self.leave(id)

    def _serve(self) -> None:
        for id, stream in list(self._open.items()):
            if id in self._open and stream.ready:
                self._open[id] = self._open.pop(id)
                stream.catch_up()
