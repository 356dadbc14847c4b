"""A game with an empty tree, through MCP, with the real model."""

import re

import pytest

from pinky.drivers.android.driver import AndroidDriver
from pinky.gateway.looking import sight
from pinky.model.geometry import Rect
from pinky.ocr import process
from tests.ocr.drawn import CJK, draw, needs_ocr, place
from tests.support.deadlines import FAR
from tests.support.fast import start_fast

pytestmark = [pytest.mark.aio, needs_ocr]

GAME = "com.gemfall.game"

# The phone's screen is twice as large as a drawing, and the agent's is 5/6 of the phone's.
BUTTON = Rect(240, 2 * place(5).y - 60, 840, 2 * place(5).y + 60)
ON_BUTTON = {"x": BUTTON.center.x * 5 // 6, "y": BUTTON.center.y * 5 // 6}


def show(phone, label):
    phone.game.show(draw("Daily reward", "", "", "", "", label, font=CJK), BUTTON, label)


def line_at(result, text):
    """The x and y arguments for the `ocr` line that has this text."""
    found = re.search(rf'^ocr "{re.escape(text)}.*" @(\d+),(\d+)$', result, re.M)
    assert found, result
    return {"x": int(found[1]), "y": int(found[2])}


async def look(agent):
    await agent.call("phone_connect", task="Play a round")
    return await agent.call("phone_observe")


async def answer(gateway, call, method):
    card = await gateway.owner.card()
    await gateway.owner.call(method, id=card["id"])
    return card, await call


async def test_a_drawn_price_is_listed_and_its_tap_asks_as_a_payment(unstarted, phone):
    gateway = await unstarted.start("--ocr=on")
    show(phone, "支付 ¥6.00")
    async with gateway.agent() as agent:
        pay = line_at(await look(agent), "支付")
        card, denied = await answer(gateway, agent.begin("phone_tap", **pay), "approvals.deny")
        assert (card["rule"], card["amount"]) == ("Payments", "¥6.00")
        assert denied.startswith("approval_denied")
        assert phone.game.purchases == []

        _, allowed = await answer(gateway, agent.begin("phone_tap", **pay), "approvals.allow")

    assert allowed.startswith("settled")
    assert phone.game.purchases == ["支付 ¥6.00"]


@pytest.mark.parametrize(("ocr", "label"), [("off", "支付 ¥6.00"), ("on", "결제 ₩6,000")])
async def test_a_tap_on_what_was_not_read_still_asks(unstarted, phone, ocr, label):
    gateway = await unstarted.start(f"--ocr={ocr}")
    show(phone, label)
    async with gateway.agent() as agent:
        screen = await look(agent)
        call = agent.begin("phone_tap", **ON_BUTTON)
        card = await gateway.owner.card()
        assert phone.game.purchases == []
        await gateway.owner.call("approvals.allow", id=card["id"])
        await call

    assert screen.count("\nocr ") == screen.count("Daily reward") == (ocr == "on")
    assert card["amount"] is None
    assert phone.game.purchases == [label]


@pytest.mark.parametrize(
    ("shown", "changed"), [("支付 ¥6.00", "支付 ¥8.00"), ("결제 ₩6,000", "결제 ₩8,000")]
)
async def test_a_price_that_changes_before_the_allow_is_stale(unstarted, phone, shown, changed):
    gateway = await unstarted.start("--ocr=on")
    show(phone, shown)
    async with gateway.agent() as agent:
        await look(agent)
        call = agent.begin("phone_tap", **ON_BUTTON)
        await gateway.owner.card()
        show(phone, changed)
        _, result = await answer(gateway, call, "approvals.allow")

    assert result.startswith("stale")
    assert phone.game.purchases == []


async def test_a_harmless_line_is_tapped_without_asking(unstarted, phone):
    gateway = await unstarted.start("--ocr=on", "--call-timeout=15")
    async with gateway.agent() as agent:
        result = await agent.call("phone_tap", **line_at(await agent.open(GAME), "Play"))

    assert result.startswith("settled")
    assert (phone.game.rounds, phone.game.purchases) == (1, [])


async def test_a_hidden_apps_toast_that_comes_with_the_picture_is_not_read(
    unstarted, phone, monkeypatch
):
    def just_as_a_toast_comes(driver):
        monkeypatch.setattr(AndroidDriver, "screenshot", screenshot)
        with phone.screen.acting():
            phone.screen.toast("Maya says hello", phone.chatter.package)
        return screenshot(driver)

    screenshot = AndroidDriver.screenshot
    monkeypatch.setattr(sight, "_TOAST_SECONDS", FAR)
    gateway = await start_fast(unstarted, [phone], "--ocr=on")
    await gateway.owner.call("apps.block", app="Chatter")
    show(phone, "Play")
    async with gateway.agent() as agent:
        assert "Daily reward" in await agent.call("phone_connect", task="Play a round")
        monkeypatch.setattr(AndroidDriver, "screenshot", just_as_a_toast_comes)
        screen = await agent.call("phone_observe")

    assert screen.startswith("settled")
    assert "Maya" not in screen


async def test_only_a_screen_that_needs_it_starts_a_worker(unstarted, monkeypatch):
    started, start = [], process._start
    monkeypatch.setattr(process, "_start", lambda: started.append(start()) or started[-1])
    gateway = await unstarted.start("--ocr=on")
    async with gateway.agent() as agent:
        await agent.walk_to_checkout()
        assert started == []
        await agent.call("phone_launch", app=GAME)

    await gateway.stop()
    assert [worker.returncode is not None for worker in started] == [True]
