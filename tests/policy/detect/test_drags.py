"""Holding, wandering and dropping."""

import pytest

from pinky.model.geometry import Point
from pinky.model.inputs import Drag, Swipe, Waypoint
from pinky.model.phones import App
from pinky.policy.detect import effect_of
from tests.policy.detect.screens import (
    BOTTOM,
    COMMIT,
    INSTALL,
    LUNCH,
    MIDDLE,
    NOTHING,
    PAYMENT,
    TITLE,
    TOGGLE,
    TOTAL,
    UNREADABLE,
)
from tests.policy.detect.test_swipes import PAGE, SHOP, track
from tests.support.trees import button, scroller, snapshot, text, view

BUY, KNOB = (540, 1060), (110, 2270)
ICON = button("Dinely", (440, 1500, 640, 1700))


def drag(screen, start, *stops, hold=0, pause=0, move=300):
    path = tuple(Waypoint(Point(*stop), pause) for stop in stops)
    return effect_of(Drag(Point(*start), hold, path, move), screen)


@pytest.mark.parametrize(
    "stops", [[BUY], [(545, 1070)], [(730, 1060)], [(540, 300), BUY], [(50, 50), (400, 1100)]]
)
def test_a_drag_that_ends_on_the_button_it_began_on_is_a_tap(stops):
    assert drag(SHOP, BUY, *stops).actions == PAYMENT


def test_a_finger_that_rests_before_it_leaves_is_a_long_press():
    assert drag(SHOP, BUY, (540, 300)).actions == NOTHING
    assert drag(SHOP, BUY, (540, 300), hold=600).actions == PAYMENT
    assert drag(SHOP, BUY, (541, 1061), (540, 300), pause=600, move=100).actions == PAYMENT


def test_a_swipe_that_creeps_is_a_long_press():
    assert effect_of(Swipe(Point(*BUY), Point(540, 860), 300), SHOP).actions == NOTHING
    assert effect_of(Swipe(Point(*BUY), Point(540, 860), 3000), SHOP).actions == PAYMENT


@pytest.mark.parametrize("words", ["Slide to pay", "Pay $12.80"])
@pytest.mark.parametrize(
    "stops",
    [
        [(1000, 2270)],
        [(300, 2270), (600, 2270), (1000, 2270)],
        [(1000, 2270), KNOB],
        [(110, 900), (1000, 900)],
        [(1000, 900), (110, 300)],
    ],
)
def test_a_knob_that_reaches_the_end_of_its_track_pays_by_any_way(words, stops):
    effect = drag(snapshot(TOTAL, *track(words)), KNOB, *stops)
    assert effect.actions >= PAYMENT
    assert effect.amount == LUNCH


def test_going_up_and_back_down_answers_swipe_up_to_submit():
    screen = snapshot(TOTAL, text("Swipe up to submit", BOTTOM))
    assert drag(screen, (540, 1600), (540, 600), (540, 1800)).actions == PAYMENT


@pytest.mark.parametrize(
    ("target", "actions"), [("Uninstall", INSTALL), ("Remove", COMMIT), ("Games", NOTHING)]
)
@pytest.mark.parametrize("hold", [0, 800])
def test_a_drop_does_what_its_target_says(target, actions, hold):
    screen = snapshot(ICON, text(target, (340, 500, 740, 620)))
    assert drag(screen, (540, 1600), (540, 560), hold=hold).actions == actions


def test_scrolling_to_a_stop_on_a_button_drops_nothing():
    assert drag(SHOP, (540, 1900), BUY, pause=500).actions == NOTHING


def test_a_launchers_targets_are_feared_before_they_show():
    home = snapshot(ICON, app=App(id="com.android.launcher3", name="Launcher", home=True))
    assert drag(home, (540, 1600), (800, 200), hold=800).actions == UNREADABLE
    assert drag(home, (540, 1600), (800, 900), hold=800).actions == NOTHING


def test_dragging_a_slider_toggles_whichever_way_it_lies():
    level = snapshot(scroller(PAGE, TITLE, view("SeekBar", MIDDLE)))
    upright = snapshot(scroller(PAGE, TITLE, view("SeekBar", (500, 600, 600, 1400))))
    assert drag(level, (400, 1060), (700, 1060), (700, 300)).actions == TOGGLE
    assert drag(upright, (550, 1300), (550, 300)).actions == TOGGLE
