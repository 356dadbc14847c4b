"""The history as gateways write and read it, on each engine."""

import pytest
from attrs import evolve, fields
from twisted.internet.defer import ensureDeferred, gatherResults

from pinky.history.opening import open_database
from pinky.history.store import SqlHistory
from pinky.model.agents import Agent
from pinky.model.approvals import State
from pinky.model.errors import Status
from pinky.model.history import ApprovalRecord, Moment, StepRecord, TaskRecord
from pinky.model.verdicts import Lift
from pinky.threads import Threads
from tests.support.loop import wait


def filled(kind, text, **given):
    """With that text in every column that takes any."""
    return kind(**{**{it.name: text for it in fields(kind) if it.type is str}, **given})


def task(id, at=1.0, text="Lunch"):
    return filled(TaskRecord, text, id=id, agent_id=f"agent of {id}", device="SIM1", started_at=at)


def step(task_id, number=1, status=Status.SETTLED, text="Rice"):
    return filled(
        StepRecord,
        text,
        id=f"{task_id} {number}",
        task_id=task_id,
        number=number,
        status=status,
        arguments=f'{{"text": "{text[-1]}"}}',
        touch="null",
        target="null",
        judgements=(),
        started_at=float(number),
        ended_at=None,
    )


def approval(step, text="Pay"):
    return filled(
        ApprovalRecord,
        text,
        id=f"for {step.id}",
        step_id=step.id,
        state=State.OPEN,
        lift=Lift.ONCE,
        amount=text,
        decided_by=text,
        opened_at=1.0,
        decided_at=None,
    )


@pytest.fixture
def other(reactor, history, history_url, tmp_path):
    """A second gateway's, with connections of its own."""
    database = open_database(reactor, history_url or tmp_path / "history.sqlite")
    yield SqlHistory(database, "gateway_2", tmp_path / "media", Threads(reactor, "The disk", 1))
    wait(database.close())


async def test_nul_and_lone_surrogates_are_stored_in_every_text(history):
    odd, safe = "a\0b\udc80", "a\ufffdb\ufffd"
    only = step("a", text=odd)
    await history.save_task(task("a", text=odd))
    await history.save_step(only, [approval(only, odd)])

    export = await history.export("a")

    (found,) = export["steps"]
    assert (export["task"], export["summary"], found["result"], found["intent"]) == (safe,) * 4
    assert (found["arguments"], found["approvals"][0]["note"]) == ({"text": "\ufffd"}, safe)


async def test_pages_keep_ties_together_and_an_agent_reads_its_own(history):
    for id, at in {"a": 1.1, "b": 2.2, "c": 2.2, "d": 3.3}.items():
        await history.save_task(task(id, at))
    await history.save_step(step("b"), [])
    await history.save_step(evolve(step("b"), ended_at=2.5), [])
    await history.save_screenshot(step("b"), Moment.AFTER, b"webp")
    own = history.of_agent(Agent(id="agent of b", name="", scope=None, phones=("SIM1",)))

    assert {it["id"] for it in await history.tasks(2)} == {"b", "c", "d"}
    assert [it["id"] for it in await history.tasks(2, ["SIM1"], before=2.2)] == ["a"]
    assert await history.tasks(2, []) == await history.tasks(2, device="SIM2") == []
    assert [it["id"] for it in await own.tasks(9, {"started_at": 2.2, "id": "c"})] == ["b"]
    assert [it["result"] for it in await own.steps("b", "", 1, 9)] == ["Rice"]
    assert await own.latest_picture("b", "", 0) == (2.5, b"webp")
    assert await history.judged_steps(9) == []


async def test_two_gateways_write_at_once_and_each_recovers_only_its_own(history, other):
    async def work(history, id):
        await history.save_task(task(id))
        for number in range(1, 21):
            await history.save_step(step(id, number), [])
        held = step(id, 21, Status.APPROVAL_PENDING)
        await history.save_step(held, [approval(held)])

    async def standing(id):
        export = await history.export(id)
        last = export["steps"][-1]
        return (
            export["step_count"],
            export["outcome"],
            last["status"],
            last["approvals"][0]["state"],
        )

    await gatherResults([ensureDeferred(work(history, "a")), ensureDeferred(work(other, "b"))])
    await history.recover()

    assert await standing("a") == (21, "interrupted", "cancelled", "withdrawn")
    assert await standing("b") == (21, "running", "approval_pending", "open")
    assert await other.outcomes() == {"running": 1}
    assert [it["id"] for it in await other.tasks(9, ["SIM1"])] == ["b"]
