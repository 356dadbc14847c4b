import pytest
from playwright.async_api import expect

from tests.support.browser import Authenticator
from tests.support.gateway import PASSPHRASE
from tests.web.scenes import (
    PAY,
    add_passkey,
    by_name,
    heading,
    locked,
    pay_again,
    paying,
    region,
    toast,
)

pytestmark = pytest.mark.aio

_AS_IOS_16 = """
    delete PublicKeyCredential.parseCreationOptionsFromJSON;
    delete PublicKeyCredential.parseRequestOptionsFromJSON;
    delete PublicKeyCredential.prototype.toJSON;
"""


async def test_a_phone_pairs_and_its_passkey_allows_takes_over_and_outlasts_a_restart(
    page, gateway, phone
):
    page.expect_outage()
    sent = []
    page.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    await Authenticator.of(page)
    await page.open(by_name(await gateway.link()), PASSPHRASE)
    await add_passkey(page)
    sent.clear()

    async with paying(gateway, phone) as agent:
        await page.press("Allow once", await page.card())
        assert (await agent.result).startswith("settled")
        (approval,) = (await gateway.owner.steps())[-1]["approvals"]
        assert approval["decided_by"] == "Owner (Chrome on Android)"

        denied = await pay_again(agent, phone, "$13.00")
        await expect(page.cards).to_contain_text(["$13.00"])
        await page.deny()
        assert (await denied).startswith("approval_denied")

        taken = await pay_again(agent, phone, "$14.00")
        await page.choose("Take over")
        assert (await taken).startswith("user_took_over")
        await expect(heading(page, "Pixel 9")).to_be_visible()
        await expect(page.page.get_by_role("main")).to_contain_text("You're in control")
        await page.press("Hand back")
        await page.sheet.get_by_label("Note for the agent").fill("All yours")
        await page.press("Hand back", page.sheet)
        await expect(toast(page)).to_have_text("Handed back.")
        await page.go("Needs you")

    await gateway.restart()

    async with paying(gateway, phone) as agent:
        await expect(locked(page)).to_contain_text("1 approval waiting")
        await expect(locked(page).get_by_label("Passphrase")).to_be_hidden()
        await page.press("Unlock")
        await page.press("Allow once", await page.card())
        assert (await agent.result).startswith("settled")
    assert phone.activations(PAY) == 2
    assert any("passkey" in frame for frame in sent)
    assert not any(PASSPHRASE in frame for frame in sent)


async def test_the_passphrase_stands_in_for_a_passkey_that_fails(page, gateway, phone):
    await page.page.add_init_script(_AS_IOS_16)
    sensor = await Authenticator.of(page)
    await page.open(by_name(await gateway.link()), PASSPHRASE)
    await page.page.get_by_role("button", name="Add a passkey").click()
    await page.enter("not the passphrase", page.sheet)
    await expect(page.sheet.get_by_role("alert")).to_contain_text("Wrong passphrase")
    assert await sensor.passkeys() == []
    await page.press("Cancel")
    await add_passkey(page)

    async with paying(gateway, phone) as agent:
        await sensor.recognises(False)
        await page.press("Allow once", await page.card())
        await expect(page.sheet.get_by_role("alert")).to_contain_text("No passkey was used")
        await expect(page.sheet).to_contain_text("$12.80")
        await expect(page.sheet.get_by_label("Passphrase")).to_be_focused()
        assert phone.activations(PAY) == 0
        await page.enter(PASSPHRASE, page.sheet)
        await agent.result

        # A prompt that is still open goes with its card.
        await sensor.recognises(True)
        await sensor.is_touched(False)
        withdrawn = await pay_again(agent, phone, "$13.00")
        await expect(await page.card()).to_contain_text("$13.00")
        await page.press("Allow once", await page.card())
        await gateway.owner.call("tasks.stop_all")
        await withdrawn
        await expect(page.sheet).to_contain_text("Not sent: withdrawn")
        await page.press("Close")
    assert phone.activations(PAY) == 1

    await sensor.is_touched(True)
    await page.setting("Passkeys")
    await page.press("Add a passkey")
    await page.enter(PASSPHRASE, page.sheet)
    await expect(page.sheet.get_by_role("alert")).to_contain_text("already holds a passkey")
    await page.press("Cancel")
    await page.press("Remove Chrome on Android")
    await page.press("Remove", page.sheet)
    await expect(page.page.get_by_role("main").get_by_role("listitem")).to_have_count(0)
    await page.setting("Lock now")
    await expect(locked(page).get_by_label("Passphrase")).to_be_focused()


async def test_a_change_of_passphrase_shows_the_passkeys_that_outlast_it(page, gateway):
    await Authenticator.of(page)
    await page.open(by_name(await gateway.link()), PASSPHRASE)
    await add_passkey(page)

    await page.setting("Change passphrase")
    for label in ("New passphrase", "The same again"):
        await page.sheet.get_by_label(label).fill("something new")
    await page.press("Change", page.sheet)

    await expect(region(page, "Passkeys")).to_contain_text("These passkeys still work")
    await expect(page.page.get_by_role("button", name="Remove Chrome on Android")).to_be_visible()
