import pytest

from pinky.flows.finding import Ambiguous, Missing, find, why_not
from pinky.flows.values import Target
from pinky.model.geometry import Rect
from pinky.model.tree import Role
from tests.flows.screens import Diner, listed, rows, screen
from tests.support.trees import button, group, icon, switch, text

BOX = (40, 400, 1040, 520)


@pytest.mark.parametrize(
    ("wanted", "shown", "fits"),
    [
        ("Place order", "Place order · $13.10", True),
        ("Cart", "Cart · 12", True),
        ("cart", "CART (3)", True),
        ("Pay now", "Pay 12,80 € now", True),
        ("Inbox", "Inbox, 3 unread", True),
        ("Alice", "A · Alice · 9:41 PM · See you", True),
        ("去结算", "去结算（２）", True),
        ("Don't allow", "Don’t allow", True),
        ("Reorder · Pad thai", "Reorder · Pad thai · $11.90", True),
        ("Pay", "Payment", False),
        ("Pay $10", "Pay $20", False),
        ("Alice", "Alice Smith", False),
        ("Alice", "Bob · Alice", False),
        ("Reorder · Pad thai", "Reorder · Pad thai XL", False),
        ("Room", "Room 101", False),
        ("Room 101", "Room 102", False),
        ("Milk", "Milk 2%", False),
        ("Call", "Call +1 555 0100", False),
        ("7:00", "8:00", False),
    ],
)
def test_what_passes_may_differ_but_no_name(wanted, shown, fits):
    found = find(Target(label=wanted), screen(button(shown, BOX)))
    assert isinstance(found, Missing) is not fits


def test_identical_buttons_go_by_their_row():
    menu = listed(*rows("Soup", "Pad thai", "Pad thai XL"))
    assert find(Target(label="Add", row=("Pad thai",)), menu).point.y == 600
    assert why_not(Target(label="Add"), find(Target(label="Add"), menu)) == (
        '3 elements fit "Add": button "Add" in the row of "Soup"; button "Add" in the row of '
        '"Pad thai"; button "Add" in the row of "Pad thai XL".'
    )


@pytest.mark.parametrize(
    "left",
    [
        rows("Pad thai XL"),
        rows("Soup", "Pad thai XL", "Spicy pad thai"),
        rows("Pad thai", "Pad thai XL", without=["Pad thai"]),
        [group((0, 300, 1080, 700), *rows("Pad thai", "Pad thai XL", without=["Pad thai"]))],
    ],
)
def test_another_rows_button_never_stands_in(left):
    found = find(Target(label="Add", row=("Pad thai",)), listed(*left))
    assert found.nearest[0] == 'button "Add" in the row of "Pad thai XL"'


def test_a_section_ends_at_the_next_heading():
    def menu(breakfast):
        return listed(
            text("Breakfast", (40, 220, 600, 290)),
            *rows(breakfast),
            text("Dinner", (40, 520, 600, 590)),
            *rows("Coffee", top=600),
        )

    target = Target(label="Add", row=("Coffee",), under="Breakfast")
    assert find(target, menu("Coffee")).point.y == 400
    assert isinstance(find(target, menu("Tea")), Missing)


def test_a_row_with_no_node_is_what_lies_side_by_side():
    flat = listed(
        text("Wi-Fi", (40, 300, 600, 400)),
        switch("Off", (800, 300, 1040, 400)),
        text("Bluetooth", (40, 420, 600, 520)),
        switch("On", (800, 420, 1040, 520), checked=True),
    )
    assert find(Target(role=Role.SWITCH, row=("Bluetooth",)), flat).element.checked


def test_a_control_comes_before_a_title_and_nothing_covered_is_found():
    views = text("Checkout", (40, 100, 600, 200)), button("Checkout", (40, 2000, 1040, 2100))
    assert find(Target(label="Checkout"), screen(*views)).role is Role.BUTTON
    typing = screen(*views, keyboard_shown=True, keyboard_area=Rect(0, 1500, 1080, 2400))
    assert find(Target(label="Checkout"), typing) == Missing(covered=True)


def test_two_that_nothing_tells_apart_are_not_chosen_between():
    twins = screen(icon((0, 0, 100, 100), id="x1"), icon((0, 900, 100, 1000), id="x1"))
    assert isinstance(find(Target(id="com.dinely.app:id/x1"), twins), Ambiguous)


def test_a_dish_is_found_after_the_app_is_rearranged_and_not_once_it_is_gone():
    diner, add = Diner(), Target(label="Add", row=("Chicken rice bowl",))
    diner.app.bare_buttons = True
    diner.app.rearrange()
    assert isinstance(find(add, diner.screen), Missing)
    for _ in range(2):
        diner.input("swipe 360 1200 360 300 400")
    diner.touch(find(add, diner.screen))
    assert [dish.name for dish in diner.app.cart] == ["Chicken rice bowl"]

    diner.app.sell_out("Chicken rice bowl")
    assert "Chicken rice bowl XL" in find(add, diner.screen).nearest[0]
