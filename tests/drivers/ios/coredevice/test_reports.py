"""What a gesture or a text becomes for the phone's HID services."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.drivers.ios.coredevice import reports
from pinky.drivers.ios.springboard import back_swipe, to_notifications
from pinky.drivers.poses import gesture_for
from pinky.model.geometry import Point, Size
from pinky.model.inputs import Drag, Swipe, Tap, Waypoint

SIZE = Size(1000, 2000)
MIDDLE, CORNER, FAR_CORNER = Point(500, 1000), Point(0, 0), Point(1000, 2000)
HALF, FULL = 0x8000, 0xFFFF


def samples(input):
    return reports.samples(gesture_for(input), SIZE)


def test_a_tap_is_a_contact_and_a_release_in_one_place():
    assert samples(Tap(MIDDLE)) == [(0, HALF, HALF), (50, HALF, HALF)]


def test_a_long_press_keeps_reporting_while_it_rests():
    path = samples(Tap(MIDDLE, long=True))
    assert {sample[1:] for sample in path} == {(HALF, HALF)}
    assert (path[1][0], path[-1][0]) == (16, 800)


def test_a_swipe_moves_evenly_and_lifts_without_resting():
    assert samples(Swipe(CORNER, FAR_CORNER, 64)) == [
        (0, 0, 0),
        (16, 0x4000, 0x4000),
        (32, HALF, HALF),
        (48, 0xBFFF, 0xBFFF),
        (64, FULL, FULL),
        (64, FULL, FULL),
    ]


def test_a_drag_holds_and_pauses_where_it_was_told():
    path = samples(Drag(CORNER, 500, (Waypoint(MIDDLE, 300), Waypoint(FAR_CORNER, 0)), 100))
    assert max(ms for ms, x, _ in path if x == 0) == 500
    paused = [ms for ms, x, _ in path if x == HALF]
    assert (paused[0], paused[-1], path[-1]) == (600, 900, (1000, FULL, FULL))


points = st.builds(Point, st.integers(-5000, 5000), st.integers(-5000, 5000))


@given(points, points, st.integers(0, 2000))
def test_time_never_runs_backwards_and_no_axis_overflows(start, end, ms):
    path = samples(Swipe(start, end, ms))
    assert all(0 <= later[0] - earlier[0] <= 50 for earlier, later in pairwise(path))
    assert all(0 <= x <= FULL and 0 <= y <= FULL for _, x, y in path)


@pytest.mark.parametrize(
    ("input", "taken"),
    [
        (Tap(Point(500, 1990)), False),
        (Tap(Point(500, 1990), long=True), True),
        (Swipe(Point(500, 100), MIDDLE, 200), True),
        (Swipe(MIDDLE, Point(500, 0), 200), False),
        (back_swipe(SIZE), False),
        (to_notifications(SIZE), True),
    ],
)
def test_ios_takes_what_starts_at_the_top_or_the_bottom_and_is_no_tap(input, taken):
    assert reports.works_an_edge(gesture_for(input), SIZE) is taken


@pytest.mark.parametrize("text", ["é", "绿茶", "a\tb", "a\n", "a" * (reports.MOST_TYPED + 1)])
def test_what_is_not_short_and_plain_is_pasted(text):
    assert not reports.has_keys_for(text)
