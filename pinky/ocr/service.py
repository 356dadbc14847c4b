"""OCR as the gateway uses it: one queue, one worker and a memory of recent screens."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred

from pinky.gateway.signals import cancel
from pinky.model.errors import PinkyError
from pinky.model.geometry import Rect
from pinky.model.phones import Picture, Snapshot
from pinky.ocr.process import Worker
from pinky.ocr.sheet import Sheet, cut_out
from pinky.recent import Recent
from pinky.screen.gaps import without
from pinky.screen.recognized import Line, with_lines
from pinky.threads import Threads
from pinky.video.decoding import Decoder

_DEADLINE = 20.0  # For one screen, the loading of the models included.
_QUEUE_WAIT = 5.0
_IDLE = 300.0
_REMEMBERED = 32


class Ocr:
    def __init__(
        self,
        reactor: Any,
        decoder: Decoder | None = None,
        *,
        deadline: float = _DEADLINE,
        idle: float = _IDLE,
    ) -> None:
        self._reactor = reactor
        self._decoder = decoder or Decoder()
        self._patience = deadline + _QUEUE_WAIT
        self._idle = idle
        # Only this one thread uses the worker and the memory. It sees a request through even
        # when the caller has gone, so no reply is left in the pipe for the next.
        self._thread = Threads(reactor, "OCR", 1)
        self._worker = Worker(deadline)
        self._recent: Recent[object, tuple[Line, ...]] = Recent(_REMEMBERED)
        self._rest: Any = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The worker's process id, while there is one."""
        return self._worker.pid

    async def open(self) -> None:
        """The worker starts with the first screen that needs it."""
        self._closed = False

    async def close(self) -> None:
        self._closed = True
        if self._rest is not None:
            cancel(self._rest)
            self._worker.kill()
            await self._thread.run(self._worker.end, self._patience)

    async def read(self, picture: Picture, snapshot: Snapshot, areas: Sequence[Rect]) -> Snapshot:
        """The snapshot with the lines in these areas, or a `PinkyError`."""
        self._check_open()
        if snapshot.tree is None:
            raise PinkyError("OCR needs the screen's tree, to know what must stay hidden.")
        if snapshot.app is None or picture.app_id != snapshot.app.id:
            raise PinkyError("The app in front changed during the screenshot.")
        cancel(self._rest)
        self._rest = self._reactor.callLater(self._idle, self._take_rest)
        return await self._thread.run(partial(self._read, picture, snapshot, areas), self._patience)

    def _read(self, picture: Picture, snapshot: Snapshot, areas: Sequence[Rect]) -> Snapshot:
        assert snapshot.tree is not None
        secrets = [node.bounds for node in snapshot.tree.nodes if node.password]
        screen = Rect.of(snapshot.size)
        wanted = without((a.intersection(screen) for a in areas), (*snapshot.foreign, *secrets))
        shown = without(wanted, picture.foreign)
        size = snapshot.size
        sheet = cut_out(self._decoder.screen(picture.data, size), size, shown) if shown else None
        unseen = without(wanted, shown) if sheet else wanted
        lines = self._lines(sheet) if sheet else ()
        return with_lines(snapshot, (*lines, *(Line(area, "") for area in unseen)))

    def _lines(self, sheet: Sheet) -> tuple[Line, ...]:
        key = sheet.key
        lines = self._recent.get(key)
        if lines is None:
            self._check_open()
            lines = self._worker.read(sheet)
        self._recent.keep(key, lines)
        return lines

    def _check_open(self) -> None:
        if self._closed:
            raise PinkyError("OCR has stopped, since the gateway is shutting down.")

    def _take_rest(self) -> None:
        Deferred.fromCoroutine(self._thread.run(self._worker.end, self._patience))
