"""A phone's card, developer mode, and the gateway's settings."""

import sqlite3
from contextlib import closing

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.gateway.people.shared_reads import SharedReads
from pinky.home import Home
from pinky.model.geometry import Point
from pinky.model.rpc import RpcError
from pinky.simulator.shell import dumpsys
from tests.rpc.test_wiping import photographed
from tests.support.gateway import eventually, passphrase_of

SIM1 = {"device": "SIM1"}


def dumps(phone):
    return sum(command[0] == "uiautomator" for command in phone.commands)


def element(screen, label):
    return next(each for each in screen["elements"] if each["label"].startswith(label))


async def verdict(person, screen, label):
    """In a picture of half the size."""
    place = {**element(screen, label)["point"], **screen["screen"]}
    return await person.call("inspect.point", **SIM1, **{k: v // 2 for k, v in place.items()})


def test_callers_share_a_read_that_began_after_they_asked():
    clock, reads = Clock(), []
    shared = SharedReads(clock, lambda _: reads.append(Deferred()) or reads[-1])
    answers = [Deferred.fromCoroutine(shared.get("SIM1")) for _ in range(3)]

    reads[0].callback("first")
    clock.advance(1)
    reads[1].callback("second")
    clock.advance(1)

    assert [each.result for each in answers] == ["first", "second", "second"]
    assert (len(reads), clock.getDelayedCalls()) == (2, [])


@pytest.mark.aio
async def test_a_card_has_what_the_phone_says_and_does_without_the_rest(
    gateway, phone, monkeypatch
):
    phone.open(phone.dinely.package)
    details = await gateway.owner.call("phones.details", **SIM1)
    phone.lock()
    monkeypatch.setattr(dumpsys, "BATTERY", "unknown")
    later = await gateway.owner.call("phones.details", **SIM1)

    assert details == {
        "connection": "usb",
        "model": "Pixel 9",
        "system": f"Android {phone.properties['ro.build.version.release']}",
        "battery": {"level": 82, "charging": True},
        "storage": details["storage"],
        "locked": False,
        "app": {"id": phone.dinely.package, "name": "Dinely", "home": False},
    }
    assert 0 < details["storage"]["free_bytes"] < details["storage"]["total_bytes"]
    assert later == {**details, "battery": None, "locked": True, "app": None}
    assert dumps(phone) == 0


@pytest.mark.aio
async def test_the_verdict_is_the_one_that_the_agents_tap_then_gets(gateway, phone):
    owner = gateway.owner
    async with gateway.agent(name="Luncher") as agent:
        ref = await agent.walk_to_checkout()
        await photographed(owner)
        observed, reads = await agent.call("phone_observe"), dumps(phone)
        screen = await owner.call("inspect.screen", **SIM1)
        paying = await verdict(owner, screen, "Place order")

        assert screen["text"] in observed
        assert (screen["agent"], screen["task_refs"], dumps(phone)) == ("Luncher", True, reads)
        assert element(screen, "Place order")["ref"] == ref
        assert (paying["decision"], paying["actions"]) == ("ask", ["commit", "payment"])
        call = agent.begin("phone_tap", ref=ref)
        card = await owner.card()
        assert (paying["rule"], paying["amount"]) == (card["rule"], card["amount"])
        assert paying["bounds"] == element(screen, "Place order")["bounds"]

        await owner.call("apps.block", app="Dinely")
        hidden = await owner.call("inspect.screen", **SIM1)
        assert (await verdict(owner, screen, "Place order"))["decision"] == "deny"
        assert hidden["withheld"].endswith("only the person can use it.")
        await owner.call("apps.unblock", app="Dinely")
        await owner.call("phones.take_over", **SIM1)
        phone.lock()
        locked = await verdict(owner, screen, "Place order")
        assert locked["why"] == "The phone is locked or its screen is off."
        assert (hidden["elements"], "12.80" in repr(hidden)) == ([], False)
        await owner.call("tasks.stop_all")
        await call


@pytest.mark.aio
async def test_a_screen_that_only_a_person_inspected_counts_for_no_task(gateway, phone):
    owner = gateway.owner
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await owner.call("phones.take_over", **SIM1)
        for label in ("Orders", "Reorder · Chicken rice bowl", "Cart · 1"):
            screen = await owner.call("inspect.screen", **SIM1)
            phone.touch(Point(**element(screen, label)["point"]))
        screen = await owner.call("inspect.screen", **SIM1)
        await owner.call("tasks.stop_all")

    assert not screen["task_refs"]
    assert (await verdict(owner, screen, "Place order"))["amount"] == "$12.80"
    with closing(sqlite3.connect(gateway.home.state)) as state:
        assert "12.80" not in "".join(state.iterdump())
    for place, problem in (((5, 5, 2400, 1080), "has turned"), ((-1, 5, 540, 1200), "off the")):
        with pytest.raises(RpcError, match=problem):
            given = dict(zip(("x", "y", "width", "height"), place, strict=True))
            await owner.call("inspect.point", **SIM1, **given)


@pytest.mark.aio
async def test_the_settings_in_force_are_given_without_their_secrets(unstarted):
    secrets = "--webhook-url=http://127.0.0.1:9/hush", "--webhook-token=hush"
    gateway = await unstarted.start("--idle-timeout=90", *secrets, phones=0)
    told = await gateway.owner.call("settings.get")
    by_name = {
        it["name"]: (it["value"], it["default"], it["changed"], it["secret"])
        for it in told["settings"]
    }

    assert "hush" not in repr(told)
    assert by_name["webhook_token"] == ("", "", True, True)
    assert by_name["idle_timeout"] == ("90", "600", True, False)
    assert by_name["ocr"] == ("off", "on", True, False)
    assert told["file"] == str(gateway.home.settings)


@pytest.mark.aio
async def test_an_owner_of_one_phone_looks_after_it_while_it_is_absent(unstarted, phones):
    gateway = await unstarted.start()
    await gateway.owner.call("phones.rename", **SIM1, name="Mine")
    await gateway.visitor("Sam", "owner", ["SIM1"])
    await gateway.stop()
    phones[0].serial = phones[0].properties["ro.serialno"] = "OTHER"
    await gateway.restart()
    sam = await gateway.person(Home(gateway.folder / "Sam"), passphrase=passphrase_of("Sam"))

    await sam.call("phones.rename", device="Mine", name="Old one")
    await sam.call("phones.forget_pin", device="Old one")
    for method, device in (("phones.pause", "SIM1"), ("phones.rename", "Pixel 9")):
        with pytest.raises(RpcError) as absent:
            await sam.call(method, device=device)
        assert "OTHER" not in str(absent.value)
    await sam.call("phones.remove", **SIM1)
    with pytest.raises(RpcError, match="None of your phones"):
        await sam.call("phones.remove", **SIM1)

    (listed,) = await sam.call("phones.list")
    assert (listed["name"], listed["absent"], listed["removed"]) == ("Old one", True, True)


@pytest.mark.aio
async def test_a_change_between_an_agents_calls_shows_and_is_still_news_to_it(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Dinely")
        await photographed(fast_gateway.owner)
        phone.receive_message("Orbit", "Your verification code is 481516")
        phone.open(phone.chatter.package)

        async def changed():
            screen = await fast_gateway.owner.call("inspect.screen", **SIM1)
            return "app: Chatter" in screen["text"] and screen

        screen = await eventually(changed)
        late = await agent.call("phone_tap", **agent.place("Orders"))

    assert "verification code" in screen["text"]
    assert "481516" not in repr(screen)
    assert late.startswith("stale"), late
