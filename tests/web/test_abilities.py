"""The page says what is unavailable and why, before a link is spent."""

from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from playwright.async_api import Error, expect

from tests.support.browser import PHONE, whole_browser  # noqa: F401
from tests.web.scenes import by_name, heading, locked

pytestmark = pytest.mark.aio

_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
_ABLE = dict.fromkeys(("secure", "installable", "passkeys", "push", "video", "h264"), True) | {
    "address": "https://nas.example",
    "system": "android",
    "worker": "ready",
}
_JUDGE = """async (browsers) => {
    const { passkeysLack, pushLack, installLack, videoLack } = await import("./state/abilities.js");
    const trust = { web_url: "https://nas.example/", authority: null };
    const judges = Object.entries({ passkeysLack, pushLack, installLack, videoLack });
    return browsers.map((browser) => Object.fromEntries(judges
        .map(([name, judge]) => [name.replace("Lack", ""), judge({ browser, trust })])
        .filter(([, lack]) => lack)
        .map(([name, { why, fix }]) => [name, `${why} ${fix}`])));
}"""


def ability(page, name):
    return page.page.get_by_role("listitem").filter(has=page.page.get_by_text(name, exact=True))


async def test_each_lack_names_its_cause_and_nothing_else_is_blamed(page, gateway):
    ssl = {"worker": "refused", "refusal": "An SSL certificate error occurred."}
    cases = [
        ({}, {}),
        ({"secure": False}, dict.fromkeys(("passkeys", "push", "install", "video"), "plain HTTP")),
        (ssl, dict.fromkeys(("passkeys", "push", "install"), "does not trust")),
        ({"worker": "refused", "refusal": "Storage is off."}, {"push": "Storage is off."}),
        ({"address": "https://192.168.1.9:7466"}, {"passkeys": "Open https://nas.example instead"}),
        ({"address": "https://[fd00::9]"}, {"passkeys": "[fd00::9] is an IP address"}),
        ({"system": "ios"}, dict.fromkeys(("push", "install"), "Add to Home Screen")),
        ({"system": "ios", "installed": True, "push": False}, {"push": "iOS 16.4"}),
        ({"permission": "denied"}, {"push": "blocked for this page"}),
        ({"passkeys": False}, {"passkeys": "has no passkeys"}),
        ({"installable": False}, {"install": "Look in its menu"}),
        ({"video": False}, {"video": "no WebCodecs"}),
        ({"h264": False}, {"video": "H.264"}),
    ]
    await page.page.goto(gateway.status["web_url"])

    judged = await page.page.evaluate(_JUDGE, [_ABLE | facts for facts, _ in cases])

    for lacks, (facts, expected) in zip(judged, cases, strict=True):
        assert lacks.keys() == expected.keys(), facts
        assert all(expected[name] in words for name, words in lacks.items()), lacks


@pytest.mark.parametrize("page", [PHONE | {"user_agent": _IPHONE}], indirect=True, ids=["iPhone"])
async def test_a_link_is_spent_only_after_the_warning_and_can_be_carried_elsewhere(page, gateway):
    main = page.page.get_by_role("main")
    await page.page.goto(await gateway.link())
    await expect(main).to_contain_text("Not on a phone that an agent drives")
    await expect(main).to_contain_text("pair from the Home Screen")
    copied = await main.get_by_label("Link", exact=True).input_value()

    await main.get_by_role("link", name="Open localhost").click()
    await page.page.wait_for_url(by_name(gateway.status["web_url"]))
    await page.press("Cancel")

    await main.get_by_label("Pairing link").fill(copied.split("#")[0])
    await page.press("Continue")
    await expect(main.get_by_role("alert")).to_contain_text("no pairing link")
    await main.get_by_label("Pairing link").fill(f" {copied} ")
    await page.press("Continue")
    await page.press("Pair")
    await expect(locked(page)).to_be_visible()


@pytest.mark.parametrize("page", [{"service_workers": "allow"}], indirect=True, ids=["worker"])
async def test_a_warning_that_was_clicked_through_leads_to_the_guide(page, unstarted, monkeypatch):
    page.expect_errors("SSL certificate error")
    monkeypatch.setattr("pinky.listening.trust.needs_tls", lambda address: True)
    gateway = await unstarted.start("--hostnames=nas.example,127.0.0.1")
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        await page.page.goto(f"https://127.0.0.1:{urlsplit(gateway.status['web_url']).port}/")
    await page.page.locator("#details-button").click()
    await page.page.locator("#proceed-link").click()

    await page.press("What works in this browser")
    await expect(ability(page, "Passkeys")).to_contain_text("Passing its warning is not enough")
    await page.press("Back")
    await page.press("Show me how")

    await expect(heading(page, "Trust this gateway")).to_be_focused()
    guide = page.page.get_by_role("main")
    await expect(guide).to_contain_text("Encryption & credentials")
    await page.press("iPhone")
    await expect(guide).to_contain_text("Certificate Trust Settings")
    der = await guide.get_by_role("link", name="Download").evaluate(
        "async (link) => [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())]"
    )
    fingerprint = x509.load_der_x509_certificate(bytes(der)).fingerprint(hashes.SHA256())
    await expect(guide).to_contain_text(fingerprint.hex(" ").upper())
    await expect(guide).to_contain_text("nas.example")
