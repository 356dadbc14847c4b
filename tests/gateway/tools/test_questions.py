import pytest

from tests.support.agent import approval_id
from tests.support.deadlines import left_pending
from tests.support.fast import fast_gateway

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio
ASK = {"summary": "Order the rice bowl?", "details": "It is $12.80."}


async def test_a_yes_is_recorded_and_allows_no_payment_or_later_question(fast_gateway, phone):
    owner = fast_gateway.owner
    async with fast_gateway.agent() as agent:
        pay = await agent.walk_to_checkout()
        asking = agent.begin("phone_request_approval", **ASK)
        card = await owner.card()
        assert (card["kind"], card["choices"]) == ("question", ["once"])
        assert (card["intent"], card["text"]) == (ASK["summary"], ASK["details"])
        await owner.call("approvals.allow", id=card["id"], lift="always", note="With tofu")
        assert 'The person said yes. note: "With tofu"' in await asking

        for tool, arguments in (("phone_request_approval", ASK), ("phone_tap", {"ref": pay})):
            call = agent.begin(tool, **arguments)
            await owner.call("approvals.deny", id=(await owner.card())["id"], note="No")
            assert (await call).startswith("approval_denied")
    assert phone.dinely.orders == []
    asked = [each for each in await owner.steps() if each["tool"] == "phone_request_approval"]
    assert [each["approvals"][0]["note"] for each in asked] == ["With tofu", "No"]


async def test_an_agent_that_may_only_watch_can_ask_and_wait_by_id(timeouts, gateway):
    async with gateway.agent("watch-only") as agent:
        await agent.call("phone_connect", task="A test")
        held = approval_id(
            await left_pending(gateway, agent.begin("phone_request_approval", **ASK))
        )
        other = await agent.call("phone_request_approval", summary="Pay $900?", approval_id=held)
        assert other.startswith("invalid_arguments")
        await gateway.owner.call("approvals.allow", id=held)
        assert "said yes" in await agent.call("phone_request_approval", **ASK, approval_id=held)
