"""The live picture. The phone takes a screenshot for each frame, so it runs only while watched."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectError
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from pinky.drivers import tasks
from pinky.drivers.ios.attaching.usbmux import Ports
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.mjpeg import BadStream, MjpegParser, size_of
from pinky.gateway.signals import cancel
from pinky.model.media import Codec, Format, Packet
from pinky.video.feed import Feed

PORT = 9100

_STARTING = "The picture is starting."
_CUT_OFF = "WebDriverAgent's video was cut off. Pinky is connecting again."
_FROZEN = "WebDriverAgent sends no video. Pinky is connecting again."
_DAMAGED = "WebDriverAgent's video makes no sense. Pinky is connecting again."


class Video:
    def __init__(self, clock: Any, ports: Ports, limits: Limits) -> None:
        self._clock, self._ports, self._limits = clock, ports, limits
        self._running: Deferred[None] | None = None
        self.latest: bytes | None = None  # Only while it is live.
        self._repeating = False
        self.feed = Feed()
        self.feed.interrupt(_STARTING)

    def set_watched(self, watched: bool) -> None:
        if watched and self._running is None:
            self._running = tasks.start(self._run())
        elif self._running and not watched:
            running, self._running = self._running, None
            running.cancel()
            self._interrupt(_STARTING)

    def repeat(self) -> None:
        """Pass the next frame on even if it is the same."""
        self._repeating = True

    async def _run(self) -> None:
        while True:
            why = await self._receive()
            # A viewer may leave on hearing this, and cancelling takes hold only at an `await`.
            pause: Deferred[None] = deferLater(self._clock, self._limits.frame / 5)
            telling = self._clock.callLater(0, self._interrupt, why)
            try:
                await pause
            finally:
                cancel(telling)

    async def _receive(self) -> str:
        receiver = _Receiver(self._clock, self._limits.frame, self._show)
        try:
            await self._ports.endpoint(PORT).connect(Factory.forProtocol(lambda: receiver))
            return await receiver.ended
        except ConnectError:
            return _CUT_OFF
        finally:
            receiver.end(_CUT_OFF)

    def _show(self, frame: bytes) -> None:
        if frame != self.latest or self._repeating:  # A still screen is sent again and again.
            self._repeating = False
            self.feed.begin(Format(codec=Codec.MJPEG, size=size_of(frame)))
            self.latest = frame
            self.feed.add(Packet(data=frame, time_us=round(self._clock.seconds() * 1e6), key=True))

    def _interrupt(self, why: str) -> None:
        self.latest = None
        self.feed.interrupt(why)


class _Receiver(Protocol):
    transport: Any

    def __init__(self, clock: Any, patience: float, show: Callable[[bytes], None]) -> None:
        self._clock, self._patience, self._show = clock, patience, show
        self._parser = MjpegParser()
        self._timer: Any = None
        self.ended: Deferred[str] = Deferred()

    def connectionMade(self) -> None:
        self._timer = self._clock.callLater(self._patience, self.end, _FROZEN)
        self.transport.write(b"GET / HTTP/1.0\r\n\r\n")

    def dataReceived(self, data: bytes) -> None:
        try:
            if not self.ended.called and (frames := self._parser.feed(data)):
                self._timer.reset(self._patience)
                self._show(frames[-1])
        except BadStream:
            self.end(_DAMAGED)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.end(_CUT_OFF)

    def end(self, why: str) -> None:
        cancel(self._timer)
        if self.transport:
            self.transport.abortConnection()
        if not self.ended.called:
            self.ended.callback(why)
