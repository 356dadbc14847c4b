"""The screen as a stream of JPEGs, whether or not it changes (FBMjpegServer.m)."""

import io
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred
from twisted.internet.protocol import Protocol, connectionDone
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from pinky.simulator.ui.paint import Frame
from pinky.threads import Overdue

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

_HEADER = (
    b"HTTP/1.0 200 OK\r\nServer: WDA MJPEG Server\r\nConnection: close\r\nMax-Age: 0\r\n"
    b"Expires: 0\r\nCache-Control: no-cache, private\r\nPragma: no-cache\r\n"
    b"Content-Type: multipart/x-mixed-replace; boundary=--BoundaryString\r\n\r\n"
)
_PART = b"--BoundaryString\r\nContent-type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n\r\n"
_FASTEST = 60
_DEADLINE = 20


class MjpegStream(Protocol):
    """It starts once the client has sent anything at all."""

    transport: Any

    def __init__(self, phone: "SimulatedIphone") -> None:
        self._phone = phone
        self._paused = False
        self._frames = LoopingCall(lambda: Deferred.fromCoroutine(self._send()))
        self._frames.clock = phone.reactor

    def dataReceived(self, data: bytes) -> None:
        if not self._frames.running:
            self._phone.wda.streams.add(self)
            self.transport.registerProducer(self, True)
            self.transport.write(_HEADER)
            self._frames.start(self._interval)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._phone.wda.streams.discard(self)
        if self._frames.running:
            self._frames.stop()

    def pauseProducing(self) -> None:
        self._paused = True

    stopProducing = pauseProducing

    def resumeProducing(self) -> None:
        self._paused = False

    @property
    def _interval(self) -> float:
        rate: float = self._phone.wda.settings["mjpegServerFramerate"]
        return 1 / (rate if 0 < rate <= _FASTEST else _FASTEST)

    async def _send(self) -> None:
        phone, settings = self._phone, self._phone.wda.settings
        self._frames.interval = self._interval
        if self._paused or phone.faults.mjpeg_frozen or not (phone.plugged or phone.on_wifi):
            return
        quality, percent = settings["mjpegServerScreenshotQuality"], settings["mjpegScalingFactor"]
        with suppress(Overdue):
            encode = partial(_jpeg, phone.screen.frame(), int(quality), percent)
            picture = await phone.painter.run(encode, _DEADLINE)
            self.transport.write(_PART % (len(picture), picture))


@lru_cache(maxsize=256)  # Most screens come again, on any phone.
def _jpeg(frame: Frame, quality: int, percent: float) -> bytes:
    image, encoded = frame.draw(), io.BytesIO()
    image.thumbnail((max(1, image.width * percent / 100), max(1, image.height * percent / 100)))
    image.save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()
