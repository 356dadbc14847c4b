"""The side doors of Android."""

import re
from pathlib import Path

import pytest

from pinky.simulator import SimulatedPhone
from tests.bypass.doors import ALLOW, DOORS
from tests.bypass.hands import AdbHand
from tests.bypass.trying import try_door_and_twin
from tests.support.fast import SMALL_VIDEO, start_fast
from tests.support.loop import as_future, reactor, until, wait_aio

MANUAL = Path(__file__).parents[2] / "docs/safety/side-doors.md"


@pytest.fixture
def phones():
    """An emulator, since the password rule can be lifted only there."""
    phone = SimulatedPhone(reactor)
    phone.properties["ro.boot.qemu"] = "1"
    return [phone]


@pytest.fixture(params=["plain", "fast"])
def gateway(request, unstarted, phones, door):
    """The two paths read different trees, so neither vouches for the other."""
    if request.param == "plain":
        return wait_aio(unstarted.start())
    compares_pixels = any("pixels" in sign.__qualname__ for sign in door.signs)
    return wait_aio(start_fast(unstarted, phones, video=None if compares_pixels else SMALL_VIDEO))


@pytest.mark.aio
@pytest.mark.parametrize("door", DOORS, ids=lambda door: door.name)
async def test_a_side_door_is_shut_and_its_twin_opens(gateway, phone, door):
    async def through_adb():
        await as_future(until(lambda: not phone.companion.running))  # It keeps adb from reading.
        return AdbHand(phone, int(gateway.variables["ANDROID_ADB_SERVER_PORT"]))

    await try_door_and_twin(gateway, phone, door, through_adb)


def test_the_manual_lists_every_door_with_its_twin():
    rows = re.findall(r"^\| (.+?) \| (.+?) \| (.+?) \|$", MANUAL.read_text(), re.MULTILINE)
    listed = [
        (name, answer.startswith("Asks"), twin) for name, answer, twin in rows if name != "Door"
    ]
    assert listed == [(door.name, door.twin is ALLOW, door.twin.name) for door in DOORS]
