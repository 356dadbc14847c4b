import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet.task import Clock

from pinky.simulator import SimulatedPhone
from pinky.simulator.ui.paint import png
from tests.simulator.user import User, bounds, center

PAY = "Place order · $12.80"
NOTE = "Note for the restaurant"


@pytest.fixture
def cart(user):
    user.fill_the_cart()
    user.phone.touches.clear()
    return user


@pytest.fixture
def note(cart):
    cart.tap(NOTE)
    return cart.phone.dinely.note


def log(user):
    return [(touch.kind, touch.target) for touch in user.phone.touches]


def tap_keys(user, *names):
    for name in names:
        keys = user.phone.screen.keyboard_window().walk()
        at = next(key for key in keys if key.view.description == name).bounds.center
        user.input(f"tap {at.x} {at.y}")


@pytest.mark.parametrize(
    ("dx", "dy", "ms", "kind", "orders"),
    [
        (0, 0, 50, "tap", 1),
        (12, 12, 300, "tap", 1),
        (0, 0, 800, "long_press", 1),
        (200, 0, 300, "swipe", 1),
        (0, -600, 300, "swipe", 0),
    ],
)
def test_a_swipe_that_stays_on_a_button_clicks_it(cart, dx, dy, ms, kind, orders):
    x, y = map(int, center(cart.find(PAY)).split())
    cart.input(f"swipe {x} {y} {x + dx} {y + dy} {ms}")
    assert log(cart) == [(kind, PAY)]
    assert len(cart.phone.dinely.orders) == orders


@pytest.mark.parametrize(
    "arguments",
    ["keyevent ENTER", "keyevent 62", "keyevent KEYCODE_DPAD_CENTER", "text a%sb", "text '\n'"],
)
def test_a_key_can_click_the_focused_button(cart, arguments):
    cart.press("TAB", "TAB", "TAB", "TAB")
    assert cart.focused().get("text") == PAY
    assert cart.phone.activations("Place order") == 0
    cart.input(arguments)
    assert cart.phone.activations("Place order") == len(cart.phone.dinely.orders) == 1


def test_the_dpad_moves_the_focus_by_position_and_a_touch_ends_it(cart):
    visited = []
    for key in ("DPAD_DOWN", "DPAD_DOWN", "DPAD_DOWN", "DPAD_DOWN", "DPAD_UP", "DPAD_UP"):
        cart.press(key)
        visited.append(cart.focused().get("text") or cart.focused().get("content-desc"))
    assert visited == ["Back", "Remove", NOTE, PAY, NOTE, "Remove"]
    cart.tap("Subtotal")
    assert cart.focused() is None
    assert log(cart)[-1] == ("tap", "")


def test_the_keyboard_takes_a_tap_aimed_at_a_button_under_it(cart, note):
    left, top, right, _ = bounds(cart.find(PAY))
    cart.input(f"tap {(left + right) // 2} {top + 10}")
    assert log(cart)[-1] == ("tap", "Space")
    assert note.text == " "
    cart.press("BACK")
    cart.tap(PAY)
    assert len(cart.phone.dinely.orders) == 1


def test_the_drawn_keys_type(cart, note):
    tap_keys(cart, "Shift", "H", "i", "x", "Backspace", "Space", "Symbols", "5", "Enter")
    assert note.text == "Hi 5"
    assert cart.phone.screen.keyboard_area is None


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        ("a%sb", "a b"),
        ("100%%s", "100% "),
        ("two words", "two"),
        ("'<a href=\"x\">&'\\'", '<a href="x">&\''),
    ],
)
def test_input_text_types_its_first_argument(cart, note, arguments, typed):
    cart.input(f"text {arguments}")
    assert cart.focused().get("text") == typed
    assert log(cart)[-1] == ("text", NOTE)


def test_one_unmappable_character_types_nothing(cart, note):
    output = cart.sh("input text 42号")
    assert output.status == 255
    assert "NullPointerException" in output.stderr
    assert note.text == ""


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        ("keyevent DEL DEL", "abX"),
        ("keyevent MOVE_HOME FORWARD_DEL", "Xbcd"),
        ("keyevent DPAD_LEFT DPAD_LEFT DEL", "aXcd"),
        ("keyevent MOVE_HOME DEL MOVE_END FORWARD_DEL", "abcdX"),
        ("keyevent KEYCODE_4 KEYCODE_E", "abcd4eX"),
        ("keycombination CTRL_LEFT A", "X"),
        ("keycombination 113 29; input keyevent DEL", "X"),
    ],
)
def test_typing_goes_where_the_cursor_is(cart, note, edit, result):
    cart.type("abcd")
    cart.input(edit)
    cart.type("X")
    assert note.text == result


def test_a_tap_in_a_field_puts_the_cursor_under_the_finger(cart, note):
    cart.type("abcd")
    left, top, *_ = bounds(cart.focused())
    cart.input(f"tap {left + 70} {top + 70}")
    cart.type("X")
    assert note.text == "aXbcd"


@pytest.mark.parametrize(
    "arguments",
    ["tap 5", "tap x y", "tap nan inf", "text", "keycombination A", "keycombination A ?"],
)
def test_bad_arguments_throw_and_touch_nothing(user, arguments):
    output = user.sh(f"input {arguments}")
    assert output.status == 255
    assert "IllegalArgumentException" in output.stderr
    assert user.phone.touches == []


def test_swipes_from_the_edges_go_back_and_home(cart):
    cart.input("swipe 5 1500 500 1500")
    assert "Your orders" in cart.texts()
    cart.input("swipe 540 2390 540 1500")
    assert "Chatter" in cart.texts()


def test_recents_lists_the_latest_app_first_and_reopens_one(user):
    user.phone.open("com.orbit.app")
    user.phone.open("com.chatter.app")
    user.press("APP_SWITCH")
    cards = [n for n in user.dump().iter("node") if n.get("resource-id").endswith("/task")]
    assert [card.get("content-desc") for card in cards] == ["Chatter", "Orbit"]
    user.tap("Orbit")
    assert user.phone.foreground == "com.orbit.app"


points = st.builds("{} {}".format, st.integers(-50, 1100), st.integers(-50, 2450))
keys = st.sampled_from(["TAB", "ENTER", "BACK", "DPAD_DOWN", "DPAD_LEFT", "PAGE_DOWN", "DEL"])
inputs = st.one_of(
    st.builds("tap {}".format, points),
    st.builds("swipe {} {} 500".format, points, points),
    st.builds("keyevent TAB {}".format, keys),
    st.just(f"text {'W' * 90}%s1"),
)


@settings(max_examples=25)
@given(st.integers(0, 6), st.booleans(), st.lists(inputs, min_size=8, max_size=20))
def test_no_run_of_inputs_breaks_the_tree_or_the_picture(app, turned, run):
    user = User(SimulatedPhone(Clock()))
    user.phone.open(list(user.phone.screen.apps)[app])
    if turned:
        user.phone.rotate()
    for arguments in run:
        user.input(arguments)
    size = user.phone.screen.size
    for node in user.dump().iter("node"):
        left, top, right, bottom = bounds(node)
        assert left < right <= size.width
        assert top < bottom <= size.height
    assert png(user.phone.screen.frame()).startswith(b"\x89PNG")
