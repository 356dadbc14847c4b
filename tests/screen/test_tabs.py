import pytest

from pinky.model.tree import Role
from tests.support.trees import group, text, tree, view

BAR = (0, 2240, 1080, 2400)


def items(*labels, current=None, current_clicks=True):
    width = 1080 // len(labels)
    return [
        group(
            (i * width, 2240, (i + 1) * width, 2400),
            description=label,
            selected=i == current,
            clickable=i != current or current_clicks,
        )
        for i, label in enumerate(labels)
    ]


def tabs(bar):
    return [node.description for node in tree(bar).nodes if node.role is Role.TAB]


@pytest.mark.parametrize(
    "bar",
    [
        view("TabWidget", BAR, *items("Home", "Pay")),
        group(BAR, *items("Home", "Pay", current=0), id="tabLayout"),
        group(BAR, group(BAR, *items("Home", "Pay", "Me")), id="bottom_navigation"),
        group(BAR, *items("Home", "Pay", "Me", current=0, current_clicks=False)),
        group(BAR, *items("Home", "Pay", "Cards", "Me", current=3)),
        group(BAR, *items("Home\nOnglet 1 sur 2", "Pay\nOnglet 2 sur 2", current=0)),
    ],
)
def test_a_tab_is_known_by_the_bar_it_is_in(bar):
    assert any(label.startswith("Pay") for label in tabs(bar))


@pytest.mark.parametrize(
    "bar",
    [
        group(BAR, *items("Cancel", "Pay")),
        group(BAR, *items("Save", "Add to cart", "Buy now", current=0)),
        group(BAR, *items("Back", "Pay"), id="bottom_navigation"),
        group(BAR, *items("Chat", "Shop", "Cart", "Pay $5", current=0), id="tabs"),
        group(BAR, *items("Split", "Pay", current=0), id="table_actions"),
        group(BAR, text("Title", (0, 2240, 540, 2400), selected=True), items("", "Pay")[1]),
    ],
)
def test_a_row_of_buttons_does_not_pass_for_tabs(bar):
    assert tabs(bar) == []
