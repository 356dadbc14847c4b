import pytest

from pinky.drivers.android.apps.names import Labels
from pinky.drivers.android.companion.snapshots import Malformed, snapshot_of
from pinky.model.geometry import Rect
from pinky.model.tree import Role

SHOWN, CLICKS = 8 | 512, 1 | 8 | 512
WHOLE, TOP, BOTTOM = (0, 0, 1080, 2400), (0, 0, 1080, 1200), (0, 1200, 1080, 2400)
SYSTEM_UI = "com.android.systemui"


def node(depth, box, text="", flags=SHOWN, name=""):
    return [depth, flags, *box, 0, "android.view.View", name, text, "", "", ""]


def window(package, box=WHOLE, text="Hello", *, kind="application", focused=False, **changes):
    nodes = [node(0, box), node(1, box, text, CLICKS, changes.pop("name", ""))]
    facts = {"type": kind, "active": focused, "focused": focused, "package": package, "label": ""}
    return {**facts, "bounds": list(box), "nodes": nodes, **changes}


def read(*windows, virtual=False, **changes):
    layered = [{"layer": layer, **each} for layer, each in enumerate(windows)]
    display = {"width": 1080, "height": 2400, "awake": True, "locked": False, "home": "org.home"}
    return snapshot_of({**display, "windows": layered, **changes}, Labels().app, virtual=virtual)


def texts(snapshot):
    return [each.text for each in snapshot.tree.nodes if each.text]


NOTES = window("org.example.notes", focused=True, label="My\nNotes")


def test_the_front_apps_windows_and_the_keyboard_are_read_and_the_bars_are_not():
    snapshot = read(
        NOTES,
        window("org.example.notes", (100, 100, 500, 500), "Menu"),
        window("org.example.keys", BOTTOM, "q", kind="input_method"),
        window(SYSTEM_UI, (0, 0, 1080, 120), "12:30", kind="system"),
    )
    assert texts(snapshot) == ["Hello", "Menu", "q"]
    assert snapshot.tree.nodes[-1].role is Role.KEY
    assert (snapshot.keyboard_area, snapshot.foreign) == (Rect(*BOTTOM), ())
    assert (snapshot.app.name, snapshot.app.alias) == ("My Notes", "Notes")


@pytest.mark.parametrize(
    "other",
    [
        window("org.example.bank", BOTTOM, "Balance"),
        window(SYSTEM_UI, (40, 0, 1040, 370), "Balance", kind="system"),
        window("org.example.bank", (0, 0, 1080, 100), "Balance", kind="system"),
        window("org.example.notes", BOTTOM, "Paste", name="android:id/floating_toolbar_menu_item"),
        window("", BOTTOM, nodes=None),
    ],
    ids=["split screen", "banner", "overlay shaped like a bar", "paste toolbar", "no root"],
)
def test_any_other_window_is_foreign_and_unread(other):
    snapshot = read(NOTES, other)
    assert (texts(snapshot), snapshot.foreign) == (["Hello"], (Rect(*other["bounds"]),))


def test_an_app_behind_another_apps_sheet_is_foreign_where_it_shows():
    snapshot = read(window("org.example.bank"), window("android", BOTTOM, "Share", focused=True))
    assert (snapshot.app.id, snapshot.foreign) == ("android", (Rect(*TOP),))


def test_with_no_focus_the_app_is_unknown_except_on_a_display_of_its_own():
    unfocused = window("org.example.notes")
    assert (read(unfocused).app, read(unfocused).tree) == (None, None)
    assert read(unfocused, virtual=True).app.id == "org.example.notes"


def test_half_a_character_becomes_a_whole_one():
    assert texts(read(window("a.b", text="caf\ud83d", focused=True))) == ["caf\ufffd"]


def test_a_tree_past_the_limits_is_no_tree():
    deep = [node(depth, WHOLE) for depth in range(501)]
    snapshot = read(window("a.b", focused=True, nodes=deep))
    assert snapshot.tree is None and "500 levels" in snapshot.problem


@pytest.mark.parametrize(
    "nodes",
    [
        [node(1, WHOLE)],
        [node(0, WHOLE), node(2, WHOLE)],
        [node(0, WHOLE)] * 2,
        [[0]],
        [7],
        "text",
        [node(0, WHOLE, 7)],
        [node(0, ("0", 0, 1, 1))],
        [node(0, WHOLE, flags=None)],
    ],
)
def test_nodes_of_the_wrong_shape_are_refused(nodes):
    with pytest.raises(Malformed):
        read(window("a.b", focused=True, nodes=nodes))


@pytest.mark.parametrize("change", [{"locked": "false"}, {"width": 0}, {"home": None}])
def test_a_display_of_the_wrong_shape_is_refused(change):
    with pytest.raises(Malformed):
        read(NOTES, **change)
