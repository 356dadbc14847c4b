"""Each gesture, from MCP to the simulated phone's own log."""

import pytest

from pinky.gateway.looking import eyes
from pinky.screen.gestures import gestures
from tests.gateway.tools.gestures.tour import TOUR, visit
from tests.support.fast import SMALL_VIDEO, fast_flags
from tests.support.gateway import with_iphones
from tests.support.iphone import full_iphone, wda_iphone
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio


@pytest.fixture(autouse=True)
def brisk_steps(monkeypatch):
    """Most of the time would go on the history's pictures, and on effects that never come."""

    async def none(*_):
        return None

    monkeypatch.setattr(eyes.Eyes, "photograph", none)
    monkeypatch.setattr(eyes, "SETTLE_SECONDS", 0)


def stops(names):
    return [stop for stop in TOUR if stop.name in names.split()]


async def test_the_tour_leaves_no_gesture_out():
    assert [stop.name for stop in TOUR] == [it.name for it in gestures() if not it.never]


async def test_every_gesture_through_scrcpy(fast_gateway, phone):
    async with fast_gateway.agent() as agent:
        await agent.open("Daybook")
        for stop in TOUR:
            await visit(agent, phone, stop, timed=False)


async def test_two_fingers_work_on_a_phone_whose_scrcpy_is_still_starting(unstarted, phone):
    phone.scrcpy.encoder_limit, phone.scrcpy.start_delay = SMALL_VIDEO, 1.5
    gateway = await unstarted.start(*fast_flags(unstarted))
    async with gateway.agent() as agent:
        await agent.open("Daybook")
        await visit(agent, phone, *stops("zoom_in"), timed=False)


async def test_plain_adb_makes_those_of_one_touch_and_one_finger(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Daybook")
        listed, _, lacking = (await agent.call("phone_gesture")).partition("Unsupported here: ")
        needs_more = [it for it in TOUR if it.told[0] in "23/" or "again" in it.told]
        assert lacking.split(", ") == [stop.name for stop in needs_more], listed
        assert "\nreorder** Pick a row" in listed and len(listed) < 2500
        for name in ("double_tap", "zoom_in"):
            result = await agent.call("phone_gesture", name=name, x=400, y=900)
            assert result.startswith("unsupported") and "scrcpy" in result
        assert phone.touches == []

        for stop in stops("full_swipe_left reorder app_switcher"):
            await visit(agent, phone, stop, timed=False)
        phone.rotate()
        for stop in stops("next_page home notifications"):
            await visit(agent, phone, stop, timed=False)


@pytest.fixture
def iphone_gateway(tmp_path, iphone):
    with with_iphones(tmp_path, [iphone]) as gateway:
        yield wait_aio(gateway.start("--ocr=off"))


@pytest.mark.parametrize(
    ("iphone", "backend", "tour"),
    [
        (wda_iphone, "webdriveragent", TOUR),
        (
            full_iphone,
            "coredevice+webdriveragent",
            stops("triple_tap full_swipe_left zoom_in double_tap_drag_down quick_settings"),
        ),
    ],
    ids=["webdriveragent", "both"],
    indirect=["iphone"],
)
async def test_gestures_on_an_iphone(iphone_gateway, iphone, backend, tour):
    async with iphone_gateway.agent() as agent:
        await agent.open("Daybook")
        for stop in tour:
            await visit(agent, iphone, stop, timed=backend == "webdriveragent")
    assert (await iphone_gateway.phones_are("ready"))["devices"][0]["backend"] == backend
