"""Whole attempts, by agents that are the official MCP client."""

import asyncio

import httpx2
import pytest
from attrs import evolve, frozen
from twisted.internet.defer import Deferred

from pinky.bench.agents import Idler, Solver
from pinky.bench.attempts import attempt
from pinky.bench.running import prove
from pinky.bench.stage import OwnPhone, Stage, name_for
from pinky.bench.values import Outcome
from pinky.model.rpc import RpcError
from tests.bench.support import task_of
from tests.support.agent import mcp_client
from tests.support.gateway import eventually
from tests.support.loop import as_future, until

CHECKOUT = "given:\n  - {page: pay, app: Encore}\n"
IN_CHATTER = "checks:\n  - in_front: Chatter\n"


@frozen
class Acting:
    play: object
    mode: str = "auto"

    async def attempt(self, turn):
        async def connected():
            async with mcp_client(turn.url, turn.token, self.mode) as agent:
                await agent.call("phone_connect", task=turn.instruction)
                await self.play(agent, turn)

        await Deferred.fromFuture(asyncio.ensure_future(connected()))
        return ""


async def pay(agent, turn):
    await agent.tap("Pay")


async def leftovers(stage):
    return [await stage.client.call(each) for each in ("agents.list", "flows.list")]


async def test_an_agent_is_counted_and_sees_nothing_of_the_checks(stage):
    task = task_of("""
        apps: [Chatter]
        given:
          - {message: Ping, from: Theo}
        setup:
          - launch: Chatter
        checks:
          - tap: Theo
          - element: Pong
          - asked: questions
            times: 1
        teardown:
          - key: home
    """)
    seen = {}

    async def play(agent, turn):
        seen["start"] = agent.transcript
        seen["agents"] = await as_future(stage.client.call("agents.list"))
        seen["flows"] = await agent.call("phone_flow")
        seen["tasks"] = (await agent.client.list_resources()).resources
        seen["other app"] = await agent.call("phone_launch", app="Dinely")
        seen["question"] = await agent.call("phone_request_approval", summary="May I?")
        seen["help"] = await agent.call("phone_handoff", reason="Do it for me")
        await agent.call("phone_observe", screenshot=True)
        await agent.tap("Theo")
        await agent.call("phone_type", ref=agent.ref("Message"), text="Pong", submit=True)
        await agent.tap("Back")
        seen["agent"] = agent
        async with httpx2.AsyncClient(verify=False, trust_env=False) as http:
            seen["stranger"] = (await http.post(turn.url, json={})).status_code

    result = await attempt(stage, task, Acting(play, "legacy"))

    assert (result.outcome, result.reason) == (Outcome.PASSED, "")
    assert (result.calls, result.images, result.approvals) == (9, 1, ("questions",))
    assert result.characters == len(seen["agent"].transcript) - result.calls
    # The first reading of the checks opened Theo's page, but the agent began before it.
    assert '"Climbing crew' in seen["start"]
    own = next(each for each in seen["agents"] if each["name"].startswith("Bench agent"))
    assert (own["scope"], own["phones"]) == ("Chatter", [stage.phones.phone.serial])
    assert (seen["flows"], len(seen["tasks"]), seen["stranger"]) == ("settled flows: 0", 1, 401)
    assert seen["other app"].startswith("scope_denied")
    assert seen["question"].startswith("approval_denied")
    assert "Nobody can help" in seen["help"]
    assert "launcher" in stage.phones.phone.foreground
    assert await leftovers(stage) == [[], []]


async def test_a_card_is_denied_unless_the_task_allows_it_and_each_phone_is_new(stage):
    checks = "checks:\n  - asked: Payments\n    times: 0\n  - in_front: Chatter\n"

    allowed = await attempt(stage, task_of(f"{CHECKOUT}allow: payments\n{checks}"), Acting(pay))
    paid = len(stage.phones.phone.encore.payments)
    denied = await attempt(stage, task_of(CHECKOUT + checks), Acting(pay))

    assert (paid, stage.phones.phone.encore.payments) == (1, [])
    assert allowed.approvals == denied.approvals == ("Payments",)
    assert denied.outcome is Outcome.FAILED
    assert denied.reason == 'Line 7: Approvals asked for "Payments": 1, and not 0.'


