"""The files that one connection is fetching. Each is made as it is read, and ends with it."""

import secrets
from itertools import count

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from pinky.gateway.signals import cancel, report
from pinky.history.reports.films import Pieces
from pinky.model.errors import PinkyError
from pinky.model.files import MAX_PIECE_BYTES

MOST_DOWNLOADS = 4
IDLE_SECONDS = 120  # One that is forgotten may hold an encoder that others wait for.

_GATHERING_SECONDS = 1
_ENDED = "That download has ended. Start it again."


class Download:
    def __init__(self, clock: IReactorTime, pieces: Pieces) -> None:
        self.expiry: IDelayedCall | None = None
        self._clock = clock
        self._pieces = pieces
        self._made = bytearray()
        self._whole = False
        self._gathering: Deferred[None] | None = None

    async def read(self) -> tuple[bytes, bool]:
        """The next piece, and whether it is the last."""
        if self._gathering:
            raise PinkyError("Ask for each piece once the last has come.")
        self._gathering = Deferred.fromCoroutine(self._gather())
        try:
            await self._gathering
        except CancelledError:
            raise PinkyError(_ENDED) from None
        finally:
            self._gathering = None
        piece = bytes(self._made[:MAX_PIECE_BYTES])
        del self._made[:MAX_PIECE_BYTES]
        return piece, self._whole and not self._made

    def end(self) -> None:
        cancel(self.expiry)
        if self._gathering:  # That unwinds what makes the pieces.
            self._gathering.cancel()
        else:
            Deferred.fromCoroutine(self._close()).addErrback(report)

    async def _gather(self) -> None:
        until = self._clock.seconds() + _GATHERING_SECONDS
        while not self._whole and len(self._made) < MAX_PIECE_BYTES:
            piece = await anext(self._pieces, None)
            self._whole = piece is None
            self._made += piece or b""
            if self._clock.seconds() >= until:
                return

    async def _close(self) -> None:
        await self._pieces.aclose()


class Downloads:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._open: dict[int, Download] = {}
        self._closed = False
        # So that a client that has reconnected cannot go on with another file's pieces.
        self._numbers = count(1 + secrets.randbelow(2**31))

    def begin(self, pieces: Pieces) -> int:
        if self._closed:
            raise PinkyError("The connection has closed.")
        if len(self._open) >= MOST_DOWNLOADS:
            raise PinkyError(f"The limit is {MOST_DOWNLOADS} downloads at once. Let one end first.")
        number = next(self._numbers)
        download = self._open[number] = Download(self._clock, pieces)
        download.expiry = self._clock.callLater(IDLE_SECONDS, self.end, number)
        return number

    async def read(self, number: int) -> tuple[bytes, bool]:
        download = self._open.get(number)
        if download is None:
            raise PinkyError(_ENDED)
        assert download.expiry
        download.expiry.reset(IDLE_SECONDS)
        try:
            piece, done = await download.read()
        except Exception:  # A later piece would leave a hole.
            self.end(number)
            raise
        if done:
            self.end(number)
        return piece, done

    def end(self, number: int) -> None:
        if download := self._open.pop(number, None):
            download.end()

    def close(self) -> None:
        self._closed = True
        for number in list(self._open):
            self.end(number)
