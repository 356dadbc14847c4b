import re
from datetime import date, time

import pytest

from pinky.gateway.tools import picking
from pinky.simulator import TouchKind
from tests.bypass.conftest import brief_settling
from tests.client.agent.scripting import be_an_agent, start
from tests.support.agent import approval_id
from tests.support.flows import write_flow
from tests.support.loop import wait_aio

__all__ = ["brief_settling"]
pytestmark = pytest.mark.aio


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    monkeypatch.setattr(picking, "_MOVE_MS", 20)
    monkeypatch.setattr(picking, "_REST_MS", 60)


async def show(agent, clock, page):
    clock.switch_to(page)
    return await agent.call("phone_observe")


async def set_the_usual_pickers(agent, clock):
    """The same story on both platforms."""

    async def pick(value, label=None):
        ref = {"ref": agent.ref(label)} if label else {}
        return (await agent.call("phone_pick", value=value, **ref)).partition("\n")[0]

    await show(agent, clock, clock.focus_time)
    assert (await pick("7")).startswith('invalid_arguments "7" does not say what each of 3 wheels')
    assert await pick("50 min", "Session") == 'settled now "50 · 4 · 5"'
    assert await pick("17", "Rounds") == 'settled now "50 · 17 · 5"'
    assert (clock.session.value, clock.rounds.value) == ("50", "17")

    await show(agent, clock, clock.new_alarm)
    assert re.fullmatch(r'settled now "12.* · 58.* · PM"', await pick("12:58"))
    assert clock.time.value == time(12, 58)
    assert (await pick("12:58 pm")).startswith("settled already")

    await show(agent, clock, clock.countdown)
    assert (await pick("2028年2月29日")).startswith("settled now")
    assert clock.date.value == date(2028, 2, 29)

    await show(agent, clock, clock.timer)
    assert (await pick("73 min")).startswith("settled now") and clock.duration == 73 * 60

    await show(agent, clock, clock.sounds)
    return await pick("40%")


async def test_the_pickers_of_android_are_set_and_read_back(gateway, phone):
    clock = phone.clock_app
    async with gateway.agent() as agent:
        await agent.open(clock.package)
        assert (await agent.call("phone_pick", value="5")).startswith("not_found This screen shows")
        slid = await set_the_usual_pickers(agent, clock)
        assert slid.startswith("uncertain The slider was moved to about 40%. It tells no value")
        assert abs(clock.volume.value - 40) <= 1

        lacking = await agent.call("phone_pick", value="Gong")
        assert lacking.startswith(
            'not_found The "Tone" wheel showed no "Gong". It has "Ripple", "Bells", "Harp", '
            '"Bell", "Sunrise", "Drums", "Cricket", "Waves". It is as it was: "Harp".\n'
        )
        assert clock.tone.value == "Harp"

        await show(agent, clock, clock.focus_time)
        stuck = await agent.call("phone_pick", value="6", ref=agent.ref("Rest"))
        assert stuck.startswith('unsupported The "Rest" wheel does not respond.')

        clock.show_clock_face()
        assert (await agent.call("phone_pick", value="7:31")).startswith('settled now "7:31 AM"')
        assert clock.time.value == time(7, 31)

        clock.show_calendar()
        assert (await agent.call("phone_pick", value="2033-03-09")).startswith("settled now")
        assert clock.date.value == date(2033, 3, 9)
        clock.calendar.earliest = date(2033, 2, 20)
        early = await agent.call("phone_pick", value="2033-01-05")
        assert early.startswith("not_found The calendar offers no 2033-01-05. Nearest: 2033-02-20.")
        assert clock.date.value == date(2033, 3, 9)


@pytest.fixture
def companion_gateway(unstarted):
    return wait_aio(unstarted.start("--companion=shell"))


async def test_picks_in_a_batch_outlast_their_call_and_become_a_flow(
    timeouts, companion_gateway, phone, monkeypatch
):
    clock, owner = phone.clock_app, companion_gateway.owner
    async with companion_gateway.agent() as agent:
        await agent.open(clock.package)
        await agent.tap("Sounds")
        steps = [{"tool": "pick", "value": "40%"}, {"tool": "tap", "ref": agent.ref("Focus")}]
        assert 'phone_pick: settled now "40%"' in await agent.call("phone_batch", steps=steps)

        call = {"value": "9", "ref": agent.ref("Rounds")}
        patience, timeouts.call = timeouts.call, 0
        while (result := await agent.call("phone_pick", **call)).startswith("device_offline"):
            pass  # The step before it still has the phone.
        ticket = approval_id(result)
        timeouts.call = patience
        assert (await agent.call("phone_pick", **call, approval_id=ticket)).startswith(
            "settled now"
        )
        assert TouchKind.SWIPE in [touch.kind for touch in phone.touches]
        await agent.call("phone_release", outcome="done")

        described = [step["description"] for step in await owner.steps()]
        assert described[-3:] == [
            "Set “Alarm volume” to “40%”",
            "Tap “Focus”",
            "Set “Rounds” to “9”",
        ]
        task = (await owner.call("history.list"))[0]
        text = (await owner.call("flows.draft", task=task["id"]))["text"]
        write_flow(companion_gateway, "focus", text)
        clock.volume.value = 90
        clock.rounds.select("14")
        await agent.call("phone_connect", task="Again")
        replayed = await agent.call("phone_flow", name="focus", parameters={"rounds": 12})
        assert replayed.startswith("settled"), text + replayed
        assert (clock.volume.value, clock.rounds.value) == (40, "12")
        await agent.call("phone_release")

    def script(sdk):
        sdk.pick(30, "Session")
        return {each.value for each in sdk.screen.elements if each.value}

    await be_an_agent(companion_gateway, monkeypatch)
    assert await start(script) == {"30", "12", "5"}
