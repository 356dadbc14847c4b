"""Decodes one stream of video on a thread, and never lets packets or frames pile up."""

import time
from collections import deque
from collections.abc import Callable
from threading import Condition, Thread
from typing import Any

from av import VideoFrame

from pinky.client.media.frames import Developer, Frame, VideoDecoder
from pinky.client.media.streams import Interrupted, Item, Live
from pinky.model.media import Format, Packet

MOST_WAITING = 30  # Half a second of a moving screen.
MOST_WAITING_AT_FIRST = 700  # One who joins late gets up to 600 frames at once.
LAGGED = "This computer fell behind the video."


class Player:
    """`show` hears the latest frame, and `lapse` why none will come before a key frame.

    They are called on the reactor's thread, and so must `put` and `close` be.
    """

    def __init__(
        self,
        reactor: Any,
        show: Callable[[Frame], None],
        lapse: Callable[[str], None],
        *,
        longest: int | None = None,
        rest: float = 0,
    ) -> None:
        self._reactor = reactor
        self._show = show
        self._lapse = lapse
        self._developer = Developer(longest)
        self._rest = rest  # The least time between two frames that are shown.
        self._format: Format | None = None
        self._changed = Condition()  # Guards all that follows.
        self._decoder: VideoDecoder | None = None  # What an earlier one still gives is dropped.
        self._waiting: deque[Packet] = deque()
        self._joined = False  # The packets from before joining have all come.
        self._caught_up = False  # And have been decoded.
        self._decoded: VideoFrame | None = None
        self._due = 0.0
        self._ready: Frame | None = None
        self._closed = False
        Thread(target=self._run, name="video", daemon=True).start()

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def put(self, item: Item) -> None:
        trouble = ""
        with self._changed:
            match item:
                case Format():
                    self._drop()
                    self._format = item
                case Interrupted(why):
                    self._drop()
                    trouble = why
                case Live():
                    self._joined = True
                case Packet():
                    trouble = self._add(item)
            self._changed.notify()
        if trouble:
            self._lapse(trouble)

    def close(self) -> None:
        with self._changed:
            self._drop()
            self._closed = True
            self._changed.notify()

    def _add(self, packet: Packet) -> str:
        if packet.key and self._format:
            self._waiting.clear()
            self._decoder = self._decoder or VideoDecoder(self._format)
        if self._decoder is None:
            return ""
        if len(self._waiting) >= (MOST_WAITING if self._caught_up else MOST_WAITING_AT_FIRST):
            self._drop()
            return LAGGED
        self._waiting.append(packet)
        return ""

    def _drop(self) -> None:
        self._waiting.clear()
        self._decoder = self._decoded = self._ready = None

    def _run(self) -> None:
        while job := self._next():
            decoder, work = job
            try:
                if isinstance(work, Packet):
                    self._keep(decoder, decoder.decode(work))
                else:
                    self._offer(decoder, self._developer.develop(work))
            except Exception as error:  # A thread that died would leave its last frame as live.
                self._fail(decoder, str(error))

    def _next(self) -> tuple[VideoDecoder, Packet | VideoFrame] | None:
        with self._changed:
            while not self._closed:
                self._caught_up |= self._joined and not self._waiting
                wait = None
                if self._decoder and self._decoded and self._caught_up:
                    wait = self._due - time.monotonic()
                    if wait <= 0:
                        self._due = time.monotonic() + self._rest
                        pixels, self._decoded = self._decoded, None
                        return self._decoder, pixels
                if self._decoder and self._waiting:
                    return self._decoder, self._waiting.popleft()
                self._changed.wait(wait)
        return None

    def _keep(self, decoder: VideoDecoder, pixels: VideoFrame | None) -> None:
        with self._changed:
            if pixels and decoder is self._decoder:
                self._decoded = pixels

    def _offer(self, decoder: VideoDecoder, frame: Frame) -> None:
        with self._changed:
            if decoder is self._decoder:
                if self._ready is None:
                    self._reactor.callFromThread(self._deliver)
                self._ready = frame

    def _fail(self, decoder: VideoDecoder, why: str) -> None:
        with self._changed:
            if decoder is not self._decoder:
                return
            # A key frame that came meanwhile is first in line, and heals it at once.
            later = list(self._waiting) if self._waiting and self._waiting[0].key else []
            self._drop()
            for packet in later:
                self._add(packet)
            self._reactor.callFromThread(self._tell, why)

    def _deliver(self) -> None:
        with self._changed:
            frame, self._ready = self._ready, None
        if frame:
            self._show(frame)

    def _tell(self, why: str) -> None:
        if not self._closed and self._decoder is None:
            self._lapse(why)
