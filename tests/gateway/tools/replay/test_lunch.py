"""A lunch order is recorded through MCP, saved as a flow, and replayed on an app that changed."""

import asyncio

import pytest

from pinky.simulator import SimulatedPhone
from tests.support.flows import tapped
from tests.support.gateway import eventually, with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import reactor, wait_aio

pytestmark = pytest.mark.aio
DISH = "Chicken rice bowl"


@pytest.fixture
def phones():
    return [SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2", "Work phone")]


@pytest.fixture
def iphone():
    return wda_iphone()


@pytest.fixture
def iphone_gateway(tmp_path, iphone):
    with with_iphones(tmp_path, [iphone]) as gateway:
        yield wait_aio(gateway.start())


async def record(gateway, agent, device):
    await agent.call("phone_connect", task=f"Order a {DISH}", device=device)
    await agent.call("phone_launch", app="Dinely")
    await agent.tap(f"Add {DISH}")
    await agent.tap("Cart · 1")
    paying = agent.begin("phone_tap", ref=agent.ref("Place order"))
    assert await gateway.owner.answer_during(paying, "allow", lift="task") == ["Payments"]
    await agent.call("phone_release")

    async def ended():
        return [it for it in await gateway.owner.call("history.list") if it["outcome"] == "done"]

    (task,) = await eventually(ended)
    draft = await gateway.owner.call("flows.draft", task=task["id"], parameters={"dish": DISH})
    await gateway.owner.call("flows.save", name="lunch", text=draft["text"])


def update(phone):
    phone.screen.home()
    phone.dinely.rearrange()
    phone.touches.clear()
    phone.dinely.orders.clear()


async def replay_and_pay(gateway, agent, phone):
    running = agent.begin("phone_flow", name="lunch")
    card = await gateway.owner.card()
    assert (card["amount"], card["intent"]) == ("$12.80", "Flow “lunch”, step 4 of 4")
    assert tapped(phone) == [f"Add {DISH}", "Cart · 1"]
    await gateway.owner.call("approvals.allow", id=card["id"])
    result = await running
    assert (result.split()[0], "Order placed" in result) == ("settled", True), result
    assert [each.items for each in phone.dinely.orders] == [(DISH,)]


async def test_it_finds_moved_buttons_holds_its_payment_and_stops_when_the_dish_is_gone(
    gateway, phones
):
    owner, phone = gateway.owner, phones[0]
    async with gateway.agent() as agent:
        await record(gateway, agent, "SIM1")
        update(phone)
        await agent.call("phone_connect", task="Lunch again", device="SIM1")
        await replay_and_pay(gateway, agent, phone)
        assert any(each.end for each in phone.touches), "It had to scroll to the dish."

        phone.screen.home()
        phone.dinely.sell_out(DISH)
        phone.touches.clear()
        gone = await agent.call("phone_flow", name="lunch", from_step=1)
        assert gone.startswith('not_found flow "lunch" ended at step 2 of 4\n'), gone
        assert (tapped(phone), phone.dinely.cart.total()) == ([], 0)
        assert (await agent.tap("Orders")).startswith("settled")
        await agent.call("phone_release")

    phone.screen.home()
    values = {"dish": "Miso ramen"}
    run = await owner.call("flows.run", name="lunch", devices=["SIM1", "SIM2"], parameters=values)

    async def both(state):
        rows = await owner.call("flows.runs", run=run["run"])
        return [each["state"] for each in rows] == [state] * 2 and rows

    waiting = await eventually(lambda: both("waiting"))
    assert [each.activations("Place order") for each in phones] == [0, 0]
    await asyncio.gather(*(owner.call("approvals.allow", id=it["approval"]) for it in waiting))
    await eventually(lambda: both("done"))
    assert [each.dinely.orders[-1].items for each in phones] == [("Miso ramen",)] * 2


async def test_it_replays_on_an_iphone(iphone_gateway, iphone):
    async with iphone_gateway.agent() as agent:
        await record(iphone_gateway, agent, None)
        update(iphone)
        await agent.call("phone_connect", task="Lunch again")
        await replay_and_pay(iphone_gateway, agent, iphone)
