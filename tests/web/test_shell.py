"""Tabs, Back, and what the page does while nobody looks."""

import pytest
from playwright.async_api import expect

from tests.support.gateway import PASSPHRASE, eventually
from tests.web.scenes import SlowNetwork, heading, locked, paying, set_hidden, unlocked

pytestmark = pytest.mark.aio

_AS_ANDROID = """{
    const { focus } = HTMLElement.prototype;
    HTMLElement.prototype.focus = function () { focus.call(this); }; // Without `preventScroll`.
}"""


async def back(page, depth):
    """Once the history has as many entries as there are things open."""

    async def settled():
        return await page.page.evaluate("history.state?.depth") == depth

    await eventually(settled)
    await page.page.evaluate("history.back()")


async def test_back_closes_one_thing_at_a_time_and_a_card_is_noticed_from_any_tab(
    page, gateway, phone
):
    await unlocked(page, gateway)
    await page.setting("Paired devices")
    await expect(heading(page, "Paired devices")).to_be_focused()
    await page.press("Pair another device")
    await page.enter(PASSPHRASE, page.sheet)
    await expect(page.sheet.get_by_role("img", name="QR code")).to_be_visible()

    await back(page, 3)
    await expect(page.sheet).to_be_hidden()
    await back(page, 2)
    await expect(heading(page, "Settings")).to_be_focused()
    await expect(page.tabs.locator("[aria-current=page]")).to_have_text("Settings")
    await back(page, 1)
    await expect(heading(page, "Needs you")).to_be_focused()
    assert page.page.url == gateway.status["web_url"]

    await page.go("Phones")
    review = page.page.get_by_role("button", name="1 approval waiting Review")
    async with paying(gateway, phone):
        await expect(review).to_be_in_viewport(ratio=0.99)
        await expect(page.tabs.get_by_role("button", name="Needs you, 1 waiting")).to_be_visible()
        await expect(heading(page, "Phones")).to_be_focused()
        await review.click()
        await page.card()
        await page.go("Phones")
        await expect(review).to_be_hidden()


async def test_a_hidden_page_attends_to_nothing_and_locks_after_five_minutes(
    page, unstarted, phone
):
    gateway = await unstarted.start("--approval-timeout=3600")
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)

    async def away(minutes):
        """As in a pocket, where the clock runs on and no timer fires."""
        await set_hidden(page, True)
        await page.page.evaluate(
            "(ms) => { const now = Date.now; Date.now = () => now() + ms; }", minutes * 60_000
        )
        await set_hidden(page, False)

    await away(4)
    async with paying(gateway, phone):
        await expect(await page.card()).to_contain_text("$12.80")
        attended = [each["params"] for each in network.sent if each["method"] == "session.attend"]
        assert attended == [{"present": False}, {"present": True}]

        await away(5)
        await expect(locked(page)).to_contain_text("1 approval waiting")
        assert "12.80" not in await page.page.content()

        await gateway.owner.call("approvals.deny", id=(await gateway.owner.card())["id"])
        await page.unlock(PASSPHRASE)
        await expect(page.outcomes).to_contain_text("Denied")
        await expect(page.outcomes).to_contain_text("Answered elsewhere: Owner")


async def test_a_tab_is_where_it_was_left_though_android_scrolls_to_the_focus(page, gateway):
    await page.page.add_init_script(_AS_ANDROID)
    await page.page.set_viewport_size({"width": 390, "height": 400})
    await unlocked(page, gateway)
    await page.go("Settings")
    await page.page.evaluate("scrollTo(0, 150)")

    await page.go("Phones")
    await page.go("Settings")

    await expect(heading(page, "Settings")).to_be_focused()
    assert await page.page.evaluate("scrollY") == 150
