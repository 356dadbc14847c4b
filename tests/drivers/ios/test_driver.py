"""What the driver adds to whichever backend. The real backends are under the driver contract."""

from unittest.mock import AsyncMock, Mock

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.drivers.ios import driver
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.choice import Options
from pinky.drivers.ios.gear import Gear, Identity
from pinky.drivers.ios.kit import Pace
from pinky.model.errors import Status
from pinky.model.geometry import Point
from pinky.model.inputs import Swipe
from pinky.model.phones import Duty, Preferences
from pinky.video.feed import Feed
from tests.drivers.refusals import refused


@pytest.mark.parametrize("duties", [[Duty.WAITING], [Duty.WAITING, Duty.WORKING]])
async def test_a_pause_however_brief_cuts_off_a_swipe(monkeypatch, duties):
    clock, cancelled = Clock(), []
    backend = Mock(feed=Feed(), start=AsyncMock(), stop=AsyncMock())

    async def swipe(input):
        await Deferred(cancelled.append)

    backend.send = swipe
    monkeypatch.setattr(driver, "CoreDeviceBackend", lambda *arguments: backend)
    gear = Gear(
        clock=clock,
        identity=Identity(udid="1", name="iPhone", model="", version="27.0"),
        worker=Mock(call=lambda *arguments, **options: Deferred()),
        ports=None,
        undo=Mock(owed=AsyncMock(return_value={})),
    )
    options = Options(release=(27,), forced=None, no_runner=advice.NO_RUNNER)
    iphone = driver.IosDriver(gear, Mock(), options, Pace(), lambda: None)
    iphone.prefer(Preferences())
    iphone.engage(Duty.WORKING)
    sending = Deferred.fromCoroutine(iphone.send(Swipe(Point(9, 900), Point(9, 300), 5000)))

    for duty in duties:
        iphone.engage(duty)
    clock.advance(0)

    assert cancelled
    assert "paused" in await refused(sending, Status.UNCERTAIN)
