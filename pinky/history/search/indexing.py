"""Puts tasks into the index once they have ended, in the background.

Triggers keep a task in `search_backlog` from any change to it until all of it is indexed. Until
then a search ignores its entries, so this may stop anywhere, and several gateways may run it.
"""

import time
from collections.abc import Sequence
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.python.failure import Failure

from pinky.gateway.signals import cancel, report
from pinky.history.encryption.sealing import Sealing
from pinky.history.search.documents import Document, load
from pinky.history.search.index import DAY_SECONDS
from pinky.history.search.terms import terms_of
from pinky.model.history import Outcome
from pinky.storage.database import Database, Row, Statement, Unavailable, listed
from pinky.threads import Threads

IDLE_SECONDS = 5.0
# A step waits for a write that is under way, so beside a running task they are small and rare.
PIECE, PIECE_BESIDE_A_TASK = 200, 20
_REST, _REST_BESIDE_A_TASK = 0.5, 9.0  # For each second of work.
_TASKS = 20
_SETTLED_SECONDS = 600  # Until then another gateway's task may change, and is left to that one.
_DEADLINE = 60.0

# One statement, since FTS5 writes a segment for each. It skips a task that has changed meanwhile.
_WRITE = """INSERT INTO search_entries (task_id, started_at, number, step_id, day, terms)
    SELECT task_id, started_at, column3, column4, column5, column6
    FROM (VALUES {}) AS entries JOIN search_backlog ON task_id = column1 WHERE changes = column2
    ON CONFLICT (task_id, number) DO UPDATE SET terms = excluded.terms
    WHERE search_entries.terms <> excluded.terms"""
_DONE = "DELETE FROM search_backlog WHERE task_id = :task_id AND changes = :changes"


class Indexer:
    def __init__(
        self, clock: Any, database: Database, sealing: Sealing, threads: Threads, gateway_id: str
    ) -> None:
        self._clock = clock
        self._database = database
        self._sealing = sealing
        self._threads = threads
        self._gateway_id = gateway_id
        self._changes: dict[str, int] = {}  # Of the tasks in hand, as they were when taken.
        self._waiting: list[Row] = []  # Their documents. Each task's own is its last.
        self._timer: IDelayedCall | None = None
        self._turn: Deferred[None] | None = None
        self._open = self._failing = False

    async def open(self) -> None:
        self._open = True
        self._rest(IDLE_SECONDS)

    async def close(self) -> None:
        self._open = False
        cancel(self._timer)
        if self._turn:
            self._turn.cancel()
            await self._turn

    async def index_some(self, most: int = PIECE) -> bool:
        """Index up to so many steps. False if nothing waited."""
        await self._sealing.ready()
        if self._sealing.encrypted:
            return False
        if not self._waiting:
            await self._take_tasks()
        some = self._waiting[:most]
        if some:
            documents = await load(self._database, some)
            statements = await self._threads.run(lambda: self._statements(documents), _DEADLINE)
            await self._database.transaction(*statements)
            del self._waiting[:most]
        return bool(some)

    async def _take_tasks(self) -> None:
        rows = await self._database.query(
            """SELECT task_id, changes FROM search_backlog JOIN tasks ON tasks.id = task_id
               WHERE outcome <> :running AND (gateway = :own OR COALESCE(ended_at, 0) < :settled)
                 AND NOT EXISTS (SELECT 1 FROM unfinished_wipe)
               ORDER BY search_backlog.started_at DESC LIMIT :most""",
            running=Outcome.RUNNING,
            own=self._gateway_id,
            settled=self._clock.seconds() - _SETTLED_SECONDS,
            most=_TASKS,
        )
        self._changes = {row["task_id"]: row["changes"] for row in rows}
        if rows:
            names, ids = listed("id", list(self._changes))
            self._waiting = await self._database.query(
                f"""SELECT task_id, id AS step_id, number FROM steps WHERE task_id IN ({names})
                    UNION ALL SELECT id, NULL, 0 FROM tasks WHERE id IN ({names})
                    ORDER BY task_id, number DESC""",
                **ids,
            )

    def _statements(self, documents: Sequence[Document]) -> list[Statement]:
        rows: list[str] = []
        values: dict[str, object] = {}
        done: list[Statement] = []
        for document in documents:
            task, step = document.task, document.step or {"id": None, "number": 0}
            seen = {"task_id": task["id"], "changes": self._changes[task["id"]]}
            day = int(task["started_at"]) // DAY_SECONDS
            entry = [*seen.values(), step["number"], step["id"], day, terms_of(document)]
            names, named = listed(f"entry{len(rows)}_", entry)
            rows.append(f"({names})")
            values.update(named)
            if document.step is None:
                done.append((_DONE, seen))
            time.sleep(0)  # Else the reactor waits 5 ms whenever it wants Python back.
        return [(_WRITE.format(", ".join(rows)), values), *done] if rows else []

    async def _work(self) -> None:
        began, rest = self._clock.seconds(), IDLE_SECONDS
        try:
            busy = await self._database.query(
                "SELECT 1 FROM tasks WHERE gateway = :own AND outcome = :running LIMIT 1",
                own=self._gateway_id,
                running=Outcome.RUNNING,
            )
            if await self.index_some(PIECE_BESIDE_A_TASK if busy else PIECE):
                spent = max(0, self._clock.seconds() - began)
                rest = min(rest, spent * (_REST_BESIDE_A_TASK if busy else _REST))
            self._failing = False
        except (CancelledError, Unavailable):
            pass  # An outage is the steward's to report.
        except Exception:
            if not self._failing:
                report(Failure())
            self._failing = True
        self._rest(rest)

    def _rest(self, seconds: float) -> None:
        def begin() -> None:
            self._turn = Deferred.fromCoroutine(self._work())

        if self._open:
            self._timer = self._clock.callLater(seconds, begin)
