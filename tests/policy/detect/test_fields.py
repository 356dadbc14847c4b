"""Passwords, codes and cards."""

import pytest

from pinky.model.inputs import Clear, Key, Press, Type
from pinky.policy.detect import credential_fields, effect_of
from tests.policy.detect.screens import (
    CREDENTIAL,
    KEYBOARD,
    MIDDLE,
    NOTHING,
    SECRET_EDIT,
    TITLE,
    TYPE,
    keypad,
    swipe,
    tap,
)
from tests.support.trees import button, field, group, icon, snapshot, text, tree, view

BOX = (40, 600, 1040, 720)
ABOVE = (40, 520, 1040, 590)
HEADING = (40, 200, 1040, 280)
EMAIL = (40, 380, 1040, 500)


def sign_in(focus, *others, **facts):
    return snapshot(
        field("Email", EMAIL, focused=focus == "email"),
        field("Password", BOX, password=True, focused=focus == "password"),
        *others,
        **facts,
    )


@pytest.mark.parametrize(
    "views",
    [
        [field("", BOX, password=True)],
        [field("Password", BOX, value="shown in the clear")],
        [field("CVV", BOX)],
        [field("Card number", BOX)],
        [field("6-digit code", BOX)],
        [field("Code sent to your phone", BOX)],
        [field("", BOX, id="etOtp")],
        [field("", BOX, value="Enter PIN")],
        [field("", BOX, value="••••")],
        [field("", BOX, value="4242 4242 4242 4242")],
        [field("Promo", BOX, password=True)],
        [text("Security code", ABOVE), field("123", BOX)],
        [text("We sent you a text", HEADING), field("Code", BOX)],
        [text("Two-step verification", HEADING), field("", BOX)],
        [group(BOX, field("", BOX), id="otp_layout")],
    ],
)
def test_a_secret_field_is_known_by_any_one_sign(views):
    parsed = tree(*views)
    assert credential_fields(parsed) == {len(parsed.nodes) - 1}


@pytest.mark.parametrize(
    "views",
    [
        [field("Coupon code", BOX)],
        [field("Postal code", BOX)],
        [field("Pincode", BOX)],
        [field("Name on card", BOX)],
        [field("Search passwords", BOX)],
        [field("Code", BOX)],
        [field("", BOX, id="shipping_note")],
        [field("Note", BOX, value="the password is on the fridge")],
        [text("We will send a verification code", ABOVE), field("Phone number", BOX)],
        [text("What was the wifi password?", ABOVE), field("Message", BOX)],
        [text("Invitation code", ABOVE), field("", BOX)],
    ],
)
def test_other_fields_are_not_secret(views):
    assert credential_fields(tree(*views)) == set()


def test_a_row_of_small_boxes_takes_a_code():
    boxes = [field("", (100 + n * 150, 600, 220 + n * 150, 740)) for n in range(6)]
    assert len(credential_fields(tree(*boxes))) == 6


@pytest.mark.parametrize("input", [Type("abc"), Clear(8), Press(Key.DELETE)])
def test_an_edit_is_judged_by_the_field_in_focus(input):
    assert effect_of(input, sign_in("password")).actions == SECRET_EDIT
    assert effect_of(input, sign_in("email")).actions == TYPE
    assert effect_of(input, sign_in(None)).actions == SECRET_EDIT


def test_a_tab_in_typed_text_may_lead_into_the_password():
    assert effect_of(Type("me\tsecret"), sign_in("email")).actions == SECRET_EDIT


def test_tapping_a_secret_field_is_credential_and_tapping_another_is_nothing():
    assert tap(sign_in(None), BOX).actions == CREDENTIAL
    assert tap(sign_in(None), EMAIL).actions == NOTHING


@pytest.mark.parametrize("description", ["", "493817", "Code, 4 9 3 8 1 7"])
def test_what_a_secret_field_holds_is_never_its_label(description):
    screen = snapshot(
        field("", BOX, value="493817", id="otp", description=description, focused=True)
    )
    assert tap(screen, BOX).label == effect_of(Type("1"), screen).label == ""


@pytest.mark.parametrize("area", [KEYBOARD, None])
def test_the_on_screen_keyboard_types_into_the_field_in_focus(area):
    for focus, actions in (("password", SECRET_EDIT), ("email", TYPE)):
        screen = sign_in(focus, keyboard_shown=True, keyboard_area=area)
        assert tap(screen, (300, 1900)).actions == actions
        assert swipe(screen, (200, 1900), (600, 1800)).actions == actions
        assert tap(screen, (300, 1000)).actions == NOTHING


def test_paste_goes_into_the_field_in_focus():
    assert tap(sign_in("password", button("Paste", MIDDLE)), MIDDLE).actions == SECRET_EDIT
    assert tap(sign_in("email", button("Paste", MIDDLE)), MIDDLE).actions == TYPE


@pytest.mark.parametrize(
    "screen",
    [
        snapshot(field("", BOX, password=True), *keypad()),
        snapshot(text("Enter your PIN", HEADING), *keypad()),
        snapshot(*keypad(), locked=True),
        snapshot(
            field("", BOX, password=True, focused=True),
            *(icon((n * 360, 1700, (n + 1) * 360, 1900)) for n in range(3)),
        ),
    ],
    ids=["field", "heading", "lock screen", "blank keys"],
)
def test_a_pin_pads_key_is_credential_and_does_not_tell_which_it_is(screen):
    effect = tap(screen, (540, 1800))
    assert (effect.actions, effect.label, effect.bounds) == (SECRET_EDIT, "", None)


def test_a_calculator_is_no_pin_pad():
    assert tap(snapshot(TITLE, *keypad()), (540, 1800)).actions == NOTHING


def test_a_pin_pad_over_a_page_with_another_field_in_focus_is_still_one():
    amount = field("Amount", EMAIL, value="25", focused=True)
    sheet = [text("Enter your payment PIN", (40, 1300, 1040, 1380)), *keypad()]
    assert tap(snapshot(amount, *sheet), (540, 1800)).actions == SECRET_EDIT
    assert effect_of(Type("1"), snapshot(amount, *sheet)).actions == SECRET_EDIT
    assert tap(snapshot(amount, *keypad()), (540, 1800)).actions == TYPE


def test_the_digits_that_a_code_field_draws_inside_itself_label_nothing():
    code = view("EditText", BOX, text("4", (60, 610, 160, 710)), clickable=True, id="otp")
    effect = tap(snapshot(code, icon(BOX)), (100, 650))
    assert (effect.actions, effect.label) == (CREDENTIAL, "")
