import pytest
from playwright.async_api import expect

from tests.support.agent import approval_id
from tests.support.gateway import PASSPHRASE
from tests.web.scenes import PAY, SlowNetwork, freeze_time, paying, pictured, show_till, unlocked

pytestmark = pytest.mark.aio


async def test_deny_sends_nothing_and_passes_a_note_on(page, gateway, phone):
    await unlocked(page, gateway)
    async with paying(gateway, phone) as agent:
        await page.deny()
        assert (await agent.result).endswith("The person said no.")

        again = agent.begin("phone_tap", ref=agent.ref(PAY))
        await page.deny("Too dear 🍵")
        assert (await again).endswith('note: "Too dear 🍵"')

    await expect(page.outcomes).to_contain_text(["Denied", "Denied"])
    assert phone.activations(PAY) == 0


async def test_only_the_right_passphrase_allows_and_it_is_kept_nowhere(page, gateway, phone):
    await unlocked(page, gateway)
    async with paying(gateway, phone) as agent:
        await page.press("Allow once")
        await expect(page.sheet.get_by_label("Passphrase")).to_be_focused()
        await expect(page.sheet).to_contain_text("$12.80")

        await page.enter("not the passphrase", page.sheet)
        await expect(page.sheet.get_by_role("alert")).to_contain_text("Wrong passphrase")
        assert phone.activations(PAY) == 0

        await page.enter(PASSPHRASE, page.sheet)
        assert (await agent.result).startswith("settled")
    assert phone.activations(PAY) == 1

    await expect(page.sheet).to_be_hidden()
    stored = await page.page.context.storage_state(indexed_db=True)
    assert stored["origins"] == []
    assert await page.page.evaluate("sessionStorage.length") == 0
    values = "(inputs) => inputs.map((each) => each.value).join('')"
    assert await page.page.locator("input").evaluate_all(values) == ""


async def test_an_allow_for_a_screen_that_changed_is_reported_as_not_sent(page, gateway, phone):
    await unlocked(page, gateway)
    async with paying(gateway, phone):
        await page.card()
        show_till(phone, f"{PAY} · $99.00")

        await page.allow(PASSPHRASE)

        await expect(page.outcomes).to_contain_text("Not sent: the screen changed")
    assert phone.activations(PAY) == 0


async def test_an_allow_is_not_called_sent_until_the_agent_comes_back(
    page, gateway, phone, monkeypatch
):
    await unlocked(page, gateway)
    async with paying(gateway, phone) as agent:
        with monkeypatch.context() as patch:  # The call's time runs out as soon as it is held.
            patch.setattr("pinky.gateway.steps.pipeline._cut_short", lambda step: step.held)
            held = approval_id(await agent.result)

        await page.allow(PASSPHRASE)
        await expect(page.outcomes).to_contain_text("Not sent yet")
        assert phone.activations(PAY) == 0

        await agent.tap(PAY, approval_id=held)
        await expect(page.outcomes).to_contain_text("Allowed and sent")


@pytest.mark.parametrize(
    ("fault", "words"),
    [("input_denied", "Allowed, but not sent"), ("drop_during_input", "may have been sent")],
)
async def test_a_step_that_the_phone_did_not_confirm_says_so(page, gateway, phone, fault, words):
    await unlocked(page, gateway)
    async with paying(gateway, phone):
        await page.card()
        getattr(phone.faults, fault).arm()

        await page.allow(PASSPHRASE)

        await expect(page.outcomes).to_contain_text(words)


async def test_a_card_that_nobody_answers_says_so(page, unstarted, phone):
    gateway = await unstarted.start("--approval-timeout=0.5")
    await unlocked(page, gateway)
    async with paying(gateway, phone):
        await expect(page.outcomes).to_contain_text("Nobody answered")
    await expect(page.cards).to_have_count(0)


async def test_the_time_left_runs_down_until_the_card_is_withdrawn(page, unstarted, phone):
    gateway = await unstarted.start("--approval-timeout=90")
    await unlocked(page, gateway)
    await freeze_time(page)
    async with paying(gateway, phone):
        timer = (await page.card()).get_by_role("timer")
        await expect(timer).to_have_text("1:30 left")
        await pictured(page)  # The jump would pass that call's deadline, and end the connection.
        await page.page.clock.fast_forward(85_000)
        await expect(timer).to_have_text("0:05 left")

        await page.press("Stop all")

        await expect(page.outcomes).to_contain_text("Not sent: withdrawn")


async def test_an_allow_that_comes_second_names_the_answer_that_won_and_heeds_a_lock(
    page, gateway, phone
):
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    async with paying(gateway, phone):
        network.hold_call("approvals.allow")
        await page.press("Allow once")
        await page.enter(PASSPHRASE, page.sheet)
        await network.held.wait()
        await gateway.owner.call("approvals.deny", id=(await gateway.owner.card())["id"])

        network.release()

        await expect(page.sheet).to_contain_text("Answered elsewhere")
        await expect(page.sheet).to_contain_text("Denied$12.80")

        await network.cut()

        await expect(page.page.locator("body")).not_to_contain_text("12.80")
        await expect(page.sheet).to_contain_text("Denied")
    assert phone.activations(PAY) == 0


async def test_stop_all_is_in_reach_while_a_sheet_waits_for_its_call(page, gateway, phone):
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    async with paying(gateway, phone) as agent:
        network.hold_call("approvals.allow")
        await page.press("Allow once")
        await page.enter(PASSPHRASE, page.sheet)
        await expect(page.sheet.get_by_role("button", name="Cancel")).to_be_disabled()

        await page.press("Stop all", page.sheet)

        assert (await agent.result).startswith("stopped")
        network.release()
        await expect(page.sheet).to_contain_text("Not sent: withdrawn")
    assert phone.activations(PAY) == 0
