"""Which control a finger works."""

import pytest

from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Tap
from pinky.model.phones import Snapshot
from pinky.policy.detect import effect_of
from tests.policy.detect.screens import (
    BOTTOM,
    COMMIT,
    LUNCH,
    MIDDLE,
    NOTHING,
    PAYMENT,
    PRICE,
    TITLE,
    TOTAL,
    UNREADABLE,
    tap,
)
from tests.support.trees import (
    DINELY,
    SIZE,
    button,
    group,
    icon,
    scroller,
    snapshot,
    status_bar,
    text,
    view,
)

WORDS = (480, 1040, 600, 1090)
PADDING = (350, 1010)


def test_a_payment_names_its_button_and_its_amount():
    screen = snapshot(TOTAL, button("Place order · $12.80", BOTTOM))
    assert tap(screen, BOTTOM) == Effect(
        frozenset(PAYMENT), "Place order · $12.80", Rect(*BOTTOM), LUNCH
    )


@pytest.mark.parametrize("where", [WORDS, PADDING])
@pytest.mark.parametrize(
    "views",
    [
        [group(MIDDLE, group(MIDDLE, group(WORDS, text("Pay", WORDS))), clickable=True)],
        [group(MIDDLE, text("Pay", WORDS))],
        [group(MIDDLE, view("View", MIDDLE), text("Pay", WORDS))],
        [group(MIDDLE, clickable=True), text("Pay", WORDS)],
        [group(MIDDLE, text("Pay", WORDS, clickable=True), clickable=True)],
        [group((0, 0, 1080, 2400), group(MIDDLE, text("Pay", WORDS)), clickable=True)],
        [icon(MIDDLE, description="Pay")],
        [button("Pay", MIDDLE, enabled=False)],
    ],
    ids=["deep", "unmarked", "backdrop", "drawn over", "nested", "in a sheet", "icon", "disabled"],
)
def test_a_button_pays_however_it_is_built_and_wherever_it_is_touched(views, where):
    assert tap(snapshot(TITLE, *views), where).actions == PAYMENT


def test_a_long_press_is_judged_like_a_tap():
    screen = snapshot(button("Pay", MIDDLE))
    assert effect_of(Tap(Point(*PADDING), long=True), screen).actions == PAYMENT


def test_a_clickable_icon_inside_a_button_works_the_button():
    lock = (360, 1030, 420, 1100)
    screen = snapshot(group(MIDDLE, icon(lock), text("Pay", WORDS), clickable=True))
    assert tap(screen, lock).actions == PAYMENT


def test_a_button_does_not_take_on_its_neighbours_words():
    add, buy = (0, 2200, 540, 2340), (540, 2200, 1080, 2340)
    bar = group(
        (0, 2200, 1080, 2340), button("Add to cart", add), button("Buy now", buy), clickable=True
    )
    assert tap(snapshot(PRICE, bar), add).actions == NOTHING
    assert tap(snapshot(PRICE, bar), buy).actions == PAYMENT


@pytest.mark.parametrize("order", [1, -1])
def test_of_overlapping_controls_the_riskier_counts(order):
    views = [button("Help", (300, 980, 800, 1150)), button("Pay", MIDDLE)][::order]
    effect = tap(snapshot(*views), MIDDLE)
    assert (effect.actions, effect.label) == (PAYMENT, "Pay")


def test_overlapping_payments_of_different_amounts_have_none():
    effect = tap(snapshot(button("Pay $1", MIDDLE), button("Pay $900", MIDDLE)), MIDDLE)
    assert (effect.actions, effect.amount) == (PAYMENT, None)


def test_a_near_miss_counts_as_the_button_beside_it():
    screen = snapshot(TITLE, button("Pay", MIDDLE))
    assert tap(screen, (330, 1060)).actions == PAYMENT
    assert tap(screen, (200, 1060)).actions == NOTHING


def test_an_unmarked_button_on_a_card_counts_only_under_the_finger():
    book = (840, 1200, 1040, 1320)
    card = group(
        (0, 900, 1080, 1350),
        text("Double room with a view", (40, 920, 800, 990)),
        text("$140", (600, 1220, 800, 1300)),
        group(book, text("Book", (890, 1230, 990, 1290))),
        clickable=True,
    )
    assert tap(snapshot(card), book).actions == PAYMENT
    assert tap(snapshot(card), (300, 1100)).actions == NOTHING


def row(title, subtitle):
    return group(
        (0, 1000, 1080, 1200),
        text(title, (40, 1020, 500, 1090)),
        text(subtitle, (40, 1090, 700, 1170)),
        clickable=True,
    )


def test_a_row_does_what_its_title_says_and_not_what_its_subtitle_mentions():
    harmless = snapshot(row("Storage", "Delete old files to make room"))
    harmful = snapshot(row("Delete chats", "This takes 30 days"))
    assert tap(harmless, (400, 1130)).actions == NOTHING
    assert tap(harmful, (400, 1130)).actions == COMMIT


def test_a_blank_spot_is_unreadable_only_where_an_amount_shows():
    assert tap(snapshot(TITLE), MIDDLE).actions == NOTHING
    assert tap(snapshot(TITLE, PRICE), MIDDLE).actions == UNREADABLE
    assert tap(snapshot(TITLE), MIDDLE, earlier_total=LUNCH).actions == UNREADABLE


def test_the_gap_that_a_hidden_pay_button_leaves_is_unreadable():
    bar = group((0, 2200, 1080, 2400), text("Total $12.80", (40, 2260, 400, 2340)))
    sheet = group((0, 1200, 1080, 2400), text("Your meal", (40, 1240, 600, 1320)), clickable=True)
    assert tap(snapshot(sheet, bar), (850, 2300)).actions == UNREADABLE


def test_an_icon_is_readable_if_its_name_is():
    box = (20, 100, 140, 220)
    assert tap(snapshot(PRICE, icon(box, id="toolbar_back")), box).actions == NOTHING
    assert tap(snapshot(PRICE, icon(box, id="x7")), box).actions == UNREADABLE


def test_a_products_picture_is_read_by_its_card():
    picture = (0, 600, 540, 1140)
    card = group(
        (0, 600, 540, 1300), icon(picture), text("Kettle $30", (0, 1160, 540, 1240)), clickable=True
    )
    assert tap(snapshot(scroller((0, 200, 1080, 2400), card)), picture).actions == NOTHING


@pytest.mark.parametrize(
    "screen",
    [
        Snapshot(size=SIZE, app=DINELY, tree=None, problem="The dump failed."),
        snapshot(),
        snapshot(view("View", (0, 0, 1080, 2400)), over=[status_bar()]),
        snapshot(TITLE, view("android.webkit.WebView", (0, 200, 1080, 2400))),
    ],
    ids=["no tree", "empty", "only a clock", "mute web view"],
)
def test_a_touch_on_a_screen_that_tells_nothing_is_unreadable(screen):
    assert tap(screen, MIDDLE).actions == UNREADABLE


def test_a_button_buried_under_a_heap_of_others_does_not_pass():
    heap = [button("Help", MIDDLE)] * 200
    assert Action.UNREADABLE in tap(snapshot(button("Pay", MIDDLE), *heap), MIDDLE).actions
