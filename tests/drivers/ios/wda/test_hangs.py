"""The runner serves one request at a time, and each even if its caller has gone."""

import pytest
from twisted.internet.defer import CancelledError, Deferred

from pinky.drivers.ios.attaching.route import Route
from pinky.drivers.ios.runner import Runner
from pinky.model.errors import Status
from pinky.model.geometry import Point, Size
from pinky.model.inputs import Drag, Tap, Waypoint
from pinky.model.phones import Duty
from pinky.model.steering import Finger, Keystroke, Phase
from tests.drivers.ios.wda.looking import asked, node
from tests.drivers.refusals import refused
from tests.support.loop import until

SPOT = Point(300, 900)
DRAG = Drag(SPOT, 600, (Waypoint(Point(300, 1500), 0),), 100)


async def hang(phone, line, call):
    phone.faults.hang.arm(line, 1)
    work = Deferred.fromCoroutine(call)
    await until(lambda: phone.wda.hanging)
    return work


async def test_a_tree_that_hangs_after_a_tap_ends_in_time_and_says_why(rig, phone, backend):
    await rig.open_app()
    await backend.send(Tap(node(await backend.read(), rig.button).bounds.center))
    settling = await hang(phone, "GET /source", backend.settle(3))
    began = rig.clock.seconds()
    settled = await rig.hurry(settling)
    assert (settled.quiet, settled.snapshot.tree, rig.lost) == (False, None, [])
    assert "did not answer" in settled.snapshot.problem
    await rig.hurry(refused(backend.screenshot(), Status.SCREEN_UNREADABLE))
    assert rig.clock.seconds() - began < 30
    await rig.hurry(until(lambda: rig.lost))
    assert rig.clock.seconds() - began < 45
    await refused(backend.read(), Status.DEVICE_OFFLINE)
    assert len(phone.touches) == 1


@pytest.mark.parametrize("reader", ["waits", "gave up", "was cancelled"])
async def test_a_tap_behind_a_hung_tree_never_reaches_the_runner(rig, phone, backend, reader):
    reading = await hang(phone, "GET /source", backend.read())
    if reader == "gave up":
        await rig.hurry(reading)
    elif reader == "was cancelled":
        reading.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    message = await rig.hurry(refused(backend.send(Tap(SPOT)), Status.DEVICE_BUSY))
    assert "Nothing was sent" in message
    phone.wda.resume()
    assert (await backend.read()).tree
    assert (asked(phone, "POST /actions"), rig.lost) == ([], [])


@pytest.mark.parametrize("duty", [Duty.NONE, Duty.WAITING])
async def test_a_waiting_tap_is_withdrawn_by_stop_or_pause(rig, phone, backend, duty):
    reading = await hang(phone, "GET /source", backend.read())
    tapping = Deferred.fromCoroutine(refused(backend.send(Tap(SPOT)), Status.STALE))
    rig.gear.duty = duty
    phone.wda.resume()
    await reading, await tapping
    await backend.read()
    assert asked(phone, "POST /actions") == []


async def test_a_tap_stuck_in_the_runner_ends_the_runner(rig, phone, backend):
    tapping = await hang(phone, "POST /actions", backend.send(Tap(SPOT)))
    began = rig.clock.seconds()
    await refused(rig.hurry(tapping), Status.UNCERTAIN)
    await until(lambda: rig.lost)
    assert rig.clock.seconds() - began < 15
    assert phone.touches == []


@pytest.mark.parametrize("how", ["duty", "cancel"])
async def test_stop_returns_at_once_and_ends_a_runner_that_sits_on_an_input(
    rig, phone, backend, how
):
    dragging = await hang(phone, "POST /wda/pressAndDrag", backend.send(DRAG))
    began = rig.clock.seconds()
    if how == "duty":
        rig.gear.duty = Duty.NONE
        await refused(dragging, Status.UNCERTAIN)
    else:
        dragging.cancel()
        with pytest.raises(CancelledError):
            await dragging
    assert rig.clock.seconds() - began < 0.5
    rig.clock.advance(2)
    assert len(rig.lost) == 1
    assert phone.touches == []


async def test_a_persons_backlog_is_dropped_rather_than_sent_late(rig, phone, backend):
    reading = await hang(phone, "GET /source", backend.read())
    on = Size(390, 844)
    await backend.steer(Finger(0, Phase.DOWN, Point(100, 300), on))
    first = Deferred.fromCoroutine(backend.steer(Finger(0, Phase.UP, Point(100, 300), on)))
    second = Deferred.fromCoroutine(refused(backend.steer(Keystroke("home")), Status.CANCELLED))
    await refused(rig.hurry(first), Status.DEVICE_BUSY)
    phone.wda.resume()
    await reading, await second
    assert phone.touches == []


async def test_an_offloaded_runner_is_named(rig, phone, backend):
    phone.runner.offload()
    assert "offloaded" in await refused(backend.send(Tap(SPOT)), Status.DEVICE_OFFLINE)
    await refused(backend.read(), Status.DEVICE_OFFLINE)
    assert len(rig.lost) == 1


async def test_a_phone_unplugged_during_a_read_is_offline(phone, backend):
    reading = await hang(phone, "GET /source", backend.read())
    phone.unplug()
    assert "cable" in await refused(reading, Status.DEVICE_OFFLINE)


async def test_stopping_the_backend_waits_for_no_hung_request(rig, phone, backend):
    reading = await hang(phone, "GET /source", backend.read())
    await backend.stop()
    await refused(reading, Status.DEVICE_OFFLINE)
    assert (rig.clock.getDelayedCalls(), rig.lost) == ([], [])


async def test_a_tap_whose_session_is_deleted_under_it_is_uncertain(rig, phone, backend):
    tapping = await hang(phone, "POST /actions", backend.send(Tap(SPOT)))
    await rig.gear.ports.http().delete(f"http://localhost:8100/session/{phone.wda.session.id}")
    await refused(tapping, Status.UNCERTAIN)
    phone.wda.resume()
    assert len(phone.touches) == 1


async def test_a_hung_runner_is_not_taken_for_one_that_works(rig, phone, backend):
    runner = Runner(rig.clock, None, Route(rig.gear.ports.link, None, listed=True), phone.udid)
    assert await runner.answers()
    reading = await hang(phone, "GET /source", backend.read())
    assert not await rig.hurry(runner.answers())
    phone.wda.resume()
    await reading
