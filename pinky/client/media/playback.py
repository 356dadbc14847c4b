"""Plays a task's recording while it is fetched. Paused, with all of it here, it does nothing."""

from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater

from pinky.client.blocking import in_thread
from pinky.client.media.film import Film
from pinky.client.media.frames import Frame
from pinky.client.media.spool import Spool
from pinky.client.person.downloads import fetch_task
from pinky.client.person.uploads import Connection
from pinky.model.errors import PinkyError

_FRAME_SECONDS = 1 / 30
_LONGEST_STRIDE = 0.25  # A slow computer plays slowly, rather than fall ever further behind.
_WAITING_SECONDS = 0.1


class Playback:
    """`changed` is called whenever one of its attributes may have changed."""

    def __init__(
        self,
        reactor: Any,
        connection: Connection,
        task: str,
        folder: Path,
        changed: Callable[[], object],
    ) -> None:
        self.duration = self.position = 0.0  # A running task's duration grows.
        self.playing = False
        self.waiting = False  # For the frame at `position`.
        self.frame: Frame | None = None
        self.problem = ""
        self._reactor, self._connection, self._task = reactor, connection, task
        self._folder, self._changed = folder, changed
        self._spool: Spool | None = None
        self._film: Film | None = None
        self._fetched = 0.0  # The duration when the fetching began.
        self._cut_short = ""  # Why it did not get to the end.
        self._work: dict[str, Deferred[None]] = {}

    @property
    def loaded(self) -> float:
        """How many seconds have come."""
        if self._film is None:
            return 0
        return self._fetched if self._film.whole and not self._cut_short else self._film.reach

    def play(self) -> None:
        self.playing = True
        self.seek(0 if self.position >= self.duration else self.position)

    def pause(self) -> None:
        self.playing = False
        self._changed()

    def seek(self, second: float) -> None:
        self.position = min(max(second, 0), self.duration)
        has_grown = self._fetched <= self.position and self._fetched < self.duration
        if self._film is None or self.problem or has_grown:
            self._begin()
        if self._film and "showing" not in self._work:
            self._start("showing", self._show(self._film))
        self._changed()

    def close(self) -> None:
        """Forget the video. A seek fetches it anew."""
        self.playing, self.frame = False, None
        self._drop()

    def _drop(self) -> None:
        work, self._work = self._work, {}
        for each in list(work.values()):
            each.cancel()
        if self._spool:
            self._spool.close()
        self._spool = self._film = None
        self.problem, self._cut_short, self.waiting = "", "", False

    def _begin(self) -> None:
        self._drop()
        try:
            self._spool = Spool(self._folder)
        except OSError as error:
            self._fail(f"The video needs room in {self._folder}: {error.strerror}.")
            return
        self._film, self._fetched = Film(self._spool), self.duration
        self._start("fetching", self._fetch(self._spool))

    def _start(self, name: str, job: Coroutine[Any, Any, None]) -> None:
        work = self._work

        async def attempt() -> None:
            try:
                await job
            except CancelledError:
                pass
            except PinkyError as error:
                if work is self._work:
                    self._fail(str(error))
            finally:
                work.pop(name, None)

        if not (begun := Deferred.fromCoroutine(attempt())).called:
            work[name] = begun

    def _fail(self, problem: str) -> None:
        self.problem, self.playing, self.waiting = problem, False, False
        self._changed()

    async def _fetch(self, spool: Spool) -> None:
        async def keep(piece: bytes) -> None:
            await in_thread(self._reactor, partial(spool.append, piece))
            self._changed()

        try:
            await fetch_task(self._connection, self._task, "mp4", keep)
        except PinkyError as error:
            if spool is self._spool:
                self._cut_short = str(error)  # What has come still plays.
        finally:
            spool.finish()

    async def _show(self, film: Film) -> None:
        while True:
            second, began = self.position, self._reactor.seconds()
            frame = None
            if self._cut_short and film.whole and second >= film.reach:
                raise PinkyError(self._cut_short)
            if film.has(second):
                frame = await in_thread(self._reactor, partial(film.frame_at, second))
            else:
                await self._rest(_WAITING_SECONDS)
            self.frame, self.waiting = frame or self.frame, frame is None
            if second == self.position >= self._fetched:
                self.playing = False
            self._changed()
            if frame is None or second != self.position:
                continue
            if not self.playing:
                return
            await self._rest(began + _FRAME_SECONDS - self._reactor.seconds())
            if self.playing and second == self.position:
                stride = min(max(0, self._reactor.seconds() - began), _LONGEST_STRIDE)
                self.position = min(second + stride, self._fetched)

    async def _rest(self, seconds: float) -> None:
        await deferLater(self._reactor, max(0, seconds))
