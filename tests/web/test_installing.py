"""The manifest and the service worker: pushes, the badge, and the page without its gateway."""

import asyncio
import io
import json
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.notify.services import Subscriber, serve
from tests.support.browser import whole_browser  # noqa: F401
from tests.support.gateway import PASSPHRASE, eventually
from tests.support.loop import as_future, until
from tests.web.scenes import heading, locked, paying, set_hidden, toast, unlocked

__all__ = ["serve"]

pytestmark = [
    pytest.mark.aio,
    pytest.mark.parametrize(
        "page", [{"service_workers": "allow", "permissions": ["notifications"]}], indirect=True
    ),
]

# Chromium would subscribe with Google, so the subscription is one to a service on loopback.
_SUBSCRIBING = """
    let held = null;
    PushManager.prototype.getSubscription = async () => held;
    PushManager.prototype.subscribe = async (options) => {
        const json = %s;
        const unsubscribe = async () => (held = null);
        return (held = { ...json, options, unsubscribe, toJSON: () => json });
    };
    navigator.setAppBadge = async (count) => (window.badge = count);
"""
_SHOWN = """async () => (await registration.getNotifications())
    .map(({ title, body, actions, renotify }) => ({ title, body, actions, renotify }))"""
# Chromium forgets a notification that is listed while it is still on its way to the screen.
_AWAIT_SHOWING = """() => {
    const show = ServiceWorkerRegistration.prototype.showNotification;
    self.showing = new Promise((resolve) => {
        registration.showNotification = (...given) => {
            resolve(show.apply(registration, given));
            return showing;
        };
    });
}"""
_CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    const waitUntil = (work) => work.catch(() => {}); // Only a real click may focus a window.
    const event = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(event, { waitUntil }));
}"""


async def controlled(page):
    await eventually(lambda: page.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    (worker,) = await as_future(until(lambda: page.page.context.service_workers))
    return worker


async def none_shown(worker):
    return not await worker.evaluate(_SHOWN)


async def deliver(page, worker, data):
    """As the browser's push service would, once it has decrypted it. Return what then shows."""
    await worker.evaluate(_AWAIT_SHOWING)
    devtools = await page.page.context.new_cdp_session(page.page)
    found = asyncio.Queue()
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: [found.put_nowait(each) for each in event["registrations"]],
    )
    await devtools.send("ServiceWorker.enable")
    registration = await asyncio.wait_for(found.get(), 20)
    where = {"origin": registration["scopeURL"], "registrationId": registration["registrationId"]}
    await devtools.send("ServiceWorker.deliverPushMessage", where | {"data": data})
    await asyncio.wait_for(worker.evaluate("showing"), 20)
    return await worker.evaluate(_SHOWN)


async def test_a_push_is_turned_on_shown_and_leads_to_the_card(page, unstarted, phone, serve):
    service = serve()
    subscriber = Subscriber(service)
    gateway = await unstarted.start(f"--push-hosts={service.host}")
    await gateway.owner.call("session.attend", present=False)
    await page.page.add_init_script(_SUBSCRIBING % json.dumps(subscriber.subscription))
    await unlocked(page, gateway)
    worker = await controlled(page)
    await page.page.get_by_role("button", name="Turn on notifications").click()
    await page.enter(PASSPHRASE, page.sheet)
    await expect(toast(page)).to_have_text("Notifications are on.")

    await page.setting("Notifications")
    await page.press("Send a test")
    await expect(toast(page)).to_contain_text("Sent.")
    assert b"Pinky can reach you" in subscriber.decrypt(subscriber.pushes[0].body)

    async with paying(gateway, phone):
        await expect(page.page).to_have_title("(1) Pinky")
        assert await page.page.evaluate("badge") == 1
        await set_hidden(page, True)
        (push,) = await as_future(until(lambda: subscriber.pushes[1:]))
        (shown,) = await deliver(page, worker, subscriber.decrypt(push.body).decode())
        body = "A step waits for your approval in Pinky."
        assert shown == {"title": "Pinky needs you", "body": body, "actions": [], "renotify": True}

        await worker.evaluate(_CLICK)
        timer = (await page.card()).get_by_role("timer")
        await expect(timer).to_contain_text(re.compile("[2-5]:.. left"))  # Longer, once pushed.

        assert (await deliver(page, worker, "not JSON"))[-1]["title"] == "Pinky needs you"
        await page.deny()
    await eventually(lambda: none_shown(worker))
    assert await page.page.evaluate("badge") == 0

    await page.setting("Notifications")
    await page.press("Turn off")
    await page.enter(PASSPHRASE, page.sheet)
    await expect(page.page.get_by_role("main")).to_contain_text("Off for this device")


async def test_the_app_is_installable_and_keeps_only_a_page_that_says_it_is_offline(
    page, gateway, monkeypatch
):
    page.expect_outage()
    url = gateway.status["web_url"]
    await unlocked(page, gateway)
    await controlled(page)
    devtools = await page.page.context.new_cdp_session(page.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"][1:]:
        png = await (await page.page.request.get(url + icon["src"])).body()
        assert "{}x{}".format(*Image.open(io.BytesIO(png)).size) == icon["sizes"]
    obstacles = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}

    monkeypatch.setattr("pinky.rpc.methods.phones.__version__", "99.0")
    async with page.page.expect_event("load"):  # An upgrade reloads it.
        await gateway.restart()
    await expect(locked(page)).to_be_visible()

    await page.page.context.set_offline(True)
    await page.page.reload()
    await expect(page.page.get_by_role("heading")).to_have_text("Cannot reach the gateway")
    kept = "async () => (await (await caches.open('offline')).keys()).map((each) => each.url)"
    assert await page.page.evaluate("caches.keys()") == ["offline"]
    assert sorted(await page.page.evaluate(kept)) == [
        f"{url}offline.{kind}" for kind in ("css", "html", "js")
    ]

    await page.page.context.set_offline(False)
    await expect(heading(page, "Locked")).to_be_visible()
