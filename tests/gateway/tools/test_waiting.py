"""phone_wait_for, through MCP."""

import asyncio

import pytest

from pinky.gateway.looking.sight import Sight
from pinky.gateway.tools import waiting
from pinky.model.errors import Refusal
from tests.support.agent import approval_id
from tests.support.fast import fast_gateway
from tests.support.gateway import eventually

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio
WAIT = "phone_wait_for"


@pytest.fixture
def reads(monkeypatch):
    """Grows with each read of the screen that ends."""
    done, read = [], Sight.read

    async def counted(sight, lease):
        done.append(view := await read(sight, lease))
        return view

    monkeypatch.setattr(Sight, "read", counted)
    return done


async def begin(agent, reads, **arguments):
    """Return once the wait has seen the screen."""
    reads.clear()
    call = agent.begin(WAIT, timeout_ms=40_000, **arguments)

    async def seen():
        return reads

    await eventually(seen)
    return call


async def glance(agent, **arguments):
    return await agent.call(WAIT, timeout_ms=1, **arguments)


@pytest.mark.parametrize(
    "arguments", [{}, {"text": " \n"}, {"any": ["a", "\u200b"]}, {"text": "a", "area": "top"}]
)
async def test_bad_arguments_are_refused_without_a_phone(arguments):
    with pytest.raises(Refusal) as refused:
        waiting.check(arguments)
    assert refused.value.status == "invalid_arguments"


async def test_it_answers_when_a_text_shows_or_goes(fast_gateway, phone, reads):
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        call = await begin(agent, reads, any=["Nowhere", "  ORDERS"])
        phone.open(phone.dinely.package)
        assert (await call).startswith('settled found: "  ORDERS"\nscreen')

        assert (await glance(agent, text="Orders", area="0,1700,900,2000")).startswith("settled")
        missed = await glance(agent, text="Orders", area="0,0,900,300")
        assert missed.startswith('not_found never showed: "Orders"\nscreen')
        assert (await glance(agent, text="Orders", gone=True)).startswith("not_found still shows")

        call = await begin(agent, reads, text="Orders", gone=True)
        phone.open(phone.contacts.package)
        assert (await call).startswith('settled gone: "Orders"')

        call = await begin(agent, reads, text="contactsaved")
        phone.contacts.toast("Contact saved")
        assert 'toast: "Contact saved"' in await call


async def test_a_toast_that_the_agent_was_just_told_still_counts(fast_gateway, phone, monkeypatch):
    monkeypatch.setattr("pinky.gateway.looking.sight._TOAST_SECONDS", 600)
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        phone.contacts.toast("Contact saved")
        assert (await agent.call(WAIT, text="saved")).startswith("settled")
        assert (await glance(agent, text="saved")).startswith("settled")


async def test_a_screen_that_stands_still_is_not_read_over_and_over(fast_gateway, reads):
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        reads.clear()
        assert (await agent.call(WAIT, text="Nowhere", timeout_ms=700)).startswith("not_found")
    assert len({view.snapshot.stamp for view in reads}) >= len(reads) - 1


async def test_it_tells_nothing_of_what_is_hidden(gateway, phone):
    phone.receive_message("Orbit", "Your code is 482913")
    async with gateway.agent() as agent:
        assert "••••" in await agent.open("Chatter")
        assert (await glance(agent, text="482913")).startswith("not_found")
        assert (await glance(agent, text="482913", gone=True)).startswith("settled")

        phone.open(phone.northbank.package)
        answers = {await glance(agent, text=it, gone=go) for it in "az" for go in (True, False)}
        [answer] = answers
        assert answer.startswith("not_found The screen is withheld")

        phone.open(phone.game.package)
        assert (await glance(agent, text="Play", gone=True)).startswith("not_found")


async def test_it_works_beside_an_approval_and_a_person_ends_it_at_once(fast_gateway, phone, reads):
    owner = fast_gateway.owner
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        asking = agent.begin("phone_request_approval", summary="Go on?")
        card = await owner.card()
        assert (await glance(agent, text="Ada")).startswith("settled")
        await owner.call("approvals.deny", id=card["id"])
        await asking

        for method, status in (("phones.pause", "paused"), ("phones.take_over", "user_took_over")):
            call = await begin(agent, reads, text="Nowhere")
            await owner.call(method, device="SIM1")
            assert (await asyncio.wait_for(call, 20)).startswith(status)
            await owner.call("phones.resume", device="SIM1")
        call = await begin(agent, reads, text="Nowhere")
        await owner.call("tasks.stop_all")
        assert (await asyncio.wait_for(call, 20)).startswith("stopped")


async def test_a_wait_longer_than_a_call_goes_on_for_only_the_rest(timeouts, gateway, phone):
    wish = {"text": "Nowhere", "timeout_ms": 3200}
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Wait")
        timeouts.call = 3
        ticket = approval_id(await agent.call(WAIT, **wish))
        other = await agent.call(WAIT, text="Elsewhere", approval_id=ticket)
        assert other.startswith("invalid_arguments")
        # A wait that began again would be pending again.
        assert (await agent.call(WAIT, **wish, approval_id=ticket)).startswith("not_found")
