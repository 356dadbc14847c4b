"""Allow for this task, and Always allow."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from pinky.model.rpc import RpcError
from pinky.simulator.apps.browser import WebButton
from tests.support.gateway import eventually

pytestmark = pytest.mark.aio

LIMITS = {"lift": "always", "each": "$20", "daily": "$30"}


async def answer(gateway, call, method="approvals.allow", **choices):
    """Return the card, what the gateway made of the answer, and the call's result."""
    card = await gateway.owner.card()
    return card, await gateway.owner.call(method, id=card["id"], **choices), await call


async def order(agent):
    await agent.call("phone_key", key="home")
    return agent.begin("phone_tap", ref=await agent.walk_to_checkout())


async def test_always_allow_holds_within_its_limits_across_a_restart(gateway, phone):
    token = await gateway.token()
    async with gateway.agent(token=token) as agent:
        card, _, first = await answer(gateway, await order(agent), **LIMITS)
        phone.dinely.set_delivery_fee(1000)
        dear, _, _ = await answer(gateway, await order(agent), "approvals.deny")
        phone.dinely.set_delivery_fee(190)
        second = await (await order(agent))
    steps = [step for step in await gateway.owner.steps() if "Place order" in step["description"]]
    await gateway.restart()
    async with gateway.agent(token=token) as agent:
        third, _, _ = await answer(gateway, await order(agent), "approvals.deny")

    assert (card["choices"], card["currency"]) == (["once", "task", "always"], "$")
    assert first.startswith('settled always allowed: "Payments" no longer asks in Dinely')
    assert dear["caution"] == "This is over your limit of $20 a payment."
    assert second.endswith('No approval needed: the person always allows "Payments" in Dinely.')
    assert third["caution"] == "This would pass your limit of $30 a day."
    assert [step["standing"] for step in steps] == ["", "", "Always allowed: “Payments” in Dinely"]
    assert phone.activations("Place order") == 2


async def test_an_always_allow_is_kept_only_if_it_was_the_answer_that_won(gateway):
    async with gateway.agent() as agent:
        call = await order(agent)
        card = await gateway.owner.card()
        allowed, denied = await asyncio.gather(
            gateway.owner.call("approvals.allow", id=card["id"], **LIMITS),
            gateway.owner.call("approvals.deny", id=card["id"]),
            return_exceptions=True,
        )
        await call

    kept = (await gateway.owner.call("policy.get"))["always_allow"]
    assert bool(kept) == isinstance(denied, RpcError) != isinstance(allowed, RpcError)


async def test_limits_that_cannot_be_used_leave_the_card_open(gateway, phone):
    async with gateway.agent() as agent:
        call = await order(agent)
        card = await gateway.owner.card()
        for choices, words in (
            ({"lift": "always"}, "two limits"),
            ({**LIMITS, "each": "€20", "daily": "€50"}, "this payment's currency"),
            ({**LIMITS, "each": "lots"}, "not a clear sum"),
            ({**LIMITS, "each": "31"}, "above the limit for a day"),
            ({**LIMITS, "each": "0"}, "not a clear sum"),
            ({**LIMITS, "lift": "task"}, "only with always"),
            ({"scope": "everything"}, "Only a new agent"),
        ):
            with pytest.raises(RpcError, match=words):
                await gateway.owner.call("approvals.allow", id=card["id"], **choices)
        await answer(gateway, call, "approvals.deny")

    assert (await gateway.owner.call("policy.get"))["always_allow"] == []


async def test_always_allowing_payments_lifts_the_rules_that_asked_with_it_and_no_more(
    gateway, phone
):
    await gateway.owner.call("policy.set", preset="messages")
    async with gateway.agent() as agent:
        await answer(gateway, await order(agent), **LIMITS)
        await agent.call("phone_key", key="home")
        await agent.walk_to_checkout()
        removal, _, _ = await answer(
            gateway, agent.begin("phone_tap", ref=agent.ref("Remove")), "approvals.deny"
        )

        await gateway.owner.call("policy.set", preset="everything")
        suspended, _, _ = await answer(
            gateway, agent.begin("phone_tap", ref=agent.ref("Place order")), "approvals.deny"
        )
        await gateway.owner.call("policy.set", preset="messages")
        assert "No approval needed" in await agent.tap("Place order")

    (kept,) = (await gateway.owner.call("policy.get"))["always_allow"]
    assert kept == {
        "rule": "Payments",
        "with": ["Commits"],
        "app": "com.dinely.app",
        "app_name": "Dinely",
        "each": "$20",
        "daily": "$30",
    }
    assert removal["rule"] == "Commits"
    assert "always" not in suspended["choices"]


async def test_allow_for_this_task_covers_no_dearer_payment_and_no_later_task(gateway, phone):
    async with gateway.agent() as agent:
        _, kept, first = await answer(gateway, await order(agent), lift="task")
        second = await (await order(agent))
        phone.dinely.set_delivery_fee(191)
        await answer(gateway, await order(agent), "approvals.deny")
        await agent.call("phone_release")
        phone.dinely.set_delivery_fee(190)
        phone.open("com.chatter.app")
        await answer(gateway, await order(agent), "approvals.deny")

    assert kept["lift"] == "task"
    assert first.startswith("settled allowed for this task")
    assert "the person allows, for this task," in second
    assert phone.activations("Place order") == 2


