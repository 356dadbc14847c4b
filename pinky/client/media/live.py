"""Keeps a phone's picture coming: as video where that works, and as images whenever it does not."""

import base64
from collections.abc import Awaitable, Callable
from typing import Any, Literal, Protocol

from attrs import evolve, frozen
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool

from pinky.client.media.frames import Developer, Frame, decode_image
from pinky.client.media.player import Player
from pinky.client.media.streams import Interrupted, Item, Stream
from pinky.model.errors import PinkyError

RETRY_SECONDS = 2
FIRST_REJOIN_SECONDS, LAST_REJOIN_SECONDS = 1, 16
PATIENCE_SECONDS = 6
STALLED = "The network or the phone is slow to answer."
UNREADABLE = "The gateway sent video that cannot be read."
UNREADABLE_IMAGE = "The gateway sent a picture that cannot be read."


class Connection(Protocol):
    """An `RpcClient` or a `Desk`."""

    async def call(self, method: str, /, **params: object) -> Any: ...

    def notify(self, method: str, /, **params: object) -> None: ...

    async def stream(self, method: str, device: str, show: Callable[[Item], object]) -> Stream: ...


@frozen(kw_only=True)
class Quality:
    longest: int | None = None  # The most pixels along a frame's side.
    rest: float = 0  # The least seconds between frames of video.
    image_width: int = 720
    image_rest: float = 0  # Besides the gateway's own pace.


FULL = Quality()
TILE = Quality(longest=800, rest=0.1, image_width=360, image_rest=1)


@frozen(kw_only=True)
class Reception:
    showing: Literal["video", "images"] | None = None  # None unless the picture is up to date.
    no_video: str = ""  # Why images are needed just now.
    problem: str = ""  # Why there is no image either.


class LiveScreen:
    """Calls `draw` with each frame, and `report` at each change, until it is stopped."""

    def __init__(
        self,
        reactor: Any,
        connection: Connection,
        device: str,
        draw: Callable[[Frame], None],
        report: Callable[[Reception], None],
        quality: Quality = FULL,
    ) -> None:
        self._reactor = reactor
        self._connection = connection
        self._device = device
        self._draw = draw
        self._report = report
        self._quality = quality
        self._reception = Reception()
        self._stream: Stream | None = None
        self._rejoin: Any = None
        self._rejoin_seconds: float = FIRST_REJOIN_SECONDS
        self._interruption = ""
        self._pauses: set[Deferred[None]] = set()
        self._polling = False
        self._image: tuple[str, Frame] | None = None  # The latest, as it came and decoded.
        self._stopped = False
        self.player: Player | None = None

    def start(self) -> None:
        Deferred.fromCoroutine(self._watch())

    def stop(self) -> None:
        """Calls under way run out, since a stream that opens unseen could never be left."""
        self._stopped = True
        if self._stream:
            self._stream.leave()
        for pause in list(self._pauses):
            pause.cancel()

    async def _watch(self) -> None:
        while not self._stopped:
            try:
                await self._join()
            except Exception as error:  # Whatever ends the stream, its last frame is not live.
                self._use_images(str(error) if isinstance(error, PinkyError) else UNREADABLE)
                await self._pause(RETRY_SECONDS)

    async def _join(self) -> None:
        stream = await self._connection.stream("streams.watch", self._device, self._receive)
        longest, rest = self._quality.longest, self._quality.rest
        player = Player(self._reactor, self._show, self._lapse, longest=longest, rest=rest)
        self._stream, self.player = stream, player
        if self._stopped:
            stream.leave()
        try:
            await stream.finished()
        finally:
            player.close()
            self._stay()

    def _receive(self, item: Item) -> None:
        self._interruption = item.why if isinstance(item, Interrupted) else ""
        if self.player:
            self.player.put(item)

    def _show(self, frame: Frame) -> None:
        self._stay()
        self._rejoin_seconds = FIRST_REJOIN_SECONDS
        self._draw(frame)
        self._change(Reception(showing="video"))

    def _lapse(self, why: str) -> None:
        # A still screen sends no key frame, but the gateway asks it for one when someone joins.
        if why == self._interruption:
            self._stay()
        elif self._stream and not self._rejoin:
            self._rejoin = self._reactor.callLater(self._rejoin_seconds, self._stream.leave)
            self._rejoin_seconds = min(2 * self._rejoin_seconds, LAST_REJOIN_SECONDS)
        self._use_images(why)

    def _stay(self) -> None:
        rejoin, self._rejoin = self._rejoin, None
        if rejoin and rejoin.active():
            rejoin.cancel()

    def _use_images(self, why: str) -> None:
        was = self._reception
        self._change(
            evolve(was, no_video=why, showing="images" if was.showing == "images" else None)
        )
        if not self._polling:
            Deferred.fromCoroutine(self._poll())

    @property
    def _needs_images(self) -> bool:
        return not self._stopped and bool(self._reception.no_video)

    async def _poll(self) -> None:
        self._polling = True
        while self._needs_images:
            try:
                frame = await self._fetch_image()
            except Exception as error:  # Were the loop to end, the last image would stay as live.
                if self._needs_images:
                    problem = str(error) if isinstance(error, PinkyError) else UNREADABLE_IMAGE
                    self._change(evolve(self._reception, showing=None, problem=problem))
                    await self._pause(RETRY_SECONDS)
            else:
                if self._needs_images:
                    self._draw(frame)
                    self._change(evolve(self._reception, showing="images", problem=""))
                    await self._pause(self._quality.image_rest)
        self._polling = False

    async def _fetch_image(self) -> Frame:
        width, reactor = self._quality.image_width, self._reactor
        call = self._connection.call("phones.screenshot", device=self._device, width=width)
        image = await self._timed(call)

        def decode() -> Frame:
            return Developer().develop(decode_image(image["type"], base64.b64decode(image["data"])))

        # A still screen gives the very same frame, which need not be drawn again.
        if not (self._image and self._image[0] == image["data"]):
            frame = await deferToThreadPool(reactor, reactor.getThreadPool(), decode)
            self._image = image["data"], frame
        return self._image[1]

    async def _timed(self, call: Awaitable[Any]) -> Any:
        """While the next image is late, the last does not count as up to date."""

        def stalled() -> None:
            if self._needs_images:
                self._change(evolve(self._reception, showing=None, problem=STALLED))

        timer = self._reactor.callLater(PATIENCE_SECONDS, stalled)
        try:
            return await call
        finally:
            if timer.active():
                timer.cancel()

    async def _pause(self, seconds: float) -> None:
        if not self._stopped:
            pause: Deferred[None] = deferLater(self._reactor, seconds)
            self._pauses.add(pause)
            await pause.addErrback(lambda failure: failure.trap(CancelledError))
            self._pauses.discard(pause)

    def _change(self, reception: Reception) -> None:
        if reception != self._reception and not self._stopped:
            self._reception = reception
            self._report(reception)
