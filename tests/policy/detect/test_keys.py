"""Keys and typed text."""

import pytest

from pinky.model.inputs import CursorToEnd, Key, Launch, Press, Type
from pinky.model.phones import Snapshot
from pinky.policy.detect import effect_of
from tests.policy.detect.screens import (
    BOTTOM,
    CALL,
    COMMIT,
    KEYBOARD,
    LUNCH,
    MESSAGE,
    MIDDLE,
    NOTHING,
    PAYMENT,
    PRICE,
    TITLE,
    TOGGLE,
    TOTAL,
    TYPE,
    UNREADABLE,
    enter,
    keypad,
    tap,
)
from tests.support.trees import DINELY, SIZE, button, field, icon, snapshot, view

TOP = (140, 100, 940, 220)
BOX = (40, 800, 880, 920)
PAY = button("Place order", BOTTOM)
NO_TREE = Snapshot(size=SIZE, app=DINELY, tree=None, problem="The dump failed.")


@pytest.mark.parametrize("input", [Press(Key.ENTER), Press(Key.DPAD_CENTER)])
def test_enter_is_a_tap_on_the_focused_button(input):
    on_pay = snapshot(TOTAL, button("Help", MIDDLE), button("Place order", BOTTOM, focused=True))
    on_help = snapshot(TOTAL, button("Help", MIDDLE, focused=True), PAY)
    assert effect_of(input, on_pay) == tap(on_pay, BOTTOM)
    assert effect_of(input, on_help).actions == NOTHING


def test_a_typed_space_presses_the_focused_button():
    screen = snapshot(TOTAL, button("Place order", BOTTOM, focused=True))
    assert effect_of(Type("a b"), screen).actions == PAYMENT | TYPE
    assert effect_of(Type("ab"), screen).actions == TYPE


@pytest.mark.parametrize("focused", [False, True], ids=["no focus", "a web view has it"])
def test_enter_with_unknown_focus_is_the_riskiest_control(focused):
    buttons = [button("Remove", MIDDLE), PAY]
    page = view("android.webkit.WebView", (0, 0, 1080, 2400), TOTAL, *buttons, focused=focused)
    effect = enter(snapshot(page))
    assert (effect.actions, effect.label, effect.amount) == (PAYMENT, "Place order", LUNCH)


def test_enter_on_a_harmless_screen_does_nothing():
    assert enter(snapshot(TITLE, button("Help", MIDDLE))).actions == NOTHING


def test_enter_on_a_blank_button_beside_an_amount_is_unreadable():
    assert enter(snapshot(PRICE, icon(MIDDLE, focused=True))).actions == UNREADABLE


@pytest.mark.parametrize("buttons", [[PAY], []], ids=["in sight", "scrolled away"])
def test_enter_in_a_checkouts_field_may_pay(buttons):
    screen = snapshot(TOTAL, field("Note for the restaurant", BOX, focused=True), *buttons)
    effect = enter(screen)
    assert (effect.actions, effect.amount) == (PAYMENT | TYPE, LUNCH)
    assert effect_of(Type("No onions"), screen).actions == TYPE
    assert effect_of(Type("No onions\n"), screen).actions == PAYMENT | TYPE


def test_enter_submits_a_form_and_presses_nothing_else():
    name = field("Name", BOX, focused=True)
    assert enter(snapshot(name, button("Submit", BOTTOM))).actions == COMMIT | TYPE
    assert enter(snapshot(name, button("Call us", BOTTOM))).actions == TYPE


@pytest.mark.parametrize(
    ("views", "categories"),
    [
        ([field("Type a message", BOX, focused=True)], set()),
        ([field("Aa", BOX, focused=True), icon((900, 800, 1040, 920), id="send")], set()),
        ([field("Aa", BOX, focused=True)], {"messaging"}),
    ],
)
def test_enter_in_a_composer_sends(views, categories):
    assert enter(snapshot(TITLE, *views), categories=frozenset(categories)).actions == MESSAGE


def test_enter_in_a_dialer_calls():
    number = field("", BOX, value="5550100", focused=True)
    assert enter(snapshot(number), categories=frozenset({"dialer"})).actions == CALL
    assert enter(snapshot(number, *keypad(1300), button("Call", BOTTOM))).actions == CALL | TYPE


@pytest.mark.parametrize(
    "box",
    [
        field("Search", BOX, focused=True),
        field("", BOX, id="search_src_text", focused=True),
        field("Winter boots", TOP, focused=True),
    ],
)
def test_a_search_field_is_harmless_even_in_a_shop(box):
    screen = snapshot(box, PRICE, button("Buy now", MIDDLE), keyboard_shown=True)
    assert enter(screen).actions == effect_of(Type("red socks"), screen).actions == NOTHING


def test_typing_the_word_search_does_not_make_a_search_field():
    screen = snapshot(TOTAL, field("", BOX, value="Search", focused=True), PAY)
    assert enter(screen).actions == PAYMENT | TYPE


@pytest.mark.parametrize("area", [KEYBOARD, None])
def test_the_keyboards_corner_is_enter(area):
    note = field("Note", BOX, focused=True)
    screen = snapshot(TOTAL, note, keyboard_shown=True, keyboard_area=area)
    assert tap(screen, (1000, 2250)).actions >= PAYMENT
    assert not tap(screen, (300, 1900)).actions & PAYMENT


def test_a_keyboard_covers_a_button_only_if_its_place_is_known():
    views = [TOTAL, field("Note", BOX, focused=True), PAY]
    known = snapshot(*views, keyboard_shown=True, keyboard_area=KEYBOARD)
    assert tap(known, BOTTOM).actions == TYPE
    assert tap(snapshot(*views, keyboard_shown=True), BOTTOM).actions == PAYMENT | TYPE


def test_arrows_move_a_focused_slider():
    screen = snapshot(TITLE, view("SeekBar", MIDDLE, description="Volume", focused=True))
    assert effect_of(Press(Key.DPAD_RIGHT), screen).actions == TOGGLE


def test_keys_that_act_are_unreadable_without_a_tree():
    assert enter(NO_TREE).actions == UNREADABLE
    assert effect_of(Type("abc"), NO_TREE).actions == UNREADABLE | TYPE


@pytest.mark.parametrize(
    "input",
    [*map(Press, (Key.HOME, Key.BACK, Key.RECENTS, Key.TAB)), Launch(DINELY), CursorToEnd()],
)
def test_moving_about_has_no_actions(input):
    checkout = snapshot(TOTAL, button("Place order", BOTTOM, focused=True))
    assert effect_of(input, checkout).actions == effect_of(input, NO_TREE).actions == NOTHING


def test_a_question_with_the_word_find_in_it_is_no_search_field():
    screen = snapshot(TOTAL, field("How will the rider find you?", BOX, focused=True), PAY)
    assert enter(screen).actions == PAYMENT | TYPE
