"""An iPhone without WebDriverAgent, whose screen only OCR can read."""

import re

import pytest

from pinky.gateway.looking.sight import Sight
from pinky.model.errors import Refusal, Status
from pinky.ocr.service import Ocr
from tests.ocr.drawn import needs_ocr
from tests.support.gateway import with_iphones
from tests.support.iphone import coredevice_iphone
from tests.support.loop import wait_aio

pytestmark = [pytest.mark.aio, needs_ocr]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    phone = coredevice_iphone()
    with with_iphones(tmp_path_factory.mktemp("pixels"), [phone]) as gateway:
        yield wait_aio(gateway.start("--ocr=on")), phone


@pytest.fixture
def gateway(shared):
    yield shared[0]
    wait_aio(shared[0].owner.call("tasks.stop_all"))


@pytest.fixture
def phone(shared):
    return shared[1]


async def type_with_leave(gateway, agent, **arguments):
    call = agent.begin("phone_type", **arguments)
    card = await gateway.owner.card()
    assert card["rule"] == "Unreadable screens"
    await gateway.owner.call("approvals.allow", id=card["id"])
    return await call


async def test_typing_asks_and_succeeds_only_if_the_text_shows(gateway, phone):
    async with gateway.agent() as agent:
        screen = await agent.open("Dinely")
        assert re.search(r'^ocr "Orders" @\d+,\d+$', screen, re.M), screen
        assert "this phone gives no elements" in screen
        assert "partial: this phone does not say" in await agent.call("phone_read_list")

        unfocused = await type_with_leave(gateway, agent, text="Please", submit=True)
        assert unfocused.startswith("uncertain") and "nothing was submitted" in unfocused

        for label in ("Add ", "Cart", None):
            controls = phone.screen.active_window().controls()
            views = (
                c for c in controls if (c.view.label.startswith(label) if label else c.view.field)
            )
            at = next(views).bounds.center
            phone.touchscreen.stroke(at, at, 0)
        phone.screen.toast("")  # Or its fading could make the approval stale.
        await agent.call("phone_launch", app="Dinely")  # That was no input of Pinky's.
        typed = await type_with_leave(gateway, agent, text="Please")

    assert typed.startswith("settled"), typed
    assert phone.dinely.note.text == "Please"


@pytest.mark.parametrize("why", ["OCR failed", "needs OCR, which is off"])
async def test_a_screen_that_ocr_has_not_read_is_neither_shown_nor_touched(
    gateway, phone, monkeypatch, why
):
    async def fail(*arguments):
        raise Refusal(Status.SCREEN_UNREADABLE, "OCR has died.")

    monkeypatch.setattr(Ocr, "read", fail)
    if "off" in why:
        monkeypatch.setattr(Sight, "_recognizer", property(lambda sight: None), raising=False)
    async with gateway.agent() as agent:
        assert why in await agent.open("Dinely")
        phone.touches.clear()
        shot = await agent.client.call_tool("phone_observe", {"screenshot": True})
        tapped = await agent.call("phone_tap", x=100, y=400)

    assert [part.type for part in shot.content] == ["text"]
    assert tapped.startswith("screen_unreadable") and phone.touches == []
