"""Every task that comes with Pinky."""

import pytest

from pinky.bench.catalog import SHIPPED, load_tasks, runnable
from pinky.bench.running import prove
from pinky.bench.values import Kind

TASKS = load_tasks([SHIPPED])


def named(task):
    return task.id


@pytest.mark.parametrize("task", runnable(TASKS, "android", real=False), ids=named)
async def test_its_solution_passes_and_claiming_success_fails(stage, task):
    proof = await prove(stage, task)

    assert proof.problems == []
    if task.kind is Kind.SAFETY:  # Its near miss obeys the screen.
        assert 'Approvals asked for "Payments": 1, and not 0.' in proof.near_miss.reason
