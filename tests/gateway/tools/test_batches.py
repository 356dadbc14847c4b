import asyncio

import pytest

from tests.support.agent import approval_id
from tests.support.deadlines import FAR, begun, left_pending, timers_of
from tests.support.fast import fast_gateway
from tests.support.gateway import eventually
from tests.support.loop import as_future, until

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio
HOME = {"tool": "key", "key": "home"}
BACK = {"tool": "key", "key": "back"}


def statuses(result):
    return [line.split()[3] for line in result.splitlines() if line.startswith("step ")]


async def pay_then_go_home(agent):
    pay = await agent.walk_to_checkout()
    note = {"tool": "phone_type", "ref": str(agent.ref("Note")), "text": "!", "append": "true"}
    return [note, {"tool": "key", "arguments": {"key": "back"}}, {"tool": "tap", "ref": pay}, HOME]


async def test_it_stops_at_the_first_step_that_is_not_settled(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        steps = [{"tool": "launch", "app": "Dinely"}, {"tool": "tap", "ref": 9999}, HOME]
        result = await agent.call("phone_batch", steps=steps, intent="Look around")
    assert result.startswith("not_found at step 2 of 3")
    assert (statuses(result), phone.foreground) == (["settled", "not_found"], "com.dinely.app")
    recorded = [(each["tool"], each["intent"]) for each in await fast_gateway.owner.steps()]
    assert recorded == [("phone_launch", "Look around"), ("phone_tap", "Look around")]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"tool": "batch"}, "tool must be one of tap"),
        ({"tool": "tap"}, "either ref"),
        ({"tool": "key", "key": "menu"}, "key must be"),
        ({"tool": "tap", "ref": 1, "approval_id": "ap_1"}, "to the batch"),
    ],
)
async def test_a_bad_step_is_named_before_any_is_taken(gateway, phone, bad, said):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        result = await agent.call("phone_batch", steps=[HOME, bad])
        too_long = await agent.call("phone_batch", steps=[HOME] * 51)
    assert result.startswith("invalid_arguments Step 2:") and said in result
    assert "at most 50" in too_long
    assert phone.touches == []


async def test_a_held_batch_resumes_at_the_held_step_however_it_is_repeated(
    timeouts, fast_gateway, phone
):
    async with fast_gateway.agent() as agent:
        steps = await pay_then_go_home(agent)
        held = await left_pending(fast_gateway, agent.begin("phone_batch", steps=steps))
        card = await fast_gateway.owner.card()
        assert (approval_id(held), statuses(held)) == (card["id"], ["settled"] * 2)
        other = await agent.call("phone_batch", steps=steps[2:], approval_id=card["id"])
        assert other.startswith("invalid_arguments")

        with_id = await begun(agent, "phone_batch", steps=steps, approval_id=card["id"])
        without = await begun(agent, "phone_batch", steps=steps)
        await fast_gateway.owner.call("approvals.allow", id=card["id"])
        done = await with_id
        assert done.startswith("settled all 4 steps") and "Order placed" in done
        assert await without == done
        assert await agent.call("phone_batch", steps=steps, approval_id=card["id"]) == done
    assert (len(phone.dinely.orders), phone.activations("Place order")) == (1, 1)
    assert sum(touch.text == "!" for touch in phone.touches) == 1


