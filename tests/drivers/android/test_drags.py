import pytest
from twisted.internet.defer import CancelledError, ensureDeferred

from pinky.drivers.android.plain.drags import drag_command
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point
from pinky.model.inputs import Drag, Waypoint
from tests.drivers.refusals import refused
from tests.support.loop import until

ANDROID_11, ANDROID_12 = 30, 31
THUMB, FAR_END = Point(126, 2210), Point(980, 2210)
SLIDE = Drag(THUMB, 0, (Waypoint(FAR_END, 0),), 200)


async def test_the_finger_passes_every_waypoint_and_lifts_at_the_last(driver, phone):
    phone.encore.show("slide")
    await driver.send(Drag(THUMB, 0, (Waypoint(Point(500, 2000), 50), Waypoint(FAR_END, 0)), 100))
    assert [command[2:] for command in phone.commands if command[0] == "input"] == [
        ("DOWN", "126", "2210"),
        ("MOVE", "500", "2000"),
        ("MOVE", "980", "2210"),
        ("UP", "980", "2210"),
    ]
    assert (phone.encore.payments, phone.touchscreen.finger) == ([2400], None)


async def test_a_drag_whose_connection_drops_leaves_no_finger_down(driver, phone):
    phone.encore.show("slide")
    phone.faults.drop_during_input.arm(1)
    await refused(driver.send(SLIDE), Status.UNCERTAIN)
    assert (phone.touches, phone.touchscreen.finger) == ([], None)


async def test_a_drag_that_fails_halfway_is_cancelled_and_drops_nothing(driver, phone, quirk):
    async def no_moves(process, usual):
        return 1 if "MOVE" in process.args else await usual(process)

    quirk("input", no_moves)
    await refused(driver.send(SLIDE), Status.UNCERTAIN)
    assert (phone.touches, phone.touchscreen.finger) == ([], None)


async def test_a_drag_that_is_stopped_leaves_no_finger_down(driver, phone):
    sending = ensureDeferred(driver.send(Drag(THUMB, 15_000, SLIDE.path, 100)))
    await until(lambda: phone.touchscreen.finger)
    sending.cancel()
    with pytest.raises(CancelledError):
        await sending
    await until(lambda: phone.touchscreen.finger is None, seconds=10)
    assert phone.touches == []


@pytest.mark.parametrize(
    "hold_ms, line",
    [(0, "input swipe 126 2210 980 2210 200"), (800, "input draganddrop 126 2210 980 2210 700")],
)
def test_old_android_drags_with_a_command_that_lifts_by_itself(hold_ms, line):
    assert drag_command(Drag(THUMB, hold_ms, SLIDE.path, 200), ANDROID_11) == line


@pytest.mark.parametrize(
    "drag, sdk, fix",
    [
        (Drag(THUMB, 0, SLIDE.path * 2, 200), ANDROID_11, "via"),
        (Drag(THUMB, 0, (Waypoint(FAR_END, 300),), 200), ANDROID_11, "pause_ms"),
        (Drag(THUMB, 100, SLIDE.path, 200), ANDROID_11, "hold_ms"),
        (Drag(THUMB, 0, SLIDE.path * 6, 3000), ANDROID_12, "Shorten"),
    ],
)
def test_a_drag_that_cannot_be_made_is_refused_with_the_fix(drag, sdk, fix):
    with pytest.raises(Refusal, match=fix) as refusal:
        drag_command(drag, sdk)
    assert refusal.value.status is Status.UNSUPPORTED
