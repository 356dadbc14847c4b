from itertools import combinations

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from pinky.model.geometry import Point, Rect, Size
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Node, Role, Tree
from pinky.screen.gaps import unread_areas, without

SIZE = Size(1000, 2000)
APP = App(id="org.example.app", name="App")


def band(top, bottom):
    return Rect(0, top, SIZE.width, bottom)


WHOLE, BELOW_STATUS_BAR = band(0, 2000), band(120, 2000)


def leaf(role, bounds, **more):
    return {"role": role, "bounds": bounds, "clickable": role is Role.BUTTON, **more}


def text(words, top):
    return leaf(Role.TEXT, band(top, top + 60), text=words)


def screen(*leaves, **more):
    root = Node(index=0, parent=None, end=len(leaves) + 1, role=Role.GROUP, bounds=WHOLE)
    nodes = [
        Node(**{"index": index, "parent": 0, "end": index + 1, **fields})
        for index, fields in enumerate(leaves, 1)
    ]
    return Snapshot(size=SIZE, tree=Tree(nodes=(root, *nodes), size=SIZE), **{"app": APP, **more})


TITLE = text("Title", 130)
PAGE = [text("A row", top) for top in range(200, 1900, 200)]
CANVAS = leaf(Role.GROUP, WHOLE)
TOTAL = text("Total $12.80", 1500)


@pytest.mark.parametrize(
    "snapshot",
    [
        Snapshot(size=SIZE, app=APP, tree=Tree(nodes=(), size=Size(0, 0))),
        screen(),
        screen(leaf(Role.GROUP, WHOLE, description="Game view")),
        screen(CANVAS, leaf(Role.BUTTON, Rect(880, 130, 980, 200), description="Close")),
        screen(CANVAS, *[text("Score", 130)] * 5, *[text("Shop", 1900)] * 5),
    ],
    ids=["no nodes", "no words", "named surface", "mini-program", "game between real controls"],
)
def test_a_screen_that_draws_itself_is_unread_below_the_status_bar(snapshot):
    assert unread_areas(snapshot) == (BELOW_STATUS_BAR,)


def test_a_canvas_in_a_page_is_unread():
    assert unread_areas(screen(TITLE, leaf(Role.GROUP, band(600, 1200)))) == (band(600, 1200),)


def test_a_web_view_is_unread_until_it_has_words_inside():
    web = leaf(Role.WEB, band(300, 600), text="Page title", end=4)
    assert unread_areas(screen(TITLE, web, leaf(Role.GROUP, band(300, 400), parent=2))) == (
        band(300, 600),
    )
    assert unread_areas(screen(TITLE, web, text("Hello", 300) | {"parent": 2})) == ()


@pytest.mark.parametrize(
    "snapshot",
    [
        screen(TITLE),
        screen(TITLE, leaf(Role.IMAGE, band(200, 2000))),
        screen(TITLE, leaf(Role.BUTTON, band(200, 1000))),
        screen(*PAGE, CANVAS),
        screen(leaf(Role.BUTTON, WHOLE, identifier="app:id/touch_outside"), text("Share", 1800)),
        screen(TOTAL, leaf(Role.BUTTON, band(1700, 1850), text="Pay")),
        screen(TITLE, leaf(Role.GROUP, band(1700, 1850))),
    ],
    ids=["blank", "photo", "photo button", "clear layer", "backdrop", "checkout", "spacer"],
)
def test_an_ordinary_screen_has_none(snapshot):
    assert unread_areas(snapshot) == ()


def test_the_blank_below_a_price_that_no_control_follows_is_unread():
    assert unread_areas(screen(TITLE, TOTAL)) == (band(1560, 2000),)


def test_an_emptied_container_below_a_price_is_unread():
    cancel = leaf(Role.BUTTON, band(1860, 1960), text="Cancel")
    emptied = leaf(Role.GROUP, band(1700, 1850))
    assert unread_areas(screen(TOTAL, emptied, cancel)) == (band(1700, 1850),)


def test_the_keyboard_system_bars_and_foreign_windows_are_left_out():
    snapshot = screen(
        leaf(Role.STATUS_BAR, band(0, 60), text="12:00"),
        leaf(Role.BUTTON, band(1900, 2000), description="Back", package="com.android.systemui"),
        keyboard_area=band(1300, 1900),
        foreign=(band(100, 300),),
    )
    assert unread_areas(snapshot) == (band(60, 100), band(300, 1300))


def test_a_keyboard_whose_window_spans_the_screen_hides_only_its_keys():
    keys = leaf(Role.KEY, band(1400, 1500), text="q", parent=1)
    assert unread_areas(screen(leaf(Role.KEYBOARD, WHOLE, end=3), keys)) == (band(120, 1400),)


@pytest.mark.parametrize(
    "change",
    [
        {"tree": None},
        {"app": None},
        {"locked": True},
        {"app": evolve(APP, home=True)},
        {"app": App(id="com.android.systemui", name="System UI")},
    ],
)
def test_pixels_that_may_show_another_app_are_never_read(change):
    assert unread_areas(evolve(screen(CANVAS), **change)) == ()


def boxes(most):
    return st.builds(Rect, *[st.integers(-most // 10, most)] * 4)


@given(boxes(12), st.lists(boxes(12), max_size=4))
def test_cutting_holes_leaves_every_other_pixel_exactly_once(area, holes):
    parts = without([area], holes)
    for point in (Point(x, y) for x in range(-2, 13) for y in range(-2, 13)):
        kept = area.contains(point) and not any(hole.contains(point) for hole in holes)
        assert sum(part.contains(point) for part in parts) == kept


@given(
    st.lists(
        st.builds(leaf, st.sampled_from(Role), boxes(2400), text=st.sampled_from(["", "", "$5"])),
        max_size=6,
    ),
    boxes(2400),
)
def test_areas_are_on_the_screen_and_overlap_neither_each_other_nor_a_banner(leaves, banner):
    areas = unread_areas(screen(*leaves, foreign=(banner,)))
    assert all(area.intersection(WHOLE) == area and not area.empty for area in areas)
    assert all(one.intersection(other).empty for one, other in combinations((*areas, banner), 2))
