"""Quick ways to a payment that waits, and a hand on the page's connection."""

import asyncio
import json
from contextlib import asynccontextmanager

from playwright.async_api import expect

from pinky.simulator.ui import widgets
from pinky.simulator.ui.views import text
from tests.history.reports.stored import history_of
from tests.support.gateway import PASSPHRASE
from tests.support.loop import as_future

PAY = "Place order"


def show_till(phone, label=f"{PAY} · $12.80"):
    """Put a page on the phone whose one button pays."""
    app = phone.dinely
    pay = widgets.button(label, lambda: app.go(lambda: widgets.page(text("Thanks", 16))), "#E8501E")
    phone.open(app.package)
    app.switch_to(lambda: widgets.page(widgets.app_bar("Checkout"), pay))


@asynccontextmanager
async def paying(gateway, phone, label=f"{PAY} · $12.80", *, name=None, task="Lunch", intent="Pay"):
    """An agent whose tap on the till is held. `agent.result` is that call, as a task."""
    show_till(phone, label)
    async with gateway.agent(name=name) as agent:
        await agent.call("phone_connect", task=task, device=phone.serial)
        agent.result = asyncio.create_task(agent.tap(PAY, intent=intent))
        try:
            yield agent
        finally:
            agent.result.cancel()


async def pay_again(agent, phone, amount):
    """Start a further payment of the same task."""
    show_till(phone, f"{PAY} · {amount}")
    await agent.call("phone_observe")
    return agent.begin("phone_tap", ref=agent.ref(PAY))


@asynccontextmanager
async def newcomer(gateway, name="Newcomer"):
    """An agent without a scope. `agent.result` is its first call, as a task."""
    token = (await gateway.owner.call("agents.add", name=name))["token"]
    async with gateway.agent(token=token) as agent:
        agent.result = agent.begin("phone_connect", task="Lunch")
        try:
            yield agent
        finally:
            agent.result.cancel()


async def edit_rules(gateway, text):
    """By hand. Return once the gateway has read the file."""
    (gateway.home.path / "rules.yaml").write_text(text)
    await gateway.owner.call("policy.get")


async def remember(gateway, write):
    """`write(history)` stores something, as another gateway of the team would."""
    history = history_of(gateway)
    try:
        await as_future(write(history))
    finally:
        await as_future(history.database.close())


async def unlocked(page, gateway):
    await page.open(await gateway.link(), PASSPHRASE)


async def paired(page, gateway):
    await page.pair(await gateway.link())
    await locked(page).wait_for()


def by_name(url):
    """Passkeys refuse an IP address."""
    return url.replace("127.0.0.1", "localhost")


async def add_passkey(page, passphrase=PASSPHRASE):
    """From the offer under Needs you."""
    await page.page.get_by_role("button", name="Add a passkey").click()
    await page.enter(passphrase, page.sheet)
    await expect(toast(page)).to_have_text("Passkey added.")


async def set_hidden(page, hidden):
    """Headless Chromium never hides a tab by itself."""
    await page.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def heading(page, name):
    return page.page.get_by_role("heading", name=name, level=2)


def region(page, name):
    return page.page.get_by_role("region", name=name, exact=True)


def steps_in(view):
    return view.get_by_role("list", name="Steps").get_by_role("listitem")


def locked(page):
    return page.page.get_by_role("region", name="Locked")


def toast(page):
    return page.page.get_by_role("status").last


async def phone_row(page, name="Pixel 9"):
    """Go to the Phones tab."""
    await page.go("Phones")
    rows = page.page.get_by_role("region", name="Phones").get_by_role("listitem")
    return rows.filter(has_text=name)


async def freeze_time(page):
    """Stop the page's timers until `page.page.clock.run_for`."""
    clock, now = page.page.clock, await page.page.evaluate("Date.now()") // 1000
    await clock.set_fixed_time(now)  # A running clock could pass the moment before it is paused.
    await clock.pause_at(now)
    await clock.set_system_time(now)


async def pictured(page, cards=1):
    """Wait for the cards' screenshots, after which no call is under way and nothing moves."""
    await expect(page.cards.get_by_role("button", name="Enlarge")).to_have_count(cards)


class SlowNetwork:
    """Between the page and the gateway. It can hold back one call, or all that comes back."""

    def __init__(self):
        self.sent = []
        self.held = asyncio.Event()
        self._method = None
        self._trigger = None
        self._deaf = False
        self._queue = []

    @property
    def calls(self):
        return [each["method"] for each in self.sent]

    @classmethod
    async def under(cls, page):
        network = cls()
        await page.page.route_web_socket("**/rpc", network._connected)
        return network

    def hold_call(self, method):
        self._method = method

    def hold_replies(self, starting_with=""):
        """From the first one that contains this text; or with None, no further one."""
        self._trigger = starting_with
        self._deaf &= starting_with is not None

    def release(self):
        self._method, self._trigger, self._deaf = None, None, False
        self.pass_held()

    def pass_held(self):
        while self._queue:
            to, message = self._queue.pop(0)
            to.send(message)

    def let_pass(self):
        """Hold nothing further, but keep what is held, which later calls then overtake."""
        self._method = None
        self.held.clear()

    def announce(self, method):
        """An event that only another gateway would cause."""
        self._page_end.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": {}}))

    async def cut(self):
        """Lose the connection, and whatever was held."""
        self._queue.clear()
        self.release()
        await self._page_end.close()

    def _connected(self, page_end):
        self._page_end, gateway_end = page_end, page_end.connect_to_server()

        def outward(message):
            self.sent.append(json.loads(message))
            self._pass(gateway_end, message, hold=self.calls[-1] == self._method)

        def inward(message):
            self._deaf |= self._trigger is not None and self._trigger in message
            self._pass(page_end, message, hold=self._deaf)

        page_end.on_message(outward)
        gateway_end.on_message(inward)

    def _pass(self, to, message, *, hold):
        if hold:
            self._queue.append((to, message))
            self.held.set()
        else:
            to.send(message)
