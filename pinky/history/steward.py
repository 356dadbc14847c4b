"""Looks after the history while the gateway runs: says when it fails, and puts it right after."""

from collections.abc import Callable
from math import inf
from typing import Any

from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky.gateway.signals import report
from pinky.history.store import SqlHistory
from pinky.history.team import Team
from pinky.locks import Lock
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError
from pinky.model.events import GatewayEvent, HistoryChanged, HistoryWiped
from pinky.storage.database import StorageError, Unavailable

ROUND_SECONDS = 1.0
MEDIA_SECONDS = 30.0
# Counted in rounds that reached the database, so that an outage of it condemns no gateway.
PULSE_ROUNDS = 30  # Each takes 5 s while the media folder hangs, and the pulse is still in time.
SILENT_ROUNDS = 300

_log = Logger()
_FAILING = "The history cannot be kept, so agents cannot act."
_ENGINES = {"sqlite": "SQLite", "postgres": "Postgres"}


class Steward:
    def __init__(
        self,
        clock: Any,
        history: SqlHistory,
        team: Team,
        troubled: Callable[[str, str | None], None],
        publish: Callable[[GatewayEvent], None],
    ) -> None:
        self._clock = clock
        self._history = history
        self._backlog = history.backlog
        self._team = team
        self._troubled = troubled
        self._publish = publish
        self._turn = Lock()
        self._rounds = LoopingCall(self._tick)
        self._rounds.clock = clock
        self._latest: Deferred[None] = succeed(None)
        self._begun = False
        self._unreadable: str | None = None
        self._was_failing = False
        self._wipes = self._changes_told = self._media_failures = self._rounds_made = 0
        self._media = Check("media_folder", Health.SKIPPED, "It has not been tried.")
        self._media_examined_at = -inf
        self._backlog.on_failure = self._report

    async def open(self) -> None:
        """A database that is only down does not keep the gateway from starting."""
        try:
            await self._begin()
        except Unavailable as error:
            self._fail(error)
        else:
            await self._round()
        self._rounds.start(ROUND_SECONDS, now=False)

    async def close(self) -> None:
        self._rounds.stop()
        self._latest.cancel()
        if self._backlog.waiting:
            await self._round()
        if self._backlog.waiting:
            _log.error("Records that the history never took: {n}.", n=self._backlog.waiting)

    def hear(self, event: GatewayEvent) -> None:
        self._wipes += isinstance(event, HistoryWiped)

    async def probe(self) -> None:
        """Raise unless the history works. On a full disk it can still be read."""
        await self._history.tasks(1)
        if failure := self._backlog.closed or self._backlog.failure:
            raise StorageError(failure)

    async def examine(self) -> list[Check]:
        """For the doctor."""
        await self._round(thorough=True)
        if self._failure:
            return [Check("history", Health.BROKEN, _FAILING, self._failure)]
        finding = f"It is in {_ENGINES[self._history.database.engine]}."
        return [Check("history", Health.OK, finding), self._media]

    @property
    def _failure(self) -> str | None:
        return self._unreadable or self._backlog.failure

    async def _begin(self) -> None:
        """Nothing is written before this, or recovery would take a new task for an old one."""
        await self._history.recover()
        await self._team.join()
        await self._team.news()
        self._begun, self._backlog.closed = True, None

    def _tick(self) -> Deferred[None]:
        self._latest = Deferred.fromCoroutine(self._round())
        return self._latest.addErrback(_report_bug)

    async def _round(self, *, thorough: bool = False) -> None:
        async with self._turn:
            try:
                await self._keep_up()
                await self._examine_media(thorough)
            except PinkyError as error:
                self._fail(error)

    async def _keep_up(self) -> None:
        if not self._begun:
            await self._begin()
        await self._backlog.catch_up()
        news = await self._team.news()
        if news.wiped:
            self._publish(HistoryWiped(await self._history.approvals_gone()))
        self._rounds_made += 1
        closed = self._rounds_made % SILENT_ROUNDS == 0 and await self._close_for_the_silent()
        pulse = self._rounds_made % PULSE_ROUNDS == 0 and self._backlog.under_way
        if (changes := self._backlog.stored + self._wipes) != self._changes_told or closed or pulse:
            await self._team.tell_of_change()
            self._changes_told = changes
        self._unreadable = None
        self._report()
        if news.changed or closed:
            self._publish(HistoryChanged())

    async def _close_for_the_silent(self) -> bool:
        """A gateway that crashed may never start again. One that was cut off rewrites its rows."""
        silent = await self._team.fallen_silent()
        for gateway_id in silent:
            await self._history.close_what_is_open(gateway_id)
        return bool(silent)

    async def _examine_media(self, thorough: bool) -> None:
        """Writing is tried only with cause, so that a disk may sleep."""
        failures, now = self._history.media_failures, self._clock.seconds()
        doubted = thorough or failures != self._media_failures or bool(self._media.fix)
        if doubted or not 0 <= now - self._media_examined_at < MEDIA_SECONDS:
            check = self._media = await self._team.examine_media(try_writing=doubted)
            self._media_failures, self._media_examined_at = failures, now
            self._troubled("media", f"{check.finding} {check.fix}" if check.fix else None)

    def _fail(self, error: PinkyError) -> None:
        self._unreadable = str(error)
        if not self._begun:
            self._backlog.closed = str(error)
        self._report()

    def _report(self) -> None:
        was_failing, self._was_failing = self._was_failing, self._failure is not None
        self._troubled("history", self._failure and f"{_FAILING} {self._failure}")
        if was_failing and not self._failure:
            _log.info("The history works again.")
            self._publish(HistoryChanged())


def _report_bug(failure: Failure) -> None:
    if not failure.check(CancelledError):
        report(failure)
