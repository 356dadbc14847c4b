"""Tasks written straight into a history, and a search for their words on the disk."""

import re
import sqlite3
from contextlib import closing
from hashlib import sha256

from pinky.history.opening import MIGRATIONS
from pinky.history.search.indexing import Indexer
from pinky.home import write_private
from pinky.model.approvals import State
from pinky.model.errors import Status
from pinky.model.history import (
    ApprovalRecord,
    Deed,
    Happening,
    Moment,
    Outcome,
    StepRecord,
    TaskRecord,
)
from pinky.model.verdicts import Lift
from pinky.storage.database import upsert
from pinky.storage.migrations import scripts, upgrade_from
from pinky.threads import Threads
from tests.support.loop import reactor


async def plant(history, word, at=1000.0, *, steps=1, video=0, running=False, result=""):
    """The task `task_WORD`, whose first step spent the approval `ok_WORD`."""
    name = word.upper()
    task = TaskRecord(
        id=f"task_{name}",
        task=word,
        agent_id="agent_1",
        agent="Ada",
        device="SIM1",
        device_name="Phone",
        started_at=at,
        ended_at=None if running else at,
        outcome=Outcome.RUNNING if running else Outcome.DONE,
    )
    await history.save_task(task)
    for number in range(1, steps + 1):
        texts = dict.fromkeys(("intent", "description"), word)
        step = StepRecord(
            **{"id": f"step_{name}_{number}", "task_id": task.id, "number": number, **texts},
            tool="phone_tap",
            arguments="{}",
            standing="",
            judgements=(),
            status=Status.SETTLED,
            result=result or word,
            started_at=at,
            ended_at=at,
        )
        approval = ApprovalRecord(
            id=f"ok_{name}",
            step_id=step.id,
            binding="b",
            rule="payments",
            amount=None,
            state=State.SPENT,
            lift=Lift.ONCE,
            decided_by="Owner",
            note=word,
            opened_at=at,
            decided_at=at,
        )
        await history.save_step(step, [approval] * (number == 1))
        if number == 1:
            await history.save_screenshot(step, Moment.AFTER, word.encode())
    if video:
        path = f"{task.id}/video-0001.mp4"
        history.media.write(path, word.encode().ljust(video))
        (row,) = await history.database.query(
            "SELECT * FROM media WHERE step_id LIKE :its", its=f"step_{name}_%"
        )
        changes = {"id": f"video_{name}", "step_id": None, "kind": "video", "path": path}
        await history.database.transaction(upsert("media", {**row, **changes, "size": video}))
    deed = {"device": "SIM1", "device_name": "Phone", "kind": Deed.TOOK_OVER, "who": "Owner"}
    await history.save_happening(Happening(id=f"deed_{name}", at=at, detail=word, **deed))
    return task.id


async def index(history):
    """For search, as the gateway does soon after a task ends."""
    threads = Threads(reactor, "The indexer", 1)
    indexer = Indexer(reactor, history.database, history.sealing, threads, "gateway_1")
    while await indexer.index_some():
        pass
    assert await history.database.query("SELECT 1 FROM search_entries")


async def words(history):
    return sorted(row["task"] for row in await history.tasks(1000))


def holding(word, *places):
    """The files in these places that have the word, as it is or as the search index spells it."""
    forms = re.compile(f"{re.escape(word)}|{re.escape('_'.join(word))}".encode())
    files = [path for place in places for path in (place, *place.rglob("*")) if path.is_file()]
    return sorted(path for path in files if forms.search(path.read_bytes()))


def released_history(path, tasks=1, words="nul\0here"):
    """As the last Pinky without Postgres wrote it: a step and a screenshot for each task."""
    with closing(sqlite3.connect(path)) as history, history:
        history.execute("PRAGMA journal_mode = WAL")
        history.executescript(upgrade_from(0, scripts(MIGRATIONS)[:5]))
        for n in range(tasks):
            values = {"n": n, "words": words, "digest": sha256(b"picture").hexdigest()}
            write_private(path.parent / f"media/task_{n}/1.webp", b"picture")
            for row in (
                "tasks VALUES ('task_' || :n, 'old', :words, '', '', '', '', 0.1, 5, 'done', '')",
                """steps VALUES ('step_' || :n, 'old', 'task_' || :n, 1, 'phone_tap', '{}', '', '',
                   '', '[]', 'settled', :words, 1700000000.1234567, NULL, '', 'null')""",
                """media VALUES ('shot_' || :n, 'old', 'task_' || :n, 'step_' || :n, 'after',
                   'task_' || :n || '/1.webp', 7, :digest)""",
            ):
                history.execute(f"INSERT INTO {row}", values)
