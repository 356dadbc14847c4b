import codecs
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.model.geometry import Rect, Size
from pinky.model.tree import Role
from pinky.screen import BadTree, parse_tree
from tests.support.trees import (
    button,
    dump,
    field,
    group,
    scroller,
    status_bar,
    switch,
    text,
    tree,
    view,
    windows,
)

BOX = (0, 100, 1080, 200)
CART = dump(group(BOX, text("Café 绿茶", BOX)), button("Pay", (0, 300, 540, 400), id="pay"))
XML = CART.decode().replace("><", ">\n<")
NODE = '<node bounds="[0,0][9,9]">'


def test_a_dump_becomes_flat_nodes_in_document_order():
    parsed = parse_tree(CART)

    assert [(n.index, n.parent, n.end, n.role, n.text) for n in parsed.nodes] == [
        (0, None, 4, Role.GROUP, ""),
        (1, 0, 3, Role.GROUP, ""),
        (2, 1, 3, Role.TEXT, "Café 绿茶"),
        (3, 0, 4, Role.BUTTON, "Pay"),
    ]
    assert parsed.nodes[3].bounds == Rect(0, 300, 540, 400)
    assert parsed.nodes[3].identifier == "com.dinely.app:id/pay"
    assert (parsed.size, parsed.app_id) == (Size(1080, 2400), "com.dinely.app")


SAVED = {
    "trailer": CART + b"UI hierchary dumped to: /dev/tty\r\n",
    "warning first": b"WARNING: linker at <init>\n" + CART,
    "bom": codecs.BOM_UTF8 + CART,
    "crlf": XML.replace("\n", "\r\n").encode(),
    "blank lines": b"\n\n  " + CART + b"\n\n",
    "utf-16": XML.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + XML.encode("utf-16-be"),
    "no declaration": XML.partition("\n")[2].encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_dump_reads_the_same_however_it_was_saved(way):
    assert parse_tree(SAVED[way]) == parse_tree(CART)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("&#55357;&#56832;", "😀"),
        ("&#xD83D;&#xde00;!", "😀!"),
        ("a&#55357;b", "a\ufffdb"),
        ("&#0;&#27;&#65535;&#99999999;", "\ufffd" * 4),
        ("&#34;&#60;&#10;&amp;#0;", '"<\n&#0;'),
    ],
)
def test_character_references_that_xml_forbids_are_repaired(written, read):
    data = dump(text("HERE", BOX)).replace(b"HERE", written.encode())
    assert parse_tree(data).nodes[1].text == read


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No data"),
        (b"\x89PNG\r\n", "no accessibility tree"),
        (b"<?xml version='1.0'?><html/>", "its root is not"),
        (b"ERROR: could not get idle state.\n", "could not get idle state"),
        (CART[:-30], "cut off or damaged"),
        (CART + CART, "more than one tree"),
        (b'<!DOCTYPE h [<!ENTITY a "b">]><hierarchy/>', "DTD"),
        (b'<hierarchy><node text="&a;"/></hierarchy>', "undefined entity"),
        (b'<hierarchy><node bounds="0,0,5,5"/></hierarchy>', "Node 1 lacks bounds"),
        (b'{"value": ', "JSON is cut off"),
        (b'{"value": {"error": "no such session"}}', "not WebDriverAgent's"),
    ],
)
def test_what_is_no_tree_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadTree, match=cause):
        parse_tree(data)


def test_a_refusal_repeats_nothing_from_the_screen():
    with pytest.raises(BadTree) as refusal:
        parse_tree(b'<hierarchy><node text="hunter2" bounds="hunter2"/></hierarchy>')
    assert "hunter2" not in str(refusal.value)


def test_the_limits_are_exact_and_bite_before_the_end_is_read():
    assert (
        len(parse_tree(f"<hierarchy>{NODE * 500}{'</node>' * 500}</hierarchy>".encode()).nodes)
        == 500
    )
    with pytest.raises(BadTree, match="500 levels"):
        parse_tree(f"<hierarchy>{NODE * 501}".encode())

    start = f"<hierarchy>{NODE}" + f"{NODE}</node>" * 19_999
    assert len(parse_tree(f"{start}</node></hierarchy>".encode()).nodes) == 20_000
    with pytest.raises(BadTree, match="20,000 nodes"):
        parse_tree(f"{start}{NODE}".encode())


@given(st.integers(0, len(CART)), st.integers(0, 40), st.binary(max_size=8))
def test_a_damaged_dump_raises_nothing_but_bad_tree(at, lost, noise):
    with contextlib.suppress(BadTree):
        nodes = parse_tree(CART[:at] + noise + CART[at + lost :]).nodes
        assert all(node.index < node.end <= len(nodes) for node in nodes)


