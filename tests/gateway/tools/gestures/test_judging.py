"""What a gesture is taken to do, and which nobody can allow."""

import pytest

from pinky.model.geometry import Point
from pinky.model.inputs import Pinch, Swipe, Tap
from pinky.model.phones import App
from pinky.policy.detect import effect_of, objection_to
from pinky.screen import unchanged
from pinky.screen.gestures import named
from pinky.screen.plotting import Mark, plot
from tests.policy.detect.screens import (
    COMMIT,
    KEYBOARD,
    MIDDLE,
    NOTHING,
    PAYMENT,
    PRICE,
    SECRET_EDIT,
    TITLE,
    TOGGLE,
    TYPE,
    UNREADABLE,
)
from tests.support.trees import button, field, group, scroller, snapshot, text, view

REFUSED = "refused"
TYPING = {"keyboard_shown": True, "keyboard_area": KEYBOARD}
WIDE = (40, 1000, 1040, 1130)
CANVAS, LOW = (0, 400, 1080, 2000), (40, 2100, 1040, 2200)


def screen(*views, **facts):
    return snapshot(TITLE, *views, **facts)


def picture(**attributes):
    return view("ImageView", (0, 300, 1080, 1900), description="A lake", **attributes)


def in_a_row(control):
    row = group((0, 900, 1080, 1150), text("Evening", (40, 910, 500, 980)), control)
    return screen(scroller((0, 200, 1080, 2300), row))


ROW = group((0, 980, 1080, 1150), text("Lunch on Friday", WIDE), clickable=True)
SCREENS = {
    "pay": screen(button("Pay $12.80", MIDDLE)),
    "pay, edge to edge": screen(button("Pay $12.80", (0, 1000, 1080, 1130))),
    "slide to pay": screen(text("Slide to pay $12.80", MIDDLE)),
    "two offers": screen(
        button("Buy $1.00", (40, 1000, 530, 1130)), button("Buy $1.00", (550, 1000, 1040, 1130))
    ),
    "a harmless button": screen(button("Details", MIDDLE)),
    "a tip beside Pay": screen(
        button("Large", (40, 1000, 530, 1130)), button("Pay $12.80", (550, 1000, 1040, 1130))
    ),
    "a photo": screen(view("ImageView", CANVAS)),
    "a map": screen(view("android.view.TextureView", CANVAS)),
    "a map with a fare": screen(view("android.view.TextureView", CANVAS), text("$9.50", LOW)),
    "a game": snapshot(view("android.view.SurfaceView", CANVAS)),
    "a web page that tells nothing": screen(view("android.webkit.WebView", CANVAS)),
    "plain words": screen(text("Details", MIDDLE)),
    "a picture": screen(picture()),
    "a picture that takes taps": screen(picture(clickable=True)),
    "a picture under a button": screen(picture(), button("Details", MIDDLE)),
    "a blank spot beside a price": screen(PRICE),
    "a field": screen(field("Note", WIDE)),
    "a field being edited": screen(field("Note", WIDE, focused=True), **TYPING),
    "a password": screen(
        field("Password", (40, 300, 1040, 400), focused=True, password=True), **TYPING
    ),
    "home": screen(picture(), app=App(id="com.android.launcher3", name="Home", home=True)),
    "a row": screen(scroller((0, 200, 1080, 2300), ROW)),
    "a carousel": screen(scroller((0, 900, 1080, 1300), ROW)),
    "a carousel in a row": in_a_row(scroller(WIDE, text("Soup", WIDE))),
    "a slider in a row": in_a_row(view("SeekBar", WIDE)),
}


def judged(input, on):
    return REFUSED if objection_to(input, on) else effect_of(input, on).actions


@pytest.mark.parametrize(
    ("name", "on", "expected"),
    [
        ("two_finger_tap", "pay", PAYMENT),
        ("three_finger_tap", "pay", PAYMENT | TYPE),
        ("back", "pay, edge to edge", PAYMENT),
        ("flick_right", "slide to pay", PAYMENT),
        ("two_finger_tap", "two offers", REFUSED),
        ("two_finger_tap", "a tip beside Pay", REFUSED),
        ("double_tap", "pay", REFUSED),
        ("double_tap", "a photo", UNREADABLE),
        ("double_tap", "a map", UNREADABLE),
        ("double_tap", "a map with a fare", REFUSED),
        ("double_tap", "a game", REFUSED),
        ("double_tap", "a web page that tells nothing", REFUSED),
        ("two_finger_double_tap", "pay", REFUSED),
        ("double_tap_drag_up", "pay", REFUSED),
        ("double_tap", "a harmless button", REFUSED),
        ("double_tap", "plain words", UNREADABLE),
        ("triple_tap", "plain words", REFUSED),
        ("triple_tap", "a picture", NOTHING),
        ("double_tap", "a picture that takes taps", UNREADABLE),
        ("double_tap", "a picture under a button", REFUSED),
        ("double_tap", "a blank spot beside a price", REFUSED),
        ("double_tap", "a field", REFUSED),
        ("triple_tap", "a field being edited", NOTHING),
        ("double_tap", "home", REFUSED),
        ("paste", "a field being edited", TYPE),
        ("paste", "a password", SECRET_EDIT),
        ("undo", "a password", SECRET_EDIT),
        ("full_swipe_left", "a row", COMMIT),
        ("flick_right", "a row", COMMIT),
        ("swipe_row_left", "a row", NOTHING),
        ("rotate_clockwise", "a row", NOTHING),
        ("flick_up", "a row", NOTHING),
        ("full_swipe_left", "a carousel", NOTHING),
        ("full_swipe_left", "a carousel in a row", NOTHING),
        ("full_swipe_left", "a slider in a row", TOGGLE),
    ],
)
def test_a_gesture_is_judged_by_where_its_fingers_go(name, on, expected):
    input = plot(named(name), "ios", SCREENS[on], [Mark.at(Point(540, 1060))])
    assert judged(input, SCREENS[on]) == expected


def test_the_same_touches_are_judged_alike_with_no_name():
    left, right = Point(300, 1060), Point(800, 1060)
    assert judged(Pinch(((left, left), (right, right)), 200), SCREENS["two offers"]) == REFUSED
    assert judged(Swipe(Point(900, 1060), Point(200, 1060), 900), SCREENS["a row"]) == COMMIT


def test_what_may_call_an_assistant_asks_and_the_phones_own_edges_do_not():
    shop = SCREENS["a blank spot beside a price"]
    assert judged(Tap(Point(540, 2370), long=True), SCREENS["plain words"]) == UNREADABLE
    assert judged(Swipe(Point(20, 2390), Point(400, 1700), 200), shop) == UNREADABLE
    for name in ("home", "app_switcher", "notifications", "quick_settings"):
        assert judged(plot(named(name), "android", shop, []), shop) == NOTHING, name


def test_a_checkout_may_hide_a_slide_along_its_very_bottom():
    checkout = screen(text("Total $12.80", LOW))
    assert judged(Swipe(Point(200, 2385), Point(1000, 2385), 400), checkout) == UNREADABLE


def test_a_sliders_position_neither_hides_its_words_nor_makes_an_approval_stale():
    at_rest, playing = (
        screen(view("SeekBar", WIDE, text=position), text("Pay $12.80", (400, 1030, 700, 1100)))
        for position in ("0%", "7%")
    )
    assert judged(Tap(Point(1000, 1060)), at_rest) >= PAYMENT
    assert unchanged(at_rest, playing, 10)
