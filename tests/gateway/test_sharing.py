"""Agents, and conversations of one agent, that share two phones."""

import asyncio
import re

import httpx2
import pytest
from attrs import evolve

from pinky.model.rpc import RpcError
from pinky.policy.rules import Exemption
from pinky.policy.rules_file import SHIPPED, dump_policy
from pinky.simulator import SimulatedPhone
from tests.support.gateway import eventually

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]


@pytest.fixture
def phones(reactor):
    return [SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2", "Work phone")]


def connect(agent, task, device="SIM1", **arguments):
    return agent.begin("phone_connect", task=task, device=device, **arguments)


def handle_in(result):
    return re.search(r"^handle: (\w+) · Give it with every call", result, re.M)[1]


async def queue_holds(prober, count):
    """The prober joins at the back, reads its place and leaves."""

    async def counted():
        told = await connect(prober, "Probe", wait_ms=1)
        assert "no longer waits" in await prober.call("phone_release")
        return f"number {count + 1} in" in told

    await eventually(counted)


async def test_one_agent_works_two_phones_and_loses_only_the_revoked_one(gateway, phones):
    async with gateway.agent() as agent:
        await asyncio.gather(connect(agent, "Compare"), connect(agent, "Compare", "Work phone"))
        assert "holds several phones" in await agent.call("phone_observe")
        await agent.call("phone_launch", app="Orbit", device="SIM2")
        assert [each.foreground == "com.orbit.app" for each in phones] == [False, True]

        await gateway.owner.call("tasks.stop", device="SIM1")

        assert (await agent.call("phone_observe", device="SIM1")).startswith("stopped")
        assert "com.orbit.app" in await agent.call("phone_observe")
        assert '"Work phone" is free' in await agent.call("phone_release")


async def test_conversations_with_one_token_keep_apart(gateway):
    async with gateway.agent() as agent:
        lunch = handle_in(await connect(agent, "Lunch", separate=True))
        for other in ({}, {"separate": True}):
            held = await connect(agent, "Lunch", **other)
            assert held.startswith("lease_held")
            assert "handle:" not in held
        assert "gave you one, give it" in await agent.call("phone_release")
        for tool, more in (("phone_observe", {}), ("phone_connect", {"task": "Lunch"})):
            unknown = await agent.call(tool, handle="default", **more)
            assert unknown.startswith('not_connected This agent has no handle "default"')

        assert "handle:" not in await connect(agent, "Mail", "SIM2")
        assert (await connect(agent, "Lunch", "SIM2", handle=lunch)).startswith("lease_held")
        queued = await connect(agent, "Dinner", separate=True, wait_ms=1)
        assert '"Work phone" is free' in await agent.call("phone_release")
        assert '"Pixel 9" is free' in await agent.call("phone_release", handle=lunch)

        assert (await connect(agent, "Lunch", handle=lunch)).startswith("lease_held")
        assert (await connect(agent, "Dinner", handle=handle_in(queued))).startswith("settled")


async def test_a_queue_passes_over_cancelled_and_removed_waiters(gateway):
    async with (
        gateway.agent() as holder,
        gateway.agent() as prober,
        gateway.agent(name="Removed") as removed,
        gateway.agent(name="Last") as last,
    ):
        await connect(holder, "Lunch")
        await removed.client.list_tools()  # Else the client does so when its token is void.
        calls = []
        for agent, more in ((holder, {"separate": True}), (removed, {}), (last, {})):
            calls.append(connect(agent, "Waiting", wait_ms=30000, **more))
            await queue_holds(prober, len(calls))
        calls[0].cancel()
        await gateway.owner.call("agents.remove", agent="Removed")
        await gateway.owner.call("agents.set_scope", agent="Last", scope="watch-only")
        await queue_holds(prober, 1)

        await holder.call("phone_release")

        assert [(await call).split()[0] for call in calls[1:]] == ["stopped", "settled"]
        assert "Watch-only" in await last.call("phone_key", key="home")


async def test_a_waiter_that_hangs_up_loses_its_place_at_once(gateway):
    call = {"name": "phone_connect", "arguments": {"task": "T", "device": "SIM1", "wait_ms": 30000}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    headers = {
        "Authorization": f"Bearer {await gateway.token()}",
        "Accept": "application/json, text/event-stream",
    }
    async with (
        gateway.agent() as holder,
        gateway.agent() as prober,
        httpx2.AsyncClient(headers=headers, trust_env=False) as http,
    ):
        await connect(holder, "Lunch")
        async with http.stream("POST", gateway.status["mcp_url"], json=message):
            await queue_holds(prober, 1)

        await queue_holds(prober, 0)


async def test_stop_empties_the_queue_of_those_between_two_calls_too(gateway):
    async with gateway.agent() as holder, gateway.agent() as waiter, gateway.agent() as away:
        for method, params in (("tasks.stop_all", {}), ("tasks.stop", {"device": "SIM1"})):
            await connect(holder, "Lunch")
            waiting = connect(waiter, "Dinner", wait_ms=30000)
            await queue_holds(away, 1)
            assert "number 2" in await connect(away, "Coffee", wait_ms=1)
            devices = (await gateway.owner.call("status.get"))["devices"]
            assert [waiter for each in devices for waiter in each["queue"]] == [
                {"agent": "Agent 2", "task": "Dinner"},
                {"agent": "Agent 3", "task": "Coffee"},
            ]

            await gateway.owner.call(method, **params)

            assert (await waiting).startswith("stopped")
            assert (await connect(away, "Coffee", wait_ms=1)).startswith("stopped")
            devices = (await gateway.owner.call("status.get"))["devices"]
            assert [each["task"] for each in devices] == [None, None]


async def test_an_idle_task_ends_and_the_next_in_the_queue_starts(unstarted):
    gateway = await unstarted.start("--idle-timeout=1", phones=2)
    async with gateway.agent() as idler, gateway.agent() as waiter:
        await connect(idler, "Lunch")

        assert (await connect(waiter, "Dinner", wait_ms=30000)).startswith("settled")
        assert "sitting idle" in await idler.call("phone_observe")


async def test_an_agent_knows_only_its_own_phones_through_a_rename_and_a_restart(gateway):
    add = ("agent", "add", "Work", "--scope=everything", "--phones=work phone", "--json")
    added = (await gateway.cli(*add)).json
    await gateway.owner.call("phones.rename", device="SIM2", name="Office")
    await gateway.stop()
    await gateway.start(phones=2)
    async with gateway.agent(token=added["token"]) as agent:
        hidden, missing = [await connect(agent, "Mail", device) for device in ("SIM1", "SIM3")]
        assert hidden.replace("SIM1", "SIM3") == missing
        assert "Office" in await agent.call("phone_connect", task="Mail")
        assert "Pixel 9" not in agent.transcript

        changed = await gateway.cli("agent", "phones", "Work", "Pixel 9")

        assert (await agent.call("phone_observe")).startswith("stopped")
        assert "Pixel 9" in await agent.call("phone_connect", task="Mail")
        await gateway.cli("agent", "phones", "Work", "--all")
        assert (await connect(agent, "Mail", "Office")).startswith("settled")

    assert (added["phones"], changed.out) == (["SIM2"], "Work may use only SIM1.\n")
    for wrong, words in (
        ({}, "Either"),
        ({"phones": []}, "at least"),
        ({"phones": ["X"]}, "No ph"),
    ):
        with pytest.raises(RpcError, match=words):
            await gateway.owner.call("agents.set_phones", agent="Work", **wrong)


async def test_neither_admission_nor_handoff_nor_resuming_shows_another_phone(gateway):
    token = (await gateway.owner.call("agents.add", name="New", phones=["SIM2"]))["token"]
    async with gateway.agent(token=token) as agent:
        call = agent.begin("phone_connect", task="Mail")
        card = await gateway.owner.card()
        await gateway.owner.call("approvals.allow", id=card["id"], scope="everything")
        assert "Work phone" in await call
        asking = agent.begin("phone_request_approval", summary="May I?")
        card = await gateway.owner.card()
        for tool, more in (
            ("phone_handoff", {"reason": "Unlock it"}),
            ("phone_request_approval", {"summary": "May I?", "approval_id": card["id"]}),
        ):
            for device in ("SIM1", "SIM3"):
                assert (await agent.call(tool, device=device, **more)).startswith("not_found")
        await gateway.owner.call("approvals.deny", id=card["id"])
        await asking

    assert "Pixel 9" not in agent.transcript


async def test_removing_an_agent_drops_its_standing_answers_alone(gateway):
    ids = [(await gateway.owner.call("agents.add", name=name))["id"] for name in ("One", "Two")]
    await gateway.stop()
    answers = [Exemption(rule="Phone settings", app="", agent=it, phone="SIM1") for it in ids]
    rules = gateway.home.path / "rules.yaml"
    rules.write_bytes(dump_policy(evolve(SHIPPED, always_allow=tuple(answers))))
    await gateway.start(phones=2)

    await gateway.owner.call("agents.remove", agent="One")

    assert [each in rules.read_text() for each in ids] == [False, True]


async def test_a_newcomer_that_is_admitted_late_still_gets_a_place_in_the_queue(timeouts, gateway):
    token = (await gateway.owner.call("agents.add", name="New"))["token"]
    async with gateway.agent() as holder, gateway.agent(token=token) as newcomer:
        await connect(holder, "Lunch")
        waiting = connect(newcomer, "Dinner", wait_ms=30000)
        card = await gateway.owner.card()
        timeouts.call *= 3  # As if all but the share for reading the screen had been used up.
        await gateway.owner.call("approvals.allow", id=card["id"], scope="everything")

        assert "number 1 in its queue" in await waiting
