"""Flows that a person starts."""

import json
import signal

import pytest

from pinky.model.rpc import RpcError
from pinky.simulator import SimulatedPhone
from tests.cli.running import begin, finish
from tests.support.flows import LUNCH, tapped, write_flow
from tests.support.gateway import eventually
from tests.support.loop import reactor

pytestmark = pytest.mark.aio
BOTH = ["SIM1", "Work phone"]
QUESTION = "steps: [key: home, ask: Ready?, key: back]"


@pytest.fixture
def phones():
    return [SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2", "Work phone")]


async def reach(person, run, *states):
    async def reached():
        rows = await person.call("flows.runs", run=run["run"])
        return tuple(each["state"] for each in rows) == states and rows

    return await eventually(reached)


async def test_the_command_orders_on_two_phones_at_once_and_one_mismatch_stops_no_other(
    gateway, phones
):
    write_flow(gateway, "lunch", LUNCH)
    phones[1].dinely.menu = []
    running = await begin(gateway, "flow", "run", "lunch", "--all", "dish=Miso ramen", "--json")
    card = await gateway.owner.card()
    assert (card["agent"], card["task"]) == ("Owner's flow", "Flow “lunch”: Order Miso ramen")
    assert phones[0].activations("Place order") == 0
    await gateway.owner.call("approvals.allow", id=card["id"])
    ran = await finish(running)

    first, second = sorted(json.loads(ran.out)["phones"], key=lambda it: it["device"])
    assert (ran.status, first["state"], second["state"], second["step"]) == (1, "done", "failed", 2)
    assert f"pinky approvals allow {card['id']}" in ran.err
    assert "Work phone: failed at step 2 of 5: Nothing on the screen fits" in ran.err
    assert [each.items for each in phones[0].dinely.orders] == [("Miso ramen",)]
    assert tapped(phones[1]) == []

    async def pictured():
        task = await gateway.owner.call("history.export", id=second["task"])
        return task["steps"][-1]["screenshots"] and task

    task = await eventually(pictured)
    assert (task["outcome"], task["summary"]) == ("failed", f"Step 2 of 5: {second['reason']}")
    assert task["steps"][-1]["description"] == 'Tap "Add Miso ramen"'
    assert "Popular now" in task["steps"][-1]["result"]
    assert await gateway.owner.call("agents.list") == []


async def test_ctrl_c_stops_its_own_run_and_no_other_task(gateway, phones):
    write_flow(gateway, "ready", QUESTION)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Mine", device="SIM2")
        running = await begin(gateway, "flow", "run", "ready", "--all")
        await gateway.owner.card()
        running.send_signal(signal.SIGINT)
        ran = await finish(running)
        assert (await agent.call("phone_observe")).startswith("settled")
    assert ran.status == 1
    assert "Work phone: failed: Another task has the phone." in ran.out
    assert "Pixel 9: stopped at step 2 of 3: A person stopped it." in ran.out
    assert (await gateway.owner.call("approvals.list"), phones[1].touches) == ([], [])


async def test_a_pause_holds_it_and_a_takeover_ends_it(gateway, phones):
    owner = gateway.owner
    write_flow(gateway, "ready", QUESTION)
    run = await owner.call("flows.run", name="ready", devices=BOTH)
    await reach(owner, run, "waiting", "waiting")
    again = await owner.call("flows.run", name="ready", devices=["SIM1"])
    assert again["phones"][0]["reason"] == "Another task has the phone."

    async with gateway.agent() as agent:
        held = await agent.call("phone_connect", task="Mine", device="SIM1")
    assert held.startswith('lease_held "Pixel 9" is held for a flow that a person started.')

    await owner.call("phones.pause", device="SIM1")
    await owner.call("phones.take_over", device="SIM2")
    await reach(owner, run, "paused", "stopped")
    await owner.call("phones.resume", device="SIM1")
    row, _ = await reach(owner, run, "waiting", "stopped")
    await owner.call("approvals.allow", id=row["approval"])
    rows = await reach(owner, run, "done", "stopped")

    assert [[it.key for it in each.touches] for each in phones] == [["HOME", "BACK"], ["HOME"]]
    assert [told for name, told in owner.events if name == "flow.changed"][-1] == rows[0]
    await owner.call("history.wipe")
    assert await owner.call("flows.runs") == []


async def test_it_takes_the_right_to_each_phone_and_ends_with_that_right(gateway, phones):
    owner, sam = gateway.owner, await gateway.visitor("Sam", "approver", ["Work phone"])
    write_flow(gateway, "ready", QUESTION)
    write_flow(gateway, "broken", "steps:\n- key: home\n- tapp: Pay")
    for wrong, said in [
        ({"devices": BOTH}, 'No phone is called "SIM1"'),
        ({"devices": []}, "Choose a phone"),
        ({"name": "broken"}, "line 3"),
        ({"parameters": {"dish": "Tea"}}, "It takes none"),
    ]:
        with pytest.raises(RpcError, match=said):
            await sam.call("flows.run", **{"name": "ready", "devices": ["SIM2"], **wrong})
    assert await owner.call("history.list") == []

    owners = await owner.call("flows.run", name="ready", devices=["SIM1"])
    sams = await sam.call("flows.run", name="ready", devices=["SIM2"])
    await reach(sam, sams, "waiting")
    assert await sam.call("flows.stop", run=owners["run"]) == {"stopped": 0}
    assert "SIM1" not in repr((await sam.call("flows.runs"), sam.events))

    await owner.call("people.set", person="Sam", role="watcher")
    (row,) = await reach(owner, sams, "stopped")
    assert (row["by"], row["reason"]) == ("Sam", "The rights of the person who started it changed.")
    await reach(owner, owners, "waiting")

    async def is_offline():
        return "offline" in [it["state"] for it in (await owner.call("status.get"))["devices"]]

    phones[1].unplug()
    await eventually(is_offline)
    (row,) = (await owner.call("flows.run", name="ready", devices=["SIM2"]))["phones"]
    assert (row["state"], row["task"], "is offline" in row["reason"]) == ("failed", None, True)
