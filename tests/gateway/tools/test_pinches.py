import pytest

from pinky.simulator import TouchKind
from tests.support.fast import fast_gateway

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio


async def test_two_fingers_spread_and_turn_as_asked(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        result = await agent.call("phone_pinch", scale="2", rotation=90, x=0, y=0, settle_ms=0)
    assert result.startswith("settled")
    (touch,) = phone.touches
    (left, top), (right, bottom) = touch.fingers
    assert touch.kind is TouchKind.PINCH
    assert top.distance_to(bottom) / left.distance_to(right) == pytest.approx(2, abs=0.05)
    assert abs(top.x - bottom.x) < 6 and top.y < bottom.y and left.x < right.x


async def test_a_finger_that_stays_on_pay_asks_as_a_tap_would(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        pay = await agent.walk_to_checkout()
        at = agent.place("Place order")
        assert (await agent.call("phone_pinch", ref=pay, scale=4)).startswith("invalid_arguments")
        pinching = agent.begin("phone_pinch", x=at["x"], y=at["y"], scale=1.01)
        card = await fast_gateway.owner.card()
        await fast_gateway.owner.call("approvals.deny", id=card["id"])
        assert (await pinching).startswith("approval_denied rule: Payments")
    assert phone.activations("Place order") == 0


async def test_it_needs_a_change_and_a_phone_that_takes_two_fingers(gateway, phone):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        for bad in ({}, {"scale": 1}, {"scale": 5}, {"scale": "NaN"}, {"scale": 2, "x": 5}):
            assert (await agent.call("phone_pinch", **bad)).startswith("invalid_arguments"), bad
        assert (await agent.call("phone_pinch", scale=2)).startswith("unsupported")
    assert phone.touches == []