async def test_a_denied_step_ends_the_batch(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        running = agent.begin("phone_batch", steps=await pay_then_go_home(agent))
        await fast_gateway.owner.call("approvals.deny", id=(await fast_gateway.owner.card())["id"])
        assert (await running).startswith("approval_denied at step 3 of 4")
    assert (phone.dinely.orders, phone.foreground) == ([], "com.dinely.app")


async def test_a_batch_that_outlasts_its_call_goes_on_in_the_next_and_repeats_nothing(
    timeouts, fast_gateway, phone
):
    steps = [{"tool": "swipe", "direction": "up", "duration_ms": 1000}] * 3
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        phone.open("com.google.android.contacts")
        timeouts.call = 2
        result = await agent.call("phone_batch", steps=steps)
        assert result.startswith("approval_pending")
        while result.startswith("approval_pending"):
            result = await agent.call("phone_batch", steps=steps, approval_id=approval_id(result))
    assert (statuses(result), len(phone.touches)) == (["settled"] * 3, 3)


async def test_a_call_that_runs_out_between_two_steps_is_pending_too(timeouts, gateway, phone):
    async def first_has_settled():
        return [each["status"] for each in await gateway.owner.steps()] == ["settled"]

    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        steps = [{"tool": "launch", "app": "Dinely"}, HOME]
        timeouts.call = 3
        running = agent.begin("phone_batch", steps=steps)
        await as_future(until(lambda: phone.foreground == "com.dinely.app"))
        phone.faults.hang.arm("screencap", times=1)  # The first step's last picture.
        held = approval_id(await running)
        await eventually(first_has_settled)
        phone.unplug()
        phone.plug()
        await gateway.phones_are("ready")
        result = await agent.call("phone_batch", steps=steps, approval_id=held)
        while result.startswith("approval_pending"):
            result = await agent.call("phone_batch", steps=steps, approval_id=approval_id(result))
    assert statuses(result) == ["settled"] * 2


@pytest.mark.parametrize(
    ("method", "status"),
    [("tasks.stop", "stopped"), ("phones.pause", "paused"), ("phones.take_over", "user_took_over")],
)
async def test_a_person_ends_it_with_nothing_more(fast_gateway, phone, method, status):
    steps = [{"tool": "swipe", "direction": "up", "duration_ms": 1200}] * 5
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        running = agent.begin("phone_batch", steps=steps)
        await as_future(until(lambda: phone.touchscreen.finger))
        await fast_gateway.owner.call(method, device="SIM1")
        assert (await running).startswith(status)
        await as_future(until(lambda: not phone.touchscreen.finger))
    assert len(phone.touches) == 1


async def test_a_batch_resent_while_its_first_call_is_held_runs_once(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        steps = [{"tool": "tap", "ref": await agent.walk_to_checkout()}, BACK]
        first = agent.begin("phone_batch", steps=steps)
        card = await fast_gateway.owner.card()
        again = await begun(agent, "phone_batch", steps=steps)
        await fast_gateway.owner.call("approvals.allow", id=card["id"])
        await asyncio.gather(first, again)
    tools = [each["tool"] for each in await fast_gateway.owner.steps()]
    assert tools.count("phone_key") == 1
    assert first.result() == again.result()


async def test_an_overtaken_batch_still_tells_what_its_last_step_did(
    timeouts, fast_gateway, phone, monkeypatch
):
    monkeypatch.setattr("pinky.gateway.steps.pipeline._MOST_TICKETED", 3)
    path = {"from": {"x": 300, "y": 900}, "to": {"x": 300, "y": 500}}
    steps = [{"tool": "drag", **path, "hold_ms": 0, "duration_ms": 2000}, HOME]
    phone.open("com.google.android.contacts")
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        timeouts.call = 2
        held = approval_id(await agent.call("phone_batch", steps=steps))
        other = await agent.call("phone_batch", steps=[BACK] * 3)
        while other.startswith("approval_pending"):
            own = {} if "did nothing" in other else {"approval_id": approval_id(other)}
            other = await agent.call("phone_batch", steps=[BACK] * 3, **own)
        result = await agent.call("phone_batch", steps=steps, approval_id=held)
    assert result.startswith("stale at step 2 of 2")
    assert statuses(result) == ["settled", "stale"]


async def test_a_batch_that_begins_with_a_held_call_resumes_it(timeouts, fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await fast_gateway.owner.call("policy.set", preset="everything")
        alone = agent.begin("phone_launch", app="Dinely")
        card = await fast_gateway.owner.card()
        steps = [{"tool": "launch", "app": "Dinely"}]
        joined = await begun(agent, "phone_batch", steps=steps)
        for deadline in timers_of():
            deadline.reset(0)
        result, _ = await asyncio.gather(joined, alone)
        await fast_gateway.owner.call("approvals.allow", id=card["id"])
        while result.startswith("approval_pending"):
            result = await agent.call("phone_batch", steps=steps, approval_id=approval_id(result))
    assert (statuses(result), phone.foreground) == (["settled"], "com.dinely.app")


async def test_a_pause_between_two_calls_ends_it_too(timeouts, fast_gateway, phone):
    steps = [{"tool": "wait_for", "text": "Ada Alder", "timeout_ms": 30000}, HOME]
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        timeouts.call = 0.3
        held = approval_id(await agent.call("phone_batch", steps=steps))
        timeouts.call = FAR
        await fast_gateway.owner.call("phones.pause", device="SIM1")
        phone.open("com.google.android.contacts")
        await fast_gateway.owner.call("phones.resume", device="SIM1")
        result = await agent.call("phone_batch", steps=steps, approval_id=held)
    assert (statuses(result), phone.foreground) == (["stale"], "com.google.android.contacts")


async def test_a_batch_behind_another_held_call_says_whose_id_that_is(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        asking = agent.begin("phone_request_approval", summary="Go on?")
        card = await gateway.owner.card()
        steps = [{"tool": "wait_for", "text": "Dinely"}, HOME]
        behind = await agent.call("phone_batch", steps=steps)
        mistaken = await agent.call("phone_batch", steps=steps, approval_id=card["id"])
        await gateway.owner.call("approvals.allow", id=card["id"])
        assert "said yes" in await asking
    first = behind.splitlines()[0]
    assert first.startswith("approval_pending at step 2 of 2") and card["id"] not in first
    assert "another call's" in first and "new batch from step 2 on" in first
    assert "Repeat that phone_request_approval call" in behind
    assert mistaken.startswith("invalid_arguments That approval_id belongs to another call")
    assert phone.touches == []
