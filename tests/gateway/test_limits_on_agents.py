"""Modes, a task's apps, rate limits, and agents without a scope."""

import asyncio

import pytest

from pinky.model.rpc import RpcError
from pinky.simulator.system import shade
from tests.support.agent import approval_id
from tests.support.deadlines import left_pending

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]


@pytest.mark.parametrize(
    ("method", "params"), [("policy.set", {}), ("phones.set_mode", {"device": "SIM1"})]
)
async def test_a_mode_takes_hold_of_a_running_task(gateway, phone, method, params):
    async with gateway.agent() as agent:
        await agent.walk_to_checkout()
        await gateway.owner.call(method, **params, mode="read-only")
        assert (await agent.tap("Place order")).startswith("blocked_by_policy rule: Read-only")
        assert (await agent.tap("Back")).startswith("settled")

        await gateway.owner.call(method, **params, mode="watch-only")
        touches = len(phone.touches)
        for tool, arguments in (("phone_key", {"key": "home"}), ("phone_launch", {"app": "Orbit"})):
            assert (await agent.call(tool, **arguments)).startswith(
                "blocked_by_policy rule: Watch-only"
            )
        assert (await agent.call("phone_observe")).startswith("settled")

    assert (len(phone.touches), phone.foreground) == (touches, "com.dinely.app")


async def test_a_read_only_app_is_not_worked_through_its_notification(gateway, phone, monkeypatch):
    def send_button(icon, label, action, **options):
        return icon_button(icon, "Send", lambda: None, **options)

    icon_button = shade.icon_button
    monkeypatch.setattr(shade, "icon_button", send_button)
    phone.receive_message("Maya", "Lunch?")
    phone.shade.open()
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Answer Maya")
        await gateway.owner.call("apps.set_read_only", app="Chatter", on=True)
        assert (await agent.tap("Send")).startswith("blocked_by_policy rule: Read-only apps")
        assert phone.activations("Send") == 0

        await gateway.owner.call("apps.set_read_only", app="Chatter", on=False)
        await gateway.owner.call("apps.set_read_only", app="Dinely", on=True)
        assert (await agent.tap("Send")).startswith("settled")


async def test_a_rule_that_tightens_while_a_card_waits_beats_the_allow(gateway, phone):
    async with gateway.agent() as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        card = await gateway.owner.card()
        await gateway.owner.call("policy.set", mode="read-only")
        await gateway.owner.call("approvals.allow", id=card["id"])

        assert (await call).startswith("blocked_by_policy rule: Read-only")

    assert phone.activations("Place order") == 0


async def test_outside_a_tasks_apps_touches_are_denied_and_typing_asks(gateway, phone):
    await gateway.owner.call("tasks.set_apps", device="SIM1", apps=["Dinely"])
    async with gateway.agent() as agent:
        assert (await agent.open("Orbit")) == "scope_denied This task may only use Dinely."
        await agent.tap("Orbit")
        assert (await agent.tap('Sign in"')).startswith("scope_denied")

        call = agent.begin("phone_type", ref=agent.ref("Email"), text="me@example.com")
        card = await gateway.owner.card()
        assert phone.orbit.email.text == ""
        kept = await gateway.owner.call("approvals.allow", id=card["id"], lift="always")
        await call
        assert "No approval needed" in await agent.call("phone_type", text="you@example.com")

    assert (card["rule"], kept["lift"]) == ("Outside the task's apps", "task")
    assert phone.orbit.email.text == "you@example.com"


async def test_neither_a_new_task_nor_a_restart_sheds_a_tasks_apps(gateway, monkeypatch):
    token = await gateway.token()
    async with gateway.agent(token=token) as agent:
        await agent.call("phone_connect", task="Lunch")
        await gateway.owner.call("tasks.set_apps", device="SIM1", apps=["Dinely"])
        assert (await agent.open("Orbit", "Another")).startswith("scope_denied")
        await agent.call("phone_release")
    await gateway.restart()
    async with gateway.agent(token=token) as agent:
        assert (await agent.open("Orbit", "A third")).startswith("scope_denied")
        monkeypatch.setattr("pinky.gateway.tenure.task_apps.LINGER_SECONDS", 0)
        await agent.call("phone_release")

        assert (await agent.open("Orbit", "Much later")).startswith("settled")


async def test_a_rate_limit_counts_across_agents_and_restarts_but_never_traps(gateway, phone):
    limit = {"app": "Dinely", "most": 3, "per": "hour"}
    await gateway.owner.call("rate_limits.set", limit=limit)
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await agent.tap("Orders")
    await gateway.restart()
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="More")
        assert (await agent.tap("Account")).startswith("settled")

        refused = await agent.tap("Orders")

        assert (await agent.call("phone_key", key="home")).startswith("settled")
    assert refused.startswith(
        "blocked_by_policy rule: Rate limit · This app takes at most 3 inputs per hour."
    )
    assert phone.activations("Orders") == 1


async def test_an_agent_without_a_scope_waits_for_a_person_to_choose_one(timeouts, gateway, phone):
    token = (await gateway.owner.call("agents.add", name="New"))["token"]
    async with gateway.agent(token=token) as agent:
        assert "must approve this agent" in await agent.call("phone_observe")
        held = approval_id(await left_pending(gateway, agent.begin("phone_connect", task="Lunch")))
        await gateway.owner.call("approvals.deny", id=held)
        denied = await agent.call("phone_connect", task="Lunch", approval_id=held)

        held = approval_id(await left_pending(gateway, agent.begin("phone_connect", task="Lunch")))
        card = await gateway.owner.card()
        assert not any(command[0] == "uiautomator" for command in phone.commands)
        with pytest.raises(RpcError, match="Choose the new agent's scope"):
            await gateway.owner.call("approvals.allow", id=held)
        call = agent.begin("phone_connect", task="Lunch", approval_id=held)
        await gateway.owner.call("approvals.allow", id=held, scope="Dinely")
        assert (await call).startswith("settled")
        assert (await agent.call("phone_launch", app="Orbit")).startswith("scope_denied")

        await gateway.owner.call("agents.set_scope", agent="New", scope="watch-only")
        assert "Watch-only" in await agent.call("phone_launch", app="Dinely")

    assert denied.startswith("approval_denied rule: New agent")
    assert (card["kind"], card["agent"], card["task"]) == ("agent", "New", "Lunch")
    assert [each["scope"] for each in await gateway.owner.call("agents.list")] == ["watch-only"]


async def test_a_new_agent_is_either_allowed_or_denied(gateway):
    token = (await gateway.owner.call("agents.add", name="New"))["token"]
    async with gateway.agent(token=token) as agent:
        call = agent.begin("phone_connect", task="Lunch")
        card = await gateway.owner.card()
        allowed, denied = await asyncio.gather(
            gateway.owner.call("approvals.allow", id=card["id"], scope="everything"),
            gateway.owner.call("approvals.deny", id=card["id"]),
            return_exceptions=True,
        )

        assert (await call).startswith("settled")

    assert (allowed["state"], type(denied)) == ("allowed", RpcError)


async def test_a_launch_in_a_region_tells_nothing_of_a_blocked_app(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        result = await agent.call("phone_launch", app="Northbank", region="CA")
    assert result.startswith("blocked_by_policy")
    assert not any("locale" in words for words in phone.commands)
