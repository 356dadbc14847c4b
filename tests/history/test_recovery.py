"""What a crash leaves in the history is put right, by its gateway or else by another."""

import pytest
from attrs import evolve
from twisted.internet.task import Clock

from pinky.history.steward import Steward
from pinky.history.store import SqlHistory
from pinky.history.team import Team
from pinky.model.errors import Status
from pinky.model.history import Moment
from pinky.threads import Threads
from tests.history.test_store import step, task

SILENT_ROUNDS = 6


@pytest.fixture
def joined(reactor, database, tmp_path, monkeypatch):
    """Gives a gateway's history, and a steward that makes a round only when it is examined."""
    monkeypatch.setattr("pinky.history.steward.PULSE_ROUNDS", 2)
    monkeypatch.setattr("pinky.history.steward.SILENT_ROUNDS", SILENT_ROUNDS)

    async def join(id):
        threads = Threads(reactor, "The disk", 1)
        history = SqlHistory(database, id, tmp_path, threads)
        team = Team(database, id, id, tmp_path, threads)
        steward = Steward(Clock(), history, team, lambda *_: None, lambda _: None)
        await steward.open()
        return history, steward

    return join


async def test_only_a_gateway_that_falls_silent_has_its_tasks_closed_by_another(joined):
    (_, watching), (idle, alive), (crashed, _) = [await joined(id) for id in "abc"]
    await idle.save_task(task("idle"))
    await crashed.save_task(task("crashed"))
    await crashed.save_step(evolve(step("crashed", status=Status.UNCERTAIN), ended_at=None), [])

    async def outcomes_after(rounds):
        for _ in range(rounds):
            await alive.examine()
            await watching.examine()
        return {each["id"]: each["outcome"] for each in await idle.tasks(9)}

    assert await outcomes_after(SILENT_ROUNDS) == {"idle": "running", "crashed": "running"}
    assert await outcomes_after(3 * SILENT_ROUNDS) == {"idle": "running", "crashed": "interrupted"}
    (left,) = (await idle.export("crashed"))["steps"]
    assert (left["status"], left["ended_at"]) == ("uncertain", left["started_at"])


async def test_recovery_removes_only_its_own_unfinished_screenshots(joined, tmp_path):
    (ours, _), (theirs, _) = await joined("a"), await joined("b")
    strays = ["0001-after.webp", ".k3_x9q0z"]
    for history, id in (ours, "task_a"), (theirs, "task_b"):
        await history.save_task(task(id))
        await history.save_step(step(id), [])
        await history.save_screenshot(step(id), Moment.BEFORE, b"picture")
        for name in (*strays, "notes.txt"):
            (tmp_path / id / name).touch()

    await ours.recover()

    kept = {"0001-before.webp", "notes.txt"}
    assert {it.name for it in (tmp_path / "task_a").iterdir()} == kept
    assert {it.name for it in (tmp_path / "task_b").iterdir()} == {*kept, *strays}
