"""Reads a task as a flow is made from it."""

import json

from pinky.flows.making import PastStep, PastTask
from pinky.flows.traces import Trace
from pinky.history.store import Phones, SqlHistory
from pinky.model.errors import PinkyError, Status
from pinky.model.history import Deed, Outcome
from pinky.storage.database import Row
from pinky.storage.values import from_json

_MOST_STEPS = 2000  # Far more than a flow's, since scrolling and refused steps fall away.


async def past_task(history: SqlHistory, task_id: str, phones: Phones) -> PastTask:
    task = await history.export(task_id, phones, limit=0)
    if task["step_count"] > _MOST_STEPS:
        raise PinkyError(f"That task has more than {_MOST_STEPS:,} steps, too many for a flow.")
    steps = await history.database.query(
        """SELECT number, started_at, tool, arguments, description, status, target
           FROM steps WHERE task_id = :id ORDER BY number""",
        id=task_id,
    )
    takeovers = await history.database.query(
        """SELECT at FROM happenings WHERE gateway = :gateway AND device = :device
           AND kind = :kind AND at BETWEEN :began AND :ended""",
        gateway=task["gateway"],
        device=task["device"],
        kind=Deed.TOOK_OVER,
        began=task["started_at"],
        ended=task["ended_at"] or task["started_at"],
    )
    return PastTask(
        task=task["task"],
        outcome=Outcome(task["outcome"]),
        steps=[_step(row) for row in steps],
        takeovers=[row["at"] for row in takeovers],
    )


def _step(row: Row) -> PastStep:
    return PastStep(
        number=row["number"],
        at=row["started_at"],
        tool=row["tool"],
        arguments=json.loads(row["arguments"]),
        description=row["description"],
        status=Status(row["status"]),
        trace=None if row["target"] == "null" else from_json(row["target"], Trace),
    )
