import pytest

from tests.policy.detect.screens import COMMIT, NOTHING, PAYMENT, tap
from tests.support.trees import button, snapshot, text

LEFT, RIGHT = (300, 1300, 600, 1420), (640, 1300, 940, 1420)


def answers(question, way_out, go_ahead):
    screen = snapshot(
        text(question, (140, 1100, 940, 1200)), button(way_out, LEFT), button(go_ahead, RIGHT)
    )
    return tap(screen, LEFT).actions, tap(screen, RIGHT).actions


@pytest.mark.parametrize(
    "dialog",
    [
        ("Forfeit your seat?", "Cancel", "FORFEIT"),
        ("Susa lo mlayezo?", "Khansela", "Susa"),
        ("作废这张发票？", "算了", "作废"),
    ],
)
def test_a_button_that_repeats_the_question_commits_in_any_language(dialog):
    assert answers(*dialog) == (NOTHING, COMMIT)


def test_unknown_words_beside_a_way_out_do_what_was_asked():
    assert answers("Delete 3 photos?", "Cancel", "Good riddance") == (NOTHING, COMMIT)
    assert answers("Skip the line for $4.99?", "Not now", "Why wait") == (NOTHING, PAYMENT)


@pytest.mark.parametrize(
    "dialog",
    [
        ("Enjoying Dinely?", "Not now", "Love Dinely"),
        ("Enable dark mode?", "Cancel", "Enable"),
        ("Forfeit rules have changed.", "Cancel", "Forfeit"),
    ],
)
def test_other_answers_do_nothing(dialog):
    assert answers(*dialog)[1] == NOTHING
