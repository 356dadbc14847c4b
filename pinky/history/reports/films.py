"""Joins recordings off the reactor, and lets only a few be converted at once."""

from collections.abc import AsyncGenerator, Generator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from pinky.gateway.signals import Signal
from pinky.history.media import Media
from pinky.model.errors import PinkyError
from pinky.model.files import MAX_PIECE_BYTES
from pinky.model.recordings import Timeline
from pinky.threads import Threads

if TYPE_CHECKING:
    from pinky.history.reports.joining import Joiner

Pieces = AsyncGenerator[bytes, None]  # An empty one means that work goes on.

MOST_CONVERSIONS = 2  # Each holds an encoder and a decoder.

_DEADLINE = 30.0
_TURN_SECONDS = 0.25


class Damaged(PinkyError):
    """It comes after the last piece of a video that plays."""


class Films:
    def __init__(self, reactor: Any, media: Media) -> None:
        self._clock = reactor
        self._media = media
        # One, so that exports leave the other cores to the phones.
        self._thread = Threads(reactor, "The video export", 1)
        self._converting = 0
        self._freed = Signal(reactor)

    async def pieces(self, timeline: Timeline) -> Pieces:
        joiner = await self._thread.run(partial(_joiner, self._media, timeline), _DEADLINE)
        convert, kinds = not joiner.may_be_copied, set()
        for segment in () if convert else timeline.segments:
            kinds.add(await self._thread.run(partial(joiner.kind_of, segment), _DEADLINE))
            yield b""
        convert = convert or len(kinds - {None}) > 1
        while convert and not await self._freed.until(self._has_room, self._clock.seconds() + 1):
            yield b""
        self._converting += convert
        work = joiner.pieces(convert=convert)
        try:
            while (piece := await self._thread.run(partial(_turn, work), _DEADLINE)) is not None:
                yield piece
        finally:
            self._converting -= convert
            self._freed.fire()
            await self._thread.run(work.close, _DEADLINE)
        if joiner.damaged:
            raise Damaged("A part of the recording cannot be read. The picture stands still there.")

    def _has_room(self) -> bool:
        return self._converting < MOST_CONVERSIONS


def _joiner(media: Media, timeline: Timeline) -> "Joiner":
    from pinky.history.reports.joining import Joiner  # av takes a while to load.

    return Joiner(media, timeline)


def _turn(work: Generator[bytes, None, None]) -> bytes | None:
    """What a short while makes, or None at the end."""
    made, until = bytearray(), monotonic() + _TURN_SECONDS
    for piece in work:
        made += piece
        if len(made) >= MAX_PIECE_BYTES or monotonic() >= until:
            return bytes(made)
    return bytes(made) or None
