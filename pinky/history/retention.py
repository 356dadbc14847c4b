"""Keeps this gateway's part of the history within its limits. See docs/history/retention.md."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from math import inf
from typing import Any, Protocol

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky.gateway.signals import report
from pinky.history.calendar import read_calendar
from pinky.history.media import count_absent
from pinky.history.removing import Remover
from pinky.history.store import SqlHistory
from pinky.history.team import MARK_PREFIX
from pinky.history.weighing import counted_bytes, weigh
from pinky.model.history import Outcome
from pinky.model.keeping import DAY, Limits
from pinky.storage import sqlite_space
from pinky.storage.database import Row, Statement, StorageError
from pinky.threads import Threads

SWEPT_EVERY = 60.0
REST = 0.02  # After each write, so that the disk is mostly the steps'.
BATCH = 25

_DEADLINE = 60.0
_LONGEST_ABSENCE = 7 * DAY  # A folder that has taken tasks for longer is the media folder.
_log = Logger()


class Tasks(Protocol):
    async def tasks_in_use(self) -> Collection[str]: ...

    def tell_wiped(self, approvals: Sequence[str]) -> None: ...


class Retention:
    def __init__(
        self,
        clock: IReactorTime,
        history: SqlHistory,
        gateway_id: str,
        threads: Threads,
        limits: Limits,
        tasks: Tasks,
        *,
        media_on_a_share: bool = False,
    ) -> None:
        self._clock = clock
        self._database = history.database
        self._gateway_id = gateway_id
        self._limits = limits
        self._tasks = tasks
        self._threads = threads
        self._share = history.media.folder if media_on_a_share else None
        self._remover = Remover(self._database, history.media.folder, threads, self._write, BATCH)
        self._in_use: Collection[str] = ()
        self._closing = False
        self._problem = ""

    async def open(self) -> None:
        try:
            await self._on_sqlite(sqlite_space.make_shrinkable)
        except StorageError as error:
            self._note(error)
        self._sweeping = Deferred.fromCoroutine(self._keep_sweeping())

    async def close(self) -> None:
        self._closing = True
        self._sweeping.cancel()  # The next start takes up what it was at.
        await self._sweeping

    async def describe(self) -> Row:
        """What `history.size` says of the limits."""
        now, steps = self._clock.seconds(), self._limits.steps
        calendar = await read_calendar(self._database, self._gateway_id, now)
        spared_until = None
        if calendar and steps.count and calendar.cutoff(steps) is None:
            spared_until = calendar.since + steps.count * DAY + now - calendar.believed
        return {
            "keep_video_days": self._limits.video.count,
            "keep_steps_days": steps.count,
            "size_limit": self._limits.size,
            "counted_bytes": await counted_bytes(self._database, self._gateway_id),
            "spared_until": spared_until,
            "problem": self._problem or None,
        }

    async def sweep(self) -> None:
        self._in_use = await self._tasks.tasks_in_use()
        try:
            await self._remover.finish(self._gateway_id, self._in_use, of_all=False)
            await self._weigh()
            await self._expire()
            await self._make_room()
        finally:
            if self._remover.approvals:
                self._tasks.tell_wiped(tuple(self._remover.approvals))
                self._remover.approvals.clear()
        while await self._on_sqlite(sqlite_space.shrink):
            await self._rest(REST)

    async def _keep_sweeping(self) -> None:
        with suppress(CancelledError):
            while True:
                try:
                    await self.sweep()
                    self._problem = ""
                except CancelledError:
                    raise
                except Exception as error:
                    self._note(error)
                await self._rest(SWEPT_EVERY)

    def _note(self, error: Exception) -> None:
        """Once, however many sweeps it spoils."""
        problem = f"Old history could not be removed: {error}"
        if problem != self._problem:
            foreseen = isinstance(error, OSError | StorageError)
            report(Failure(StorageError(problem) if foreseen else error))
        self._problem = problem

    async def _weigh(self) -> None:
        while rows := await self._ended("other_bytes IS NULL"):
            await self._write(*[await weigh(self._database, row["id"]) for row in rows])

    async def _expire(self) -> None:
        calendar = await read_calendar(self._database, self._gateway_id, self._clock.seconds())
        if calendar is None:
            return
        if cutoff := calendar.cutoff(self._limits.steps):
            await self._remove_tasks("ended_at < :cutoff", "for their age", cutoff=cutoff)
            old = f"FROM happenings WHERE gateway = :id AND at < :cutoff LIMIT {BATCH * 10}"
            values = {"id": self._gateway_id, "cutoff": cutoff}
            while await self._database.query(f"SELECT id {old}", **values):
                await self._write((f"DELETE FROM happenings WHERE id IN (SELECT id {old})", values))
        if cutoff := calendar.cutoff(self._limits.video):
            await self._remove_videos("ended_at < :cutoff", "for its age", cutoff=cutoff)

    async def _make_room(self) -> None:
        if self._limits.size is not None:
            why = "for history_size_limit"
            used = await counted_bytes(self._database, self._gateway_id)
            excess = await self._remove_videos("TRUE", why, used - self._limits.size)
            await self._remove_tasks("other_bytes IS NOT NULL", why, excess)

    async def _remove_videos(
        self, which: str, why: str, wanted: float = inf, **values: float
    ) -> float:
        async def remove(task: Row) -> int:
            await self._remover.remove_video(task["id"])
            return int(task["video_bytes"])

        which += " AND video_bytes IS NOT NULL"
        count, wanted = await self._oldest_first(remove, which, wanted, values)
        if count:
            _log.info("Removed the video of {count} of the tasks {why}.", count=count, why=why)
        return wanted

    async def _remove_tasks(
        self, which: str, why: str, wanted: float = inf, **values: float
    ) -> None:
        async def remove(task: Row) -> int:
            await self._remover.delete_rows(task["id"])
            await self._remover.finish(self._gateway_id, self._in_use, of_all=False)
            return int((task["other_bytes"] or 0) + (task["video_bytes"] or 0))

        count, _ = await self._oldest_first(remove, which, wanted, values)
        if count:
            _log.info("Removed {count} of the tasks {why}.", count=count, why=why)
            await self._on_sqlite(sqlite_space.drop_copies)

    async def _oldest_first(
        self,
        remove: Callable[[Row], Awaitable[int]],
        which: str,
        wanted: float,
        values: dict[str, float],
    ) -> tuple[int, float]:
        """Until `wanted` bytes are free. Return how many it took, and the bytes still wanted."""
        count = 0
        while wanted > 0 and (rows := await self._ended(which, "ORDER BY ended_at", **values)):
            await self._check_mounted([row["id"] for row in rows if row["has_media"]])
            for row in rows:
                if wanted > 0:
                    wanted -= await remove(row)
                    count += 1
        return count, wanted

    async def _check_mounted(self, task_ids: Sequence[str]) -> None:
        """Once its rows are gone, nothing leads to a task's files any more."""
        if not (share := self._share) or not task_ids:
            return
        long_ago = self._clock.seconds() - _LONGEST_ABSENCE

        def is_mounted() -> bool:
            return (
                count_absent(share, task_ids) < len(task_ids)
                or any(share.glob(f"{MARK_PREFIX}*"))
                or any(each.stat().st_mtime < long_ago for each in share.glob("task_*"))
            )

        if not await self._threads.run(is_mounted, _DEADLINE):
            raise StorageError(
                f"{share} has none of the files that are due. Mount it, or if they are gone for "
                "good, wipe their tasks."
            )

    async def _ended(self, which: str, order: str = "", **values: float) -> list[Row]:
        """A few of this gateway's tasks that nothing writes to any more."""
        rows = await self._database.query(
            f"""SELECT id, other_bytes, video_bytes,
                       EXISTS (SELECT 1 FROM media WHERE task_id = tasks.id) AS has_media
                FROM tasks WHERE gateway = :gateway AND outcome <> :running AND {which}
                {order} LIMIT {BATCH + len(self._in_use)}""",
            gateway=self._gateway_id,
            running=Outcome.RUNNING,
            **values,
        )
        if rows:  # Afresh, since one of these may have begun and ended during the sweep.
            self._in_use = await self._tasks.tasks_in_use()
        return [row for row in rows if row["id"] not in self._in_use]

    async def _on_sqlite(self, work: Callable[[Any], object]) -> bool:
        """Postgres uses freed space again by itself."""
        return self._database.engine == "sqlite" and bool(await self._database.maintain(work))

    async def _write(self, *statements: Statement) -> None:
        await self._database.transaction(*statements)
        await self._rest(REST)

    async def _rest(self, seconds: float) -> None:
        if self._closing:
            raise CancelledError
        await deferLater(self._clock, seconds)
