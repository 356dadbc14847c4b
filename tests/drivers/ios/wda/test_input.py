"""Input lands as it was judged, and what the phone swallows with a 200 is named."""

import pytest

from pinky.drivers.ios.springboard import back_swipe
from pinky.drivers.ios.wda import reader
from pinky.drivers.ios.wda.touches import touch_for
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect, Size
from pinky.model.inputs import Clear, Drag, Key, Launch, Pinch, Press, Swipe, Tap, Type, Waypoint
from pinky.model.tree import Node, Role, Tree
from tests.drivers.ios.wda.looking import asked, node
from tests.drivers.refusals import refused
from tests.drivers.rig import focus_field

A, B, C = Point(300, 900), Point(300, 1500), Point(900, 1500)


async def test_drags_and_pinches_arrive_where_they_were_aimed(rig, phone, backend):
    await rig.open_app()
    await backend.send(Drag(A, 600, (Waypoint(B, 0),), 100))
    await backend.send(Drag(A, 600, (Waypoint(B, 10), Waypoint(C, 0)), 100))
    await backend.send(Pinch(((B, A), (C, Point(900, 2100))), 100))
    assert rig.points("drag") == [(A, B), (A, C)]
    assert phone.touches[-1].fingers == (
        (Point(100, 500), Point(100, 300)),
        (Point(300, 500), Point(300, 700)),
    )


def test_a_straight_move_takes_the_fast_route_at_its_own_speed():
    touch = touch_for(Swipe(A, B, 400), 3)
    assert (touch.path, touch.body["velocity"]) == ("/wda/pressAndDragWithVelocity", 500)
    still = touch_for(Swipe(A, A, 400), 3)
    kinds = [action["type"] for action in still.body["actions"][0]["actions"]]
    assert kinds == ["pointerMove", "pointerDown", "pause", "pointerUp"]


@pytest.mark.parametrize(
    "input", [Press(Key.RECENTS), Press(Key.DPAD_CENTER), Drag(A, 60_000, (Waypoint(B, 0),), 1)]
)
async def test_what_an_iphone_cannot_do_is_unsupported(phone, backend, input):
    with pytest.raises(Refusal):
        backend.check(input)
    await refused(backend.send(input), Status.UNSUPPORTED)
    assert phone.touches == []


async def test_back_is_a_swipe_from_the_left_edge(rig, backend):
    await rig.show_field("")
    assert node(await backend.read(), "Place order")
    await backend.send(Press(Key.BACK))
    assert rig.points("swipe")[0][0].x == 0
    assert not node(await backend.read(), "Place order")


def test_back_keeps_off_a_slider_that_pays():
    size, slider = Size(1000, 2000), Rect(20, 900, 980, 1100)
    tree = Tree(nodes=(Node(0, None, 1, Role.SLIDER, slider, clickable=True),), size=size)
    assert not slider.top <= back_swipe(size, tree).start.y < slider.bottom


@pytest.mark.parametrize("change", ["rotate", "open"])
async def test_a_tap_for_a_screen_that_has_gone_is_not_sent(rig, phone, backend, change):
    await rig.open_app()
    await backend.read()
    phone.rotate() if change == "rotate" else phone.open("com.northbank.mobile")
    await refused(backend.send(Tap(A)), Status.STALE)
    assert phone.touches == []


async def test_keys_go_only_to_the_field_that_was_judged(phone, backend):
    phone.open(phone.orbit.package)
    phone.orbit.edit(phone.orbit.email)
    await backend.read()
    phone.orbit.edit(phone.orbit.password)
    for input in (Type("hunter2"), Press(Key.ENTER), Clear(3)):
        await refused(backend.send(input), Status.STALE)
    assert asked(phone, "POST /wda/keys") == []


async def test_nothing_is_sent_to_a_prompt_that_no_tree_has(rig, phone, backend, monkeypatch):
    await rig.open_app()
    await backend.read()
    monkeypatch.setattr(reader, "_CONTACTS_PROMPT", rig.app.id)  # The simulator has no such prompt.
    assert "contacts" in await refused(backend.send(Tap(A)), Status.SCREEN_UNREADABLE)
    await refused(backend.app_in_front(), Status.SCREEN_UNREADABLE)
    assert phone.touches == []


async def test_an_alert_is_answered_by_the_name_of_its_button(phone, backend):
    phone.alert("Use your location?", "It finds shops.", "Allow", "Don’t Allow")
    await backend.send(Tap(node(await backend.read(), "Don’t").bounds.center))
    assert asked(phone, "POST /alert/accept") == [{"name": "Don’t Allow"}]
    assert phone.alert_answers == ["Don’t Allow"]


