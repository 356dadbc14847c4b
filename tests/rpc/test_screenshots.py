"""The live screen as images."""

import asyncio
import base64
from io import BytesIO

import pytest
from PIL import Image
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.drivers.android.watching import watchdog
from pinky.gateway.people.glances import Glances
from pinky.model.rpc import RpcError
from tests.support.gateway import eventually
from tests.support.loop import as_future


async def screenshot(gateway, **params):
    reply = await gateway.owner.call("phones.screenshot", device="Pixel 9", **params)
    return Image.open(BytesIO(base64.b64decode(reply["data"])))


def captures(phone):
    return sum(command[0] == "screencap" for command in phone.commands)


@pytest.mark.aio
async def test_plain_adb_shows_a_person_what_agents_may_not_see(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        steps = len(await gateway.owner.steps())
        phone.open("com.northbank.mobile")

        image = await screenshot(gateway, width=270)

        screen = Image.open(BytesIO(await as_future(phone.screenshot()))).convert("RGB")
        assert image.size == (270, 600)
        assert image.getpixel((135, 100)) == pytest.approx(screen.getpixel((540, 400)), abs=12)
        assert len(await gateway.owner.steps()) == steps
        assert not (await gateway.owner.call("status.get"))["devices"][0]["handed_over"]
        assert (await agent.call("phone_observe")).startswith("blocked_by_policy")

    phone.faults.secure_window = True
    with pytest.raises(RpcError, match=r"protects its screen from capture\.$"):
        await screenshot(gateway)
    phone.unplug()
    with pytest.raises(RpcError, match=r"offline|connection to the phone is lost"):
        await screenshot(gateway)


@pytest.mark.aio
async def test_with_scrcpy_it_is_the_latest_frame_and_a_frozen_one_is_found(
    fast_gateway, phone, monkeypatch
):
    monkeypatch.setattr(watchdog, "LATER_SECONDS", 0.3)
    small, large = await asyncio.gather(
        screenshot(fast_gateway, width=90), screenshot(fast_gateway, width=2000)
    )
    assert (small.size, large.size, captures(phone)) == ((90, 200), (360, 800), 0)

    launches = phone.scrcpy.launches
    phone.scrcpy.faults.frozen.arm(times=1)

    async def restarted():
        await screenshot(fast_gateway, width=90)
        return phone.scrcpy.launches > launches

    await eventually(restarted)


class SlowPhone:
    """Stands for the phones, their one driver and its mirror, and the thumbnailer."""

    def __init__(self):
        self.captures = []
        self.mirror = self

    def driver(self, phone_id):
        return self

    async def capture(self):
        self.captures.append(Deferred())
        return await self.captures[-1]

    async def shrink(self, capture, widths):
        return {width: f"{capture} at {width}" for width in widths}


def test_any_number_of_viewers_cost_one_capture_and_then_the_phone_rests_as_long():
    clock, phone, got = Clock(), SlowPhone(), []
    glances = Glances(clock, phone, phone)

    def ask(width):
        taking = Deferred.fromCoroutine(glances.take("SIM1", width))
        taking.addCallbacks(got.append, lambda failure: got.append(str(failure.value)))

    for width in (360, 540, 360):
        ask(width)
    clock.advance(2)
    phone.captures[0].callback("first")
    assert got == ["first at 360", "first at 540", "first at 360"]

    got.clear()
    ask(360)
    ask(540)
    clock.advance(1.9)
    assert len(phone.captures) == 1
    clock.advance(0.1)
    phone.captures[1].errback(OSError("gone"))
    assert got == ["gone", "gone"]

    clock.advance(1)
    assert len(phone.captures) == 2 and clock.getDelayedCalls() == []
    ask(360)
    assert len(phone.captures) == 3
