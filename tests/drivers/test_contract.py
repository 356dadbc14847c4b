"""What the gateway may expect of every driver."""

from contextlib import suppress

import pytest

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect, Size
from pinky.model.inputs import Clear, CursorToEnd, Key, Launch, Press, Swipe, Tap, Type
from pinky.model.phones import App
from pinky.screen.gaps import unread_areas
from pinky.video.decoding import Decoder
from tests.drivers.refusals import refused
from tests.drivers.rig import focus_field
from tests.drivers.rigs import RIGS
from tests.support.loop import until

SPOT = Point(20, 300)


@pytest.fixture(params=RIGS)
def rig(request):
    return request.param(request)


def node(snapshot, label):
    nodes = snapshot.tree.nodes
    return next((n for n in nodes if (n.text or n.description).startswith(label)), None)


async def comes_to_be(probe, expected):
    """scrcpy and CoreDevice confirm nothing, so `send` may return before the phone has acted."""
    with suppress(AssertionError):
        await until(lambda: probe() == expected)
    assert probe() == expected


async def go_home(rig):
    await rig.driver.send(Press(Key.HOME))
    await comes_to_be(lambda: rig.foreground == rig.app.id, False)


async def tap_button(rig):
    await rig.open_app()
    snapshot = await rig.driver.read()
    at = node(snapshot, rig.button).bounds.center if rig.has_elements else rig.place(rig.button)
    await rig.driver.send(Tap(at))


async def move_cursor_back(rig):
    sending = rig.driver.send(Press(Key.DPAD_LEFT))
    await (sending if rig.has_arrow_keys else refused(sending, Status.UNSUPPORTED))


async def test_a_read_tells_the_home_screen_from_an_app(rig):
    if not rig.sees_foreground:
        await go_home(rig)
    assert (await rig.driver.read()).app.home
    await rig.open_app()
    snapshot = await rig.driver.read()
    assert (snapshot.app, snapshot.problem) == (rig.app, "")
    assert not (snapshot.locked or snapshot.keyboard_shown)
    if rig.has_elements:
        assert Rect.of(snapshot.size).contains(node(snapshot, rig.button).bounds.center)
    else:
        assert any(area.contains(rig.place(rig.button)) for area in unread_areas(snapshot))


async def test_an_app_that_a_person_opened_is_named_or_unknown_but_never_mistaken(rig):
    await rig.open_app()  # So that it shows when Home has arrived.
    await go_home(rig)
    await rig.driver.settle(5)
    rig.open_by_hand()
    app = (await rig.driver.settle(5)).snapshot.app
    assert app == rig.app or (app is None and not rig.sees_foreground)


async def test_looking_sends_nothing(rig):
    await rig.driver.settle(0)
    await rig.driver.screenshot()
    await rig.driver.apps()
    rig.driver.check(Tap(SPOT))
    await rig.driver.read()
    assert rig.inputs == []


async def test_a_failed_read_says_why_and_never_gives_the_old_tree(rig):
    await rig.open_app()
    assert (await rig.driver.read()).tree
    rig.break_tree()
    snapshot = await rig.driver.read()
    assert snapshot.tree is None
    assert snapshot.app == rig.app or (snapshot.app is None and not rig.sees_foreground)
    assert snapshot.problem


@pytest.mark.parametrize("screen_off", [False, True])
async def test_a_locked_phone_says_so(rig, screen_off):
    rig.lock(screen_off)
    assert (await rig.driver.read()).locked


async def test_the_size_follows_a_rotation(rig):
    upright = (await rig.driver.read()).size
    rig.rotate()
    turned = Size(upright.height, upright.width) if rig.follows_rotation else upright
    if not rig.has_elements:  # Only its video says so.
        await rig.driver.settle(20)
    assert (await rig.driver.read()).size == turned


async def test_an_open_keyboard_is_reported_with_what_it_covers(rig):
    await focus_field(rig)
    snapshot = await rig.driver.read()
    area = snapshot.keyboard_area
    if rig.has_elements:
        assert snapshot.keyboard_shown
        assert 0 < area.top < area.bottom <= snapshot.size.height
    else:
        assert area is None


