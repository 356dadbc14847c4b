"""The simulated iPhone sends no frame of a still screen. A real one may."""

from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred, succeed
from twisted.internet.task import Clock

from pinky.drivers.ios.coredevice.motion import Motion
from pinky.drivers.ios.coredevice.settling import Settler
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.gateway.signals import Signal
from pinky.model.geometry import Size
from pinky.model.media import Packet


@pytest.mark.parametrize(("repeats", "quiet", "asks"), [(60, True, 0), (1, False, 1)])
def test_a_stream_that_repeats_its_picture_is_asked_for_no_key_frame(repeats, quiet, asks):
    clock, motion, asked, outcomes = Clock(), Motion(10), [], []
    display = SimpleNamespace(
        motion=motion, changed=Signal(clock), ask_for_key_frame=lambda: asked.append(None)
    )
    motion.stir(0)
    settling = Settler(clock, Timing(), display).settle(lambda: succeed(None), 0.9)
    Deferred.fromCoroutine(settling).addBoth(outcomes.append)
    for frame in range(60):
        clock.advance(1 / 60)
        if frame < repeats:
            repeat = Packet(data=bytes(40), time_us=0, key=False)
            motion.packet(repeat, Size(1170, 2532), clock.seconds())
            display.changed.fire()
    assert (outcomes[0].quiet, len(asked)) == (quiet, asks)
