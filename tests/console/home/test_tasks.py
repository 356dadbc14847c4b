"""The sidebar, the tasks and the device card."""

import pytest

from pinky.home import Home
from tests.support.console import with_phones
from tests.support.gateway import passphrase_of
from tests.support.wire import enrol_at
from tests.web.scenes import paying

pytestmark = pytest.mark.aio


async def phones_with(gateway, key):
    return [it["id"] for it in (await gateway.owner.call("status.get"))["devices"] if it[key]]


@with_phones(2)
async def test_tasks_are_followed_paused_and_stopped(ui, gateway):
    async with gateway.agent(name="Ada") as ada, gateway.agent(name="Bo") as bo:
        await ada.call("phone_connect", task="Order lunch", device="SIM1")
        await ada.call("phone_launch", app="Dinely")
        await bo.call("phone_connect", task="Read the news", device="SIM2")
        await ui.see("All phones", "Working · Pixel 9", "Working · Work phone")

        await ui.click("Working · Pixel 9")
        await ui.see("Ada on Pixel 9", "Dinely", "Working · Work phone")
        await ada.tap("Orders", intent="Allowed once by Owner")
        await ui.see("Tap “Orders”", "Intent: Allowed once by Owner")
        await ui.see("Android 15", "82%, charging", "GB free of", "USB", "Unlocked", "In front")
        await ui.until(lambda: "Dinely" in ui.words(), "the card to name the app")
        assert "Details" not in ui.words()
        ui.console.preferences.set("developer", True)
        await ui.until(lambda: "Details" in ui.words())

        await ui.click("Pause")
        await ui.see("Resume")
        assert await phones_with(gateway, "paused") == ["SIM1"]
        await ui.click("Resume")
        await ui.gone("Resume")
        await ui.click("Stop")
        await ui.see("No agent")
        assert (await ada.call("phone_observe")).startswith("stopped")
        assert await phones_with(gateway, "task") == ["SIM2"]

        await ada.call("phone_connect", task="Once more", device="SIM1")
        await ui.click("Revoke lease")
        await ui.click("Revoke")
        await ui.see("No agent")

        await ada.call("phone_connect", task="And again", device="SIM1")
        await ui.click("Stop all")
        await ui.see("Stopped 2 tasks.", "No task is running.")
        assert (await bo.call("phone_observe")).startswith("stopped")

    await ui.click("Pause connection")
    await ui.see("Pause the connection?")
    await ui.click("Pause connection")
    await ui.see("Connection paused")
    assert ui.console.desk.state.phone("SIM1")["state"] == "disconnected"
    await ui.click("Connect", near="Held by")
    await gateway.phones_are("ready", "ready")


async def test_a_locked_phone_is_unlocked_from_here(ui, gateway, phone):
    phone.pin = "4829"
    phone.lock()
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Lunch")
        await ui.see("Pixel 9 is locked")
        await ui.click("Unlock phone")
        await ui.fill("Phone's PIN", phone.pin)
        await ui.click("Unlock phone")
        await ui.until(lambda: ui.shows("Nothing needs you"), seconds=120)
        assert (await agent.call("phone_observe")).startswith("settled")


async def test_a_locked_phone_with_no_task_is_unlocked_from_its_card(gateway, phone, open_console):
    phone.pin = "4829"
    phone.lock()
    ui = open_console(gateway.home)

    await ui.click("Unlock…")
    await ui.fill("Phone's PIN", phone.pin)
    await ui.click("Unlock phone")

    await ui.until(lambda: "Unlocked" in ui.words(), seconds=120)
    assert not ui.control("Unlock…")


async def test_a_watcher_sees_a_card_and_no_answer(open_console, gateway, phone):
    home = Home(gateway.folder / "Wen")
    await enrol_at(home.client, await gateway.join("Wen", "watcher"))
    ui = open_console(home, passphrase_of("Wen"))
    async with paying(gateway, phone):
        await ui.see("$12.80", "someone else has to answer", "Held by")
        forbidden = {"Allow once", "Deny", "More options", "Take over", "Pause", "Stop", "Stop all"}
        assert not {*forbidden, "Revoke lease", "Pause connection"} & set(ui.words())
