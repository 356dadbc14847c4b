"""What an agent gets from a phone that runs scrcpy and the companion."""

import asyncio
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from pinky.client.media.pictures import latest_clip
from pinky.drivers.android import attendant
from pinky.drivers.android.scrcpy.screen import ScreenSession
from pinky.simulator.companion.operations import Operations
from pinky.video.decoding import Decoder
from tests.support.deadlines import begun
from tests.support.fast import fast_gateway, start_fast, streaming
from tests.support.gateway import eventually
from tests.support.loop import as_future, reactor, until

__all__ = ["fast_gateway"]
pytestmark = pytest.mark.aio


def soon(condition):
    return as_future(until(condition))


def plain_commands(phone):
    return [words for words in phone.commands if words[0] in ("uiautomator", "screencap", "input")]


async def test_lunch_is_ordered_with_no_plain_read_or_touch_and_is_photographed(
    fast_gateway, phone
):
    owner = fast_gateway.owner
    async with fast_gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        assert 'toast: "Added to cart"' in agent.transcript
        assert agent.transcript.count("toast:") == 1
        await owner.call("approvals.allow", id=(await owner.card())["id"])
        assert "Order placed" in await paying

        async def photographed():
            return all(len(step["screenshots"]) == 2 for step in await owner.steps())

        await eventually(photographed)
    assert len(phone.dinely.orders) == 1
    assert plain_commands(phone) == []
    assert "note:" not in agent.transcript


async def test_the_companion_runs_only_while_the_agent_works(fast_gateway, phone, monkeypatch):
    monkeypatch.setattr(attendant, "IDLE_SECONDS", 0.2)
    assert phone.companion.starts == 0
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await soon(lambda: not phone.companion.running)
        monkeypatch.undo()
        await agent.call("phone_observe")
        assert (phone.companion.running, phone.companion.starts) == ("shell", 2)

        await fast_gateway.owner.call("phones.take_over", device="SIM1")
        await soon(lambda: not phone.companion.running)
        await fast_gateway.owner.call("phones.resume", device="SIM1")
        await agent.call("phone_observe")
        assert phone.companion.running

        await agent.call("phone_release")
        await soon(lambda: not phone.companion.running)
    assert (phone.scrcpy.launches, phone.files) == (1, {})


async def test_text_in_any_script_is_typed_and_the_clipboard_is_left_alone(fast_gateway, phone):
    phone.copy("mine")
    async with fast_gateway.agent() as agent:
        await agent.walk_to_checkout()
        result = await agent.call("phone_type", ref=agent.ref("Note"), text="42号绿茶🍵 👩‍🍳")
        assert result.startswith("settled")
    assert (phone.dinely.note.text, phone.screen.clipboard) == ("42号绿茶🍵 👩‍🍳", "mine")


async def test_a_field_that_refuses_set_text_gets_keys_or_a_named_refusal(fast_gateway, phone):
    phone.companion.faults.refuses_text.arm()
    async with fast_gateway.agent() as agent:
        await agent.walk_to_checkout()
        await agent.tap("Note")
        assert (await agent.call("phone_type", text="绿茶")).startswith("unsupported")
        assert (await agent.call("phone_type", text="Green tea")).startswith("settled")
    assert phone.dinely.note.text == "Green tea"


