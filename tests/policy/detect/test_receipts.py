import pytest

from pinky.policy.detect import total_on
from tests.policy.detect.screens import BOTTOM, LUNCH, MIDDLE, TOTAL
from tests.support.trees import button, field, text, tree

TOP = (40, 200, 1040, 300)


@pytest.mark.parametrize(
    "heading", ["Order placed!", "Thank you for your order, Ana", "支付成功", "Заказ оформлен"]
)
def test_a_receipt_has_no_total_to_pay(heading):
    assert total_on(tree(text(heading, TOP), TOTAL, button("Done", BOTTOM))) is None


@pytest.mark.parametrize(
    "other",
    [
        button("Pay now", BOTTOM),
        text("Slide to finish", BOTTOM),
        button("Confirm", BOTTOM),
        field("Tip", MIDDLE),
    ],
)
def test_a_page_that_still_takes_money_is_no_receipt(other):
    assert total_on(tree(text("Order placed", TOP), TOTAL, other)) == LUNCH


def test_only_a_heading_makes_a_receipt():
    assert total_on(tree(TOTAL, text("Order placed", MIDDLE))) == LUNCH
    assert total_on(tree(button("Order placed", TOP), TOTAL)) == LUNCH
