import pytest
from playwright.async_api import expect

from tests.support.gateway import PASSPHRASE
from tests.web.scenes import locked, paired, toast

pytestmark = pytest.mark.aio


async def test_a_link_pairs_and_leaves_no_code_in_the_tab(page, gateway):
    await paired(page, gateway)

    assert page.page.url == gateway.status["web_url"]
    devtools = await page.page.context.new_cdp_session(page.page)
    entries = (await devtools.send("Page.getNavigationHistory"))["entries"]
    assert [each["url"] for each in entries] == ["about:blank", gateway.status["web_url"]]
    await page.page.reload()
    await expect(locked(page).get_by_label("Passphrase")).to_be_focused()


async def test_an_unpaired_tab_says_how_to_get_a_link_and_takes_a_pasted_one(page, gateway):
    await page.page.goto(gateway.status["web_url"])
    await expect(page.page.get_by_role("region", name="Pair this")).to_contain_text("pinky invite")
    await page.page.evaluate("window.sameDocument = true")

    await paired(page, gateway)

    assert await page.page.evaluate("window.sameDocument")
    assert page.page.url == gateway.status["web_url"]


async def test_a_spent_link_goes_on_only_in_a_browser_that_is_paired(page, gateway):
    page.expect_errors("status of 403")
    link = await gateway.link()
    await page.open(link, PASSPHRASE)

    await page.pair(link)
    await expect(toast(page)).to_contain_text("stays paired as before")
    await expect(page.page.get_by_text("Nothing needs you")).to_be_visible()

    await page.page.goto("about:blank")
    await page.pair(link)
    await expect(locked(page)).to_be_visible()

    await page.page.context.clear_cookies()
    await page.page.goto("about:blank")
    await page.pair(link)
    failure = page.page.get_by_role("region", name="Pairing failed")
    await expect(failure).to_contain_text("used or older than 15 minutes")
    await expect(failure).to_contain_text("pinky invite")


async def test_an_agents_link_is_refused_with_the_fix(page, gateway):
    page.expect_errors("status of 400")
    link = await gateway.link(role="agent", name="Helper", scope="everything")

    await page.pair(link)
    await expect(page.page.get_by_role("region", name="failed")).to_contain_text("pinky enrol")

    await paired(page, gateway)
    await page.pair(link)
    await expect(toast(page)).to_contain_text("This link is for an agent")
    await expect(locked(page)).to_be_visible()


async def test_a_link_survives_a_network_failure(page, gateway):
    page.expect_outage()
    await page.page.route("**/pair", lambda route: route.abort(), times=1)
    await page.pair(await gateway.link())
    await expect(page.page.get_by_role("region", name="failed")).to_contain_text("did not answer")

    await page.press("Try again")

    await expect(locked(page)).to_be_visible()


async def test_the_first_owner_types_a_long_enough_passphrase_twice(page, unstarted):
    page.expect_errors("status of 428")
    gateway = await unstarted.start(owned=False)
    await page.pair(gateway.home.owner_link.read_text().strip())

    async def choose(first, second):
        await page.page.get_by_label("New passphrase").fill(first)
        await page.page.get_by_label("The same again").fill(second)
        await page.press("Set passphrase")

    await choose("1234567 ", "1234567 ")
    await expect(page.page.get_by_role("alert")).to_contain_text("at least 8 characters")
    await choose(PASSPHRASE, PASSPHRASE + "!")
    await expect(page.page.get_by_role("alert")).to_contain_text("The two differ")
    await choose(PASSPHRASE, PASSPHRASE)

    await page.unlock(PASSPHRASE)
    await gateway.phones_are("ready")


async def test_a_browser_is_named_by_what_it_is_and_not_by_what_it_claims_too(page, gateway):
    webkit = "AppleWebKit/537.36 (KHTML, like Gecko)"
    iphone = f"(iPhone; CPU iPhone OS 18_0 like Mac OS X) {webkit}"
    names = {
        f"{iphone} Version/18.0 Mobile/15E148 Safari/604.1": "Safari on iPhone",
        f"{iphone} CriOS/140.0 Mobile/15E148 Safari/604.1": "Chrome on iPhone",
        f"(Windows NT 10.0) {webkit} Chrome/140.0 Safari/537.36 Edg/140.0": "Edge on Windows",
        "(X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0": "Firefox on Linux",
        f"(Macintosh; Intel Mac OS X) {webkit} Version/18.0 Safari/605.1": "Safari on iPad",
        "": "A browser",
    }
    await page.page.goto(gateway.status["web_url"])

    named = "async (all) => all.map((await import('./gateway/pairing.js')).browserName)"
    touched = [{"userAgent": each, "maxTouchPoints": 5} for each in names]
    assert await page.page.evaluate(named, touched) == list(names.values())