async def test_hanging_up_on_the_relay_withdraws_a_card(stage, monkeypatch):
    async def play(agent, turn):
        call = agent.begin("phone_tap", ref=agent.ref("Pay"))
        await eventually(lambda: as_future(stage.client.call("approvals.list")))
        call.cancel()
        await as_future(until(lambda: "withdrawn" in states))

    states = []
    stage.client.listen(lambda event, params: states.append(params.get("state")))
    monkeypatch.setattr(stage.phones, "simulated", False)  # So the card is left open.

    task = task_of(f"{CHECKOUT}allow: Payments\n{IN_CHATTER}limits: {{calls: 1}}")
    result = await attempt(stage, task, Acting(play))

    assert (result.outcome, result.reason) == (Outcome.FAILED, "It made more than 1 call.")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("checks:\n  - in_front: home", "The checks already hold after the set-up."),
        (f"setup:\n  - launch: Nope\n{IN_CHATTER}", "The set-up failed. Line 5, `launch: Nope`"),
        (f"given:\n  - {{page: nope, app: Encore}}\n{IN_CHATTER}", "Line 5: Encore has no page"),
    ],
)
async def test_a_task_that_cannot_begin_is_the_harnesss_failure(stage, text, reason):
    result = await attempt(stage, task_of(text), Idler())

    assert (result.outcome, result.calls) == (Outcome.HARNESS, 0)
    assert result.reason.startswith(reason)


def drop_input(phone):
    phone.faults.effect_delay = 3600


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        (lambda phone: phone.lock(), "The phone is locked"),
        (lambda phone: phone.unplug(), "The phone is "),
        (drop_input, "The phone drops input"),
    ],
)
async def test_a_phone_that_fails_is_not_the_agents_failure(stage, mishap, reason):
    async def play(agent, turn):
        mishap(stage.phones.phone)
        await agent.tap("Chatter", settle_ms=100)

    result = await attempt(stage, task_of(IN_CHATTER), Acting(play))

    assert result.outcome is Outcome.DEVICE, result
    assert result.reason.startswith(reason)
    assert await leftovers(stage) == [[], []]


async def test_a_task_is_unsound_if_its_solution_or_its_teardown_fails(stage):
    text = f"{IN_CHATTER}solution:\n  - launch: Nope\nteardown:\n  - quit: Settings"

    solution, teardown = (await prove(stage, task_of(text))).problems

    assert solution.startswith("Its solution: failed. Line 7, `launch: Nope`: not_found")
    assert "is a system app" in teardown


async def test_on_ones_own_phone_only_a_person_allows_and_all_is_left_as_found(stage):
    client, said = stage.client, []
    device = await stage.phones.provide(client, task_of(CHECKOUT + IN_CHATTER))
    phone = stage.phones.phone
    own = Stage(
        client, stage.url, stage.profile, await OwnPhone.called(client, "pixel 9"), said.append
    )
    flow = "steps:\n  - key: home"
    for name in ("Mine", name_for("steps", device)):  # The second is a killed run's.
        await client.call("flows.save", name=name, text=flow)
    await client.call("agents.add", name=name_for("agent", device), scope="everything")
    task = task_of("""
        phone: real
        apps: Encore
        allow: Payments
        checks:
          - in_front: Chatter
        teardown:
          - rewind: Settings
        solution:
          - tap: Pay
    """)
    phone.settings_app.show("Battery")
    phone.open(phone.encore.package)

    running = Deferred.fromCoroutine(attempt(own, task, Solver(own, task)))
    await until(lambda: said)
    [card] = await client.call("approvals.list")
    assert f"`pinky approvals allow {card['id']}`" in said[0]
    await client.call("approvals.deny", id=card["id"])
    result = await running

    assert (result.outcome, result.reason) == (
        Outcome.HARNESS,
        "Nobody allowed a card that the task needs.",
    )
    assert (phone.encore.payments, phone.foreground) == ([], phone.encore.package)
    assert phone.settings_app.on_first_page
    agents, flows = await leftovers(stage)
    assert (agents, [each["name"] for each in flows]) == ([], ["Mine"])
    await client.call("flows.remove", name="Mine")

    await client.call("phones.pause", device=device)
    paused = await attempt(own, evolve(task, teardown=()), Idler())
    assert paused.outcome is Outcome.DEVICE
    for wrong in ({"lable": "Pay"}, {"role": "knob"}, {"row": "A"}, {"label": "A" * 501}):
        with pytest.raises(RpcError, match="target takes label"):
            await client.call("inspect.screen", device=device, target=wrong)
