"""The approvals page in real Chromium, for `aio` tests. Import both fixtures."""

import functools
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.loop import wait_aio

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "is_mobile": True,
    "has_touch": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
}

_PATIENCE_MS = 20_000
# Each test has a window of its own, for which Chromium would load its address bar's pages and a
# spare process. That costs more than twice what the test's own page does.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# Playwright's own list, since only the last such flag counts.
_UNSTEADY = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
_FLAGS = [
    f"--disable-features={_UNUSED},SpareRendererForSitePerProcess,{_UNSTEADY}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]

# Ends steady.js's hold on a button before anything could see it.
_NO_HOLD = """{
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) =>
        ms === 800 ? queueMicrotask(work) : later(work, ms, ...rest);
}"""

expect.set_options(timeout=_PATIENCE_MS)


class ApprovalsPage:
    """What a person does on the page. `page` is Playwright's own."""

    def __init__(self, page):
        self.page = page
        self.cards = page.get_by_role("article")
        self.sheet = page.get_by_role("dialog")
        self.tabs = page.get_by_role("navigation")
        self.outcomes = page.get_by_role("region", name="Recent").get_by_role("listitem")
        self._errors = []
        self._expected = []
        # Chromium reports a CSP violation, and a request that fails, as a console error.
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self._errors.append(f"Uncaught: {error.stack}"))

    @classmethod
    async def create(cls, browser, *, holding=False, **options):
        """In a browser profile of its own. The options are those of a Playwright context.

        Only if it is `holding` does a button that has just appeared ignore presses at first.
        """
        # A service worker's requests get past `page.route`, so a test has to ask for one.
        defaults = {**PHONE, "reduced_motion": "reduce", "service_workers": "block"}
        context = await browser.new_context(**{**defaults, **options})
        context.set_default_timeout(_PATIENCE_MS)
        if not holding:
            await context.add_init_script(_NO_HOLD)
        return cls(await context.new_page())

    async def open(self, link, passphrase):
        """Pair and unlock."""
        await self.pair(link)
        await self.unlock(passphrase)

    async def pair(self, link):
        await self.page.goto(link)
        await self.press("Pair")

    async def unlock(self, passphrase):
        await self.enter(passphrase, self.page.get_by_role("region", name="Locked"))
        await expect(self.page.get_by_role("heading", name="Needs you", level=2)).to_be_visible()

    async def go(self, tab):
        await self.tabs.get_by_role("button", name=tab).click()

    async def setting(self, name):
        await self.go("Settings")
        await self.page.get_by_role("main").get_by_role("button", name=name).click()

    async def card(self):
        """Wait for an open card, and return the top one."""
        await expect(self.cards.first).to_be_visible()
        return self.cards.first

    async def allow(self, passphrase):
        """Allow the top card, and return once the gateway has taken the answer."""
        await self.press("Allow once", await self.card())
        await self.enter(passphrase, self.sheet)
        await expect(self.sheet).to_be_hidden()

    async def deny(self, note=""):
        """Deny the top card, and return once the gateway has taken the answer."""
        card = await self.card()
        shown = await card.element_handle()
        if note:
            await self.choose("Deny with a note", card)
            await self.sheet.get_by_label("Note for the agent").fill(note)
        await self.press("Deny", self.sheet if note else card)
        await shown.wait_for_element_state("hidden")
        await expect(self.sheet).to_be_hidden()

    async def choose(self, option, card=None):
        """Press one of a card's further options, by default the top card's."""
        card = card or await self.card()
        more = card.get_by_role("button", name="More options")
        if await more.get_attribute("aria-expanded") == "false":
            await more.click()
        await self.press(option, card)

    async def press(self, name, within=None):
        await (within or self.page).get_by_role("button", name=name, exact=True).click()

    async def enter(self, passphrase, within):
        field = within.get_by_label("Passphrase", exact=True)
        await field.fill(passphrase)
        await field.press("Enter")

    async def leave(self):
        """Before the gateway stops. A page that was left can linger, and dial once more."""
        self.expect_outage()
        await self.page.goto("about:blank")

    def expect_errors(self, *patterns):
        """Let console errors pass that match one of these regular expressions."""
        self._expected += patterns

    def expect_outage(self):
        """Let the errors pass that Chromium logs while the gateway is away."""
        self.expect_errors(r"net::ERR_", r"WebSocket connection to .* failed", "status of 50")

    @property
    def unexpected_errors(self):
        return [
            error
            for error in self._errors
            if not any(re.search(pattern, error) for pattern in self._expected)
        ]

    def _logged(self, message):
        if message.type == "error":
            self._errors.append(message.text)


class Authenticator:
    """Chromium's virtual one, standing in for a phone's face or fingerprint sensor."""

    def __init__(self, devtools, id):
        self._devtools = devtools
        self._which = {"authenticatorId": id}

    @classmethod
    async def of(cls, page):
        devtools = await page.page.context.new_cdp_session(page.page)
        await devtools.send("WebAuthn.enable")
        options = {"protocol": "ctap2", "transport": "internal"} | dict.fromkeys(
            ("hasResidentKey", "hasUserVerification", "isUserVerified"), True
        )
        added = await devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        return cls(devtools, added["authenticatorId"])

    async def recognises(self, verified):
        await self._send("setUserVerified", isUserVerified=verified)

    async def is_touched(self, touched):
        """While it is not, a prompt stays open."""
        await self._send("setAutomaticPresenceSimulation", enabled=touched)

    async def passkeys(self):
        return (await self._send("getCredentials"))["credentials"]

    def _send(self, command, **params):
        return self._devtools.send(f"WebAuthn.{command}", self._which | params)


@functools.cache
def _playwright(session):
    playwright = wait_aio(async_playwright().start())
    session.addfinalizer(lambda: wait_aio(playwright.stop()))
    return playwright


@functools.cache  # Each folder that imports a fixture would have a browser of its own.
def _launched(session, program):
    if not (path := shutil.which(program)):
        pytest.skip(f"{program} is not on PATH")
    launched = wait_aio(_playwright(session).chromium.launch(executable_path=path, args=_FLAGS))
    session.addfinalizer(lambda: wait_aio(launched.close()))
    return launched


@pytest.fixture(scope="session")
def browser(request):
    """Chromium's headless shell if it is installed, which does the same work for a third less."""
    shell = "chromium-headless-shell"
    return _launched(request.session, shell if shutil.which(shell) else "chromium")


@pytest.fixture(name="browser", scope="session")
def whole_browser(request):
    """Import it to have `browser` with what the shell lacks: notifications and warning pages."""
    return _launched(request.session, "chromium")


@pytest.fixture
def page(browser, request, monkeypatch):
    """An `ApprovalsPage` at a phone's size. An error that the test did not expect fails it.

    Parametrize it indirectly with the options of `ApprovalsPage.create`.
    """
    approvals = wait_aio(ApprovalsPage.create(browser, **getattr(request, "param", {})))
    test = request.node.obj

    # Judged as the test ends: by teardown the gateway may be gone, which the page would log.
    @functools.wraps(test)
    async def checked(**fixtures):
        await test(**fixtures)
        assert not approvals.unexpected_errors, approvals.unexpected_errors

    monkeypatch.setattr(request.node, "obj", checked)
    yield approvals
    wait_aio(approvals.page.context.close())
