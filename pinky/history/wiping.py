"""Takes tasks out of the history, and every trace of them off the disk.

See docs/history/retention.md.
"""

import secrets
import time
from collections.abc import Callable, Collection, Sequence
from math import inf
from pathlib import Path

from attrs import frozen
from twisted.logger import Logger

from pinky.history.backlog import Backlog
from pinky.history.leftovers import Leftovers
from pinky.history.media import count_absent
from pinky.history.removing import Remover
from pinky.history.search.index import empty_index
from pinky.home import Home
from pinky.locks import Lock
from pinky.model.errors import PinkyError, Status
from pinky.model.files import in_units
from pinky.model.history import Outcome
from pinky.model.keeping import Remnant
from pinky.model.results import Result
from pinky.storage.database import Database, Row, Statement, StorageError
from pinky.threads import Threads

MOST_BYTES_BESIDE_A_TASK = 64 * 1024**2  # Steps wait while what is kept is rewritten.

_log = Logger()
_BATCH = 1000
_DEADLINE = 600.0
_AT_WORK_SECONDS = 600  # Since its last step. A gateway that crashed leaves its task running.
_WIPED = (
    "That step ran earlier, and its record has been wiped since. Nothing was sent again. "
    "Do not repeat it: observe to see how things stand."
)
_UNMARK = "DELETE FROM unfinished_wipe WHERE id = :id"
_TELL_THE_TEAM = "UPDATE gateways SET wipes = wipes + 1 WHERE id = :id"


@frozen
class Wiped:
    tasks: int
    remnants: Sequence[Remnant]


