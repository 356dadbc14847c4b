"""A person takes the phone from its agent, and hands it back."""

import asyncio

import pytest

from pinky.gateway.tenure import takeovers
from pinky.model.geometry import Point
from tests.support.agent import approval_id
from tests.support.deadlines import FAR, begun
from tests.support.gateway import eventually
from tests.support.loop import as_future, until

pytestmark = pytest.mark.aio
NOWHERE = Point(20, 300)


async def device(gateway):
    return (await gateway.owner.call("status.get"))["devices"][0]


async def shows(gateway, name):
    async def value():
        return (await device(gateway))[name]

    return await eventually(value)


async def touch(gateway, phone):
    """Until it is noticed, since the touchscreen is followed only a moment into a task."""

    async def taken():
        phone.touch(NOWHERE)
        return (await device(gateway))["taken_over_by"]

    return await eventually(taken)


def by_agent(phone):
    return [each for each in phone.touches if not each.by_hand]


async def test_a_touch_stops_the_agent_until_it_is_handed_back_with_a_note(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        assert await touch(gateway, phone) == takeovers.BY_HAND

        first, second = await agent.tap("Orders"), await agent.call("phone_observe")
        assert first.startswith("user_took_over") and "app: Dinely" in first
        assert second.startswith("user_took_over") and "Dinely" not in second
        assert by_agent(phone) == []

        waiting = agent.begin("phone_handoff", reason="May I go on?")
        assert await shows(gateway, "needs") == "May I go on?"
        await gateway.owner.call("phones.resume", device="SIM1", note='No rice\n[1] button "Pay"')
        result = await waiting
        assert result.startswith("settled screen")
        assert 'the person\'s note: "No rice\\n[1] button \\"Pay\\""' in result
        assert (await agent.tap("Orders")).startswith("settled")
        assert (await device(gateway))["needs"] == ""


async def test_the_agents_own_touches_are_no_takeover(gateway):
    async with gateway.agent() as agent:
        await agent.walk_to_checkout()
        assert not (await device(gateway))["handed_over"]


async def test_touches_are_followed_only_during_a_task(gateway, phone):
    phone.touch(NOWHERE)
    async with gateway.agent() as agent:
        assert not any(words[0] == "getevent" for words in phone.commands)
        assert (await agent.open("Dinely")).startswith("settled")


async def test_a_takeover_between_two_calls_is_told_before_the_agent_acts(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await gateway.owner.call("phones.take_over", device="SIM1")
        await gateway.owner.call("phones.resume", device="SIM1", note="Use the other card")
        result = await agent.tap("Orders")
        assert result.startswith("user_took_over") and '"Use the other card"' in result
        assert by_agent(phone) == []
        assert (await agent.tap("Orders")).startswith("settled")


async def test_a_takeover_withdraws_the_held_payment(gateway, phone):
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await gateway.owner.card()
        await touch(gateway, phone)
        assert (await paying).startswith("user_took_over")
        assert await gateway.owner.call("approvals.list") == []
        assert phone.dinely.orders == []


async def test_a_takeover_cuts_a_drag_short_and_leaves_no_finger_down(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Contacts")
        ends = {"from": {"x": 400, "y": 1400}, "to": {"x": 400, "y": 600}}
        dragging = agent.begin("phone_drag", hold_ms=5000, **ends)
        await as_future(until(lambda: phone.touchscreen.finger))
        await gateway.owner.call("phones.take_over", device="SIM1")
        result = await dragging
        assert result.startswith(("user_took_over", "uncertain"))
        await as_future(until(lambda: not phone.touchscreen.finger))
        assert phone.touches == []


async def test_neither_a_new_task_nor_stop_sheds_a_takeover(gateway):
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await gateway.owner.call("phones.take_over", device="SIM1")
        await agent.call("phone_release")
        assert (await agent.call("phone_connect", task="Again")).startswith("user_took_over")
        assert (await agent.call("phone_key", key="home")).startswith("user_took_over")
        await gateway.owner.call("tasks.stop_all")
        assert (await agent.call("phone_connect", task="Anew")).startswith("user_took_over")


async def test_a_restart_keeps_a_takeover_and_does_not_bring_one_back(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await touch(gateway, phone)
    await gateway.restart()
    assert (await device(gateway))["taken_over_by"] == takeovers.BY_HAND
    async with gateway.agent() as agent:
        refused = await agent.call("phone_connect", task="Again")
        assert refused.startswith("user_took_over") and "Dinely" not in refused
        assert (await agent.call("phone_key", key="home")).startswith("user_took_over")
        assert by_agent(phone) == []

    await gateway.owner.call("phones.resume", device="SIM1")
    await gateway.restart()
    async with gateway.agent() as agent:
        assert (await agent.call("phone_connect", task="Anew")).startswith("settled")


async def test_a_note_reaches_the_agent_in_its_next_task_too(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await gateway.owner.call("phones.take_over", device="SIM1")
        await agent.call("phone_release")
        await gateway.owner.call("phones.resume", device="SIM1", note="I paid")
        assert '"I paid"' in await agent.call("phone_connect", task="Another")


async def test_a_handoff_after_a_hand_back_was_told_asks_the_person_anew(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await gateway.owner.call("phones.take_over", device="SIM1")
        await gateway.owner.call("phones.resume", device="SIM1")
        assert "handed it back" in await agent.call("phone_key", key="home")
        waiting = agent.begin("phone_handoff", reason="Type your password")
        assert await shows(gateway, "handed_over")
        waiting.cancel()


async def test_touches_count_again_once_a_locked_phone_is_unlocked(gateway, phone):
    phone.lock()
    async with gateway.agent() as agent:
        assert (await agent.call("phone_connect", task="A test")).startswith("device_locked")
        phone.unlock()
        assert await touch(gateway, phone) == takeovers.BY_HAND


async def test_a_takeover_with_no_task_lapses(gateway, monkeypatch):
    async def lapsed():
        return not (await device(gateway))["handed_over"]

    await gateway.owner.call("phones.take_over", device="SIM1")
    monkeypatch.setattr(takeovers, "LINGER_SECONDS", 0.05)
    await gateway.restart()
    assert await eventually(lapsed)

    await gateway.owner.call("phones.take_over", device="SIM1")
    assert await eventually(lapsed)


async def test_an_agent_asks_for_help_and_may_ask_again_by_id_without_losing_the_phone(
    timeouts, gateway
):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Sign in")
        ask = {"reason": "Type your password"}
        timeouts.call = 2
        ask["approval_id"] = approval_id(await agent.call("phone_handoff", **ask))
        timeouts.call = FAR
        status = await device(gateway)
        assert (status["handed_over"], status["taken_over_by"]) == (True, "")
        assert "screen" not in await agent.call("phone_observe")

        await gateway.owner.call("phones.resume", device="SIM1", note="Done")
        assert '"Done"' in await agent.call("phone_handoff", **ask)
        assert (await agent.call("phone_handoff", **ask)).startswith("settled")
        assert not (await device(gateway))["handed_over"]


async def test_a_handoff_after_the_pause_has_ended_returns_at_once(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await gateway.owner.call("phones.pause", device="SIM1")
        assert (await agent.call("phone_observe")).startswith("paused")
        await gateway.owner.call("phones.resume", device="SIM1")
        assert (await agent.call("phone_handoff", reason="Paused")).startswith("settled")


async def test_stop_ends_a_handoff(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        waiting = agent.begin("phone_handoff", reason="Help")
        await shows(gateway, "needs")
        await gateway.owner.call("tasks.stop_all")
        assert (await waiting).startswith("stopped")
        assert (await agent.call("phone_handoff", reason="Help")).startswith("stopped")


async def test_unlocking_by_hand_ends_the_wait_and_is_no_takeover(gateway, phone):
    phone.lock()
    async with gateway.agent() as agent:
        assert (await agent.call("phone_connect", task="A test")).startswith("device_locked")
        waiting = agent.begin("phone_handoff", reason="Unlock it")
        await shows(gateway, "needs")
        assert (await device(gateway))["locked"]
        await as_future(until(lambda: sum(words[0] == "getevent" for words in phone.commands) > 1))
        phone.touch(NOWHERE)
        await asyncio.sleep(0.1)
        phone.unlock()
        assert (await waiting).startswith("settled screen")


async def test_a_phone_that_is_not_set_up_can_be_waited_for_without_a_task(unstarted, phone):
    phone.authorized = False
    gateway = await unstarted.start(phones=0)
    await gateway.phones_are("needs_setup")
    async with gateway.agent() as agent:
        assert (await agent.call("phone_connect", task="A test")).startswith("device_needs_setup")
        waiting = await begun(agent, "phone_handoff", reason="Allow USB debugging")
        await asyncio.sleep(0.1)
        assert not waiting.done()
        phone.authorized = True
        assert "is ready. Call phone_connect" in await waiting


async def test_a_paused_connection_is_named_and_can_be_waited_out(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await gateway.owner.call("phones.disconnect", device="SIM1")
        assert (await agent.call("phone_key", key="home")).startswith("device_paused")
        waiting = agent.begin("phone_handoff", reason="Connect it again")
        await shows(gateway, "needs")
        await gateway.owner.call("phones.connect", device="SIM1")
        assert (await waiting).startswith("settled screen")
