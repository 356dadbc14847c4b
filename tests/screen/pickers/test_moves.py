"""The moves, made on the simulator's controls with no gateway and no tree between."""

import random
from itertools import product

import pytest

from pinky.model.geometry import Rect
from pinky.screen.pickers import parts
from pinky.screen.pickers.parts import Ending, Row, Unfit
from pinky.screen.pickers.sharing_out import Share, shares_of
from pinky.screen.pickers.sliding import set_slider
from pinky.screen.pickers.wheels import set_wheels
from pinky.screen.pickers.wording import Unit, value_of
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.moments import numbers
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.wheels import AndroidControls, IosControls, Slider, Wheel

SLOP = 24
BOTH = pytest.mark.parametrize(
    "controls", [AndroidControls(), IosControls()], ids=["android", "ios"]
)
NAMES = sorted("".join(each).title() for each in product("bdfgklmnprst", "aeiou", "lrs"))


def work(moves, view, box, sight, speed=0):
    touches, seen = [], None
    try:
        while True:
            touches.append(touch := moves.send(seen))
            assert all(map(box.contains, touch))
            moved = any(touch[0].distance_to(at) > px(8) for at in touch)
            ends = ((touch[0], touch[-1]),)
            view.on_motion(
                Motion(fingers=ends, box=box, moved=moved, held=False, taps=1, speed=speed)
            )
            seen = sight()
    except StopIteration as end:
        return end.value, touches


