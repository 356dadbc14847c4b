"""Switches, and an app's language, hold for one task."""

import pytest
from twisted.internet.task import deferLater

from pinky.drivers.android.settings import switches
from pinky.simulator.system.switches import MockProvider, Switches
from tests.drivers.android.conftest import quirk
from tests.drivers.android.helpers import says
from tests.gateway.test_background import in_background
from tests.support.fast import fast_gateway
from tests.support.loop import as_future, reactor, until

__all__ = ["fast_gateway", "quirk"]

pytestmark = pytest.mark.aio
DINELY = "com.dinely.app"
EVERYTHING = {"rotation": "landscape", "appearance": "dark", "location": "48.8584, 2.2945"}


async def allowed(gateway, agent, tool, lift="once", **arguments):
    calling = agent.begin(tool, **arguments)
    card = await gateway.owner.card()
    await gateway.owner.call("approvals.allow", id=card["id"], lift=lift)
    return card, await calling


def as_found(phone):
    system = phone.settings["system"]
    rotation = system["accelerometer_rotation"], system["user_rotation"], phone.screen.rotation
    return phone.switches == Switches() and rotation == ("1", "0", 0)


async def test_switches_are_read_set_on_one_card_and_put_back(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        facts = await agent.call("phone_device")
        assert facts.splitlines()[0] == 'settled model: "Pixel 9" · system: "Android 15"'
        assert "%, charging · storage: 75.2 GB free of 117.5 GB" in facts
        assert facts.endswith("rotation: auto · appearance: light · location: not simulated")

        card, result = await allowed(fast_gateway, agent, "phone_device", "task", **EVERYTHING)
        assert (card["rule"], card["action"]) == (
            "Phone settings",
            "Set rotation to landscape, appearance to dark, location to 48.858400,2.294500",
        )
        assert "rotation: landscape · appearance: dark · location: 48.858400,2.294500" in result
        assert '"Dinely"' in result  # The screen, as it is turned now.
        assert (phone.screen.rotation, phone.switches.place) == (1, (48.8584, 2.2945))

        await agent.call("phone_device", location="-33.8568,151.2153")
        assert phone.switches.place == (-33.8568, 151.2153)
        await agent.call("phone_release")
        await as_future(until(lambda: as_found(phone)))
        assert "37.42" not in agent.transcript


async def test_reset_asks_nobody_and_the_owners_later_choice_wins(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await allowed(fast_gateway, agent, "phone_device", **EVERYTHING)
        phone.switches.night = "custom_bedtime"
        theirs = phone.switches.mocks["gps"] = MockProvider("10363/org.example.routes")
        result = await agent.call("phone_device", reset=True)
        assert result.startswith("settled rotation: auto · appearance: scheduled · location: not")
        assert phone.switches == Switches(night="custom_bedtime", mocks={"gps": theirs})
        assert (await agent.call("phone_device", location="1,2")).startswith("device_busy")


async def test_a_phone_has_its_switches_while_its_task_lasts_and_no_longer(
    gateway, phone, monkeypatch
):
    monkeypatch.setattr(switches, "FIX_SECONDS", 0.05)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await allowed(gateway, agent, "phone_device", appearance="dark", location="1,2")
        phone.unplug()
        await gateway.phones_are("offline")
        phone.switches.mocks.clear()  # As a restart does.
        phone.plug()
        await as_future(until(lambda: phone.switches.mocks.get("fused", MockProvider()).fixes > 1))
        assert "appearance: dark · location: 1.000000,2.000000" in await agent.call("phone_device")

        phone.unplug()
        await gateway.phones_are("offline")
        await gateway.owner.call("tasks.stop_all")
    await gateway.stop()
    assert not as_found(phone)
    phone.plug()
    await gateway.start()
    await as_future(until(lambda: as_found(phone)))


async def test_a_change_that_stop_cuts_short_is_back_before_the_gateway_ends(gateway, phone, quirk):
    stopped = False

    async def lands_late(process, usual):
        if process.args == ("uimode", "night", "yes"):
            await until(lambda: stopped)
        return await usual(process)

    quirk("cmd", lands_late)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        calling = agent.begin("phone_device", **EVERYTHING)
        await gateway.owner.call("approvals.allow", id=(await gateway.owner.card())["id"])
        await as_future(until(lambda: ("cmd", "uimode", "night", "yes") in phone.commands))
        await gateway.owner.call("tasks.stop_all")
        assert (await calling).startswith(("stopped", "uncertain"))
        stopped = True
    await gateway.stop()
    assert ("cmd", "uimode", "night", "no") in phone.commands
    assert not [each for each in phone.commands if "add-test-provider" in each]
    assert not [each for each in phone.commands if each[1:4] == ("put", "system", "user_rotation")]
    assert as_found(phone)


async def test_the_next_tasks_first_screen_waits_until_the_switches_are_back(gateway, phone, quirk):
    async def slow_to_turn_back(process, usual):
        if process.args[0] == "put":
            await deferLater(reactor, 0.3)
        return await usual(process)

    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await allowed(gateway, agent, "phone_device", rotation="landscape")
        quirk("settings", slow_to_turn_back)
        first = await agent.call("phone_connect", task="The next task")
        assert "portrait" in first.splitlines()[0]
        assert as_found(phone)


async def test_what_cannot_be_set_is_named_and_nothing_is_left_set(
    gateway, phone, quirk, monkeypatch
):
    monkeypatch.setattr(switches, "TURN_SECONDS", 0)
    async with gateway.agent() as agent:
        assert (await agent.call("phone_device")).startswith("not_connected")
        await agent.call("phone_connect", task="A test")
        assert '"48.8584,2.2945"' in await agent.call("phone_device", location="Paris")
        phone.properties["ro.build.version.sdk"] = "27"
        assert "appearance: unsupported" in await agent.call("phone_device")
        for switch in ({"appearance": "dark"}, {"location": "1,2"}):
            assert (await agent.call("phone_device", **switch)).startswith("unsupported")
        phone.properties["ro.build.version.sdk"] = "35"
        phone.switches.location_on = False
        assert (await agent.call("phone_device", location="1,2")).startswith("device_needs_setup")
        phone.switches.location_on = True

        calling = agent.begin("phone_device", **EVERYTHING)
        await gateway.owner.call("approvals.deny", id=(await gateway.owner.card())["id"])
        assert (await calling).startswith("approval_denied")
        assert as_found(phone)

        phone.switches.upright.add(phone.foreground)
        _, result = await allowed(gateway, agent, "phone_device", "task", rotation="landscape")
        assert "note: The app in front keeps its own orientation." in result
        quirk("cmd", says("Night mode: no"))
        assert "did not move" in await agent.call("phone_device", appearance="dark")
        quirk("settings", says("1", status=255))
        assert (await agent.call("phone_device", reset=True)).startswith("uncertain")
        await gateway.owner.call("phones.set_mode", device="SIM1", mode="read-only")
        assert (await agent.call("phone_device", rotation="auto")).startswith("blocked_by_policy")


async def test_a_background_task_never_turns_the_owners_screen(unstarted, phones, phone):
    gateway = await in_background(unstarted, phones)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        result = await agent.call("phone_device", rotation="landscape")
        assert result.startswith("unsupported A background display")
        assert as_found(phone)


async def test_an_app_speaks_another_language_for_one_task(fast_gateway, phone):
    phone.switches.locales[DINELY] = "de-DE,en"
    async with fast_gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        card, result = await allowed(
            fast_gateway, agent, "phone_launch", "task", app="Dinely", region="ch"
        )
        assert (card["rule"], card["app"]) == ("Phone settings", "Dinely")
        assert result.startswith("settled")
        assert (phone.foreground, phone.switches.locales) == (DINELY, {DINELY: "de-CH"})
        phone.logs.debuggable.add("com.orbit.app")
        await agent.call("phone_launch", app="Orbit", language="zu")
        assert 'language of "com.orbit.app": "zu"' in await agent.call("phone_device")

        await agent.call("phone_connect", task="The next task")
        await allowed(fast_gateway, agent, "phone_launch", app="Dinely", language="fr_CA")
        assert phone.switches.locales == {DINELY: "fr-CA"}
    await fast_gateway.stop()
    assert phone.switches.locales == {DINELY: "de-DE,en"}


async def test_no_language_is_set_for_a_launch_that_would_be_refused(fast_gateway, phone):
    async with fast_gateway.agent("Dinely,Northbank") as agent:

        async def status(app, language="fr"):
            return (await agent.call("phone_launch", app=app, language=language)).split()[0]

        await agent.call("phone_connect", task="A test")
        assert await status("Dinely", "French") == "invalid_arguments"
        assert await status("Northbank") == "blocked_by_policy"
        assert await status("Chatter") == "scope_denied"
        assert await status("Dinely", "zu") == "unsupported"
        phone.properties["ro.build.version.sdk"] = "32"
        assert await status("Dinely") == "unsupported"
        phone.properties["ro.build.version.sdk"] = "35"
        limit = {"app": "Dinely", "most": 1, "per": "hour"}
        await fast_gateway.owner.call("rate_limits.set", limit=limit)
        await agent.call("phone_launch", app="Dinely")
        assert "Rate limit" in await agent.call("phone_launch", app="Dinely", language="fr")
        phone.lock()
        assert await status("Dinely") == "device_locked"
    assert not [each for each in phone.commands if "set-app-locales" in each]
