"""Writes tasks' video, so that what is on the disk at any moment can be played."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import define, field, frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pinky.gateway.signals import Signal, report
from pinky.history.segments import SegmentFile, forgetting
from pinky.history.store import SqlHistory
from pinky.model.errors import PinkyError
from pinky.model.recordings import Frame, Reason
from pinky.storage.database import Row, Statement, upsert
from pinky.threads import Threads

FLUSH_SECONDS = 1.0
MOST_WAITING_BYTES = 32 * 1024 * 1024
SEGMENT_BYTES = 16 * 1024 * 1024  # Past this, the next key frame starts another.

ROW_SECONDS = 5.0  # Steps share the database, so a growing segment's row is left to lag.
_MOST_UNSAVED = 1000
_DEADLINE = 10.0
_log = Logger()


@frozen
class Reels:
    clock: Any
    history: SqlHistory
    gateway_id: str
    threads: Threads  # Of one thread, so that a file is closed after an overdue write.

    def reel_for(self, task_id: str) -> "Reel":
        return Reel(self, task_id)


@define
class _Stretch:
    """Frames that wait to be written, and what follows them."""

    frames: list[Frame] = field(factory=list)
    until: float = 0.0
    cut: tuple[float, Reason] | None = None


class Reel:
    def __init__(self, reels: Reels, task_id: str) -> None:
        self._reels, self._clock, self._task_id = reels, reels.clock, task_id
        self._waiting: deque[_Stretch] = deque()
        self._waiting_bytes = 0
        self._broken = self._closing = self._warned = False
        self._file: SegmentFile | None = None
        self._segments = self._cuts = 0
        self._reason: Reason | None = None
        self._unsaved: deque[list[Statement]] = deque(maxlen=_MOST_UNSAVED)
        self._saved_at = self._clock.seconds()
        self._stirred = Signal(self._clock)
        self._writing = Deferred.fromCoroutine(self._write()).addErrback(report)

    def add(self, frames: Sequence[Frame], until: float) -> bool:
        size = _bytes_in(frames)
        if self._broken or self._waiting_bytes + size > MOST_WAITING_BYTES:
            return False
        self._waiting_bytes += size
        stretch = self._open_stretch()
        stretch.frames += frames
        stretch.until = until
        return True

    def cut(self, at: float, reason: Reason) -> None:
        self._broken = False
        self._open_stretch().cut = at, reason

    async def close(self) -> None:
        self._closing = True
        self._stirred.fire()
        await self._writing
        if owed := [each for group in self._unsaved for each in group]:
            with suppress(PinkyError):  # It is stored once the database is back.
                await self._reels.history.backlog.store(f"{self._task_id}-video", *owed)

    def _open_stretch(self) -> _Stretch:
        if not self._waiting or self._waiting[-1].cut:
            self._waiting.append(_Stretch())
        return self._waiting[-1]

    async def _write(self) -> None:
        last = False
        while not last:
            deadline = self._clock.seconds() + FLUSH_SECONDS
            last = await self._stirred.until(lambda: self._closing, deadline)
            for _ in range(len(self._waiting)):  # More may come meanwhile, without end.
                await self._store(self._waiting.popleft())
            if not last:
                with suppress(OSError, PinkyError):  # It is tried again.
                    await self._save()
        await self._end_segment()

    async def _store(self, stretch: _Stretch) -> None:
        try:
            await self._append(stretch.frames, stretch.until)
        except (OSError, PinkyError) as error:
            await self._break(error, stretch)
        finally:
            self._waiting_bytes -= _bytes_in(stretch.frames)
        if stretch.cut:
            await self._end_segment()
            self._note_cut(*stretch.cut)

    async def _append(self, frames: Sequence[Frame], until: float) -> None:
        start = 0
        for place, frame in enumerate(frames):
            file = self._file
            full = file and frame.packet.key and file.size > SEGMENT_BYTES
            if file is None or frame.format != file.format or full:
                await self._extend(frames[start:place], frame.at)
                await self._end_segment()
                await self._begin_segment(frame)
                start = place
        await self._extend(frames[start:], until)

    async def _extend(self, frames: Sequence[Frame], until: float) -> None:
        if self._file and frames:
            await self._reels.threads.run(partial(self._file.append, frames, until), _DEADLINE)
            self._reason, self._warned = None, False
        if self._file:
            self._file.ended_at = max(self._file.ended_at, until)

    async def _begin_segment(self, first: Frame) -> None:
        """Its row comes first, so that there is no file that retention would miss."""
        self._segments += 1
        self._file = SegmentFile(self._reels.history.media, self._task_id, self._segments, first)
        self._unsaved.append(self._rows(self._file))
        await self._save()

    async def _end_segment(self) -> None:
        file, self._file = self._file, None
        if file is None:
            return
        with suppress(OSError, PinkyError):  # It stays growing, and the next start mends it.
            await self._reels.threads.run(file.close, _DEADLINE)
        self._unsaved.append(self._rows(file) if file.size else forgetting(file.id))

    async def _break(self, error: Exception, stretch: _Stretch) -> None:
        """What follows the lost frames would not decode, up to the next cut."""
        if not self._warned:
            self._warned = True
            _log.warn("Video of {task} is being lost: {error}", task=self._task_id, error=error)
        at = self._file.ended_at if self._file else stretch.until
        if not stretch.cut:
            rest = self._open_stretch() if not self._waiting else self._waiting[0]
            self._waiting_bytes -= _bytes_in(rest.frames)
            rest.frames, self._broken = [], rest.cut is None
        await self._end_segment()
        self._note_cut(at, Reason.STORAGE)

    def _note_cut(self, at: float, reason: Reason) -> None:
        if reason is not self._reason:
            self._reason = reason
            self._cuts += 1
            row = {"id": f"{self._task_id}-cut-{self._cuts:06}", "started_at": at}
            self._unsaved.append([self._upsert("cuts", {**row, "reason": reason})])

    async def _save(self) -> None:
        statements = [each for group in self._unsaved for each in group]
        file = self._file
        if file and file.size and abs(self._clock.seconds() - self._saved_at) >= ROW_SECONDS:
            await self._reels.threads.run(file.sync, _DEADLINE)
            statements += self._rows(file)
        if statements:
            self._saved_at = self._clock.seconds()
            await self._reels.history.database.transaction(*statements)
            self._unsaved.clear()

    def _rows(self, file: SegmentFile) -> list[Statement]:
        return [self._upsert("media", file.media_row), self._upsert("segments", file.segment_row)]

    def _upsert(self, table: str, row: Row) -> Statement:
        return upsert(table, {**row, "task_id": self._task_id, "gateway": self._reels.gateway_id})


def _bytes_in(frames: Sequence[Frame]) -> int:
    return sum(len(each.packet.data) for each in frames)
