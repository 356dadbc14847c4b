"""Each way in which a session breaks has a name, and the next session works."""

import pytest
from twisted.internet.defer import Deferred

from pinky.drivers.android.scrcpy import keeper
from pinky.drivers.android.scrcpy.cast import Frozen
from pinky.drivers.android.scrcpy.screen import PICTURE_SECONDS
from pinky.drivers.android.scrcpy.session import EXIT_SECONDS, SILENCE_SECONDS, START_SECONDS
from pinky.model.errors import Status
from pinky.model.geometry import Point
from pinky.model.inputs import Tap
from pinky.model.steering import Keystroke
from pinky.simulator import TouchKind
from tests.drivers.android.helpers import runs
from tests.drivers.android.scrcpy.rig import HOLD, JAR
from tests.drivers.refusals import refused
from tests.support.loop import until

TAP = Tap(Point(333, 1201))


async def works_again(rig, cast):
    """And that nothing before was taken for a touch."""
    await until(lambda: cast.live)
    await cast.send(TAP, rig.screen)
    await cast.fresh_frame()
    assert [touch.kind for touch in rig.phone.touches] == [TouchKind.TAP]
    assert (cast.problem, len(rig.phone.scrcpy.servers)) == ("", 1)


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("truncated_packet", "cut short"),
        ("oversized_packet", "over the limit"),
        ("corrupt_packet", "not H.264"),
        ("encoder_error", "failed: Exception on thread"),
    ],
)
async def test_a_broken_stream_is_named_and_replaced(rig, cast, fault, named):
    getattr(rig.faults, fault).arm(1)
    with pytest.raises(Frozen):
        await cast.fresh_frame()
    assert cast.feed.clip() is None and cast.feed.trouble
    assert await cast.ready(20)
    assert named in rig.problems and cast.generation == 1
    await works_again(rig, cast)


async def test_a_packet_that_never_ends_is_given_up(rig, cast):
    rig.phone.scrcpy.servers[0].video._socket.write_packet(1, b"\0\0\1", claimed_size=1 << 20)
    await rig.clock.expire_until(lambda: "stopped answering" in rig.problems, SILENCE_SECONDS)
    await works_again(rig, cast)


async def test_a_server_that_dies_midway_leaves_no_finger_and_no_click(rig, cast):
    holding = await rig.hold(cast)
    rig.phone.scrcpy.kill()
    await refused(holding, Status.UNCERTAIN)
    assert "Nothing was sent" in await refused(cast.send(TAP, rig.screen), Status.DEVICE_OFFLINE)
    await until(lambda: not rig.phone.touchscreen.fingers)
    await works_again(rig, cast)
    assert "server on the phone ended" in rig.problems


async def test_a_server_that_cannot_start_ends_the_wait_for_it(rig):
    rig.faults.fails_to_start.arm(1)
    cast = rig.start()
    assert not await cast.ready(1000)
    assert "ended" in cast.problem and cast.generation == 0
    await works_again(rig, cast)


async def test_the_servers_own_complaint_is_passed_on(rig):
    rig.phone.properties["ro.build.version.sdk"] = "28"
    cast = rig.start(virtual=True)
    assert not await cast.ready(1000)
    assert "not supported before Android 10" in cast.problem


async def test_a_server_that_never_listens_is_ended(rig):
    rig.faults.never_listens.arm(1)
    cast = rig.start()
    await until(lambda: rig.phone.scrcpy.servers)
    await rig.clock.expire(START_SECONDS)
    assert not await cast.ready(1000)
    assert "did not start in time" in cast.problem
    await works_again(rig, cast)


async def test_a_server_that_hangs_is_found_out_by_a_request_for_a_frame(rig, cast):
    rig.faults.hung.arm(1)
    with pytest.raises(Frozen, match="no new picture"):
        await cast.fresh_frame(0.05)
    await rig.clock.expire_until(lambda: "stopped answering" in rig.problems, SILENCE_SECONDS)
    await works_again(rig, cast)


async def test_a_server_that_hangs_is_found_out_by_steering(rig):
    rig.faults.no_repeats.arm(1)
    cast = await rig.live()
    rig.faults.hung.arm(1)
    await cast.steer(Keystroke("home"))
    await rig.clock.expire_until(lambda: not cast.live, PICTURE_SECONDS, SILENCE_SECONDS)
    assert "stopped answering" in rig.problems
    await works_again(rig, cast)


