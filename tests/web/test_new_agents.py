import pytest
from playwright.async_api import expect

from tests.support.gateway import PASSPHRASE
from tests.web.scenes import SlowNetwork, locked, newcomer, paired, toast, unlocked

pytestmark = pytest.mark.aio


async def scopes(gateway):
    return [agent["scope"] for agent in await gateway.owner.call("agents.list")]


@pytest.mark.parametrize("choice", ["Watch-only", "Read-only", "Everything"])
async def test_a_new_agent_gets_only_a_scope_that_the_person_chose(page, gateway, choice):
    network = await SlowNetwork.under(page)
    await unlocked(page, gateway)
    async with newcomer(gateway) as agent:
        card = await page.card()
        await expect(card.get_by_role("definition")).to_have_text(["Lunch", "Newcomer"])
        await expect(card).not_to_contain_text("screenshot")
        await page.press("Choose access")
        await expect(page.sheet.get_by_role("radio", checked=False)).to_have_count(4)
        await page.enter(PASSPHRASE, page.sheet)

        await page.sheet.get_by_role("radio", name=choice).check()
        await page.enter(PASSPHRASE, page.sheet)

        assert (await agent.result).startswith("settled")
    await expect(page.outcomes).to_contain_text(f"Access: {choice}")
    await expect(page.outcomes).to_contain_text("Agent let in")
    assert await scopes(gateway) == [choice.lower()]
    assert network.calls.count("approvals.allow") == 1


async def test_a_list_of_apps_never_turns_into_every_app(page, gateway):
    await unlocked(page, gateway)
    async with newcomer(gateway) as agent:
        await page.press("Choose access")
        await page.sheet.get_by_role("radio", name="Only some apps").check()
        apps = page.sheet.get_by_label("Apps, with commas")

        await apps.fill("Everything")
        await page.enter(PASSPHRASE, page.sheet)
        await expect(page.sheet.get_by_role("alert")).to_contain_text("names no app")
        await apps.fill("Dinely, Chatter")
        await page.enter(PASSPHRASE, page.sheet)

        await agent.result
    assert await scopes(gateway) == ["Dinely,Chatter"]


async def test_a_locked_page_can_turn_a_new_agent_away(page, gateway):
    await paired(page, gateway)
    async with newcomer(gateway) as agent:
        await expect(locked(page).get_by_role("listitem")).to_contain_text("A new agent")

        await page.press("Deny")

        assert (await agent.result).startswith("approval_denied")
    await expect(toast(page)).to_have_text("Denied. The agent was not let in.")
