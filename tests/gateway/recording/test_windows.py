"""What is kept as other apps' windows come and go on Android, with the real margins."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gateway.recording.scripted import ACTIVITY, KEYBOARD, LAUNCHER, NOTES, OVERLAY, Film
from tests.gateway.recording.viewing import BANK, DINELY

VAULT, KEYS = "keepass2android.keepass2android", "com.example.keyboard"
FRONT, BUBBLE = (DINELY, ACTIVITY), (NOTES, OVERLAY)
HIDDEN = [(BANK, ACTIVITY), (BANK, OVERLAY), (VAULT, ACTIVITY)]
either_kind = pytest.mark.parametrize("kind", [ACTIVITY, OVERLAY])


@either_kind
@pytest.mark.parametrize("delay", [0.3, 3])
def test_a_bank_that_comes_back_without_the_focus_is_left_out(kind, delay):
    film = Film((BANK, ACTIVITY))
    film.read()
    film.show(FRONT)
    film.read(with_windows=True)
    film.wait(delay)
    film.show(FRONT, (BANK, kind))
    film.play(20)
    assert not film.shows((BANK, kind))


@either_kind
def test_a_bank_that_came_while_the_companion_was_stopped_is_left_out(kind):
    film = Film(FRONT)
    film.stop_companion()
    film.show(FRONT, (BANK, kind))
    film.wait(5)
    film.begin_step()
    film.read()
    film.end_step()
    film.play(20)
    assert film.kept and not film.shows((BANK, kind))


def in_a_slow_list():
    film = Film((NOTES, ACTIVITY))
    film.list_seconds = 0.8
    film.show(FRONT)
    film.wait(0.2)
    assert film.listing
    return film


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_window_list_does_not_vouch_for_what_came_while_it_was_on_its_way(overtaken):
    film = in_a_slow_list()
    film.show(FRONT, (BANK, OVERLAY))
    film.begin_step()
    film.read(with_windows=overtaken)
    film.wait(1)
    film.read()
    film.end_step()
    film.play(20)
    assert not film.shows((BANK, OVERLAY))


def test_a_window_list_does_not_outlive_a_restart_of_the_companion_that_falls_within_it():
    film = in_a_slow_list()
    film.stop_companion()
    film.show(FRONT, (BANK, OVERLAY))
    film.begin_step()
    film.wait(1)
    film.read()
    film.end_step()
    film.play(20)
    assert not film.shows((BANK, OVERLAY))


def take_steps_without_a_pause(film, seconds):
    for _ in range(seconds):
        film.play(1)
        film.read()
    film.end_step()
    film.wait(3)


@pytest.mark.parametrize("other", [BUBBLE, (KEYS, KEYBOARD)])
def test_a_harmless_event_costs_a_long_flow_nothing(other):
    film = Film(FRONT, other)
    film.cuts.clear()
    film.begin_step()
    film.show(FRONT, other, hear=[other[0]])
    take_steps_without_a_pause(film, 20)
    assert film.cuts == [] and len(film.kept) > 100


@pytest.mark.parametrize(("app", "list_seconds", "most_seconds"), [(KEYS, 0, 2), (VAULT, 4, 0)])
def test_a_window_of_the_keyboards_app_is_found_during_a_long_flow(app, list_seconds, most_seconds):
    film = Film(FRONT, (app, KEYBOARD), apps=(DINELY,))
    film.show(FRONT, (app, KEYBOARD), hear=[app])  # So its label is known.
    film.wait(5)
    film.list_seconds = list_seconds
    film.begin_step()
    film.show(FRONT, (app, KEYBOARD), (app, ACTIVITY))
    take_steps_without_a_pause(film, 20)
    assert sum((app, ACTIVITY) in each for each in film.kept) <= most_seconds * 5


def test_typing_is_kept_when_the_task_ends_right_after_it():
    keyboard = (KEYS, KEYBOARD)
    film = Film(FRONT, keyboard)
    film.cuts.clear()
    film.begin_step()
    film.show(FRONT, keyboard, hear=[KEYS])
    film.play(2)
    film.read()
    film.end_step()
    film.end()
    assert film.cuts == [] and len(film.kept) > 5


def test_a_blocked_app_is_not_excused_by_owning_the_keyboard():
    film = Film(FRONT, (VAULT, KEYBOARD))
    film.begin_step()
    film.show((VAULT, ACTIVITY), (VAULT, KEYBOARD))
    film.play(1)
    film.show(FRONT, (VAULT, KEYBOARD))
    film.read()
    film.end_step()
    film.wait(5)
    assert not film.in_a_gap and not film.shows((VAULT, ACTIVITY))


def test_an_app_out_of_scope_is_not_excused_by_its_bubble():
    film = Film(FRONT, BUBBLE, apps=(DINELY,))
    film.begin_step()
    film.show(FRONT, BUBBLE, (NOTES, ACTIVITY))
    take_steps_without_a_pause(film, 10)
    assert film.kept and not film.shows((NOTES, ACTIVITY))


@pytest.mark.parametrize(
    ("owner", "stays"), [(LAUNCHER, ()), (NOTES, (BUBBLE,)), (KEYS, ((KEYS, KEYBOARD),))]
)
def test_the_picture_betrays_a_visit_by_an_app_that_is_often_heard(owner, stays):
    film = Film(FRONT, *stays, apps=(DINELY,))
    film.show((owner, ACTIVITY), *stays)
    film.show(FRONT, *stays)
    film.wait(5)
    assert not film.in_a_gap and not film.shows((owner, ACTIVITY))


def test_the_picture_betrays_a_bubble_that_opens_its_app_and_goes():
    film = Film(FRONT, BUBBLE, apps=(DINELY,))
    film.show((NOTES, ACTIVITY))
    film.show(FRONT)
    film.wait(5)
    assert not film.in_a_gap and not film.shows((NOTES, ACTIVITY))


def test_steps_from_the_home_screen_and_typing_leave_no_gap():
    film, keyboard = Film((LAUNCHER, ACTIVITY)), (KEYS, KEYBOARD)
    film.cuts.clear()
    for layers, hear in (
        ([FRONT], [LAUNCHER]),
        ([FRONT, keyboard], []),
        ([FRONT, keyboard], [KEYS]),
    ):
        film.begin_step()
        film.show(*layers, hear=hear)
        film.play(1)
        film.read()
        film.end_step()
        film.wait(2)
    assert film.cuts == [] and film.shows(keyboard)


def test_typing_does_not_bring_back_the_bank_that_the_keyboard_was_last_over():
    keyboard = (KEYS, KEYBOARD)
    film = Film((BANK, ACTIVITY), keyboard, (KEYS, "APPLICATION_PANEL"))
    film.show(FRONT, keyboard)
    film.wait(10)
    film.cuts.clear()
    for _ in range(10):
        film.show(FRONT, keyboard, hear=[KEYS])
        film.wait(4)
    assert film.cuts == [] and not film.in_a_gap


def test_a_gap_that_a_rule_begins_or_lifts_ends_on_a_still_screen():
    film = Film((NOTES, ACTIVITY), apps=(DINELY,))
    assert film.in_a_gap
    film.limit_to()
    film.wait(5)
    assert not film.in_a_gap

    film.show(FRONT)
    film.wait(5)
    film.cuts.clear()
    film.limit_to(DINELY)
    film.wait(5)
    assert film.cuts and not film.in_a_gap


fronts = st.sampled_from([DINELY, NOTES, LAUNCHER, BANK, VAULT]).map(lambda app: (app, ACTIVITY))
others = st.lists(st.sampled_from([*HIDDEN, BUBBLE, (NOTES, ACTIVITY)]), max_size=2, unique=True)
moves = st.one_of(
    st.tuples(st.just("show"), fronts, others),
    st.tuples(st.just("show"), st.just(FRONT), st.just([])),
    st.tuples(st.sampled_from(["wait", "play"]), st.sampled_from([0.2, 0.4, 0.8, 1.2, 3])),
    st.tuples(st.sampled_from(["step", "read", "screenshot", "end", "restart"])),
    st.tuples(st.just("lists take"), st.sampled_from([0, 0.3, 0.8])),
)


@settings(max_examples=500)
@given(st.lists(moves, max_size=25), st.sampled_from([KEYS, VAULT]))
def test_in_any_order_no_blocked_app_is_kept_and_the_recording_goes_on(script, keys):
    keyboard = (keys, KEYBOARD)
    film = Film(FRONT, keyboard)
    for move in script:
        match move:
            case "show", front, beside:
                film.show(*dict.fromkeys([front, *beside, keyboard]))
            case "wait" | "play" as how, seconds:
                getattr(film, how)(seconds)
            case ("step",):
                film.begin_step()
            case ("end",):
                film.end_step()
            case "lists take", seconds:
                film.list_seconds = seconds
            case ("restart",):
                film.stop_companion()
                film.begin_step()
            case (how,):
                film.read(with_windows=how == "screenshot")
    film.show(FRONT, keyboard)
    film.read()
    film.end_step()
    film.wait(10)
    questions = film.questions
    film.wait(3)

    assert not any(map(film.shows, HIDDEN))
    assert not film.in_a_gap
    assert film.questions == questions
