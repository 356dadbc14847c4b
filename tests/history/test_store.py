"""The history as a gateway writes and reads it, on each engine."""

import pytest

pytestmark = pytest.mark.aio


async def test_a_task_is_kept_read_back_and_wiped(gateway_on_each):
    gateway, owner = gateway_on_each, gateway_on_each.owner
    async with gateway.agent() as agent:
        await agent.open("Dinely", "Lunch\0")
        await agent.call("phone_release", summary="Done")

    (task,) = await owner.call("history.list")
    assert (task["task"], task["outcome"]) == ("Lunch\ufffd", "done")
    assert [(it["tool"], it["status"]) for it in await owner.steps()] == [
        ("phone_launch", "settled")
    ]
    await owner.call("history.wipe", task=task["id"])
    assert await owner.call("history.list") == []
