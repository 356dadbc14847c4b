from tests.policy.detect.screens import COMMIT, NOTHING, PAYMENT, TITLE, tap
from tests.support.trees import button, field, group, scroller, snapshot, text

LEFT, RIGHT = (40, 900, 520, 1030), (560, 900, 1040, 1030)


def form(left, right):
    caption = field("Caption", (40, 600, 1040, 730))
    screen = snapshot(TITLE, caption, button(left, LEFT), button(right, RIGHT))
    return tap(screen, LEFT).actions, tap(screen, RIGHT).actions


def test_a_form_may_end_in_either_of_two_buttons():
    assert form("Cancel", "Save") == (NOTHING, COMMIT)
    assert form("Save", "Cancel") == (COMMIT, NOTHING)
    assert form("Save draft", "Upload video") == (NOTHING, COMMIT)


def card(*rows):
    box = (40, 400, 1040, 660)
    texts = [
        text(words, (60, 410 + 80 * row, 1020, 480 + 80 * row)) for row, words in enumerate(rows)
    ]
    screen = snapshot(TITLE, scroller((0, 240, 1080, 2400), group(box, *texts, clickable=True)))
    return tap(screen, box).actions


def test_a_card_of_three_rows_is_no_button_unless_it_says_that_it_pays():
    assert card("Done", "$25.00") == PAYMENT
    assert card("Boiler repair", "Done", "$25.00") == NOTHING
    assert card("Boiler repair", "$25.00", "Pay") == PAYMENT
