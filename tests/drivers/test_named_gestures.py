"""What only a driver shows: a double tap's timing, and what CoreDevice does alone."""

import pytest
from twisted.internet.defer import Deferred

from pinky.drivers.android.scrcpy.control import Action
from pinky.drivers.android.scrcpy.gestures import Interrupted, Player
from pinky.drivers.android.scrcpy.waiting import Changes
from pinky.drivers.poses import gesture_for
from pinky.model.errors import Status
from pinky.model.geometry import Point
from pinky.model.inputs import Tap
from pinky.screen.gestures import named
from pinky.screen.plotting import Mark, plot
from tests.drivers.android.scrcpy.test_gestures import SCREEN, START, Hand
from tests.drivers.refusals import refused
from tests.drivers.rigs_coredevice import CoreDeviceRig
from tests.support.loop import until


def double_tap(hand):
    player, tap = Player(hand.clock, Changes(hand.clock), hand.fingers, SCREEN), Tap(START)
    return Deferred.fromCoroutine(player.play_all([gesture_for(tap)] * 2, lambda: False))


def test_scrcpys_second_tap_comes_within_androids_double_tap_time():
    hand = Hand()
    double_tap(hand)
    hand.run()
    times, actions, *_ = zip(*hand.events, strict=True)
    assert actions == (Action.DOWN, Action.UP) * 2
    assert 40 < times[2] - times[1] < 300


def test_no_second_tap_follows_a_persons_finger():
    hand = Hand()
    playing = double_tap(hand)
    hand.fingers.down("a person", 0, Point(5, 5))
    hand.run()
    assert [y for *_, y in hand.events] == [START.y, START.y, 5]
    playing.result.trap(Interrupted)
    playing.addErrback(lambda _: None)


@pytest.fixture
def rig(request):
    return CoreDeviceRig(request)


async def test_coredevice_alone_taps_twice_but_has_one_finger_and_no_edges(rig):
    phone = rig.bench.phone
    phone.touchscreen.double_tap_seconds = 30
    screen, spot = await rig.driver.read(), [Mark.at(Point(600, 300))]
    for name, marks in (("zoom_out", []), ("home", []), ("control_centre", [])):
        await refused(rig.driver.send(plot(named(name), "ios", screen, marks)), Status.UNSUPPORTED)
    assert phone.touches == []

    await rig.driver.send(plot(named("double_tap"), "ios", screen, spot))
    await until(lambda: len(phone.touches) == 2)
    assert [(it.kind, it.at, it.taps) for it in phone.touches] == [
        ("tap", Point(200, 100), count) for count in (1, 2)
    ]
