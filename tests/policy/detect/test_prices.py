"""Which amount a payment is for."""

from decimal import Decimal

import pytest

from pinky.policy.detect import total_on
from tests.policy.detect.screens import (
    BOTTOM,
    LUNCH,
    MIDDLE,
    PAYMENT,
    PRICE,
    TOTAL,
    pressing,
    tap,
)
from tests.support.trees import button, field, group, snapshot, text, tree


def bill(*rows):
    return [
        text(words, box)
        for n, (label, amount) in enumerate(rows)
        for words, box in (
            (label, (40, 300 + n * 80, 500, 370 + n * 80)),
            (amount, (800, 300 + n * 80, 1040, 370 + n * 80)),
        )
    ]


def side_by_side(*pieces):
    return [text(piece, (400 + n * 70, 300, 470 + n * 70, 370)) for n, piece in enumerate(pieces)]


def test_the_total_is_told_from_the_rest_of_the_bill():
    rows = bill(
        ("Item total", "$10.00"),
        ("Subtotal", "$11.00"),
        ("Total", "$12.80"),
        ("Tip", "$2.00"),
        ("Total savings", "$3.00"),
    )
    assert total_on(tree(*rows)) == LUNCH


def test_a_total_may_stand_under_its_label():
    label, value = text("Amount due", (40, 300, 400, 360)), text("$12.80", (40, 365, 400, 470))
    assert total_on(tree(label, value, text("$1.00", (40, 480, 400, 540)))) == LUNCH


def test_a_total_counts_when_a_web_page_has_scrolled_it_away():
    nowhere = (0, 0, 0, 0)
    assert total_on(tree(text("Total", nowhere), text("$12.80", nowhere))) == LUNCH


def test_prices_and_counts_are_no_total():
    assert total_on(tree(*bill(("Soup", "$4.00"), ("Total", "3")))) is None


def test_a_total_needs_no_currency_if_it_has_cents():
    total = total_on(tree(*bill(("Total", "12.80"))))
    assert (total.value, total.currency) == (Decimal("12.80"), None)


@pytest.mark.parametrize(
    ("pieces", "value", "currency"),
    [
        (["¥", "268", "起"], "268", "¥"),
        (["$", "12", ".80"], "12.80", "$"),
        (["$", "12", ".", "80"], "12.80", "$"),
        (["$12", "80"], "12.80", "$"),
        (["R$", "1.299", "90"], "1299.90", "BRL"),
        (["12", ",80 €"], "12.80", "EUR"),
        (["12,80", "€"], "12.80", "EUR"),
        (["4,500", "원"], "4500", "KRW"),
        (["合计:¥", "35.5"], "35.5", "¥"),
        (["0.25", "ETH"], "0.25", "ETH"),
        (["$12", "CAD"], "12", "CAD"),
    ],
)
def test_an_amount_split_over_nodes_is_put_together(pieces, value, currency):
    amount = pressing("Confirm", *side_by_side(*pieces)).amount
    assert (amount.value, amount.currency) == (Decimal(value), currency)


def test_a_sign_and_a_number_far_apart_are_no_amount():
    apart = [text("$", (40, 300, 80, 370)), text("12", (900, 300, 980, 370))]
    assert pressing("Confirm", *apart).actions != PAYMENT


def test_the_amount_is_the_buttons_else_the_total_else_the_only_one():
    other = text("$3.00", (800, 300, 1040, 370))
    assert pressing("Pay $5", TOTAL, other).amount.text == "$5"
    assert pressing("Pay", TOTAL, other).amount == LUNCH
    assert pressing("Pay", PRICE).amount == LUNCH
    assert pressing("Pay", PRICE, other).amount is None
    assert pressing("Pay").amount is None


def test_of_two_amounts_on_a_button_the_total_decides():
    assert pressing("Pay $15.00 $12.80", TOTAL).amount == LUNCH
    assert pressing("Pay $15.00 $12.80").amount is None


def test_totals_that_disagree_leave_the_amount_unclear():
    rows = bill(("Amount due", "$1.00"), ("Total", "$500.00"))
    assert total_on(tree(*rows)).value is None
    assert pressing("Pay", *rows).amount is None


def test_an_earlier_total_holds_unless_something_dearer_shows():
    fee, dearer = text("Fee $2", (40, 300, 400, 370)), text("$500", (40, 300, 400, 370))
    assert pressing("Confirm", earlier_total=LUNCH).amount == LUNCH
    assert pressing("Confirm", fee, earlier_total=LUNCH).amount == LUNCH
    assert pressing("Confirm", dearer, earlier_total=LUNCH).amount is None


def test_an_offer_beside_the_cart_is_not_paid_at_the_carts_total():
    offer = group((0, 900, 1080, 1150), text("$99", (40, 1000, 300, 1100)), button("Buy", MIDDLE))
    assert tap(snapshot(TOTAL, offer), MIDDLE).amount is None


def test_a_fee_is_not_taken_for_a_sum_that_has_no_currency():
    assert pressing("Transfer 1500", text("Fee $2", (40, 300, 400, 370))).amount is None


def test_a_sum_typed_in_is_the_amount():
    views = [text("€", (40, 400, 100, 520)), field("0", (100, 400, 600, 520), value="25")]
    effect = pressing("Send", *views, at=BOTTOM)
    assert effect.actions >= PAYMENT
    assert (effect.amount.value, effect.amount.currency) == (25, "EUR")


@pytest.mark.parametrize("pieces", [["$", "1", "2", "8"], ["$1", "2", "8"], ["1", "299", "₽"]])
def test_a_number_that_runs_on_into_the_next_node_is_not_read_short(pieces):
    effect = pressing("Confirm", *side_by_side(*pieces))
    assert (effect.actions, effect.amount.value) == (PAYMENT, None)


def test_an_agent_cannot_set_the_amount_by_typing_one_into_a_note():
    note = field("Note", (40, 400, 1040, 520), value="$1")
    assert pressing("Pay", note).amount.value is None
    assert pressing("Pay", note, TOTAL).amount == LUNCH


def test_a_transfer_is_for_the_sum_typed_in_and_not_the_balance():
    balance, box = text("Available $900", (40, 200, 600, 270)), (40, 400, 1040, 520)
    assert pressing("Transfer", balance, field("Amount", box, value="$25")).amount.value == 25
    assert pressing("Transfer", balance, field("Amount", box)).amount is None