async def test_always_allowing_a_payment_counts_once_while_the_rules_file_is_broken(gateway):
    rules = gateway.home.path / "rules.yaml"
    async with gateway.agent() as agent:
        rules.write_text("rules: [")
        await gateway.owner.call("policy.get")
        card, kept, _ = await answer(gateway, await order(agent), **LIMITS)

    assert (card["choices"], kept["lift"]) == (["once", "task"], "once")
    assert rules.read_text() == "rules: ["


async def test_one_card_shows_and_covers_a_whole_text_but_not_sending_it(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Chatter")
        await agent.tap("Maya")
        await gateway.owner.call("policy.set", preset="everything")
        call = agent.begin("phone_type", ref=agent.ref("Message"), text="At 3", submit=True)
        typing = await gateway.owner.card()
        await gateway.owner.call("approvals.allow", id=typing["id"])
        sending, _, result = await answer(gateway, call, "approvals.deny")

    assert (typing["rule"], typing["text"], sending["rule"]) == ("Every action", "At 3", "Messages")
    assert (typing["action"], sending["along"][-1]) == ("Type into “Message”", "Every action")
    assert result.startswith("approval_denied rule: Messages")
    assert result.endswith("Some of this call's input was sent first.")
    assert phone.chatter.sent == []


@pytest.mark.parametrize("lift", ["task", "always"])
async def test_leave_to_send_is_no_leave_to_delete(gateway, phone, lift):
    await gateway.owner.call("policy.set", preset="messages")
    async with gateway.agent() as agent:
        await agent.open("Chatter")
        await agent.tap("Maya")
        send = {"ref": agent.ref("Message"), "text": "Hi", "submit": True}
        await answer(gateway, agent.begin("phone_type", **send), lift=lift)
        assert "No approval needed" in await agent.call("phone_type", **send)
        if lift == "always":
            await gateway.owner.call("always_allow.remove", rule="Messages", app="Chatter")
            await answer(gateway, agent.begin("phone_type", **send), "approvals.deny")
        await agent.call("phone_key", key="back")
        await agent.call("phone_key", key="back")
        await agent.tap("Dad", long_press=True)
        delete = agent.begin("phone_tap", ref=agent.ref('Delete"'))

        card, _, _ = await answer(gateway, delete, "approvals.deny")

    assert card["rule"] == "Commits"
    assert len(phone.chatter.sent) == 2


async def test_an_answer_on_a_payments_card_never_covers_a_deletion(gateway, phone):
    async with gateway.agent() as agent:
        await answer(gateway, await order(agent), **LIMITS)
        await gateway.owner.call("policy.set", preset="messages")
        second, _, _ = await answer(gateway, await order(agent), **LIMITS)
        over, _, _ = await answer(gateway, await order(agent), "approvals.deny")
        remove = agent.begin("phone_tap", ref=agent.ref("Remove"))
        await answer(gateway, remove, "approvals.deny")

    assert (second["rule"], second["payment"]) == ("Commits", True)
    assert over["choices"] == ["once", "always"]
    assert phone.activations("Remove") == 0


async def scroll_the_total_away(agent, phone):
    phone.open("com.encore.app")
    phone.encore.show("long")
    await agent.call("phone_connect", task="Tickets")
    while "Total" in await agent.call("phone_observe"):
        await agent.call("phone_swipe", direction="up")
    return agent.ref("Continue")


async def test_a_total_out_of_sight_outlasts_the_task_and_the_gateway(gateway, phone):
    rules = gateway.home.path / "rules.yaml"
    standing = "always_allow: [{rule: Payments, app: com.encore.app, each: $90, daily: $90}]"
    rules.write_text(rules.read_text().replace("always_allow: []", standing))
    async with gateway.agent() as agent:
        await scroll_the_total_away(agent, phone)
    await gateway.restart()
    async with gateway.agent() as other:
        await other.call("phone_connect", task="Another")
        call = other.begin("phone_tap", ref=other.ref("Continue"))

        card, _, _ = await answer(gateway, call, "approvals.deny")

    assert (card["amount"], card["choices"]) == ("$24.00", ["once", "always"])
    assert card["caution"].startswith("This amount is not on the screen now")
    assert phone.encore.payments == []


async def test_a_retry_of_a_payment_that_shows_no_effect_asks_again(gateway, phone):
    async with gateway.agent() as agent:
        pay = await scroll_the_total_away(agent, phone)
        phone.faults.effect_delay = 60
        await answer(gateway, agent.begin("phone_tap", ref=pay))

        await answer(gateway, agent.begin("phone_tap", ref=pay), "approvals.deny")

    assert phone.activations("Continue") == 1


async def test_a_total_counts_through_every_step_of_a_checkout(gateway, phone):
    async def open_page(*contents):
        phone.browser.show("https://shop.example", "Shop", *contents)
        await agent.call("phone_observe")

    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Shop")
        await open_page("Total $500.00")
        for label in ("Pay $1.00", "Continue", "Confirm"):
            await open_page("One more step", WebButton(label))
            await answer(gateway, agent.begin("phone_tap", ref=agent.ref(label)))

    assert len(phone.browser.clicked) == 3


async def test_a_receipt_ends_the_total_that_was_paid(gateway, phone):
    async def remembered():
        with closing(sqlite3.connect(gateway.home.state)) as state:
            return state.execute("SELECT id FROM totals WHERE at > 0").fetchall()

    async def forgotten():
        return not await remembered()

    async with gateway.agent() as agent:
        call = await order(agent)
        await eventually(remembered)
        await answer(gateway, call)

        assert await eventually(forgotten)
