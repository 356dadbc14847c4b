"""What a person sees and does."""

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred

from pinky.model.errors import Status
from pinky.model.geometry import Point, Size
from pinky.model.media import Codec, Format, Packet
from pinky.model.steering import Finger, Keystroke, Phase, Wheel, Writing
from tests.drivers.ios.wda.looking import asked
from tests.drivers.refusals import refused
from tests.drivers.rig import focus_field
from tests.support.loop import until

ON = Size(585, 1266)


class Viewer:
    ready = True

    def __init__(self):
        self.told = []
        self.show = self.interrupted = self.ended = self.told.append

    def last_is(self, kind):
        return isinstance(self.told[-1], kind)


async def test_video_runs_only_while_it_is_watched(rig, phone, backend):
    viewer = Viewer()
    backend.feed.watch(viewer)
    assert not phone.wda.streams
    backend.set_watched(True)
    await until(lambda: viewer.last_is(Packet))
    assert Format(codec=Codec.MJPEG, size=ON) in viewer.told
    assert await backend.capture() == viewer.told[-1].data
    backend.set_watched(False)
    await until(lambda: not phone.wda.streams)
    assert (await backend.capture()).startswith(b"\x89PNG")
    assert rig.clock.getDelayedCalls() == []


async def test_frozen_video_is_said_to_be_so_and_comes_back(rig, phone, backend):
    viewer = Viewer()
    backend.feed.watch(viewer)
    phone.faults.mjpeg_frozen = True
    backend.set_watched(True)
    await rig.hurry(until(lambda: "no video" in viewer.told[-1]), always=True)
    phone.faults.mjpeg_frozen = False
    await until(lambda: viewer.last_is(Packet))


async def stroke(backend, *points, on=ON):
    phases = [Phase.DOWN, *[Phase.MOVE] * (len(points) - 2), Phase.UP]
    for phase, at in zip(phases, points, strict=True):
        await backend.steer(Finger(0, phase, Point(*at), on))


async def test_a_finger_and_a_wheel_land_where_the_picture_showed(rig, backend):
    await rig.open_app()
    await stroke(backend, (15, 150), (15, 150))
    await stroke(backend, (300, 900), (300, 750), (300, 600))
    await backend.steer(Wheel(Point(300, 900), ON, 0, -1))
    assert [at for at, _ in rig.points("tap")] == [Point(30, 300)]
    swipe, (start, end) = rig.points("swipe")
    assert swipe == (Point(600, 1800), Point(600, 1200))
    assert start == Point(600, 1800)
    assert end.y < start.y


async def test_a_finger_that_was_lifted_or_aimed_at_a_turned_picture_touches_nothing(
    phone, backend
):
    await backend.steer(Finger(0, Phase.DOWN, Point(9, 9), ON))
    backend.lift_fingers()
    await backend.steer(Finger(0, Phase.UP, Point(9, 9), ON))
    await refused(stroke(backend, (9, 9), (9, 9), on=Size(1266, 585)), Status.STALE)
    assert phone.touches == []


async def test_writing_and_keys_arrive_in_order(rig, backend):
    await focus_field(rig, "old")
    inputs = [Writing("绿茶x"), Keystroke("delete")]
    inputs += [Keystroke("line_start"), Writing("1 ")]
    for sending in [Deferred.fromCoroutine(backend.steer(input)) for input in inputs]:
        await sending
    assert rig.field_text == "1 old绿茶"


async def test_a_shortcut_is_sent_only_to_an_ipad_since_an_iphone_ignores_it(rig, phone, backend):
    await focus_field(rig, "old")
    assert "iPad" in await refused(backend.steer(Keystroke("paste")), Status.UNSUPPORTED)
    rig.gear.identity = evolve(rig.gear.identity, model="iPad14,1")
    await backend.steer(Keystroke("paste"))
    sent = asked(phone, "POST /wda/element/0/keyboardInput")
    assert sent == [{"keys": [{"key": "v", "modifierFlags": 16}]}]


async def test_the_phones_own_buttons(rig, phone, backend):
    await rig.open_app()
    await backend.steer(Keystroke("rotate"))
    assert phone.size == Size(844, 390)
    await refused(backend.steer(Keystroke("recents")), Status.UNSUPPORTED)
    await backend.steer(Keystroke("power"))
    assert await backend.is_locked()
    await refused(backend.steer(Keystroke("back")), Status.DEVICE_LOCKED)


async def test_a_passcode_is_never_sent(phone, backend):
    phone.pin = "482913"
    phone.lock()
    await refused(backend.unlock("482913"), Status.DEVICE_LOCKED)
    assert "482913" not in str(phone.wda.requests)


async def test_the_clipboard_is_set_and_read_and_the_app_is_put_back(rig, phone, backend):
    await rig.open_app()
    await backend.set_clipboard("绿茶🍵")
    assert phone.screen.clipboard == await backend.clipboard() == "绿茶🍵"
    visited = [body["bundleId"] for body in asked(phone, "POST /wda/apps/activate")]
    assert visited == [phone.runner.bundle_id, rig.app.id] * 2


async def test_a_clipboard_that_was_not_set_is_not_said_to_be(phone, backend):
    phone.faults.pasteboard_denied = True
    await refused(backend.set_clipboard("tea"), Status.UNSUPPORTED)


@pytest.mark.parametrize("writing", [False, True])
async def test_the_clipboard_is_left_alone_under_an_alert(phone, backend, writing):
    phone.copy("tea")
    phone.alert("Erase everything?", "", "Cancel", "Erase")
    using = backend.set_clipboard("milk") if writing else backend.clipboard()
    assert "alert" in await refused(using, Status.DEVICE_BUSY)
    assert phone.alert_answers == []


async def test_a_read_that_ios_holds_ends_the_runner_before_it_accepts_anything(
    rig, phone, backend
):
    phone.faults.hang.arm("POST /wda/getPasteboard")
    reading = Deferred.fromCoroutine(refused(backend.clipboard(), Status.DEVICE_NEEDS_SETUP))
    await until(lambda: phone.wda.hanging or rig.lost)
    rig.clock.advance(1.5)
    assert "Paste from Other Apps" in await reading
    assert len(rig.lost) == 1