def turn(controls, wheel, value, cycle=None, speed=0):
    view = controls.wheel(wheel)
    box = Rect(0, 0, 300, px(view.height))

    def sight():
        ways = (-1, 1) if isinstance(controls, AndroidControls) else ()
        at = {
            -1: Rect(0, 0, 300, box.height // 3),
            1: Rect(0, 2 * box.height // 3, 300, box.bottom),
        }
        rows = {way: Row(wheel.beside(way), at[way].center) for way in ways if wheel.beside(way)}
        seen = parts.Wheel(node=0, box=box, name="", value=wheel.value, unit=None, rows=rows)
        return parts.Wheels(box=box, wheels=(seen,))

    return work(set_wheels(sight(), [Share(0, value, cycle)], SLOP), view, box, sight, speed)


def slide(controls, slider, value, words=None):
    box = Rect(100, 500, 1000, 500 + px(controls.slider(slider, "", "").height))

    def sight():
        said = words.format(slider.value) if words else f"{slider.share:.0%}"
        return parts.Slider(box=box, name="", value=said)

    return work(set_slider(sight(), value, SLOP), controls.slider(slider, "", ""), box, sight)


@BOTH
def test_any_row_is_reached_from_any_other_whatever_the_rows_are(controls):
    chance = random.Random(1)
    kinds = [
        numbers(range(60), 2),
        numbers(range(5, 125, 5)),
        numbers(range(2030, 1950, -1)),
        ["AM", "PM"],
        ["1", "2", "5", "10", "20", "50", "100", "200"],
        ["15 min", "30 min", "45 min", "1 hour", "2 hours", "Never"],
        ["Ripple", "Bells", "Harp", "Bell", "Sunrise", "Drums", "Cricket", "Waves"],
    ]
    for rows, height, wraps, speed in product(kinds, (16, 24, 36, 55, 82), (False, True), (0, 500)):
        start, goal = chance.randrange(len(rows)), chance.choice(rows)
        wheel = Wheel(rows, start, wraps and len(rows) > 2, height)
        outcome, _ = turn(controls, wheel, goal, speed=speed)
        assert (outcome.ending, wheel.value) == (Ending.SET, goal), (rows[start], wheel, speed)


@BOTH
def test_it_drags_when_far_and_goes_the_short_way_if_there_is_one(controls):
    def touches(start, goal, wraps):
        wheel = Wheel(numbers(range(60)), start, wraps)
        _, made = turn(controls, wheel, str(goal), 60)
        assert wheel.index == goal
        return [len(touch) for touch in made]

    assert touches(7, 7, True) == []
    assert touches(58, 0, True) == [1, 1]
    assert len(far := touches(0, 29, True)) < 13 and far.count(2) > 3
    assert len(touches(58, 1, False)) < 28


@BOTH
@pytest.mark.parametrize("wraps", [True, False])
def test_a_first_touch_at_the_seam_or_the_end_does_not_mislead(controls, wraps):
    for rows, start, goal in product(
        (numbers(range(1, 13)), numbers(range(12, 0, -1))), (0, 11), "29"
    ):
        wheel = Wheel(rows, start, wraps)
        assert turn(controls, wheel, goal, 12)[0].ending is Ending.SET and wheel.value == goal


@BOTH
def test_a_long_list_in_the_order_of_the_alphabet_is_not_read_row_by_row(controls):
    wheel = Wheel(NAMES, 3)
    outcome, touches = turn(controls, wheel, NAMES[150])
    assert (outcome.ending, wheel.index) == (Ending.SET, 150) and len(touches) < 70


@BOTH
@pytest.mark.parametrize(
    ("rows", "wraps", "value", "has"),
    [
        (numbers(range(5, 65, 5)), False, "12", '"5" to "60" in steps of 5'),
        (numbers(range(60), 2), True, "75", '"00" to "59"'),
        (numbers(range(1, 13)), True, "0", '"1" to "12"'),
        (numbers(range(1, 11)), False, "Many", '"1" to "10"'),
        (["1", "2", "5", "10"], False, "3", '"1", "2", "5", "10"'),
        (["Ripple", "Bells", "Harp", "Drums"], False, "Bell", '"Ripple", "Bells", "Harp", "Drums"'),
    ],
)
def test_a_wheel_that_lacks_the_value_lists_its_own_and_is_put_back(
    controls, rows, wraps, value, has
):
    wheel = Wheel(rows, 2, wraps)
    outcome, _ = turn(controls, wheel, value)
    assert outcome.detail == f'The wheel showed no "{value}". It has {has}.'
    assert (outcome.ending, wheel.index) == (Ending.LACKING, 2)


@BOTH
def test_a_wheel_with_no_end_in_reach_and_a_stuck_one_are_given_up(controls):
    endless = Wheel(numbers(range(5000)), 2000)
    outcome, touches = turn(controls, endless, "4999")
    assert outcome.ending is Ending.LACKING and outcome.detail.endswith("….")
    assert len(touches) < 200 and endless.index == 2000
    outcome, touches = turn(controls, Wheel(numbers(range(9)), 4, stuck=True), "8")
    assert outcome.detail == "The wheel does not respond." and len(touches) <= 8


@BOTH
def test_a_slider_is_closed_in_on(controls):
    for start, goal in product((0, 37, 100), (0, 1, 38, 50, 99, 100)):
        outcome, touches = slide(controls, slider := Slider(start), f"{goal}%")
        assert (outcome.ending, slider.value) == (Ending.SET, goal) and len(touches) < 5
    outcome, _ = slide(controls, slider := Slider(31, 50), "12 km", "{} km")
    assert (outcome.ending, slider.value) == (Ending.SET, 12)


@BOTH
def test_a_slider_with_steps_names_the_nearest_and_goes_back(controls):
    outcome, _ = slide(controls, slider := Slider(3, 15), "50%")
    assert outcome.detail.endswith('Nearest: "47%" and "53%".') and slider.value == 3
    for unfit in ("140%", "loud", "3 km"):
        with pytest.raises(Unfit):
            slide(controls, slider, unfit)


def shown(line):
    def wheel(text):
        unit = Unit.YEAR if len(text) == 4 and text.isdigit() else value_of(text).unit
        return parts.Wheel(node=0, box=Rect(0, 0, 1, 1), name="", value=text, unit=unit, rows={})

    return parts.Wheels(box=Rect(0, 0, 1, 1), wheels=tuple(map(wheel, line.split("|"))))


@pytest.mark.parametrize(
    ("line", "value", "order"),
    [
        ("9|00|AM", "0:05", [(1, "5"), (0, "12"), (2, "AM")]),
        ("09|00", "7:30 PM", [(1, "30"), (0, "19")]),
        ("上午|9点|00分", "19:30", [(2, "30"), (1, "7"), (0, "PM")]),
        ("Today|9 o’clock|00 minutes|AM", "7 pm", [(2, "0"), (1, "7"), (3, "PM")]),
        ("31|Jan|2027", "2028-02-29", [(2, "2028"), (1, "2"), (0, "29")]),
        ("2027年|1月|31日", "March 9, 2028", [(0, "2028"), (1, "3"), (2, "9")]),
        ("2027|01|31", "２０２８年３月９日", [(0, "2028"), (1, "3"), (2, "9")]),
        ("Jan|31|2027", "March", [(0, "March")]),
        ("0 hours|15 min|0 sec", "90 min", [(2, "0"), (1, "30"), (0, "1")]),
        ("15 min|0 sec", "1:30", [(1, "30"), (0, "1")]),
    ],
)
def test_a_value_is_shared_out_among_wheels(line, value, order):
    assert [(it.index, it.text) for it in shares_of(value, shown(line), None)] == order


def test_a_value_that_could_mean_two_things_is_refused():
    for line, value, chosen in [
        ("9|00|AM", "5", None),
        ("01|02|2027", "2027-03-09", None),
        ("Jan|31|2027", "2027-02-30", 1),
        ("0 hours|15 min", "90 s", None),
    ]:
        with pytest.raises(Unfit):
            shares_of(value, shown(line), chosen)