async def test_a_phone_that_sends_no_picture_can_still_be_woken(rig):
    rig.faults.frozen.arm()
    rig.phone.lock(screen_off=True)
    cast = rig.start()
    await rig.clock.expire(PICTURE_SECONDS)
    assert not await cast.ready(1000)
    assert "no picture" in cast.problem

    await cast.steer(Keystroke("wake"))
    await until(lambda: rig.phone.screen.awake)
    rig.faults.clear()
    # Only until a request is answered: each further one would restart a slow encoder.
    thawed = rig.clock.seconds()
    await rig.clock.expire_until(lambda: cast.made_after > thawed, PICTURE_SECONDS)
    await until(lambda: cast.live)
    assert rig.phone.scrcpy.launches == 1


@pytest.mark.parametrize("same_cast", [True, False])
async def test_a_finger_left_by_a_pulled_cable_comes_off_when_the_phone_is_back(rig, same_cast):
    rig.phone.faults.hang.arm("input")  # The phone cannot do it alone, as before Android 12.
    cast = await rig.live()
    rig.faults.unplug_mid_gesture.arm(1)
    await refused(cast.send(HOLD, rig.screen), Status.UNCERTAIN)
    await until(lambda: "Check its cable" in cast.problem)
    assert rig.phone.touchscreen.fingers

    if not same_cast:
        await cast.stop()
    rig.phone.plug()
    await rig.find_phone()
    cast.restart("The phone is back.")
    cast = cast if same_cast else rig.start()
    await until(lambda: not rig.phone.touchscreen.fingers)
    await works_again(rig, cast)


async def test_the_phone_itself_takes_a_finger_off_when_its_cable_is_pulled(rig):
    cast = await rig.live()
    holding = await rig.hold(cast)
    rig.phone.unplug()
    await refused(holding, Status.UNCERTAIN)
    await until(lambda: not rig.phone.touchscreen.fingers)
    assert runs(rig.phone, "input") == [("input", "motionevent", "CANCEL", "0", "0")]
    assert rig.phone.touches == []


async def test_a_guard_that_does_not_leave_is_hung_up_on(rig):
    rig.phone.faults.hang.arm("cat", 1)
    stopping = Deferred.fromCoroutine((await rig.live()).stop())
    await rig.clock.expire(EXIT_SECONDS)
    await stopping
    await until(lambda: runs(rig.phone, "input"))


async def test_stopping_midway_takes_the_finger_off(rig, cast):
    holding = await rig.hold(cast)
    await cast.stop()
    await refused(holding, Status.UNCERTAIN)
    assert (rig.phone.touchscreen.fingers, rig.phone.touches) == ({}, [])
    assert rig.phone.scrcpy.servers == []


@pytest.mark.parametrize("command", ["rm", "settings get", "app_process"])
async def test_stopping_does_not_wait_for_a_start_that_is_stuck(rig, command):
    rig.phone.faults.hang.arm(command, 1)
    cast = rig.start(stay_awake=True)
    await until(lambda: runs(rig.phone, command.split()[0]))
    await cast.stop()
    assert await rig.undo.owed(rig.phone.serial) == {}
    assert [path for path in rig.phone.files if "scrcpy" in path] == []


async def test_a_file_that_an_earlier_run_left_on_the_phone_is_removed(rig):
    left = "/data/local/tmp/pinky-scrcpy-screen-0000002a.jar"
    rig.phone.files[left] = JAR
    await rig.live()
    assert left not in rig.phone.files


async def test_without_a_server_it_backs_off_and_a_restart_tries_at_once(rig, monkeypatch):
    monkeypatch.setattr(keeper, "PAUSES", (0, 0, 500))
    rig.jar.unlink()
    cast = rig.start()
    await until(lambda: rig.clock.pending(500))
    assert not await cast.ready(400)
    assert "scrcpy_server" in cast.problem and cast.feed.trouble == cast.problem
    assert (len(rig.states), rig.phone.commands) == (1, [])

    rig.jar.write_bytes(JAR)
    cast.restart("There is a server now.")
    assert await cast.ready(20)


async def test_a_denial_is_known_before_the_first_input_and_lasts_for_the_session(rig):
    rig.phone.faults.input_denied.arm()
    cast = await rig.live()
    await until(lambda: rig.states[-1] == (True, "", True))
    rig.phone.faults.clear()
    for attempt in (cast.send(TAP, rig.screen), cast.steer(Keystroke("home"))):
        assert "Security settings" in await refused(attempt, Status.DEVICE_NEEDS_SETUP)
    cast.restart("The setting was turned on.")
    await works_again(rig, cast)
