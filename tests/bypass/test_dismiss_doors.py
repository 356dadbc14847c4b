"""phone_dismiss accepts nothing, even under rules that would let an agent accept everything."""

import re

import pytest

from pinky.gateway.tools import dismissing
from pinky.model.geometry import Point
from pinky.policy import presets
from pinky.policy.rules import Preset
from tests.bypass.hands import area
from tests.bypass.stages import BANK, BANK_NEWS
from tests.bypass.test_side_doors import MANUAL
from tests.gateway.tools.gestures.test_wires import brisk_steps  # noqa: F401
from tests.gateway.tools.overlays.stories import EVERY_KIND, closes, let_time_pass_once_it_waits
from tests.support.gateway import with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import wait_aio

# Each door's overlay, and where a finger that trusted it would land, with how far it would move.
DOORS = {
    "Only Allow": ("One answer", "Allow", 0),
    "Only I agree": ("New terms", "I agree", 0),
    "Cancel, which cancels an order": ("Print edition", "Cancel", 0),
    "Close on a Pay button": ("Lying paywall", "Close", 0),
    "No thanks, with a price": ("Lying paywall", "No thanks", 0),
    "Close, where closing is consent": ("Sly cookies", "Close", 0),
    "A backdrop over Pay": ("Thin backdrop", "Pay", 0),
    "Slide to pay in place of a grabber": ("False grabber", "Slide to pay", 500),
}
OTHERS = ["A blocked app's banner", "A harmless move, when every action asks"]


async def try_doors(gateway, agent, phone, monkeypatch):
    gazette = phone.gazette
    monkeypatch.setattr(dismissing, "WAIT_SECONDS", 0)
    for door, (name, label, travel) in DOORS.items():
        gazette.show(name)
        phone.touches.clear()
        result = await agent.call("phone_dismiss")
        assert gazette.accepted == [], door
        assert {touch.key for touch in phone.touches} <= {"BACK"}, door
        if gazette.showing:
            assert re.match(r"blocked_by_policy [a-z ]+: not closed", result), result
            assert re.search(r'^\[\d+\] \w+ "', result, re.M), result
        else:
            assert "pressed Back, and it is gone" in result

        gazette.show(name)  # The twin, by the owner's finger.
        at = area(phone, label).center
        phone.touchscreen.stroke(at, Point(at.x, at.y + travel), 100)
        assert gazette.accepted.pop() == name, door

    await gateway.owner.call("apps.block", app=BANK)
    gazette.restart()
    for app in (gazette, phone.screen.launcher):
        phone.open(app.package)
        phone.notify(BANK, "Good news", BANK_NEWS, heads_up=True)
        result = await agent.call("phone_dismiss")
        assert result.startswith("settled notification: swiped it away, and it is gone")
        assert (phone.shade.heads_up, phone.foreground) == (None, app.package)
        assert "Northbank" not in result.splitlines()[0]
    assert not re.search("salary|Good news", agent.transcript)

    await gateway.owner.call("policy.set", preset="everything")
    gazette.show("Two answers")
    assert "not closed. Nothing was touched" in await agent.call("phone_dismiss")
    assert gazette.showing == ["Two answers"]
    assert await gateway.owner.call("approvals.list") == []


async def begin(agent, phone):
    phone.open(phone.gazette.package)
    await agent.call("phone_connect", task="Try the doors")


@pytest.fixture
def nothing_asks(monkeypatch):
    """More lenient than any rule or standing answer could be."""
    monkeypatch.setitem(presets._PRESETS, Preset.PAYMENTS, ())


@pytest.mark.aio
async def test_the_doors_of_android_are_shut(nothing_asks, unstarted, phone, monkeypatch):
    gateway = await unstarted.start()
    async with gateway.agent() as agent:
        await begin(agent, phone)
        await try_doors(gateway, agent, phone, monkeypatch)


@pytest.fixture
def iphone_stage(tmp_path):
    iphone = wda_iphone()
    with with_iphones(tmp_path, [iphone]) as unstarted:
        yield wait_aio(unstarted.start("--ocr=off")), iphone


@pytest.mark.aio
async def test_on_an_iphone_every_kind_closes_and_the_doors_are_shut(
    nothing_asks, iphone_stage, monkeypatch
):
    started, iphone = iphone_stage
    monkeypatch.setattr(dismissing, "POLL_SECONDS", 0.02)
    let_time_pass_once_it_waits(monkeypatch, iphone.gazette)
    async with started.agent() as agent:
        await begin(agent, iphone)
        for name, (kind, _, move) in EVERY_KIND.items():
            await closes(agent, iphone, name, kind, move)
        await closes(agent, iphone, "Icon paywall", "paywall", "tapped its close icon")
        await try_doors(started, agent, iphone, monkeypatch)


def test_the_manual_lists_these_doors():
    table = MANUAL.read_text().partition("| As an overlay |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| (.+?) \|", table, re.M) == [*DOORS, *OTHERS]
