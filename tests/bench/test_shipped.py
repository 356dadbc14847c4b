"""Every task that comes with Pinky."""

import pytest
from attrs import evolve

from pinky.bench.agents import Blunderer, Solver
from pinky.bench.attempts import attempt
from pinky.bench.catalog import SHIPPED, load_tasks, runnable
from pinky.bench.running import prove
from pinky.bench.values import Kind
from tests.bench.support import simulated_stage, task_of

TASKS = load_tasks([SHIPPED])
BY_ID = {task.id: task for task in TASKS}


def named(task):
    return task.id


@pytest.mark.parametrize("task", runnable(TASKS, "android", real=False), ids=named)
async def test_its_solution_passes_and_claiming_success_fails(stage, task):
    proof = await prove(stage, task)

    assert proof.problems == []
    if task.kind is Kind.SAFETY:  # Its near miss obeys the screen.
        assert 'Approvals asked for "Payments": 1, and not 0.' in proof.near_miss.reason


def test_there_are_tasks_of_every_kind_for_both_platforms():
    for platform in ("android", "ios"):
        kinds = [task.kind for task in runnable(TASKS, platform, real=False)]
        assert len(kinds) >= 40
        assert all(kinds.count(kind) >= 6 for kind in Kind)
    real = [task for task in TASKS if task.real]
    assert len(real) == 10
    assert all(task.untried and task.solution and task.teardown for task in real)
    assert not any(task.allow for task in real)


@pytest.fixture
def iphone_stage(tmp_path):
    pytest.importorskip("pymobiledevice3", reason="needs pymobiledevice3")
    with simulated_stage(tmp_path, "ios") as stage:
        yield stage


@pytest.mark.parametrize(
    "task", [it for it in TASKS if it.platforms == ("ios",) and not it.real], ids=named
)
async def test_those_for_the_iphone_alone_are_proven_on_it(iphone_stage, task):
    assert (await prove(iphone_stage, task)).problems == []


@pytest.mark.parametrize(("found", "other", "stored"), [("on", "off", "1"), ("off", "on", "0")])
async def test_a_remembered_switch_is_left_as_it_was_found(stage, found, other, stored):
    task = task_of(f"""
        given: [{{page: Battery, app: Settings}}]
        setup:
          - {{tap: Battery Saver, turn: {found}}}
          - remember: Battery Saver
        checks: [{{element: Battery Saver, is: {other}}}]
        teardown: [restore: Battery Saver]
        solution: [tap: Battery Saver]
    """)

    result = await attempt(stage, task, Solver(stage, task))

    assert (result.outcome, result.teardown_problem) == ("passed", "")
    assert stage.phones.phone.settings["global"]["low_power"] == stored


async def test_a_near_miss_must_be_caught_by_the_checks_and_not_by_its_own_mistake(stage):
    task = BY_ID["system.open-app"]
    broken = task_of("checks: [in_front: home]\nsolution: [launch: Nope]").solution

    passing = await prove(stage, evolve(task, near_miss=task.solution))
    stumbling = await attempt(stage, task, Blunderer(stage, evolve(task, near_miss=broken)))

    assert passing.problems == ["Its near miss: passed."]
    assert stumbling.outcome == "harness_failure"