class Wiper:
    def __init__(
        self, database: Database, backlog: Backlog, gateway_id: str, media: Path, threads: Threads
    ) -> None:
        self._database = database
        self._backlog = backlog
        self._gateway_id = gateway_id
        self._media = media
        self._threads = threads
        self._turn = Lock()
        self._mark = 0
        self._leftovers: Leftovers | None = None

    def look_in(self, home: Home) -> None:
        """For other copies of what is wiped."""
        self._leftovers = Leftovers(home, self._media, self._database.engine == "postgres")

    async def wipe(
        self,
        in_use: Collection[str],
        task: str | None,
        before: float,
        tell: Callable[[Sequence[str]], object],
    ) -> Wiped:
        """One task; or else those that began before a time, and what people did until then.

        `tell` gets the ids of the approvals that went, even if the rest fails.
        """
        await self._backlog.catch_up()  # Else what waits there would land after the wipe.
        chosen = "started_at < :before" if task is None else "id = :id"
        rows = await self._database.query(
            f"""SELECT id, gateway, outcome,
                       EXISTS (SELECT 1 FROM media WHERE task_id = tasks.id) AS has_media
                FROM tasks WHERE {chosen}""",
            id=task,
            before=before,
        )
        ids = [it["id"] for it in rows if it["outcome"] != Outcome.RUNNING]
        ids = [each for each in ids if each not in in_use]
        if task is not None and not rows:
            raise PinkyError(f"No task has the id {task!r}. `pinky history list` shows them.")
        if task is not None and not ids:
            raise PinkyError("That task is still running. Stop it first.")
        if (task is not None or before < inf) and (in_use or await self._others_at_work()):
            await self._check_brief()
        async with self._turn:
            remnants = await self._out_of_reach(rows)
            remover = self._remover()
            try:
                await self._write()
                if not in_use and await self._is_quicker_unindexed(len(ids)):
                    await empty_index(self._database)
                await remover.delete_rows(*ids)
                if task is None:
                    await self._write(("DELETE FROM happenings WHERE at < :at", {"at": before}))
            finally:
                tell(remover.approvals)
            remnants += await self._finish(in_use)
        return Wiped(len(ids), remnants)

    async def recover(self) -> None:
        """Finish a wipe that was cut short, on any gateway. This one starts even if that fails."""
        unfinished = await self._database.query("SELECT id FROM unfinished_wipe")
        try:
            if unfinished:
                async with self._turn:
                    for remnant in await self._finish(()):
                        _log.warn("After a wipe: {it.what} {it.fix}", it=remnant)
            elif self._leftovers:
                await self._threads.run(self._leftovers.remove_backups, _DEADLINE)
        except (OSError, PinkyError) as error:
            _log.error("{problem}", problem=str(error))

    async def spent_result(self, agent_id: str, approval_id: str) -> Result | None:
        rows = await self._database.query(
            "SELECT status FROM spent_approvals WHERE id = :id AND agent_id = :agent",
            id=approval_id,
            agent=agent_id,
        )
        if not rows:
            return None
        settled = rows[0]["status"] == Status.SETTLED
        return Result(Status.SETTLED if settled else Status.UNCERTAIN, _WIPED)

    async def _out_of_reach(self, tasks: Sequence[Row]) -> list[Remnant]:
        remnants = []
        running = [it["gateway"] for it in tasks if it["outcome"] == Outcome.RUNNING]
        if count := len(running) - running.count(self._gateway_id):
            what = f"Other gateways are still running {count} of the tasks."
            fix = "Wipe again once those have ended. If a gateway has crashed, start it first."
            remnants.append(Remnant(what, fix))
        if count := self._backlog.waiting:
            what = f"Records that wait for the database to take them, and were not wiped: {count}."
            remnants.append(Remnant(what, "Wipe again once `pinky status` shows no problem."))
        ids = (it["id"] for it in tasks if it["has_media"])
        if count := await self._threads.run(lambda: count_absent(self._media, ids), _DEADLINE):
            what = f"The screenshots and video of {count} of the tasks were not in {self._media}."
            fix = "If that is not mounted, or they are elsewhere, delete their folders there."
            remnants.append(Remnant(what, fix))
        return remnants

    async def _others_at_work(self) -> bool:
        rows = await self._database.query(
            """SELECT 1 FROM steps JOIN tasks ON tasks.id = task_id
               WHERE steps.started_at > :since AND outcome = :running LIMIT 1""",
            since=time.time() - _AT_WORK_SECONDS,
            running=Outcome.RUNNING,
        )
        return bool(rows)

    async def _is_quicker_unindexed(self, going: int) -> bool:
        """SQLite takes words out of its index slowly. What stays is indexed again afterwards."""
        (all_of_them,) = await self._database.query("SELECT COUNT(*) AS tasks FROM tasks")
        return self._database.engine == "sqlite" and going > all_of_them["tasks"] * 0.75

    async def _check_brief(self) -> None:
        if (size := await self._database.size()) > MOST_BYTES_BESIDE_A_TASK:
            raise PinkyError(
                f"Wiping a part of the history rewrites the rest of its {in_units(size)}, which "
                "would hold up the task that is running. Try again once that has ended."
            )

    def _remover(self) -> Remover:
        return Remover(self._database, self._media, self._threads, self._write, _BATCH)

    async def _write(self, *statements: Statement) -> None:
        """With a new mark, so that a gateway that began to scrub before this cannot clear it."""
        earlier, self._mark = self._mark, secrets.randbits(31)
        await self._database.transaction(
            (_UNMARK, {"id": earlier}),
            ("INSERT INTO unfinished_wipe VALUES (:id) ON CONFLICT DO NOTHING", {"id": self._mark}),
            *statements,
        )

    async def _finish(self, in_use: Collection[str]) -> list[Remnant]:
        remover = self._remover()
        try:
            await self._database.execute(_TELL_THE_TEAM, id=self._gateway_id)
            marks = await self._database.query("SELECT id FROM unfinished_wipe")
            await remover.finish(self._gateway_id, in_use, of_all=True)
            marks.append({"id": self._mark})
            remnants = await self._remove_leftovers()
            remnants += await self._remove_strays(remover)
            remnants += await self._database.scrub()
        except (OSError, PinkyError) as error:
            raise StorageError(
                f"The tasks are out of the history, but traces of them are still on the disk. "
                f"Wipe again, or restart the gateway. The cause: {error}"
            ) from None
        await self._database.transaction(*((_UNMARK, mark) for mark in marks))
        return remnants

    async def _remove_leftovers(self) -> list[Remnant]:
        if not (leftovers := self._leftovers):
            return []
        moved = {it["id"]: it for it in await self._database.query("SELECT * FROM moved_histories")}
        own = moved.pop(self._gateway_id, None)
        kept = (
            {it["id"] for it in await self._database.query("SELECT id FROM tasks")} if own else ()
        )
        remnants = await self._threads.run(lambda: leftovers.remove(own, kept), _DEADLINE)
        if own and not await self._threads.run(leftovers.has_other_history, _DEADLINE):
            await self._database.execute("DELETE FROM moved_histories WHERE id = :id", id=own["id"])
        if moved:
            what = f"{len(moved)} of the other gateways may still have their old history.sqlite."
            remnants.append(Remnant(what, "Wipe on each gateway whose history was migrated."))
        return remnants

    async def _remove_strays(self, remover: Remover) -> list[Remnant]:
        """In a folder that may be shared, they may be another history's."""
        strays = [task_id async for task_id in remover.strays()]
        leftovers = self._leftovers
        if leftovers is not None and await self._threads.run(leftovers.owns_media, _DEADLINE):
            for task_id in strays:
                await remover.remove_folder(task_id)
        elif strays:
            what = f"{len(strays)} of the folders in {self._media} belong to no task here."
            return [Remnant(what, f"Unless another history has them, delete them: {strays[0]}…")]
        return []
