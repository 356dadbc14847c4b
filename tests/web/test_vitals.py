import pytest
from playwright.async_api import expect

from tests.support.gateway import PASSPHRASE
from tests.web.scenes import phone_row, unlocked

pytestmark = pytest.mark.aio


async def test_a_phone_tells_its_battery_and_app_until_the_page_locks(page, gateway):
    await unlocked(page, gateway)
    row = await phone_row(page)
    await row.get_by_text("Battery and more").click()
    said = row.locator(".vitals dd")
    await expect(said).to_contain_text(["82%, charging", "USB", "Unlocked", "Home screen"])

    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await expect(said.last).to_contain_text("Dinely")

    await page.setting("Lock now")
    await expect(page.page.locator(".vitals dd")).to_have_count(0)


async def test_a_locked_phone_with_no_task_is_unlocked_from_its_row(page, gateway, phone):
    phone.pin = "4829"
    phone.lock()
    await unlocked(page, gateway)
    row = await phone_row(page)
    await row.get_by_text("Battery and more").click()
    await expect(row).to_contain_text("Locked or off")

    await page.press("Unlock phone", row)
    await page.sheet.get_by_label("Phone's PIN").fill(phone.pin)
    await page.enter(PASSPHRASE, page.sheet)

    await expect(row).to_contain_text("Unlocked", timeout=120_000)
    await expect(row.get_by_role("button", name="Unlock phone")).to_be_hidden()
