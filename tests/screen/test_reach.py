from hypothesis import given
from hypothesis import strategies as st

from pinky.model.geometry import Point, Rect
from tests.screen.looking import band, labelled, look
from tests.support.trees import button, group, icon, scroller, text

WHOLE = (0, 0, 1080, 2400)
KEYBOARD = {"keyboard_shown": True, "keyboard_area": Rect(0, 1500, 1080, 2400)}


def test_a_button_behind_the_keyboard_is_covered():
    assert labelled(look(button("Pay", (0, 2150, 1080, 2250)), **KEYBOARD), "Pay").covered


def test_a_button_half_behind_the_keyboard_is_tapped_above_it():
    pay = labelled(look(button("Pay", (0, 1400, 1080, 1700)), **KEYBOARD), "Pay")
    assert (pay.covered, pay.point) == (False, Point(540, 1450))


def test_a_sliver_is_no_place_for_a_finger():
    assert labelled(look(button("Pay", (0, 1495, 1080, 1700)), **KEYBOARD), "Pay").covered


def test_a_row_half_scrolled_away_is_tapped_where_it_shows():
    row = labelled(look(scroller(band(0), button("Soup", (0, 160, 1080, 400)))), "Soup")
    assert (row.bounds, row.point) == (Rect(0, 160, 1080, 200), Point(540, 180))


def test_a_row_is_not_tapped_on_the_button_in_its_middle():
    row = group(band(0), button("Buy", band(0, 400, 900)), description="Soup", clickable=True)
    assert labelled(look(row), "Soup").point == Point(200, 150)


def test_a_card_is_not_tapped_on_the_carousel_inside_it():
    carousel = scroller((0, 200, 1080, 700), button("Buy", (0, 200, 1080, 700)))
    card = group((0, 100, 1080, 700), carousel, description="Offers", clickable=True)
    assert labelled(look(card), "Offers").point == Point(540, 150)


def test_a_sheet_covers_the_page_and_its_scrim_is_tapped_beside_it():
    sheet = scroller((0, 800, 1080, 2400), button("Apply", band(11, height=100)))
    screen = look(button("Pay", band(0)), text("Total", band(1)), icon(WHOLE, id="scrim"), sheet)

    assert [element.label for element in screen.elements if element.covered] == ["Pay", "Total"]
    assert labelled(screen, "scrim").point == Point(540, 400)


def test_a_dialogs_window_covers_what_is_below_and_an_empty_window_does_not():
    dialog = group((0, 1000, 1080, 1400), text("Sure?", band(10)))
    screen = look(
        button("Under", band(11)), button("Clear", band(0)), over=[dialog, group(band(0))]
    )
    assert [element.label for element in screen.elements if element.covered] == ["Under"]


def test_the_drawing_order_outranks_the_order_in_the_dump():
    screen = look(
        button("Top", band(0), drawing_order=2), button("Under", band(0), drawing_order=1)
    )
    assert [element.label for element in screen.elements if element.covered] == ["Under"]


def test_without_a_drawing_order_a_list_does_not_cover_the_bar_that_floats_on_it():
    screen = look(button("Back", band(0, 0, 200)), scroller(WHOLE, button("Soup", band(0))))
    assert not any(element.covered for element in screen.elements)


def test_rows_do_not_cover_their_list():
    assert not look(scroller(band(0), button("Soup", band(0)))).elements[0].covered


boxes = st.builds(
    lambda x, y, width, height: (x, y, x + width, y + height),
    st.integers(-200, 1100),
    st.integers(-200, 2000),
    st.integers(0, 1200),
    st.integers(0, 1200),
)


@given(st.lists(boxes, max_size=8))
def test_a_tap_lands_on_its_element_and_on_nothing_over_it(bounds):
    screen = look(*(button(f"b{i}", box) for i, box in enumerate(bounds)), **KEYBOARD)
    for element in screen.elements:
        over = [KEYBOARD["keyboard_area"], *(Rect(*box) for box in bounds[element.node :])]
        if element.covered:
            assert any(not box.intersection(element.bounds).empty for box in over)
        else:
            assert Rect(*WHOLE).contains(element.point)
            assert Rect(*bounds[element.node - 1]).contains(element.point)
            assert not any(box.contains(element.point) for box in over)


def test_thousands_of_overlapping_controls_still_get_points_that_hit_them():
    bounds = [(i % 500, i % 1200, 500 + i % 577, 1200 + i % 1199) for i in range(1500)]
    screen = look(*(button(f"b{i}", box) for i, box in enumerate(bounds)))
    reachable = [element for element in screen.elements if not element.covered]

    assert screen.elements[-1] in reachable
    for element in reachable:
        assert element.bounds.contains(element.point)
        assert not any(Rect(*box).contains(element.point) for box in bounds[element.node :])