async def test_an_answer_meant_for_one_alert_never_reaches_the_next(phone, backend):
    phone.alert("Low Battery", "10% remains", "OK")
    button = node(await backend.read(), "OK").bounds.center
    phone.touchscreen.tap_by_hand(button)
    phone.alert("Erase everything?", "It is for good.", "OK")
    await refused(backend.send(Tap(button)), Status.STALE)
    assert phone.alert_answers == ["OK"]


async def test_a_launch_carries_the_language_and_ends_no_app(rig, phone, backend):
    french = ["-AppleLanguages", "(fr)", "-AppleLocale", "fr_CA"]
    await backend.send(Launch(rig.app))
    rig.gear.launch_arguments[rig.app.id] = tuple(french)
    await backend.send(Launch(rig.app))
    told = [body.get("arguments") for line, body in phone.wda.requests if "POST /wda/apps" in line]
    assert told == [[], french]


async def test_an_app_that_opens_behind_an_alert_has_been_launched(rig, phone, backend):
    phone.alert("Allow notifications?", "", "Allow", "Don’t Allow")
    await backend.send(Launch(rig.app))
    assert (phone.screen.front.package, phone.alert_answers) == (rig.app.id, [])


async def test_nothing_is_sent_to_a_locked_phone(rig, phone, backend):
    phone.lock()
    phone.wda.requests.clear()
    for input in (Tap(A), Swipe(A, B, 100), Type("a"), Press(Key.HOME), Launch(rig.app)):
        await refused(backend.send(input), Status.DEVICE_LOCKED)
    assert {line for line, _ in phone.wda.requests} == {"GET /wda/locked"}


async def test_typing_with_nothing_focused_is_refused(rig, phone, backend):
    await rig.open_app()
    for input in (Type("a"), Clear(1), Press(Key.ENTER)):
        assert "focus" in await refused(backend.send(input), Status.NOT_FOUND)
    assert phone.touches == []


async def test_long_text_in_any_script_is_typed_in_pieces(rig, phone, backend):
    await focus_field(rig)
    text = "42号绿茶🍵 שלום é " * 6
    await backend.send(Type(text))
    assert (rig.field_text, len(asked(phone, "POST /wda/keys"))) == (text, 2)


async def test_a_field_that_ignores_the_clear_key_is_emptied_by_deleting(rig, phone, backend):
    await focus_field(rig, "No onions")
    await backend.send(Press(Key.DPAD_LEFT))
    phone.faults.input_dropped.arm(1)
    await rig.hurry(backend.send(Clear(9)))
    assert rig.field_text == ""


@pytest.mark.parametrize("what", ["type", "home", "launch"])
async def test_input_that_is_silently_dropped_is_uncertain_and_not_repeated(
    rig, phone, backend, what
):
    await focus_field(rig)
    other = (await backend.apps())[-1]
    input = {"type": Type("harbour"), "home": Press(Key.HOME), "launch": Launch(other)}[what]
    phone.faults.input_dropped.arm(1)
    phone.touches.clear()
    sending = rig.hurry(backend.send(input))
    message = await refused(sending, Status.UNCERTAIN)
    assert ("front" if what == "launch" else "dropping input") in message
    assert (phone.touches, phone.foreground) == ([], rig.app.id)


async def test_taps_that_are_silently_dropped_are_noted_and_then_named(rig, phone, backend):
    await rig.open_app()
    tap = Tap(node(await backend.read(), rig.button).bounds.center)
    phone.faults.input_jammed = True
    await backend.send(tap)
    assert (await rig.hurry(backend.settle(30))).effect_due
    await backend.send(tap)
    assert "dropping input" in await refused(rig.hurry(backend.settle(30)), Status.UNCERTAIN)


async def test_the_doctors_input_is_seen_to_arrive_or_the_jam_is_named(rig, phone, backend):
    await rig.open_app()
    await backend.try_input()
    assert phone.foreground == rig.app.id
    phone.faults.input_jammed = True
    trying = rig.hurry(backend.try_input())
    assert "restart" in await refused(trying, Status.DEVICE_NEEDS_SETUP)


async def test_input_that_meets_a_lost_session_is_not_sent_again(rig, phone, backend):
    await rig.open_app()
    phone.wda.session = None
    await refused(backend.send(Tap(A)), Status.STALE)
    await backend.read()
    assert (len(asked(phone, "POST /actions")), phone.touches) == (1, [])


async def test_an_error_from_an_input_is_uncertain_and_quotes_nothing(phone, backend):
    phone.faults.error.arm("POST /actions")
    message = await refused(backend.send(Tap(A)), Status.UNCERTAIN)
    assert "unknown error" in message
    assert "kAXError" not in message
