"""What a search looks through: a task's own words, or one step's."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from pinky.history.exports import TASK_COLUMNS
from pinky.storage.database import Database, Row, listed, storable

_STEP = "id, number, tool, intent, description, status, started_at"
_APPROVAL = "id, rule, amount, state, lift, decided_by, note"

# Of docs/agents/screen-format.md, which would make every step a hit for "button" or "450".
_ELEMENT = re.compile(r"(?:[-+~] )?(?:\[\d+\] \w+|ocr(?= \")|toast:)")
_QUOTED = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"')
_HEADER = re.compile(
    r"(?:^| · )(?:screen \d+x\d+|portrait|landscape|keyboard (?:shown|hidden)|focus \S+"
    r"|settle: [a-z ]+|no change|app: unknown)(?= · |$)|(?:^|(?<= · ))app: "
)
_TYPED = ("text", "url")


@frozen
class Document:
    task: Row
    agent_id: str
    step: Row | None = None  # With its approvals.
    arguments: str = "{}"
    result: str = ""

    @property
    def approvals(self) -> Sequence[Row]:
        return self.step["approvals"] if self.step else ()

    def fields(self) -> dict[str, str]:
        """The most telling first."""
        if self.step is None:
            return {"task": self.task["task"], "summary": self.task["summary"]}
        return {
            "description": self.step["description"],
            "intent": self.step["intent"],
            "typed": storable("\n".join(_typed(json.loads(self.arguments)))),
            "note": "\n".join(each["note"] for each in self.approvals if each["note"]),
            "screen": storable("\n".join(filter(None, _screen(self.result)))),
            "amount": "\n".join(each["amount"] for each in self.approvals if each["amount"]),
        }


async def load(database: Database, places: Sequence[Row]) -> list[Document]:
    """For each `task_id` and `step_id`, which is None for a task itself. Some may be gone."""
    task_ids = list({each["task_id"] for each in places})
    step_ids = [each["step_id"] for each in places if each["step_id"]]
    steps = await _by_id(database, f"{_STEP}, arguments, result", "steps", step_ids)
    for step in steps.values():
        step["approvals"] = []
    if steps:
        names, ids = listed("id", step_ids)
        for row in await database.query(
            f"SELECT step_id, {_APPROVAL} FROM approvals WHERE step_id IN ({names}) "
            "ORDER BY opened_at, id",
            **ids,
        ):
            if owner := steps.get(row.pop("step_id")):
                owner["approvals"].append(row)
    tasks = await _by_id(database, f"{TASK_COLUMNS}, agent_id", "tasks", task_ids)
    agents = {id: task.pop("agent_id") for id, task in tasks.items()}
    documents = []
    for place in places:
        id, step_id = place["task_id"], place["step_id"]
        if id in tasks and step_id is None:
            documents.append(Document(tasks[id], agents[id]))
        elif id in tasks and step_id in steps:
            texts = steps[step_id].pop("arguments"), steps[step_id].pop("result")
            documents.append(Document(tasks[id], agents[id], steps[step_id], *texts))
    return documents


async def _by_id(database: Database, columns: str, table: str, ids: list[str]) -> dict[str, Row]:
    if not ids:
        return {}
    names, values = listed("id", ids)
    rows = await database.query(f"SELECT {columns} FROM {table} WHERE id IN ({names})", **values)
    return {row["id"]: row for row in rows}


def _typed(arguments: dict[str, Any]) -> Iterator[str]:
    return (text for name in _TYPED if isinstance(text := arguments.get(name), str) and text)


def _screen(result: str) -> Iterator[str]:
    for line in result.split("\n"):
        if _ELEMENT.match(line):
            yield " · ".join(map(_unescaped, _QUOTED.findall(line)))
        else:
            rest = _HEADER.sub("", line).removeprefix(" · ")
            yield _QUOTED.sub(lambda found: f'"{_unescaped(found[1])}"', rest)


def _unescaped(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(f'"{text}"'))
    return text
