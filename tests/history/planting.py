"""Tasks written straight into a history, and a search for their words on the disk."""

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


async def plant(history, word, at=1000.0, *, steps=1, video=0, running=False, result=""):
    """The task `task_WORD`, in capitals, whose first step spent the approval `ok_WORD`."""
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


async def words(history):
    return sorted(row["task"] for row in await history.tasks(1000))


def holding(word, *places):
    """The files in these places that have the word."""
    files = [path for place in places for path in (place, *place.rglob("*")) if path.is_file()]
    return sorted(path for path in files if word.encode() in path.read_bytes())
