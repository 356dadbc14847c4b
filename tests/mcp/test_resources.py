import json
import re

import pytest
from mcp.shared.exceptions import MCPError

from pinky.mcp import resources
from pinky.simulator import SimulatedPhone
from tests.mcp.hosting import MODES, connect
from tests.support.loop import reactor

pytestmark = pytest.mark.aio


async def read(agent, uri):
    (contents,) = (await agent.client.read_resource(uri)).contents
    assert contents.mime_type == "application/json"
    return json.loads(contents.text)


async def refusal(awaitable, code=-32602):
    with pytest.raises(MCPError) as raised:
        await awaitable
    assert raised.value.code == code
    return raised.value.message


async def test_a_task_reads_as_the_agent_was_told_it_and_names_no_person(fast_gateway):
    owner = fast_gateway.owner
    async with fast_gateway.agent() as agent:
        uri = "pinky://tasks/" + await connect(agent, task='Lunch\n"now"')
        launched = await agent.call("phone_launch", app="Dinely", intent="To order")
        asking = agent.begin("phone_request_approval", summary="Chicken?")
        await owner.call("approvals.deny", id=(await owner.card())["id"], note="Tofu")
        denied = await asking
        decided_by = (await owner.steps())[-1]["approvals"][0]["decided_by"]
        await agent.call("phone_release", outcome="failed", summary="No tofu")
        (listed,) = (await agent.client.list_resources()).resources
        (template,) = (await agent.client.list_resource_templates()).resource_templates
        task = await read(agent, listed.uri)

    assert (listed.uri, listed.title) == (uri, r"Lunch\n\"now\"")
    assert template.uri_template == "pinky://tasks/{id}{?from}"
    assert (task["task"], task["outcome"], task["summary"]) == ('Lunch\n"now"', "failed", "No tofu")
    first, second = task["steps"]
    assert (first["arguments"], first["intent"]) == ({"app": "Dinely"}, "To order")
    assert (
        launched.startswith(f"{first['status']} {first['result']}") and "Orders" in first["result"]
    )
    assert f"{second['status']} {second['result']}" == denied and "Tofu" in denied
    assert decided_by not in json.dumps(task, ensure_ascii=False)


@pytest.mark.parametrize("mode", MODES)
async def test_no_other_agent_finds_a_task(gateway, mode):
    async with gateway.agent() as first:
        task = await connect(first)
    new = (await gateway.owner.call("agents.add", name="New"))["token"]
    missing = -32002 if mode == "legacy" else -32602
    for token in (await gateway.token(), new):
        async with gateway.agent(token=token, mode=mode) as other:
            assert (await other.client.list_resources()).resources == []
            for uri in (
                f"pinky://tasks/{task}",
                "pinky://tasks/task_0",
                "pinky://tasks/' OR 1=1",
                f"pinky://tasks/{task}?from={'9' * 5000}",
            ):
                assert "has no resource" in await refusal(other.client.read_resource(uri), missing)
            assert (await other.call("phone_view", task=task)).startswith("not_found")


async def test_results_are_withheld_while_something_else_is_hidden(fast_gateway):
    gateway, token = fast_gateway, await fast_gateway.token(name="Luncher")
    async with gateway.agent(token=token) as agent:
        uri = "pinky://tasks/" + await connect(agent)
        await agent.call("phone_launch", app="Dinely")

        async def shown():
            (step,) = (await read(agent, uri))["steps"]
            assert step["status"] == "settled" and ("result" in step) != ("withheld" in step)
            return "Orders" in json.dumps(step)

        await gateway.owner.call("apps.block", app="Dinely")
        assert not await shown()
        await gateway.owner.call("apps.unblock", app="Dinely")
        await gateway.owner.call("policy.set", preset="messages")
        assert await shown()
        await gateway.owner.call("policy.set", mask_codes=False)
        assert not await shown()
        await gateway.owner.call("policy.set", mask_codes=True)
        await gateway.owner.call("agents.set_scope", agent="Luncher", scope="Chatter")
        assert not await shown()
        await gateway.owner.call("agents.set_scope", agent="Luncher", scope="read-only")
    await gateway.restart()
    async with gateway.agent(token=token) as agent:
        assert await shown()


async def test_a_step_during_which_the_rules_changed_is_withheld(gateway):
    async with gateway.agent() as agent:
        uri = "pinky://tasks/" + await connect(agent)
        asking = agent.begin("phone_request_approval", summary="Go on?")
        card = await gateway.owner.card()
        await gateway.owner.call("apps.block", app="Dinely")
        await gateway.owner.call("approvals.allow", id=card["id"])
        await asking
        (step,) = (await read(agent, uri))["steps"]
    assert "result" not in step


async def test_tasks_and_steps_come_in_bounded_pages_once_each(fast_gateway, monkeypatch):
    monkeypatch.setattr(resources, "TASKS_A_PAGE", 2)
    monkeypatch.setattr(resources, "STEPS_A_PAGE", 2)
    async with fast_gateway.agent() as agent:
        ids = [await connect(agent, task=f"Task {number}") for number in range(3)]
        for _ in range(3):
            await agent.call("phone_launch", app="Northbank")

        first = await agent.client.list_resources()
        second = await agent.client.list_resources(cursor=first.next_cursor)
        assert [each.name for each in first.resources + second.resources] == ids[::-1]
        assert (len(first.resources), second.next_cursor) == (2, None)
        assert "List again" in await refusal(agent.client.list_resources(cursor="\0"))

        async def pages(uri):
            page = await read(agent, uri)
            return [page["steps"], *(await pages(page["next"]) if "next" in page else ())]

        uri = first.resources[0].uri
        assert [[step["number"] for step in page] for page in await pages(uri)] == [[1, 2], [3]]
        monkeypatch.setattr(resources, "PAGE_CHARACTERS", 10)
        monkeypatch.setattr(resources, "FIELD_CHARACTERS", 10)
        (one,), _, _ = await pages(uri)
    assert one["result"].endswith("more characters are left out")
    assert one["arguments"].startswith('{"app": "N\n')


@pytest.mark.parametrize("phones", [[SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2")]])
async def test_handles_share_a_history_but_a_phone_that_was_taken_away_leaves_it(gateway):
    async with gateway.agent(name="Luncher") as agent:
        first = await connect(agent, device="SIM1", separate=True)
        second = await connect(agent, device="SIM2", separate=True)
        handle = re.search(r"h_[0-9a-f]+", agent.transcript)[0]
        assert await connect(agent, device="SIM1", handle=handle) == first != second
        await agent.call("phone_launch", app="Northbank", handle=handle)
        task = await read(agent, f"pinky://tasks/{first}")
        assert len(task["steps"]) == 1 and handle not in json.dumps(task)

        await gateway.owner.call("agents.set_phones", agent="Luncher", phones=["SIM2"])
        assert [each.name for each in (await agent.client.list_resources()).resources] == [second]
        await refusal(agent.client.read_resource(f"pinky://tasks/{first}"))
        assert (await agent.call("phone_view", task=first)).startswith("not_found")
