"""Tasks and steps as people's clients get them, from the database or as they are written."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from pinky.model.flow_runs import stand_in_id
from pinky.storage.database import Database, Row

GATEWAY_NAME = "COALESCE((SELECT name FROM gateways WHERE id = gateway), '') AS gateway_name"
_STARTED_BY = f"""CASE substr(agent_id, 1, {len(stand_in_id(""))}) WHEN '{stand_in_id("")}'
                  THEN 'person' ELSE 'agent' END AS started_by"""
TASK_COLUMNS = f"""id, gateway, {GATEWAY_NAME}, task, agent, device, device_name, started_at,
                   ended_at, outcome, summary, {_STARTED_BY}"""
STEP_COLUMNS = (
    *("id", "number", "tool", "arguments", "intent", "description", "standing", "status"),
    *("result", "started_at", "ended_at", "touch"),
)
_APPROVAL_COLUMNS = (
    *("id", "rule", "amount", "state", "lift", "decided_by", "note", "opened_at", "decided_at"),
)


def exported_step(step: Row, approvals: Iterable[Row], screenshots: Mapping[Any, str]) -> Row:
    return {
        **{name: step[name] for name in STEP_COLUMNS},
        "arguments": json.loads(step["arguments"]),
        "touch": json.loads(step["touch"]),
        "approvals": [{name: each[name] for name in _APPROVAL_COLUMNS} for each in approvals],
        "screenshots": screenshots,
    }


async def read_steps(
    database: Database, task_id: str, limit: int, *, skip: int = 0, after: int = -1
) -> list[tuple[Row, str]]:
    """Of those whose number is past `after`, which costs less than `skip`. Each with its veil."""
    steps = await database.query(
        f"""SELECT {", ".join(STEP_COLUMNS)}, veil FROM steps
            WHERE task_id = :id AND number > :after ORDER BY number LIMIT :limit OFFSET :skip""",
        id=task_id,
        after=after,
        limit=limit,
        skip=skip,
    )
    if not steps:
        return []
    its = """step_id IN (SELECT id FROM steps
                         WHERE task_id = :id AND number BETWEEN :first AND :last)"""
    page = {"id": task_id, "first": steps[0]["number"], "last": steps[-1]["number"]}
    approvals = defaultdict(list)
    for row in await database.query(
        f"SELECT * FROM approvals WHERE {its} ORDER BY opened_at", **page
    ):
        approvals[row["step_id"]].append(row)
    screenshots: defaultdict[str, Row] = defaultdict(dict)
    for row in await database.query(
        f"SELECT step_id, kind, path FROM media WHERE {its} ORDER BY kind DESC", **page
    ):
        screenshots[row["step_id"]][row["kind"]] = row["path"]
    return [
        (exported_step(step, approvals[step["id"]], screenshots[step["id"]]), step["veil"])
        for step in steps
    ]