async def test_a_screenshot_is_the_screen_and_names_its_app(rig):
    await rig.open_app()
    picture = await rig.driver.screenshot()
    image = Decoder().decode(picture.data)
    size = (await rig.driver.read()).size
    assert image.width / image.height == pytest.approx(size.width / size.height, abs=0.01)
    assert picture.app_id == rig.app.id


async def test_a_failed_screenshot_has_no_stand_in(rig):
    rig.break_screenshots()
    await refused(rig.driver.screenshot(), Status.SCREEN_UNREADABLE)


async def test_a_listed_app_can_be_launched(rig):
    assert rig.app in await rig.driver.apps()
    await rig.driver.send(Launch(rig.app))
    await comes_to_be(lambda: rig.foreground, rig.app.id)


async def test_an_app_that_is_not_there_is_not_found(rig):
    await refused(
        rig.driver.send(Launch(App(id="org.example.gone", name="Gone"))), Status.NOT_FOUND
    )


async def test_each_touch_arrives_once_where_it_was_aimed(rig):
    end = Point(20, 600)
    for touch in (Tap(SPOT), Tap(SPOT, long=True), Swipe(SPOT, end, 100)):
        await rig.driver.send(touch)
    await comes_to_be(lambda: len(rig.inputs), 3)
    ((tap, _),), ((hold, _),) = rig.points("tap"), rig.points("long_press")
    ((start, lift),) = rig.points("swipe")
    # A video that is smaller than the screen cannot name every pixel.
    assert max(map(Point.distance_to, (tap, hold, start, lift), (SPOT, SPOT, SPOT, end))) < 3


async def test_the_home_key_leaves_the_app(rig):
    await rig.open_app()
    await go_home(rig)
    assert (await rig.driver.read()).app.home


async def test_text_is_added_at_the_end_of_a_field(rig):
    await focus_field(rig, "No onions")
    await move_cursor_back(rig)
    await rig.driver.send(CursorToEnd())
    await rig.driver.send(Type(", 100%sure"))
    await comes_to_be(lambda: rig.field_text, "No onions, 100%sure")


async def test_a_field_is_cleared_wherever_its_cursor_is(rig):
    await focus_field(rig, "No onions")
    await move_cursor_back(rig)
    await rig.driver.send(Clear(len("No onions")))
    await comes_to_be(lambda: rig.field_text, "")


async def test_text_in_any_script_is_typed_exactly_or_refused(rig):
    await focus_field(rig)
    text = Type("42号绿茶🍵")
    try:
        rig.driver.check(text)
    except Refusal:
        await refused(rig.driver.send(text), Status.UNSUPPORTED)
        assert rig.field_text == ""
    else:
        await rig.driver.send(text)
        await comes_to_be(lambda: rig.field_text, text.text)


async def test_settling_waits_for_an_effect_that_starts_late(rig):
    rig.delay_effects(0.5)
    await tap_button(rig)
    settled = await rig.driver.settle(10)
    assert settled.quiet
    assert node(settled.snapshot, rig.effect) if rig.has_elements else rig.shows(rig.effect)


async def test_a_screen_that_never_stops_is_read_but_not_called_quiet(rig):
    rig.keep_moving()
    settled = await rig.driver.settle(0.6)
    assert settled.snapshot.tree
    assert not settled.quiet


async def test_a_tap_cut_off_in_flight_is_uncertain_and_never_repeated(rig):
    rig.cut_off_next_input()
    await refused(rig.driver.send(Tap(SPOT)), Status.UNCERTAIN)
    await rig.driver.read()
    await comes_to_be(lambda: len(rig.inputs), 1)


async def test_an_unplugged_phone_is_offline_for_everything(rig):
    await rig.unplug()
    driver = rig.driver
    for call in (driver.read, driver.screenshot, driver.apps, lambda: driver.settle(1)):
        await refused(call(), Status.DEVICE_OFFLINE)
    for input in (Tap(SPOT), Launch(rig.app)):
        await refused(driver.send(input), Status.DEVICE_OFFLINE)
    assert rig.inputs == []


async def test_a_secret_is_typed_through_no_command_line_that_is_logged(rig, monkeypatch):
    await focus_field(rig)
    logged = rig.logged_commands(monkeypatch)
    await rig.driver.send(Type("s3cret 100%sure", secret=True))
    await comes_to_be(lambda: rig.field_text, "s3cret 100%sure")
    assert not any("s3cret" in line for line in logged)