async def test_notifications_are_told_once_masked_and_never_a_blocked_apps(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        phone.receive_message("Orbit", "Your code is 482916")
        phone.notify("com.northbank.mobile", "Salary", "You received $4,100")
        phone.screen.toast("Balance $9,000", "com.northbank.mobile")
        first = await agent.client.call_tool("phone_observe", {"screenshot": True})
        text = first.content[0].text
        assert 'notification from Chatter: "Orbit: Your code is ••••"' in text
        assert not any(secret in text for secret in ("482916", "Salary", "9,000", "Northbank"))
        assert "notification" not in await agent.call("phone_observe")
    picture = Image.open(BytesIO(b64decode(first.content[1].data)))
    assert max(high - low for low, high in picture.getextrema()) < 8


async def test_an_app_stays_blocked_under_its_label_and_under_its_plain_name(
    fast_gateway, phone, monkeypatch
):
    monkeypatch.setattr(type(phone.dinely), "name", "Lunch Club")
    async with fast_gateway.agent() as agent:
        assert "app: Lunch Club" in await agent.open("lunch club")
        await fast_gateway.owner.call("apps.block", app="Dinely")
        assert (await agent.call("phone_observe")).startswith("blocked_by_policy")
        phone.companion.faults.dies.arm()
        assert '"Lunch Club" is hidden' in await agent.call("phone_observe")


async def test_an_effect_that_comes_after_the_reply_is_waited_for_by_the_next_step(
    fast_gateway, phone
):
    async with fast_gateway.agent() as agent:
        await agent.open("Encore")
        phone.encore.show("review")
        await agent.call("phone_observe")
        phone.faults.effect_delay = 60
        assert "settle: no effect yet" in await agent.tap("Seat map")
        second = await begun(agent, "phone_tap", **agent.place("Seat map"))
        await asyncio.sleep(0.2)
        phone.encore.show("pay")
        await fast_gateway.owner.call("approvals.deny", id=(await fast_gateway.owner.card())["id"])
        assert (await second).startswith("approval_denied")
    assert phone.activations("Pay") == 0


async def test_a_screen_that_never_stops_says_so(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        phone.faults.restless = True
        assert (await agent.tap("Orders", settle_ms=400)).startswith("settled settle: timeout")
        assert agent.ref("Reorder")


async def test_a_frozen_stream_never_gives_an_old_picture_and_is_replaced(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        phone.scrcpy.faults.frozen.arm(times=1)
        assert "Reorder" in await agent.tap("Orders")
        await soon(lambda: ("screencap", "-p") in phone.commands and phone.scrcpy.launches == 2)
        await streaming(fast_gateway)


async def test_silence_from_a_hung_server_is_uncertain_and_the_next_tap_works(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        phone.scrcpy.faults.hung.arm(times=1)
        result = await agent.tap("Orders")
        assert result.startswith("uncertain") and "never answered" in result
        assert (await agent.tap("Orders")).startswith("settled")
    assert phone.activations("Orders") == 1


async def kept_both(gateway):
    return len((await gateway.owner.steps())[-1]["screenshots"]) == 2


async def test_an_input_that_changes_nothing_is_proved_and_says_so(fast_gateway):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        result = await agent.call("phone_key", key="page_up")
        assert result == "settled settle: no effect yet · no change"


async def test_a_cable_pulled_mid_gesture_is_uncertain_and_the_task_goes_on(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Contacts")
        phone.scrcpy.faults.unplug_mid_gesture.arm(times=1)
        assert (await agent.call("phone_swipe", direction="up")).startswith("uncertain")
        await fast_gateway.phones_are("offline")
        assert (await agent.call("phone_observe")).startswith("device_offline")
        phone.plug()
        await streaming(fast_gateway)
        await soon(lambda: phone.touchscreen.finger is None)
        assert phone.touches == []
        assert (await agent.call("phone_swipe", direction="up")).startswith("settled")
    assert phone.companion.running


@pytest.mark.parametrize("fault", ["dies", "truncated_message", "oversized_message", "garbage"])
async def test_a_companion_that_fails_once_is_started_again_and_twice_is_left(
    fast_gateway, phone, fault
):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        getattr(phone.companion.faults, fault).arm(times=1)
        assert '"Orders"' in await agent.call("phone_observe")
        assert plain_commands(phone) == []
        getattr(phone.companion.faults, fault).arm()
        result = await agent.call("phone_observe")
        assert '"Orders"' in result and "note: Screens are read with plain adb" in result
        assert (await agent.tap("Orders")).startswith("settled")


async def test_without_a_server_the_agent_and_the_person_are_told_once(gateway):
    async with gateway.agent() as agent:
        await agent.open("Dinely")
    (fallback,) = (await gateway.owner.call("status.get"))["devices"][0]["fallbacks"]
    assert "pinky doctor --fix" in fallback
    assert agent.transcript.count(f"note: {fallback}") == 1


async def test_a_button_that_the_service_cannot_see_still_asks(unstarted, phones, phone):
    phone.companion.sensitive = {"Place order"}
    gateway = await start_fast(unstarted, phones, companion="service")
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        for label in ("Orders", "Reorder · Chicken rice bowl", "Cart · 1"):
            await agent.tap(label)
        assert "Place order" not in agent.transcript
        controls = phone.screen.active_window().controls()
        at = next(it for it in controls if it.view.label.startswith("Place order")).bounds.center
        paying = agent.begin("phone_tap", x=at.x * 5 // 6, y=at.y * 5 // 6)
        await gateway.owner.call("approvals.deny", id=(await gateway.owner.card())["id"])
        assert (await paying).startswith("approval_denied")
    assert phone.dinely.orders == []


def shows(picture, phone):
    true = phone.screen.frame().draw().resize(picture.size)
    return max(ImageStat.Stat(ImageChops.difference(picture.convert("RGB"), true)).mean) < 6


async def test_video_that_lags_never_shows_the_blocked_app_that_was_just_left(
    fast_gateway, phone, monkeypatch
):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await eventually(lambda: kept_both(fast_gateway))
        hear = ScreenSession._on_event
        monkeypatch.setattr(ScreenSession, "_on_event", lambda *it: reactor.callLater(1, hear, *it))
        phone.open("com.northbank.mobile")
        await asyncio.sleep(1.2)
        phone.open("com.dinely.app")
        await asyncio.sleep(0.3)
        _, image = (await agent.client.call_tool("phone_observe", {"screenshot": True})).content
    assert shows(Image.open(BytesIO(b64decode(image.data))), phone)


async def test_a_person_is_not_shown_a_frozen_stream_as_live(fast_gateway, phone):
    phone.scrcpy.faults.frozen.arm(times=1)
    phone.open("com.dinely.app")
    await asyncio.sleep(0.5)
    clip = await as_future(latest_clip(fast_gateway.owner.client, "SIM1"))
    assert shows(Decoder().decode(clip), phone)


async def test_text_for_a_field_that_has_gone_is_not_sent_as_keys(fast_gateway, phone, monkeypatch):
    edit = Operations._edit

    def too_late(*arguments):
        phone.open("com.chatter.app")
        return edit(*arguments)

    async with fast_gateway.agent() as agent:
        await agent.walk_to_checkout()
        await agent.tap("Note")
        monkeypatch.setattr(Operations, "_edit", too_late)
        sent = len(phone.touches)
        assert (await agent.call("phone_type", text="no rice")).startswith("stale")
    assert len(phone.touches) == sent
