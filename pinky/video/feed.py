"""Passes one stream of encoded packets on to any number of viewers, and decodes nothing."""

from collections.abc import Callable

from twisted.logger import Logger

from pinky.gateway.boundaries.drivers import Viewer
from pinky.model.media import Clip, Format, Packet

# Past either, a key frame is asked for. At twice that, nothing more is kept until one comes.
MOST_PACKETS = 300
MOST_BYTES = 8 * 1024 * 1024

_log = Logger()


class _Run:
    """A key frame and what has followed it."""

    def __init__(self, format: Format) -> None:
        self.format = format
        self.packets: list[Packet] = []
        self.size = 0

    @property
    def fullness(self) -> float:
        return max(len(self.packets) / MOST_PACKETS, self.size / MOST_BYTES)


class Feed:
    """Only the latest run is kept. A viewer that falls behind it skips to its key frame."""

    def __init__(self, ask_for_key_frame: Callable[[], None] = lambda: None) -> None:
        self._ask_for_key_frame = ask_for_key_frame
        self._asked = False
        self._format: Format | None = None
        self._seats: list[Seat] = []
        self.run: _Run | None = None
        self.trouble = ""  # Why no packets are coming.

    @property
    def watched(self) -> bool:
        return bool(self._seats)

    def begin(self, format: Format) -> None:
        self._format, self.run = format, None

    def add(self, packet: Packet) -> None:
        if packet.key and self._format:
            self.run, self._asked, self.trouble = _Run(self._format), False, ""
        if self.run is None:
            return
        self.run.packets.append(packet)
        self.run.size += len(packet.data)
        if self.run.fullness >= 2:
            self.interrupt("The phone sends no key frame.")
            self._ask_for_key_frame()  # Once more, since an idle screen sends none by itself.
        elif self.run.fullness >= 1 and not self._asked:
            self._asked = True
            self._ask_for_key_frame()
        self._serve()

    def interrupt(self, why: str) -> None:
        """Until the next key frame. What viewers show meanwhile is not live."""
        self.run, self.trouble = None, why
        self._serve()

    def close(self, why: str) -> None:
        self.run = None
        for seat in list(self._seats):
            seat.end(why)

    def clip(self) -> Clip | None:
        """For the latest frame."""
        return Clip(self.run.format, tuple(self.run.packets)) if self.run else None

    def watch(self, viewer: Viewer, on_leave: Callable[[], None] = lambda: None) -> "Seat":
        def leave() -> None:
            if seat in self._seats:
                self._seats.remove(seat)
                on_leave()

        seat = Seat(self, viewer, leave)
        self._seats.append(seat)
        seat.catch_up()
        return seat

    def _serve(self) -> None:
        for seat in list(self._seats):
            seat.catch_up()


class Seat:
    """One viewer's place in the stream. A `Viewing`."""

    def __init__(self, feed: Feed, viewer: Viewer, leave: Callable[[], None]) -> None:
        self.viewer = viewer
        self._feed = feed
        self._leave = leave
        self._left = False
        self._busy = False
        self._run: _Run | None = None
        self._sent = 0
        self._format: Format | None = None
        self._trouble = ""

    def catch_up(self) -> None:
        if self._busy:  # A viewer's own callback led here, and the loop below will go on.
            return
        self._busy = True
        with _log.failuresHandled("A viewer could not be sent a packet.") as sending:
            while not self._left and self._step():
                pass
        self._busy = False
        if sending.failed:  # It has missed something, so what follows would not decode.
            self.end("The stream could not be passed on.")

    def leave(self) -> None:
        self._left, self._run = True, None
        self._leave()

    def end(self, why: str) -> None:
        if self._left:
            return
        with _log.failuresHandled("A viewer's place could not be given up."):
            self.leave()
        with _log.failuresHandled("A viewer could not be told that its stream ended."):
            self.viewer.ended(why)

    def _step(self) -> bool:
        """Tell the viewer one thing, if there is any. It may change the feed meanwhile."""
        run, trouble = self._feed.run, self._feed.trouble
        if run is not self._run:
            self._run, self._sent = run, 0
        told, self._trouble = self._trouble, trouble
        if trouble and trouble != told:
            self._format = None
            self.viewer.interrupted(trouble)
            return True
        if run is None or self._sent == len(run.packets) or not self.viewer.ready:
            return False
        if self._format != run.format:
            self._format = run.format
            self.viewer.show(run.format)
        if not self._left:
            self._sent += 1
            self.viewer.show(run.packets[self._sent - 1])
        return True
