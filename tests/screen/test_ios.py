import json
from xml.sax.saxutils import quoteattr

import pytest

from pinky.model.geometry import Scale, Size
from pinky.model.phones import App, Snapshot
from pinky.screen import BadTree, Refs, lay_out, parse_tree, render


def element(kind, y, height, *children, x=0, width=390, **facts):
    rect = {"x": x, "y": y, "width": width, "height": height}
    return {"type": kind, "rect": rect, "children": list(children), **facts}


def as_xml(source):
    attributes = dict(source["rect"])
    for key, value in source.items():
        if key.startswith("is"):
            attributes[key[2:].lower()] = "true" if value == "1" else "false"
        elif isinstance(value, str):
            attributes[key] = value
    tag = f"XCUIElementType{source['type']}"
    written = " ".join(f"{key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{tag} {written}>{''.join(map(as_xml, source['children']))}</{tag}>"


def app(*children):
    return element("Application", 0, 844, *children, name="Dinely", label="Dinely")


def listing(*children):
    tree = parse_tree(as_xml(app(*children)).encode())
    snapshot = Snapshot(size=tree.size, app=App(id="", name=tree.app_name), tree=tree)
    return render(lay_out(snapshot, Refs(), Scale())).split("\n")


CONTROLS = (
    element("StaticText", 100, 20, name="title", label="Sign in", value="Sign in"),
    element("TextField", 140, 40, value="Email", placeholderValue="Email"),
    element("SecureTextField", 200, 40, value="•••", placeholderValue="Password"),
    element("Switch", 260, 40, label="Remember me", value="1"),
    element("Other", 320, 40, name="go", label="Continue", isAccessible="1", isEnabled="0"),
    element("Button", 380, 40, label="Hidden", isVisible="0"),
    element("TabBar", 780, 60, element("Button", 780, 60, label="Pay", value="1")),
)


def test_an_iphone_screen_has_the_same_format():
    assert listing(*CONTROLS) == [
        "screen 390x844 · app: Dinely · portrait · keyboard hidden",
        '[1] text "Sign in" @195,110',
        '[2] input "Email" @195,160',
        '[3] input "Password" @195,220 password',
        '[4] switch "Remember me" @195,280 checked',
        '[5] button "Continue" @195,340 disabled',
        '[6] tab "Pay" @195,810 selected',
    ]


def test_every_form_of_source_gives_the_same_tree():
    source = app(*CONTROLS)
    xml = as_xml(source)
    forms = [
        xml,
        f"<AppiumAUT>{xml}</AppiumAUT>",
        *map(json.dumps, (source, {"value": source}, {"value": xml})),
    ]
    [tree] = {parse_tree(form.encode()) for form in forms}
    assert (tree.size, tree.app_name) == (Size(390, 844), "Dinely")


def test_react_natives_containers_do_not_repeat_what_is_inside():
    inside = (
        element("StaticText", 100, 20, label="Soup"),
        element("Other", 140, 40, label="Buy now", isAccessible="1"),
        element("StaticText", 900, 20, label="Below", isVisible="0"),
    )
    words = "Soup Buy now Below"
    assert listing(element("Other", 0, 844, *inside, label=words, name=words))[1:] == [
        '[1] text "Soup" @195,110',
        '[2] button "Buy now" @195,160',
    ]


def test_a_container_that_says_more_than_its_contents_keeps_its_words():
    total = element(
        "Other", 100, 40, element("StaticText", 100, 20, label="Total"), label="Total $5"
    )
    assert '[1] text "Total $5" @195,120' in listing(total)


def test_scroll_bars_and_keys_are_not_listed_and_the_keyboard_covers():
    bar = element("Other", 0, 844, x=360, width=30, label="Vertical scroll bar", value="0%")
    assert listing(
        element("ScrollView", 0, 844, element("Button", 700, 40, label="Save"), bar),
        element("Keyboard", 544, 300, element("Key", 560, 40, label="q")),
    ) == [
        "screen 390x844 · app: Dinely · portrait · keyboard shown",
        "[1] list scrollable",
        '[2] button "Save" covered',
    ]


def test_an_element_that_is_nowhere_is_not_listed():
    assert listing(element("Button", "inf", 0, x="inf", label="Lost"))[1].startswith("no readable")


@pytest.mark.parametrize("depth", [501, 5000])
def test_json_nested_too_deeply_is_refused(depth):
    level = '{"type":"Other","rect":{"x":0,"y":0,"width":1,"height":1},"children":['
    with pytest.raises(BadTree, match="500 levels"):
        parse_tree((level * depth + "]}" * depth).encode())
