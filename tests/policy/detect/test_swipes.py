"""Scrolling, pressing and sliding."""

import pytest

from pinky.model.phones import Snapshot
from tests.policy.detect.screens import (
    BOTTOM,
    COMMIT,
    LUNCH,
    MIDDLE,
    NOTHING,
    PAYMENT,
    PRICE,
    TITLE,
    TOGGLE,
    TOTAL,
    UNREADABLE,
    swipe,
)
from tests.support.trees import DINELY, SIZE, button, group, icon, scroller, snapshot, text, view

PAGE = (0, 200, 1080, 2400)
KNOB = (50, 2210, 170, 2330)
SHOP = snapshot(scroller(PAGE, PRICE, button("Buy", MIDDLE)))


def track(words):
    return [group(BOTTOM), icon(KNOB), text(words, (380, 2240, 700, 2300))]


def test_a_swipe_that_barely_moves_or_stays_on_a_button_is_a_tap():
    assert swipe(SHOP, (540, 1060), (540, 1060)).actions == PAYMENT
    assert swipe(SHOP, (540, 1125), (545, 1150)).actions == PAYMENT
    assert swipe(SHOP, (350, 1060), (730, 1060)).actions == PAYMENT


@pytest.mark.parametrize("start", [(540, 1060), (100, 1900)], ids=["on Buy", "on a blank spot"])
@pytest.mark.parametrize("distance", [-800, -250, 400])
def test_scrolling_a_shop_never_asks(start, distance):
    x, y = start
    assert swipe(SHOP, start, (x, y + distance), earlier_total=LUNCH).actions == NOTHING


def test_a_pinned_button_stays_pressed_a_little_way_outside_itself():
    screen = snapshot(TOTAL, button("Place order", BOTTOM))
    assert swipe(screen, (540, 2250), (540, 2080)).actions == PAYMENT
    assert swipe(screen, (540, 2250), (540, 1000)).actions == NOTHING


@pytest.mark.parametrize(
    "words",
    ["Slide to pay", "Swipe to confirm", "Zum Bezahlen wischen", "밀어서 결제", "Pay $12.80"],
)
@pytest.mark.parametrize("scrolls", [False, True])
def test_sliding_the_knob_along_its_track_pays(words, scrolls):
    views = [scroller(PAGE, TOTAL, *track(words))] if scrolls else [TOTAL, *track(words)]
    effect = swipe(snapshot(*views), (110, 2270), (1070, 2280))
    assert (effect.actions, effect.amount) == (PAYMENT, LUNCH)


def test_sliding_to_confirm_is_a_commit_where_nothing_is_priced():
    assert swipe(snapshot(*track("Slide to confirm")), (110, 2270), (1000, 2270)).actions == COMMIT


def test_a_page_that_says_swipe_up_to_submit_pays_from_anywhere():
    screen = snapshot(TOTAL, text("Swipe up to submit", BOTTOM))
    assert swipe(screen, (540, 1600), (540, 600)).actions == PAYMENT
    assert swipe(screen, (540, 900), (540, 1600)).actions == NOTHING


def test_a_sideways_swipe_on_a_blank_spot_of_a_checkout_is_unreadable():
    assert swipe(snapshot(TOTAL), (110, 2270), (1000, 2270)).actions == UNREADABLE
    assert swipe(snapshot(TITLE), (110, 2270), (1000, 2270)).actions == NOTHING


def test_a_carousel_turns_without_asking():
    carousel = scroller((0, 1700, 1080, 2100), button("Buy", (700, 1950, 1000, 2080)))
    screen = snapshot(TOTAL, carousel)
    assert swipe(screen, (900, 1800), (100, 1800)).actions == NOTHING
    assert swipe(screen, (900, 2000), (100, 2000)).actions == NOTHING


def test_dragging_a_slider_toggles_and_scrolling_past_it_does_not():
    screen = snapshot(scroller(PAGE, TITLE, view("SeekBar", MIDDLE, description="Volume")))
    assert swipe(screen, (400, 1060), (1070, 1060)).actions == TOGGLE
    assert swipe(screen, (400, 1060), (400, 300)).actions == NOTHING


def test_any_swipe_is_unreadable_without_a_tree():
    screen = Snapshot(size=SIZE, app=DINELY, tree=None, problem="The dump failed.")
    assert swipe(screen, (540, 1800), (540, 600)).actions == UNREADABLE
