"""Writes the history, and reads it back."""

import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from importlib.resources import files
from math import inf
from pathlib import Path
from typing import Any

from attrs import asdict

from pinky.history.backlog import Backlog
from pinky.history.encryption.rows import seal_database
from pinky.history.encryption.sealing import Sealing
from pinky.history.exports import GATEWAY_NAME, TASK_COLUMNS, read_steps
from pinky.history.media import Media
from pinky.history.mending import mend_video, remove_orphans
from pinky.history.own import OwnHistory
from pinky.history.recordings import Recordings
from pinky.history.weighing import measure
from pinky.history.wiping import Wiper
from pinky.model.agents import Agent, Newcomer
from pinky.model.approvals import State
from pinky.model.errors import PinkyError, Status
from pinky.model.history import ApprovalRecord, Happening, Moment, Outcome, StepRecord, TaskRecord
from pinky.model.results import Result
from pinky.model.verdicts import Judgement
from pinky.storage.database import Database, Row, Statement, StorageError, listed, upsert
from pinky.storage.values import from_json, to_json
from pinky.threads import Threads

MIGRATIONS = files("pinky.history") / "migrations"
EXPORT_VERSION = 1

Phones = Sequence[str] | None  # The ids of the phones that a reader is limited to.

_FILE_DEADLINE = 10.0
_LATEST_APPROVALS = 500  # More than the gateway shows from its memory.


