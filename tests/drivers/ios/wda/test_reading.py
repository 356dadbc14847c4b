import pytest

from pinky.drivers.ios.wda import line, reader
from pinky.model.errors import Status
from pinky.model.geometry import Point, Rect, Scale, Size
from pinky.model.tree import Role
from pinky.screen import Refs, lay_out
from pinky.screen.gaps import unread_areas
from tests.drivers.ios.wda.looking import asked, node
from tests.drivers.refusals import refused
from tests.drivers.rig import focus_field


async def test_frames_are_in_the_pixels_that_the_phone_draws(rig, backend):
    await rig.open_app()
    snapshot = await backend.read()
    assert snapshot.size == snapshot.tree.size == Size(1170, 2532)
    assert node(snapshot, rig.button).bounds.center.distance_to(rig.place(rig.button)) < 4
    assert {each.package for each in snapshot.tree.nodes} == {rig.app.id}


async def test_the_field_with_the_focus_is_marked_and_the_keyboard_reaches_the_bottom(rig, backend):
    await focus_field(rig, "No onions")
    snapshot = await backend.read()
    (field,) = (each for each in snapshot.tree.nodes if each.focused)
    assert (field.role, field.text) == (Role.INPUT, "No onions")
    assert snapshot.keyboard_area.bottom == snapshot.size.height


async def test_a_banner_is_foreign_and_its_words_are_not_in_the_tree(rig, phone, backend):
    await rig.open_app()
    await backend.read()
    phone.receive_message("Bank", "Your code is 482913", heads_up=True)
    since_the_read = await backend.screenshot()
    snapshot = await backend.read()
    (banner,) = snapshot.foreign
    assert banner.contains(Point(585, banner.center.y))
    assert not any("482913" in each.text + each.description for each in snapshot.tree.nodes)
    assert since_the_read.foreign == snapshot.foreign


async def test_the_unknown_app_around_a_system_alert_is_foreign(phone, backend):
    phone.open("com.northbank.mobile")
    phone.alert("Low Battery", "10% remains", "Close")
    snapshot = await backend.read()
    button = node(snapshot, "Close").bounds.center
    assert not any(area.contains(button) for area in snapshot.foreign)
    for spot in (Point(585, 400), Point(585, 2400), Point(5, button.y), Point(1165, button.y)):
        assert any(area.contains(spot) for area in snapshot.foreign)


async def test_an_apps_own_alert_covers_the_whole_page(rig, phone, backend):
    await rig.open_app()
    phone.dinely.confirm("Sure?", "", "Delete", lambda: None)
    snapshot = await backend.read()
    screen = lay_out(snapshot, Refs(), Scale.fitting(snapshot.size))
    buttons = {it.label: it.covered for it in screen.elements if it.role is Role.BUTTON}
    assert [label for label, covered in buttons.items() if not covered] == ["Cancel", "Delete"]
    assert buttons["Add Mint lemonade"]


async def test_infinite_and_negative_frames_offer_nothing_to_touch(rig, phone, backend):
    await rig.open_app()
    phone.faults.broken_frames.arm()
    snapshot = await backend.read()
    ghosts = [each.bounds for each in snapshot.tree.nodes if each.description == "Ghost"]
    assert len(ghosts) == 3
    assert all(box.empty for box in ghosts)
    assert node(snapshot, rig.button)


async def test_a_large_tree_is_believed_only_if_two_reads_agree(rig, phone, backend, monkeypatch):
    await rig.open_app()
    monkeypatch.setattr(reader, "DOUBTED_NODES", 10)
    whole = (await backend.read()).tree
    assert whole

    def lose_more():
        phone.faults.tree_limit = len(whole.nodes) - len(asked(phone, "GET /source"))
        return False

    monkeypatch.setattr(phone.faults.empty_tree, "strikes", lose_more)
    snapshot = await backend.read()
    assert snapshot.tree is None
    assert "truncated" in snapshot.problem


async def test_what_a_short_tree_leaves_out_counts_as_unread(rig, phone, backend):
    await rig.open_app()
    phone.faults.tree_limit = 4
    snapshot = await backend.read()
    assert not node(snapshot, rig.button)
    assert any(area.contains(rig.place(rig.button)) for area in unread_areas(snapshot))


async def test_a_tree_is_never_put_down_to_the_app_that_was_there_before(
    rig, phone, backend, monkeypatch
):
    await rig.open_app()
    monkeypatch.setattr(phone.faults.error, "strikes", lambda lines: switch(*lines))

    def switch(line):
        if line == "GET /source":
            phone.open("com.northbank.mobile")

    snapshot = await backend.read()
    assert snapshot.app.id == "com.northbank.mobile"


async def test_a_read_that_is_cut_off_is_tried_again(rig, phone, backend):
    await rig.open_app()
    phone.faults.drop_during_read.arm(1)
    assert node(await backend.read(), rig.button)


async def test_an_answer_past_the_limit_is_refused(backend, monkeypatch):
    monkeypatch.setattr(line, "MOST_BYTES", 1000)
    assert "MiB" in await refused(backend.screenshot(), Status.SCREEN_UNREADABLE)
    assert await backend.is_locked() is False


async def test_a_turned_screen_is_read_as_it_is_turned(rig, backend):
    await rig.open_app()
    rig.rotate()
    snapshot = await backend.read()
    assert snapshot.tree.nodes[0].bounds == Rect(0, 0, 2532, 1170)


@pytest.mark.parametrize("in_an_app", [False, True])
async def test_a_lost_session_is_made_anew_by_a_read(rig, phone, backend, in_an_app):
    if in_an_app:
        await rig.open_app()
    await backend.read()
    phone.wda.session = None
    assert (await backend.read()).tree
    assert len(asked(phone, "POST /session")) == 2
    assert phone.wda.settings["waitForIdleTimeout"] == 0


async def test_a_tool_that_keeps_taking_the_session_is_named(phone, backend, monkeypatch):
    def take(lines):
        if lines == ["POST /appium/settings"]:
            phone.wda.session = None

    phone.wda.session = None
    monkeypatch.setattr(phone.faults.hang, "strikes", take)
    assert "Another tool" in await refused(backend.read(), Status.DEVICE_BUSY)


async def test_stopping_ends_the_session_and_leaves_the_app(rig, phone, backend):
    await rig.open_app()
    await backend.stop()
    assert (phone.wda.session, phone.foreground) == (None, rig.app.id)
    assert len(asked(phone, "POST /session")) == 1
