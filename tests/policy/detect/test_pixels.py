"""Lines that OCR read, and writing that it could not."""

import pytest
from attrs import evolve

from pinky.model.geometry import Rect
from pinky.model.inputs import Type
from pinky.policy.detect import effect_of, total_on
from tests.policy.detect.screens import (
    BOTTOM,
    COMMIT,
    MIDDLE,
    NOTHING,
    PAYMENT,
    SECRET_EDIT,
    TITLE,
    TOTAL,
    UNREADABLE,
    enter,
    swipe,
    tap,
)
from tests.screen.looking import with_ocr
from tests.support.trees import button, snapshot, view

LINE = (400, 1000, 680, 1050)
EMPTY = snapshot()
CANVAS = snapshot(TITLE, view("android.view.SurfaceView", (0, 200, 1080, 2400)))
PANEL = snapshot(TITLE, view("android.webkit.WebView", (0, 800, 1080, 1300)))


@pytest.mark.parametrize("screen", [EMPTY, CANVAS, PANEL], ids=["empty", "canvas", "panel"])
@pytest.mark.parametrize("at", [(540, 1025), (60, 1025), (540, 1110), (1040, 950)])
def test_a_tap_on_or_beside_a_paying_line_pays(screen, at):
    effect = tap(with_ocr(screen, ("支付 ¥6.00", LINE)), at)
    assert effect.actions >= PAYMENT
    assert (effect.label, effect.amount.value) == ("支付 ¥6.00", 6)


@pytest.mark.parametrize("screen", [EMPTY, CANVAS], ids=["empty", "canvas"])
def test_pixels_are_readable_only_where_a_line_is(screen):
    screen = with_ocr(screen, ("Level 2", LINE))
    assert tap(screen, LINE).actions == NOTHING
    assert tap(screen, (540, 1700)).actions == UNREADABLE
    assert tap(screen, (100, 1025)).actions == UNREADABLE
    assert enter(screen).actions == UNREADABLE


@pytest.mark.parametrize(
    ("line", "actions"),
    [
        ("Cancel Place order", PAYMENT),
        ("Help Buy Now Share", PAYMENT),
        ("取消 支付", PAYMENT),
        ("cancel delete", COMMIT),
        ("Pay the driver", PAYMENT),
        ("How to pay", NOTHING),
        ("Purchase history", NOTHING),
    ],
)
def test_a_line_is_judged_whole_and_by_its_pieces(line, actions):
    assert tap(with_ocr(CANVAS, (line, LINE)), LINE).actions == actions


def test_a_line_of_its_own_is_not_taken_for_the_button_across_the_screen():
    screen = with_ocr(CANVAS, ("Cancel", (100, 1000, 300, 1050)), ("Buy", (800, 1000, 900, 1050)))
    assert tap(screen, (200, 1025)).actions == NOTHING


def test_a_total_in_the_pixels_is_a_total():
    lines = ("Total", (40, 600, 200, 650)), ("$12.80", (850, 600, 1040, 650))
    screen = with_ocr(CANVAS, *lines, ("Confirm", LINE), ("Kaufa núna", (400, 2250, 680, 2300)))
    assert tap(screen, LINE).amount == total_on(screen.tree) is not None
    assert tap(screen, (540, 2275)).actions == UNREADABLE


def test_a_drawn_track_is_slid_from_beside_its_words():
    screen = with_ocr(CANVAS, ("Slide to pay", LINE))
    assert swipe(screen, (100, 1025), (1000, 1025)).actions == PAYMENT
    assert swipe(screen, (100, 1900), (100, 1300)).actions == NOTHING


def test_a_drawn_pin_pad_is_secret():
    screen = with_ocr(CANVAS, ("请输入支付密码", LINE), ("4 5 6", (150, 1800, 930, 1860)))
    effect = tap(screen, (540, 1830))
    assert (effect.actions, effect.label) == (SECRET_EDIT, "")
    assert effect_of(Type("1234"), screen).actions == SECRET_EDIT


def test_illegible_writing_is_never_harmless():
    screen = snapshot(TITLE, button("Help", BOTTOM), illegible=(Rect(*LINE),))
    for at in (LINE, (540, 1100), (540, 1700)):
        assert tap(screen, at).actions == UNREADABLE
    assert swipe(screen, (540, 1025), (540, 300)).actions == UNREADABLE
    assert tap(screen, BOTTOM).actions == NOTHING
    labelled = snapshot(button("Help", MIDDLE), illegible=(Rect(*LINE),))
    assert tap(labelled, MIDDLE).actions == UNREADABLE


def test_illegible_writing_puts_the_total_in_doubt():
    screen = snapshot(TOTAL, button("Pay", BOTTOM))
    assert tap(screen, BOTTOM).amount is not None
    assert tap(evolve(screen, illegible=(Rect(*LINE),)), BOTTOM).amount is None