class SqlHistory:
    def __init__(
        self,
        database: Database,
        gateway_id: str,
        media: Path,
        threads: Threads,
        sealing: Sealing | None = None,
    ) -> None:
        self.sealing = sealing or Sealing()
        self.database = database = seal_database(database, self.sealing)
        self.media = Media(media, self.sealing)
        self.media_failures = 0
        self.backlog = Backlog(database)
        self._gateway_id = gateway_id
        self._threads = threads
        self.wiper = Wiper(database, self.backlog, gateway_id, media, threads)
        self._approval_ids: deque[str] = deque(maxlen=_LATEST_APPROVALS)
        self._veil_of: Callable[[StepRecord], str] = lambda step: ""

    def stamp_steps(self, veil_of: Callable[[StepRecord], str]) -> None:
        """Keep with each step what was hidden from its agent. See `OwnHistory`."""
        self._veil_of = veil_of

    def of_agent(self, agent: Agent | Newcomer) -> OwnHistory:
        return OwnHistory(self.database, self.screenshot, agent)

    async def recover(self) -> None:
        """Put right what a crash of this gateway left, before it writes anything new."""
        await self.close_what_is_open(self._gateway_id)
        await self.wiper.recover()
        await mend_video(self.database, self.media, self._gateway_id, self._threads)
        await remove_orphans(self.database, self.media, self._gateway_id, self._threads)

    async def close_what_is_open(self, gateway_id: str) -> None:
        """For a gateway that crashed. A step that was being sent stays `uncertain`."""
        values = {
            "gateway": gateway_id,
            "running": Outcome.RUNNING,
            "interrupted": Outcome.INTERRUPTED,
            "pending": Status.APPROVAL_PENDING,
            "cancelled": Status.CANCELLED,
            "why": "The gateway restarted before this step was sent. Call phone_connect.",
            "open": State.OPEN,
            "allowed": State.ALLOWED,
            "withdrawn": State.WITHDRAWN,
        }
        updates = (
            """UPDATE approvals SET state = :withdrawn
               WHERE gateway = :gateway AND state IN (:open, :allowed)""",
            """UPDATE steps SET status = :cancelled, result = :why
               WHERE gateway = :gateway AND status = :pending""",
            "UPDATE steps SET ended_at = started_at WHERE gateway = :gateway AND ended_at IS NULL",
            """UPDATE tasks SET outcome = :interrupted, ended_at = COALESCE(
                   (SELECT MAX(started_at) FROM steps WHERE task_id = tasks.id), started_at)
               WHERE gateway = :gateway AND outcome = :running""",
        )
        await self.database.transaction(*((sql, values) for sql in updates))

    async def save_task(self, task: TaskRecord) -> None:
        row = self._upsert("tasks", asdict(task))
        await self.backlog.store(task.id, row, finished=task.ended_at is not None)

    async def save_step(self, step: StepRecord, approvals: Sequence[ApprovalRecord]) -> None:
        self._approval_ids += [it.id for it in approvals if it.id not in self._approval_ids]
        row = {
            **asdict(step, recurse=False),
            "judgements": to_json(list(step.judgements)),
            "veil": self._veil_of(step),
        }
        await self.backlog.store(
            step.id,
            self._upsert("steps", row),
            *(self._upsert("approvals", asdict(each)) for each in approvals),
            finished=step.ended_at is not None,
        )

    async def save_happening(self, happening: Happening) -> None:
        await self.backlog.store(happening.id, self._upsert("happenings", asdict(happening)))

    async def save_screenshot(self, step: StepRecord, moment: Moment, webp: bytes) -> str:
        path = f"{step.task_id}/{step.number:04}-{moment}.webp"

        def write() -> None:
            try:
                self.media.write(path, webp)
            except OSError as error:
                self.media_failures += 1
                raise StorageError(f"A screenshot could not be kept: {error}") from error

        await self._threads.run(write, _FILE_DEADLINE)
        row = {
            "id": f"{step.id}-{moment}",
            "task_id": step.task_id,
            "step_id": step.id,
            "kind": moment,
            "path": path,
            "size": len(webp),
            "sha256": hashlib.sha256(webp).hexdigest(),
        }
        await self.backlog.store(path, self._upsert("media", row))
        return path

    async def is_recorded(self, task_id: str) -> bool:
        return bool((await Recordings(self.database).timeline(task_id)).segments)

    async def approved_result(
        self, agent_id: str, approval_id: str
    ) -> tuple[str | None, Result] | None:
        rows = await self.database.query(
            """SELECT binding, status, result FROM approvals
               JOIN steps ON steps.id = step_id JOIN tasks ON tasks.id = task_id
               WHERE approvals.id = :id AND agent_id = :agent""",
            id=approval_id,
            agent=agent_id,
        )
        if not rows:
            wiped = await self.wiper.spent_result(agent_id, approval_id)
            return (None, wiped) if wiped else None
        return rows[0]["binding"], Result(Status(rows[0]["status"]), rows[0]["result"])

    async def approvals_gone(self) -> tuple[str, ...]:
        """Of the latest that this gateway has saved."""
        names, ids = listed("id", latest := list(self._approval_ids))
        rows = await self.database.query(f"SELECT id FROM approvals WHERE id IN ({names})", **ids)
        return tuple(set(latest) - {row["id"] for row in rows})

    async def tasks(
        self, limit: int, phones: Phones = None, before: float = inf, device: str = ""
    ) -> list[Row]:
        return await self._page(TASK_COLUMNS, "tasks", "started_at", limit, phones, before, device)

    async def outcomes(self) -> dict[str, int]:
        """How many of this gateway's tasks have each outcome."""
        rows = await self.database.query(
            "SELECT outcome, COUNT(*) AS tasks FROM tasks WHERE gateway = :id GROUP BY outcome",
            id=self._gateway_id,
        )
        return {row["outcome"]: row["tasks"] for row in rows}

    async def happenings(
        self, limit: int, phones: Phones = None, before: float = inf, device: str = ""
    ) -> list[Row]:
        return await self._page(
            f"*, {GATEWAY_NAME}", "happenings", "at", limit, phones, before, device
        )

    async def size(self) -> Row:
        return await measure(self.database)

    async def export(
        self, task_id: str, phones: Phones = None, limit: int | None = None, skip: int | None = None
    ) -> dict[str, Any]:
        """With at most `limit` steps: those after the first `skip`, or else the latest."""
        on, ids = self.only(phones)
        counted = "(SELECT COUNT(*) FROM steps WHERE task_id = tasks.id) AS step_count"
        tasks = await self.database.query(
            f"SELECT {TASK_COLUMNS}, {counted} FROM tasks WHERE id = :id AND {on}",
            id=task_id,
            **ids,
        )
        if not tasks:
            raise PinkyError(f"No task has the id {task_id!r}. `pinky history list` shows them.")
        total = tasks[0]["step_count"]
        limit = total if limit is None else limit
        skip = max(0, total - limit) if skip is None else skip
        steps = [step for step, _ in await read_steps(self.database, task_id, limit, skip=skip)]
        return {"version": EXPORT_VERSION, **tasks[0], "steps": steps}

    async def judged_steps(self, limit: int) -> list[tuple[Row, list[Judgement]]]:
        """The latest steps, the oldest first, with what policy was asked about each."""
        rows = await self.database.query(
            """SELECT task_id, task, number, description, status, steps.started_at, judgements
               FROM steps JOIN tasks ON tasks.id = task_id
               WHERE judgements <> '[]' ORDER BY steps.started_at DESC LIMIT :limit""",
            limit=limit,
        )
        return await self._threads.run(
            lambda: [
                (row, from_json(row.pop("judgements"), list[Judgement])) for row in rows[::-1]
            ],
            _FILE_DEADLINE,
        )

    async def screenshot(self, step_id: str, moment: Moment, phones: Phones = None) -> bytes:
        on, ids = self.only(phones)
        rows = await self.database.query(
            f"""SELECT path FROM media JOIN tasks ON tasks.id = task_id
                WHERE step_id = :id AND kind = :kind AND {on}""",
            id=step_id,
            kind=moment,
            **ids,
        )
        if not rows:
            raise PinkyError(f"No screenshot was kept from {moment} the step {step_id!r}.")
        try:
            return await self._threads.run(lambda: self.media.read(rows[0]["path"]), _FILE_DEADLINE)
        except OSError as error:
            raise StorageError(f"The screenshot cannot be read: {error}") from error

    def only(self, phones: Phones, table: str = "tasks") -> tuple[str, dict[str, object]]:
        """A condition for the rows that a reader may see, and the values that it names.

        Another gateway's phone can have the id of one of these, as emulators do.
        """
        if phones is None:
            return "1 = 1", {}
        names, ids = listed("phone", phones)
        here = f"{table}.gateway = :here AND {table}.device IN ({names})"
        return here, {**ids, "here": self._gateway_id}

    async def _page(
        self,
        columns: str,
        table: str,
        time: str,
        limit: int,
        phones: Phones,
        before: float,
        device: str,
    ) -> list[Row]:
        """The newest first. Rows that tie with the last come too, or no page would have them."""
        on, ids = self.only(phones, table)
        if device:
            on, ids = f"{on} AND device = :device", {**ids, "device": device}
        earlier = f"FROM {table} WHERE {on} AND {time} < :before"
        last = f"SELECT {time} {earlier} ORDER BY {time} DESC LIMIT 1 OFFSET :limit - 1"
        return await self.database.query(
            f"SELECT {columns} {earlier} AND {time} >= COALESCE(({last}), 0) ORDER BY {time} DESC",
            limit=limit,
            before=before,
            **ids,
        )

    def _upsert(self, table: str, row: Row) -> Statement:
        return upsert(table, {**row, "gateway": self._gateway_id})
