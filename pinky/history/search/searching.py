"""Walks the history from the newest task back, and gathers a page of hits.

The index only proposes candidates. What it does not hold yet, and everything under encryption,
is a candidate as it stands, so an answer never depends on how far the index has come.
"""

import time
from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from pinky.history.encryption.sealing import Sealing
from pinky.history.search.documents import Document, load
from pinky.history.search.index import DIALECTS
from pinky.history.search.queries import Query
from pinky.history.search.snippets import snippet
from pinky.model.errors import PinkyError
from pinky.storage.database import Database, Row, listed
from pinky.threads import Threads

SECONDS_A_CALL = 0.5
FEWEST_TASKS, MOST_TASKS = 128, 2048  # Of one look into the index.
MOST_CANDIDATES, MOST_LOADED = 1000, 200

_DEADLINE = 30.0
_LATEST = 1e11


class Cursor(NamedTuple):
    """A search goes on with what sorts before this. A task itself has the number 0."""

    started_at: float
    task_id: str = ""
    number: int = 0

    @classmethod
    def of(cls, document: Document) -> "Cursor":
        number = document.step["number"] if document.step else 0
        return cls(document.task["started_at"], document.task["id"], number)

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        try:
            at, number, task_id = text.split("/", 2)
            if isfinite(float(at)) and 0 <= int(number) < 2**31 and task_id.isprintable():
                return cls(float(at), task_id, int(number))
        except ValueError:
            pass
        raise PinkyError("That is no cursor. Give the `next` of the page before, as it came.")

    def __str__(self) -> str:
        return f"{self.started_at!r}/{self.number}/{self.task_id}"


class Search:
    def __init__(
        self, clock: IReactorTime, database: Database, sealing: Sealing, threads: Threads
    ) -> None:
        self._clock = clock
        self._database = database
        self._sealing = sealing
        self._threads = threads

    async def page(self, query: Query, limit: int, after: str = "") -> Row:
        """A call that runs out of time gives fewer hits, or none, and where to go on."""
        deadline = self._clock.seconds() + SECONDS_A_CALL
        start = Cursor(min(query.before, _LATEST))
        cursor: Cursor | None = min(Cursor.parse(after), start) if after else start
        await self._sealing.ready()
        hits: list[Row] = []
        tasks, wanted, waiting = FEWEST_TASKS, limit, list[Row]()
        while cursor:
            if not waiting:
                floor = await self._floor(query, cursor, tasks)
                waiting = await self._candidates(query, cursor, floor or query.since, wanted)
                if len(waiting) < wanted:
                    end, tasks = floor and Cursor(floor), min(2 * tasks, MOST_TASKS)
                else:
                    end, tasks = _place(waiting[-1]), max(tasks // 2, FEWEST_TASKS)
                    wanted = min(4 * wanted, MOST_CANDIDATES)
            some, waiting = waiting[:MOST_LOADED], waiting[MOST_LOADED:]
            found = await self._sift(query, some, limit - len(hits))
            hits += [hit for _, hit in found]
            if len(hits) == limit:
                cursor = found[-1][0]
                break
            cursor = _place(some[-1]) if waiting else end or None
            if self._clock.seconds() >= deadline:
                break
        return {
            "hits": hits,
            "next": cursor and str(cursor),
            "reached": cursor and cursor.started_at,
        }

    async def gateways_called(self, name: str) -> list[str]:
        """Their ids. `name` may be one."""
        rows = await self._database.query("SELECT id, name FROM gateways")
        return [row["id"] for row in rows if row["name"].casefold() == name.casefold()] or [name]

    async def _floor(self, query: Query, cursor: Cursor, tasks: int) -> float | None:
        """When the task began that lies so many before the cursor."""
        rows = await self._database.query(
            """SELECT started_at FROM tasks WHERE started_at < :at AND started_at > :since
               ORDER BY started_at DESC LIMIT 1 OFFSET :tasks - 1""",
            at=cursor.started_at,
            since=query.since,
            tasks=tasks,
        )
        return float(rows[0]["started_at"]) if rows else None

    async def _candidates(self, query: Query, cursor: Cursor, floor: float, most: int) -> list[Row]:
        """In one statement, so that a task that is indexed meanwhile comes exactly once."""
        filters, values = _task_filters(query)
        window = "started_at >= :floor AND started_at <= :at"
        tasks = window + filters
        # As a join, Postgres might look into the index once for each of the tasks.
        chosen = f"AND (task_id IN (SELECT id FROM tasks WHERE {tasks})) IS TRUE" if filters else ""
        if self._sealing.encrypted:
            every = f"SELECT id AS task_id, started_at FROM tasks WHERE {tasks}"
            sources = _unindexed(query, every)
        else:
            dialect = DIALECTS[self._database.engine]
            values["expression"] = dialect.expression(query)
            sources = [
                *_unindexed(query, f"SELECT * FROM search_backlog WHERE {window} {chosen}"),
                f"""SELECT * FROM ({dialect.matching.format(tasks=tasks)}) AS indexed
                    WHERE {window} {chosen} AND NOT EXISTS (
                        SELECT 1 FROM search_backlog WHERE task_id = indexed.task_id)""",
            ]
        return await self._database.query(
            f"""SELECT * FROM ({" UNION ALL ".join(sources)}) AS found
                WHERE (started_at, task_id, number) < (:at, :task_id, :number)
                ORDER BY started_at DESC, task_id DESC, number DESC LIMIT :most""",
            floor=floor,
            at=cursor.started_at,
            task_id=cursor.task_id,
            number=cursor.number,
            most=most,
            **values,
        )

    async def _sift(
        self, query: Query, candidates: Sequence[Row], most: int
    ) -> list[tuple[Cursor, Row]]:
        documents = await load(self._database, candidates)

        def sift() -> list[tuple[Cursor, Row]]:
            found: list[tuple[Cursor, Row]] = []
            for number, each in enumerate(documents):
                if len(found) < most and query.matches(each):
                    words = snippet(each, query.phrases)
                    hit = {"task": each.task, "step": each.step, "snippet": words}
                    found.append((Cursor.of(each), hit))
                if number % 8 == 7:
                    time.sleep(0)  # Else the reactor waits 5 ms whenever it wants Python back.
            return found

        return await self._threads.run(sift, _DEADLINE) if documents else []


def _place(candidate: Row) -> Cursor:
    return Cursor(candidate["started_at"], candidate["task_id"], candidate["number"])


def _unindexed(query: Query, tasks: str) -> list[str]:
    """Selects each document of these tasks that could be a hit."""
    own = f"""SELECT task_id, CAST(NULL AS TEXT) AS step_id, 0 AS number, started_at
              FROM ({tasks}) AS unindexed"""
    steps = f"""SELECT steps.task_id, steps.id AS step_id, number, unindexed.started_at
                FROM ({tasks}) AS unindexed JOIN steps ON steps.task_id = unindexed.task_id"""
    if query.only_approvals:
        return [f"{steps} WHERE EXISTS (SELECT 1 FROM approvals WHERE step_id = steps.id)"]
    return [own] if query.only_tasks else [own, steps]


def _task_filters(query: Query) -> tuple[str, dict[str, object]]:
    conditions, values = "", {}
    outcomes = [query.outcome] if query.outcome else None
    for column, choices in {
        "device": query.phones,
        "gateway": query.gateways,
        "outcome": outcomes,
    }.items():
        if choices is not None:
            names, named = listed(column, choices)
            conditions += f" AND {column} IN ({names})"
            values.update(named)
    return conditions, values
