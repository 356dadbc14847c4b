"""Answering with the real pointer and keyboard."""

import pytest

from pinky.client.person.desk import Connection
from tests.support.browser import browser, page  # noqa: F401
from tests.support.gateway import PASSPHRASE
from tests.web.scenes import PAY, newcomer, pay_again, paying, show_till, unlocked

pytestmark = pytest.mark.aio


async def test_a_payment_is_allowed_denied_with_a_note_and_always_allowed(ui, gateway, phone):
    async with paying(gateway, phone, name="Claude", intent="Buy the bowl") as agent:
        await ui.see("$12.80", "in Dinely on Pixel 9", "Rule: Payments", "Buy the bowl", " left")
        assert phone.activations(PAY) == 0
        await ui.click("Allow once")
        assert (await agent.result).startswith("settled")
        assert phone.activations(PAY) == 1
        await ui.see("Allowed and sent", "Nothing needs you", "Allowed once by")
        assert not ui.shows("Answered elsewhere")

        second = await pay_again(agent, phone, "$14.00")
        await ui.click("More options")
        await ui.click("Deny with a note")
        await ui.fill("Note for the agent", "Too dear, 太贵")
        ui.press("Return")
        assert 'note: "Too dear, 太贵"' in await second
        await ui.see("The step was not sent.")

        unclear = await pay_again(agent, phone, "Now")
        await ui.see("Amount unclear")
        show_till(phone, f"{PAY} · $99.00")
        await ui.click("Allow once")
        assert (await unclear).startswith("stale")
        await ui.see("Not sent: the screen changed")

        third = await pay_again(agent, phone, "$9.00")
        await ui.click("More options")
        await ui.click("Always allow Payments in Dinely")
        await ui.fill("Limit each", "20")
        await ui.click("Always allow")
        await ui.see("Give both limits")
        ui.console.desk._drop(Connection.LOST, "It broke.")
        assert not ui.shows("$9.00")
        await ui.see("Always allow this?")
        await ui.fill("Limit a day", "50")
        await ui.click("Always allow")
        assert (await third).startswith("settled")
        await ui.see("Always allowed: Payments in Dinely, within your limits.")

        assert "No approval needed" in await (await pay_again(agent, phone, "$5.00"))
        assert phone.activations(PAY) == 3
        over = await pay_again(agent, phone, "$21.00")
        await ui.click("Deny")
        assert (await over).startswith("approval_denied")
    (kept,) = (await gateway.owner.call("policy.get"))["always_allow"]
    assert "20" in str(kept) and "50" in str(kept)
    assert phone.activations(PAY) == 3


async def test_an_answer_on_the_page_clears_the_card_and_its_dialog(ui, page, gateway, phone):  # noqa: F811
    await unlocked(page, gateway)
    async with paying(gateway, phone) as agent:
        await ui.click("More options")
        await ui.click("Allow for this task")
        await ui.see("Their number and total have no limit.")

        await page.allow(PASSPHRASE)

        await ui.see(
            "Nothing left to answer", "Allowed and sent", "Answered elsewhere: Owner (Chrome"
        )
        assert not {"Allow once", "Allow for this task"} & set(ui.words())
        await ui.click("Close")
        await ui.see("Nothing needs you")
        assert (await agent.result).startswith("settled")
    assert phone.activations(PAY) == 1


async def test_a_new_agent_its_question_its_errand_and_its_handoff(ui, gateway):
    async with newcomer(gateway) as agent:
        await ui.click("Choose access")
        await ui.click("Let it in")
        await ui.see("Choose what it may do.")
        await ui.click("Everything")
        await ui.click("Let it in")
        assert (await agent.result).startswith("settled")
        await ui.see("Agent let in", "Access: Everything")

        asked = agent.begin("phone_request_approval", summary="Book the 9:40?")
        await ui.see("An agent asks you", "Book the 9:40?", "allows nothing by itself")
        await ui.click("Yes")
        await ui.fill("Note for the agent", "By the window")
        await ui.click("Yes")
        assert 'said yes. note: "By the window"' in await asked

        changing = agent.begin("phone_device", appearance="dark")
        await ui.see("Rule: Phone settings", "puts it back when the task ends")
        await ui.click("More options")
        await ui.click("Allow for this task")
        await ui.see("languages on Pixel 9 until this task ends")
        await ui.click("Allow for this task")
        await changing
        await ui.see("Allowed and done", "Allowed for this task: changing rotation")

        handoff = agent.begin("phone_handoff", reason="Solve the puzzle")
        await ui.see("Pixel 9 needs your hand", "Solve the puzzle")
        await ui.click("Take over", near="Solve the puzzle")
        await ui.see("Pixel 9 is in your hands")
        await ui.click("Hand back", near="Pixel 9 is in your hands")
        await ui.fill("What you did", "Solved")
        await ui.click("Hand back")
        assert 'note: "Solved"' in await handoff
        await ui.see("Nothing needs you")