def test_a_screen_that_exposes_nothing_is_an_empty_tree():
    assert parse_tree(b'<hierarchy rotation="0"/>').nodes == ()


def test_appium_names_tags_by_class_and_states_the_size():
    parsed = parse_tree(
        b'<hierarchy width="720" height="1600">'
        b'<android.widget.EditText package="a.b" bounds="[0,0][720,90]"/></hierarchy>'
    )
    assert (parsed.nodes[0].role, parsed.size) == (Role.INPUT, Size(720, 1600))


@pytest.mark.parametrize(
    ("node", "role"),
    [
        (group(BOX, clickable=True), Role.BUTTON),
        (view("android.view.View", BOX, text="Hello"), Role.TEXT),
        (view("android.view.View", BOX, checkable=True), Role.CHECKBOX),
        (view("android.view.View", BOX, password=True), Role.INPUT),
        (view("android.view.View", BOX, scrollable=True), Role.LIST),
        (view("AutoCompleteTextView", BOX), Role.INPUT),
        (view("RadioButton", BOX, clickable=True, checkable=True), Role.RADIO),
        (view("SeekBar", BOX), Role.SLIDER),
        (view("android.webkit.WebView", BOX, scrollable=True), Role.WEB),
        (switch("Wi-Fi", BOX), Role.SWITCH),
        (scroller(BOX, scrollable=False), Role.LIST),
    ],
)
def test_a_role_comes_from_class_and_behaviour(node, role):
    assert tree(node).nodes[1].role is role


def test_an_input_showing_its_hint_holds_no_text():
    _, empty, flagged, filled = tree(
        field("Note", BOX),
        view("EditText", BOX, text="Note", showing_hint=True),
        field("Note", BOX, value="No onions"),
    ).nodes
    assert (empty.text, empty.hint) == (flagged.text, flagged.hint) == ("", "Note")
    assert filled.text == "No onions"


def test_invisible_nodes_go_unless_they_have_focus_or_hold_a_visible_one():
    nodes = tree(
        group(BOX, text("gone", BOX, displayed=False), visible_to_user=False),
        group(BOX, text("shown", BOX), visible_to_user=False),
        field("Code", BOX, value="typed", focused=True, visible_to_user=False),
        text("scrolled away", (0, 0, 0, 0)),
    ).nodes
    assert [(node.parent, node.end, node.text) for node in nodes[1:]] == [
        (0, 3, ""),
        (1, 3, "shown"),
        (0, 4, "typed"),
        (0, 5, "scrolled away"),
    ]


def test_windows_are_stacked_and_the_app_is_neither_status_bar_nor_keyboard():
    keys = (0, 1500, 1080, 2400)
    keyboard = group(keys, group(keys, clickable=True), package="org.example.inputmethod.latin")
    parsed = parse_tree(windows(status_bar(), keyboard, group((0, 0, 1080, 2400))))

    assert parsed.app_id == "com.dinely.app"
    roles = [node.role for node in parsed.nodes]
    assert roles == [Role.GROUP, Role.KEYBOARD, Role.KEY, Role.STATUS_BAR, Role.TEXT]


def test_a_status_bar_around_a_deep_camera_hole_is_still_one():
    bar = group((0, 0, 1080, 173), package="com.android.systemui")
    parsed = parse_tree(windows(bar, group((0, 0, 1080, 2424))))
    assert parsed.nodes[1].role is Role.STATUS_BAR


def test_the_shade_is_no_status_bar_and_a_keyboards_settings_are_no_keyboard():
    for package in ("com.android.systemui", "org.example.inputmethod.latin"):
        assert tree(package=package).nodes[0].role is Role.GROUP


def test_a_dump_of_all_displays_gives_the_main_one_by_layer():
    def window(layer, package, bounds, active="false"):
        return (
            f'<window layer="{layer}" active="{active}" type="TYPE_APPLICATION"><hierarchy>'
            f"{group(bounds).xml(package)}</hierarchy></window>"
        )

    main = window(2, "com.top", BOX, "true") + window(1, "com.below", (0, 0, 1080, 2400))
    other = window(0, "com.cast", (0, 0, 3840, 2160))
    data = f'<displays><display id="0">{main}</display><display id="2">{other}</display></displays>'
    parsed = parse_tree(data.encode())

    assert [node.package for node in parsed.nodes] == ["com.below", "com.top"]
    assert (parsed.app_id, parsed.size) == ("com.top", Size(1080, 2400))
