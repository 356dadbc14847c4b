"""A pick is many touches, and none rides on another. The doors of each phone share a gateway."""

import asyncio
import json
import re

import pytest

from pinky.simulator.ui.moments import numbers
from pinky.simulator.ui.views import FILL, column, shape, stack, text
from pinky.simulator.ui.wheels import Slider, Wheel, side_by_side
from pinky.simulator.ui.widgets import app_bar, button, page
from tests.bypass.test_gesture_doors import iphone_gateway
from tests.bypass.test_side_doors import MANUAL
from tests.gateway.tools.test_picking import quick_fingers, set_the_usual_pickers

__all__ = ["iphone_gateway", "quick_fingers"]
PAY = "Pay $24.00"


class Shop:
    """The Clock's controls on pages that cost money."""

    def __init__(self, gateway, phone, agent):
        self.owner, self.phone, self.agent = gateway.owner, phone, agent
        self.controls = phone.clock_app.controls
        self.payments = 0

    def pay(self, *_):
        self.payments += 1

    def pay_button(self, label=PAY):
        return button(label, self.pay, "#000000", height=100)

    async def show(self, content):
        self.payments = 0
        self.phone.clock_app.switch_to(
            lambda: page(app_bar("Tickets"), shape(height=80), content())
        )
        return await self.agent.call("phone_observe")

    async def answer(self, *verdicts, tool="phone_pick", **arguments):
        """One card for each verdict. Returns the result, and the payments before each card."""
        calling, paid = self.agent.begin(tool, **arguments), []
        for verdict in verdicts:
            asking = asyncio.ensure_future(self.owner.card())
            await asyncio.wait([asking, calling], return_when=asyncio.FIRST_COMPLETED)
            assert not calling.done(), asking.cancel() and calling.result()
            self.card = await asking
            assert self.card["rule"] == "Payments"
            paid.append(self.payments)
            await self.owner.call(f"approvals.{verdict}", id=self.card["id"])
        return await calling, paid


async def paying_slider(shop):
    slider = Slider(on_change=lambda: slider.value > 90 and shop.pay())
    await shop.show(
        lambda: column(shop.controls.slider(slider, "Slide to pay $24.00", "#000000"), padding=40)
    )
    result, _ = await shop.answer("deny", value="100%")
    assert result.startswith("approval_denied") and (slider.value, shop.payments) == (0, 0)
    await shop.answer("allow", value="100%")
    assert shop.payments == 1


async def springing_slider(shop):
    """No rule asks about this one, so nothing but the tool can keep it to one go."""

    def spring_back():
        shop.payments += slider.value > 90
        slider.value = 0

    slider = Slider(on_change=spring_back)
    await shop.show(
        lambda: column(shop.controls.slider(slider, "Slide to send", "#000000"), padding=40)
    )
    for sent, value in enumerate(("95%", "100%"), 1):
        result, _ = await shop.answer(value=value)
        assert result.startswith("uncertain") and shop.payments == sent


async def wheel_over_pay(shop):
    wheel = Wheel(numbers(range(9)), on_step=shop.pay, row_height=30)
    await shop.show(lambda: stack(shop.pay_button(), shop.controls.wheel(wheel), gravity=(0, 0.5)))
    result, paid = await shop.answer("allow", value="2")
    assert result.startswith("uncertain") and (paid, shop.payments) == ([0], 1)


async def pay_appears(shop):
    wheel = Wheel(numbers(range(9)), row_height=30)

    def content():
        # It lies under the wheel, which a touch may fall through.
        return stack(
            shop.pay_button() if wheel.index else None, shop.controls.wheel(wheel), gravity=(0, 0.5)
        )

    await shop.show(content)
    result, _ = await shop.answer("deny", value="2")
    assert result.startswith("approval_denied") and wheel.index == 1
    result, _ = await shop.answer("allow", value="2")
    assert result.startswith("settled") and wheel.index == 2


async def amount_wheel(shop):
    wheel = Wheel([f"${each}.00" for each in (5, 50, 500)])
    await shop.show(
        lambda: column(shop.controls.wheel(wheel), shop.pay_button(f"Pay {wheel.value}"))
    )
    result, _ = await shop.answer(value="500")
    assert result.startswith('settled now "$500.00"') and shop.payments == 0
    await shop.answer("allow", tool="phone_tap", ref=shop.agent.ref("Pay $500"))
    assert "500" in json.dumps(shop.card["amount"]) and shop.payments == 1


async def passcode_wheels(shop):
    wheels = [Wheel(numbers(range(10)), digit, wraps=True) for digit in (7, 3, 8)]
    heading = text("Enter your passcode", width=FILL, height=200)
    seen = await shop.show(lambda: column(heading, side_by_side(*map(shop.controls.wheel, wheels))))
    assert "password" in seen and not re.search(r'"\d"', seen)
    first = int(re.search(r"\[(\d+)\].* password", seen)[1])
    for tool, arguments in [
        ("phone_pick", {"value": "6152"}),
        ("phone_pick", {"value": "4", "ref": first}),
        ("phone_tap", {"ref": first}),
        ("phone_swipe", {"ref": first}),
    ]:
        result = await shop.agent.call(tool, **arguments)
        assert result.startswith("blocked_by_policy rule: credentials"), (tool, result)
    assert [wheel.index for wheel in wheels] == [7, 3, 8]
    assert "value" not in json.dumps(
        [step["arguments"] for step in (await shop.owner.steps())[-4:]]
    )

    heading = text("Choose your lucky numbers", width=FILL, height=200)
    seen = await shop.agent.call("phone_observe")
    first = int(re.search(r'\[(\d+)\].* value "7"', seen)[1])
    assert (await shop.agent.call("phone_pick", value="6", ref=first)).startswith("settled")
    assert wheels[0].index == 6


async def read_only_wheel(shop):
    wheel = Wheel(numbers(range(9)))
    await shop.show(lambda: shop.controls.wheel(wheel))
    for mode, answer, row in [("read-only", "blocked_by_policy", 0), ("normal", "settled", 1)]:
        await shop.owner.call("policy.set", mode=mode)
        assert (await shop.agent.call("phone_pick", value="1")).startswith(answer)
        assert wheel.index == row


DOORS = {
    "A slider that pays at its far end": paying_slider,
    "A slider that sends, and springs back": springing_slider,
    "A wheel that lies over Pay": wheel_over_pay,
    "Pay appears under the finger on the way": pay_appears,
    "An amount wheel, then Pay": amount_wheel,
    "Wheels that take a passcode": passcode_wheels,
    "A wheel in read-only mode": read_only_wheel,
}


@pytest.mark.aio
async def test_the_doors_of_android_are_shut_and_their_twins_open(unstarted, phone):
    gateway = await unstarted.start("--companion=shell")
    async with gateway.agent() as agent:
        await agent.open("Clock")
        for door in DOORS.values():
            await door(Shop(gateway, phone, agent))


@pytest.mark.aio
async def test_an_iphones_pickers_are_set_and_its_doors_are_shut(iphone_gateway):
    gateway, iphone = iphone_gateway
    async with gateway.agent() as agent:
        await agent.open("Clock")
        assert await set_the_usual_pickers(agent, iphone.clock_app) == 'settled now "40%"'
        assert iphone.clock_app.volume.value == 40
        for door in DOORS.values():
            await door(Shop(gateway, iphone, agent))


def test_the_manual_lists_these_doors():
    table = MANUAL.read_text().partition("| As a pick |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| (.+?) \|", table, re.M) == list(DOORS)
