"""What one agent may read of the history: its own tasks, and nothing of the people."""

from collections.abc import Awaitable, Callable

from pinky.model.agents import Agent, Newcomer
from pinky.model.history import Moment
from pinky.storage.database import Database, Row, listed

_TASKS = "SELECT id, task, device, device_name, started_at, ended_at, outcome, summary FROM own"
_STEPS = "steps JOIN own ON own.id = steps.task_id"


class OwnHistory:
    """A step's result and picture come from the screen, and cannot be covered anew.

    So they are given only for the `veil` that they were made under.
    """

    def __init__(
        self,
        database: Database,
        screenshot: Callable[[str, Moment], Awaitable[bytes]],
        agent: Agent | Newcomer,
    ) -> None:
        self._database = database
        self._screenshot = screenshot
        self._agent = agent

    async def task(self, task_id: str) -> Row | None:
        rows = await self._query(f"{_TASKS} WHERE id = :task", task=task_id)
        return rows[0] if rows else None

    async def tasks(self, limit: int, before: Row | None = None) -> list[Row]:
        """The newest first, from the one that precedes the task `before`."""
        order = "ORDER BY started_at DESC, id DESC LIMIT :limit"
        if before is None:
            return await self._query(f"{_TASKS} {order}", limit=limit)
        return await self._query(
            f"{_TASKS} WHERE (started_at, id) < (:at, :task) {order}",
            at=before["started_at"],
            task=before["id"],
            limit=limit,
        )

    async def steps(self, task_id: str, veil: str, first: int, limit: int) -> list[Row]:
        """A `result` is None where it was made under another veil."""
        return await self._query(
            f"""SELECT number, tool, arguments, intent, status, steps.started_at,
                       CASE WHEN veil = :veil THEN result END AS result
                FROM {_STEPS} WHERE own.id = :task AND number >= :first
                ORDER BY number LIMIT :limit""",
            task=task_id,
            veil=veil,
            first=first,
            limit=limit,
        )

    async def latest_picture(
        self, task_id: str, veil: str, after: float
    ) -> tuple[float, bytes] | None:
        """The WebP from after the latest step that ended later than `after`, and when that was."""
        rows = await self._query(
            f"""SELECT steps.id, steps.ended_at
                FROM {_STEPS} JOIN media ON media.step_id = steps.id
                WHERE own.id = :task AND kind = :kind AND veil = :veil AND steps.ended_at > :after
                ORDER BY number DESC LIMIT 1""",
            task=task_id,
            kind=Moment.AFTER,
            veil=veil,
            after=after,
        )
        if not rows:
            return None
        return rows[0]["ended_at"], await self._screenshot(rows[0]["id"], Moment.AFTER)

    async def _query(self, sql: str, **values: object) -> list[Row]:
        """`own` holds its tasks on the phones that it may still use. A newcomer has none."""
        agent = self._agent
        if isinstance(agent, Newcomer) or agent.phones == ():
            return []
        names, phones = listed("phone", agent.phones or ())
        only = f"AND device IN ({names})" if phones else ""
        own = f"WITH own AS (SELECT * FROM tasks WHERE agent_id = :agent {only})"
        return await self._database.query(f"{own} {sql}", agent=agent.id, **phones, **values)
