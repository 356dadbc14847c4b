import json

import pytest

from pinky.drivers.ios.wda.session import MOST_LEVELS
from pinky.drivers.ios.wda.source import Focus, Source, compose
from pinky.model.geometry import Point, Rect, Size
from pinky.screen.ios import SPRINGBOARD
from pinky.screen.markup import BadTree
from tests.drivers.ios.wda.looking import node

WHOLE, SIZE = (0, 0, 400, 800), Size(800, 1600)


def element(kind, frame, *children, label=None, name=None):
    rect = dict(zip(("x", "y", "width", "height"), frame, strict=True))
    return {"type": kind, "rect": rect, "label": label, "name": name, "children": children}


def source(*children, frame=WHOLE):
    return Source(json.dumps({"value": element("Application", frame, *children)}).encode(), 2)


def alert(*buttons):
    row = (element("Button", (50 + 100 * i, 400, 100, 40), label=b) for i, b in enumerate(buttons))
    return element("Alert", (50, 300, 300, 140), *row, label="Use your location?")


def test_a_system_alert_lies_over_the_app_and_nothing_else_of_springboard_does():
    app = source(element("Button", (0, 700, 400, 50), label="Pay"))
    system = source(element("Window", WHOLE, element("Icon", WHOLE, label="Bank"), alert("Allow")))
    scene = compose(app, "shop", system, None, SIZE)
    _, over = (each for each in scene.tree.nodes if each.parent is None)
    assert (over.package, over.bounds, over.end) == (
        SPRINGBOARD,
        Rect.of(SIZE),
        len(scene.tree.nodes),
    )
    assert node(scene, "Pay").index < over.index < node(scene, "Allow").index
    assert not node(scene, "Bank")
    assert scene.prompt.button_at(Point(150, 820)) == "Allow"


def test_a_name_that_two_buttons_share_names_neither():
    prompt = compose(source(alert("OK", "OK")), "shop", None, None, SIZE).prompt
    assert prompt.button_at(Point(350, 820)) is None


@pytest.mark.parametrize(
    "bad", [float("inf"), float("-inf"), float("nan"), 1e300, 10**400, -5, "x"]
)
def test_a_broken_frame_has_no_area_and_an_app_with_one_is_unreadable(bad):
    scene = compose(source(element("Button", (9, 9, bad, 9), label="Pay")), "a", None, None, SIZE)
    assert node(scene, "Pay").bounds.empty
    with pytest.raises(BadTree, match="frame"):
        compose(source(frame=(0, 0, bad, 800)), "a", None, None, SIZE)


def test_a_tree_that_reaches_the_greatest_depth_is_called_truncated():
    deep = element("Other", WHOLE)
    for _ in range(MOST_LEVELS - 3):
        deep = element("Other", WHOLE, deep)
    assert source(deep).tags
    with pytest.raises(BadTree, match="truncated"):
        source(element("Other", WHOLE, deep))


@pytest.mark.parametrize("body", [b"", b"{", b'{"value": null}', b'{"value": "<hierarchy/>"}'])
def test_what_is_no_tree_is_refused(body):
    with pytest.raises(BadTree):
        Source(body, 2)


def test_the_focus_is_told_by_kind_and_frame_and_a_placeholder_is_no_text():
    frame = (0, 100, 400, 40)
    kinds = ("Other", "TextField", "SecureTextField")
    app = source(*(element(kind, frame) for kind in kinds))
    told = {"type": "XCUIElementTypeSecureTextField", "rect": element("", frame)["rect"]}
    focus = Focus.of(told | {"attribute/value": "PIN", "attribute/placeholderValue": "PIN"}, 2)
    nodes = compose(app, "a", None, focus, SIZE).tree.nodes
    assert [each.password for each in nodes if each.focused] == [True]
    assert focus.text == ""


def test_what_lies_under_springboards_prompt_has_neither_the_focus_nor_a_button():
    frame = (0, 100, 400, 40)
    app = source(element("TextField", frame), alert("Delete"))
    secret = element("SecureTextField", (50, 200, 300, 40))
    prompt = element("Other", WHOLE, secret, name="SBTransientOverlayWindow")
    system = source(prompt, element("Keyboard", (0, 500, 400, 250)))
    told = {"type": "XCUIElementTypeTextField", "rect": element("", frame)["rect"]}
    scene = compose(app, "shop", system, Focus.of(told, 2), SIZE)
    assert not (scene.prompt or any(each.focused for each in scene.tree.nodes))
    assert scene.keyboard == Rect(0, 1000, 800, 1600)
