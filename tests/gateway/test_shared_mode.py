"""An agent gives way to the person on a shared phone, and goes on once they put it down."""

import pytest

from pinky.gateway.tenure import lull, signs
from tests.gateway.test_takeover import by_agent, device, shows, touch
from tests.gateway.tools.replay.test_runs import QUESTION, reach
from tests.support.fast import start_fast
from tests.support.flows import write_flow
from tests.support.gateway import eventually, with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import as_future, until

pytestmark = pytest.mark.aio
QUIET = "--quiet-time=0.15"
USING = "user_took_over The person is using the phone."


@pytest.fixture
def looks(monkeypatch):
    """Waits for more looks than any quiet time here takes."""
    count, check = [0], lull.Lull._check

    async def counted(self):
        await check(self)
        count[0] += 1

    async def wait():
        enough = count[0] + 6

        async def done():
            return count[0] >= enough

        await eventually(done)

    monkeypatch.setattr(lull.Lull, "_check", counted)
    return wait


async def is_back(gateway):
    async def back():
        return not (await device(gateway))["handed_over"]

    return await eventually(back)


async def test_an_android_phone_passes_back_and_forth(unstarted, phone, looks):
    gateway = await unstarted.start(QUIET)
    await gateway.owner.call("phones.set_options", device="SIM1", shared=True)
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await gateway.owner.card()
        phone.on_a_call = True
        await touch(gateway, phone)
        refused = await paying
        assert refused.startswith(USING) and "Dinely" not in refused
        assert await gateway.owner.call("approvals.list") == []

        waiting = agent.begin("phone_handoff", reason="Waiting")
        await looks()
        status = await device(gateway)
        assert (status["yielded"], status["needs"]) == (True, "")
        phone.open("com.chatter.app")
        phone.lock()
        phone.on_a_call = False
        assert await shows(gateway, "locked")
        phone.unlock()
        assert "left this app open" in await waiting
        assert (await agent.call("phone_observe")).startswith("blocked_by_policy")
        assert "left this app open" in await agent.call("phone_connect", task="Another")
        await agent.call("phone_release")
        async with gateway.agent() as other:
            assert "left this app open" in await other.call("phone_connect", task="A third")
            await other.call("phone_release")
        await agent.call("phone_connect", task="The last")
        assert "Maya" not in agent.transcript
        assert (await agent.call("phone_launch", app="Dinely")).startswith("settled")

        # It was picked up and put down between two calls.
        sent, phone.plays_video = len(by_agent(phone)), True
        await touch(gateway, phone)
        await looks()
        assert (await device(gateway))["yielded"]
        phone.plays_video = False
        await is_back(gateway)
        late = await agent.call("phone_tap", x=300, y=600)
        assert "has put it down" in late and "app: Dinely" in late
        assert len(by_agent(phone)) == sent and phone.dinely.orders == []

        # A call for help that it makes before it has heard of the touch is a real one.
        phone.plays_video = True
        await touch(gateway, phone)
        asking = agent.begin("phone_handoff", reason="Type your password")
        assert await shows(gateway, "needs")
        assert not (await device(gateway))["yielded"]
        await gateway.owner.call("phones.resume", device="SIM1")
        await asking

        await touch(gateway, phone)
    log = await gateway.owner.call("history.happenings")
    assert sorted(each["kind"] for each in log) == ["handed_back", "took_over", "used", "used"]

    await gateway.restart(QUIET)
    async with gateway.agent() as agent:
        assert (await agent.call("phone_connect", task="Again")).startswith(USING)
        await gateway.owner.call("phones.take_over", device="SIM1")
        await touch(gateway, phone)
        status = await device(gateway)
        assert (status["shared"], status["handed_over"], status["yielded"]) == (True, True, False)


async def test_a_yield_ends_a_batch_in_mid_gesture_and_tells_nothing_of_its_time(
    unstarted, phones, phone
):
    gateway = await start_fast(unstarted, phones, QUIET)
    await gateway.owner.call("phones.set_options", device="SIM1", shared=True)
    async with gateway.agent() as agent:
        await agent.open("Daybook")
        steps = [{"tool": "gesture", "name": "long_hold", "x": 400, "y": 1500}] * 5
        batch = agent.begin("phone_batch", steps=steps)
        await as_future(until(lambda: phone.touchscreen.finger))
        phone.on_a_call = True
        await touch(gateway, phone)
        assert (await batch).startswith(("user_took_over", "uncertain"))
        await as_future(until(lambda: not phone.touchscreen.finger))
        sent = len(by_agent(phone))

        phone.screen.toast("Sent to Dad", "com.chatter.app")
        await gateway.owner.call("phones.pause", device="SIM1")
        phone.on_a_call = False
        await is_back(gateway)
        assert (await device(gateway))["paused"]
        await gateway.owner.call("phones.resume", device="SIM1")
        seen = await agent.call("phone_observe")
        assert "app: Daybook" in seen and "Dad" not in seen
        assert len(by_agent(phone)) == sent < len(steps)


async def test_a_persons_flow_goes_on_only_from_the_screen_that_it_left(unstarted, phone):
    gateway = await unstarted.start(QUIET)
    owner = gateway.owner
    await owner.call("phones.set_options", device="SIM1", shared=True)
    write_flow(gateway, "ready", QUESTION)
    run = await owner.call("flows.run", name="ready", devices=["SIM1"])
    for left_in, state in ((None, "waiting"), ("com.chatter.app", "failed")):
        await reach(owner, run, "waiting")
        phone.on_a_call = True
        await touch(gateway, phone)
        await reach(owner, run, "paused")
        if left_in:
            phone.open(left_in)
        phone.on_a_call = False
        (row,) = await reach(owner, run, state)
    assert "left it on another screen" in row["reason"]
    assert [each.key for each in by_agent(phone)] == ["HOME"]


@pytest.fixture
def with_an_iphone(tmp_path):
    iphone = wda_iphone()
    with with_iphones(tmp_path, [iphone]) as unstarted:
        yield unstarted, iphone


async def test_an_iphone_is_given_up_for_what_shows_on_it(with_an_iphone, monkeypatch):
    monkeypatch.setattr(signs, "EFFECT_SECONDS", 0)
    monkeypatch.setattr(signs, "LOOK_SECONDS", 0.1)
    unstarted, iphone = with_an_iphone
    gateway = await unstarted.start(QUIET)
    await gateway.owner.call("phones.set_options", device=iphone.udid, shared=True)
    async with gateway.agent() as agent:
        assert (await agent.open("Dinely")).startswith("settled")
        assert (await agent.tap("Orders")).startswith("settled")
        assert await gateway.owner.call("history.happenings") == []

        iphone.open("com.chatter.app")
        await eventually(lambda: gateway.owner.call("history.happenings"))
        await is_back(gateway)
        sent = len(iphone.touches)
        late = await agent.call("phone_tap", x=300, y=600)
        assert "has put it down" in late and "left this app open" in late
        assert len(iphone.touches) == sent
        assert "withheld" not in await agent.call("phone_launch", app="Chatter")
