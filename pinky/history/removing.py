"""Takes a task's rows and files out of the history, for a wipe or because they have expired.

Rows go before the folder, and `leaving_tasks` remembers a task until both are gone.
"""

import shutil
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from pinky.model.approvals import State
from pinky.model.history import Outcome
from pinky.storage.database import Database, Statement, listed
from pinky.threads import Threads

Write = Callable[..., Awaitable[object]]  # Runs its statements in one transaction.

VIDEO = "video"

_DEADLINE = 600.0
_PAGE = 500
_TASKS_AT_ONCE = 25


class Remover:
    """Each transaction takes at most `batch` steps. `approvals` gathers the ids of theirs."""

    def __init__(
        self, database: Database, media: Path, threads: Threads, write: Write, batch: int
    ) -> None:
        self._database = database
        self._media = media
        self._threads = threads
        self._write = write
        self._batch = batch
        self.approvals: list[str] = []

    async def delete_rows(self, *task_ids: str) -> None:
        for start in range(0, len(task_ids), _TASKS_AT_ONCE):
            some = task_ids[start : start + _TASKS_AT_ONCE]
            if await self._boundary(some) is None:
                await self._delete(some)
                continue
            for task_id in some:
                # The last steps first, so that a reader meanwhile sees a task's beginning.
                while (boundary := await self._boundary([task_id])) is not None:
                    await self._delete([task_id], boundary)
                await self._delete([task_id])

    async def _boundary(self, task_ids: Sequence[str]) -> int | None:
        """The number of the step before the last `batch`, if there is one."""
        among, ids = listed("id", task_ids)
        rows = await self._database.query(
            f"""SELECT number FROM steps WHERE task_id IN ({among})
                ORDER BY number DESC LIMIT 1 OFFSET {self._batch}""",
            **ids,
        )
        return rows[0]["number"] if rows else None

    async def _delete(self, task_ids: Sequence[str], after: int | None = None) -> None:
        """The steps after that number, or else the whole tasks."""
        among, ids = listed("id", task_ids)
        values = {**ids, "after": after, "spent": State.SPENT}
        steps = f"task_id IN ({among})" + ("" if after is None else " AND number > :after")
        their = f"""FROM approvals JOIN steps ON steps.id = step_id JOIN tasks ON tasks.id = task_id
                    WHERE {steps}"""
        approvals = await self._database.query(f"SELECT approvals.id {their}", **values)
        statements = (
            f"""INSERT INTO leaving_tasks SELECT id, gateway FROM tasks WHERE id IN ({among})
                ON CONFLICT DO NOTHING""",
            f"""INSERT INTO spent_approvals SELECT approvals.id, tasks.gateway, agent_id, status
                {their} AND state = :spent ON CONFLICT DO NOTHING""",
            f"DELETE FROM tasks WHERE id IN ({among})"
            if after is None
            else f"DELETE FROM steps WHERE {steps}",
        )
        await self._write(*((sql, values) for sql in statements))
        self.approvals += [row["id"] for row in approvals]

    async def finish(self, gateway_id: str, in_use: Collection[str], *, of_all: bool) -> None:
        """See off the tasks that are leaving: this gateway's, or those of all.

        Only a task's own gateway forgets it, since it may have been writing a last file.
        """
        after = ""
        while rows := await self._database.query(
            f"""SELECT leaving_tasks.id, leaving_tasks.gateway, outcome FROM leaving_tasks
                LEFT JOIN tasks ON tasks.id = leaving_tasks.id WHERE leaving_tasks.id > :after
                {"" if of_all else "AND leaving_tasks.gateway = :gateway"}
                ORDER BY leaving_tasks.id LIMIT {self._batch}""",
            after=after,
            gateway=gateway_id,
        ):
            forgotten: list[Statement] = []
            for row in rows:
                if row["id"] in in_use or row["outcome"] == Outcome.RUNNING:
                    continue
                if row["outcome"]:
                    await self.delete_rows(row["id"])
                await self.remove_folder(row["id"])
                if row["gateway"] == gateway_id:
                    forgotten.append(("DELETE FROM leaving_tasks WHERE id = :id", row))
            if forgotten:
                await self._database.transaction(*forgotten)
            after = rows[-1]["id"]

    async def remove_video(self, task_id: str) -> None:
        """The files first: its rows are how an interrupted removal is taken up again."""
        its, values = "media WHERE task_id = :id AND kind = :kind", {"id": task_id, "kind": VIDEO}
        rows = await self._database.query(f"SELECT path FROM {its}", **values)

        def unlink() -> None:
            for row in rows:
                (self._folder(task_id) / Path(row["path"]).name).unlink(missing_ok=True)

        await self._threads.run(unlink, _DEADLINE)
        await self._write(
            (f"DELETE FROM {its}", values),
            ("UPDATE tasks SET video_bytes = NULL WHERE id = :id", values),
        )

    async def strays(self) -> AsyncIterator[str]:
        """The ids of the tasks that have a folder and no row."""
        # The folders first: a task that starts meanwhile has its row before it has a folder.
        names = await self._threads.run(
            lambda: [folder.name for folder in self._media.glob("task_*")], _DEADLINE
        )
        for start in range(0, len(names), _PAGE):
            among, ids = listed("id", some := names[start : start + _PAGE])
            rows = await self._database.query(f"SELECT id FROM tasks WHERE id IN ({among})", **ids)
            for name in set(some) - {row["id"] for row in rows}:
                yield name

    async def remove_folder(self, task_id: str) -> None:
        def remove(folder: Path) -> None:
            for _ in range(3):
                with suppress(FileNotFoundError):  # Another gateway may be at it too.
                    shutil.rmtree(folder)
                if not folder.exists():
                    return
            raise OSError(f"{folder} keeps changing.")

        await self._threads.run(lambda: remove(self._folder(task_id)), _DEADLINE)

    def _folder(self, task_id: str) -> Path:
        """Whatever a shared database says, this is one level inside the media folder."""
        plain = task_id == Path(task_id).name and task_id not in ("", "..")
        return self._media / (task_id if plain else "no such task")
