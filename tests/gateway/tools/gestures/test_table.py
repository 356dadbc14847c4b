"""The table, and where it puts the fingers on screens of every shape."""

import pytest

from pinky.drivers.ios.wda.touches import touch_for
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect, Size
from pinky.model.inputs import fingers_of
from pinky.model.phones import Snapshot
from pinky.screen.gestures import gestures, named, nearest
from pinky.screen.plotting import Mark, plot
from tests.reference import gestures as reference

MADE = [each for each in gestures() if not each.never]


def plotted(gesture, platform="ios", size=Size(1080, 2400), marks=None, **facts):  # noqa: B008
    keyboard = Rect(0, size.height // 2, size.width, size.height)
    screen = Snapshot(size=size, app=None, tree=None, **{"keyboard_area": keyboard} | facts)
    x, y = size.width // 2, size.height // 2
    usual = [Mark.at(Point(x, y)), Mark.at(Point(x, y + 200))][: gesture.aim.targets[0]]
    return plot(gesture, platform, screen, marks or usual)


def refusal(*arguments, **options):
    with pytest.raises(Refusal) as raised:
        plotted(*arguments, **options)
    return raised.value.status


@pytest.mark.parametrize("platform", ["android", "ios"])
@pytest.mark.parametrize("size", [Size(1080, 2400), Size(2400, 1080), Size(1640, 2360)])
def test_each_platform_has_at_least_49_that_differ_and_stay_on_the_screen(platform, size):
    own = [plotted(each, platform, size) for each in MADE if each.touches_on(platform)]
    assert len({each.touches for each in own}) == len(own) >= 49
    ends = [at for each in own for it in fingers_of(each) for at in (it.start, it.end)]
    assert all(map(Rect.of(size).contains, ends))


def test_every_name_leads_to_its_own_gesture_however_it_is_written():
    for each in gestures():
        assert all(named(name) is each for name in (each.name, *each.also))
    assert named(" Control Centre") is named("quickSettings") is named("quick-settings") is not None
    assert named("doubel_tap") is None and nearest("doubel_tap")[0] == "double_tap"


def test_a_background_display_has_no_edges_and_a_keyboard_must_show():
    for name in ("back", "home", "notifications", "previous_app"):
        assert refusal(named(name), "android", display=2) is Status.UNSUPPORTED
    assert plotted(named("zoom_in"), "android", display=2)
    assert refusal(named("cursor_left"), keyboard_area=None) is Status.NOT_FOUND


def test_a_swipe_keeps_inside_its_element_and_fingers_need_room():
    pane = Mark(Point(1800, 500), Rect(1200, 200, 2400, 800))
    (finger,) = fingers_of(plotted(named("next_page"), size=Size(2400, 1080), marks=[pane]))
    assert pane.box.contains(finger.start) and pane.box.contains(finger.end)
    assert finger.start.x - finger.end.x > pane.box.width / 2
    assert refusal(named("zoom_in"), marks=[Mark.at(Point(100, 900))]) is Status.INVALID_ARGUMENTS


def test_webdriveragent_gets_a_double_tap_in_one_request_and_in_time():
    (chain,) = touch_for(plotted(named("double_tap")), 3).body["actions"]
    kinds = [each["type"].removeprefix("pointer") for each in chain["actions"]]
    assert kinds == ["Move", "Down", "pause", "Up", "pause", "Down", "pause", "Up"]
    assert 40 < chain["actions"][4]["duration"] < 300


def test_the_manual_is_made_from_the_table():
    page = reference.PAGE.read_text(encoding="utf-8")
    assert page == reference.render(page), "Run `python -m tests.reference.gestures`."
