"""Android's trees, as uiautomator and Appium write them."""

import re
from functools import lru_cache

from attrs import evolve, frozen

from pinky.model.geometry import Rect, Size
from pinky.model.tree import CHECKABLE, Node, Role, Tree
from pinky.screen.markup import BadTree, Markup, Tag, select, visible
from pinky.screen.tabs import find_tabs

SYSTEM_UI = "com.android.systemui"
# Of the screen's longer side. A status bar can take over 7%, and a notification's banner more.
BAR_SHARE = 0.08
_KEYBOARD_PACKAGE = re.compile(r"inputmethod|keyboard|honeyboard|swiftkey|\.ime\b|\.input(_|$)")
_PERCENTAGE = re.compile(r"\d{1,3}%")
_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")

# By how a class's name ends. The first match wins.
_ROLES = (
    (("EditText", "AutoCompleteTextView", "SearchAutoComplete"), Role.INPUT),
    (("Switch", "SwitchCompat", "SwitchMaterial", "ToggleButton"), Role.SWITCH),
    (("CheckBox", "CheckedTextView"), Role.CHECKBOX),
    (("RadioButton",), Role.RADIO),
    (("SeekBar", "Slider"), Role.SLIDER),
    (("$Tab", "$TabView"), Role.TAB),
    (("WebView",), Role.WEB),
    (("Button", "Spinner"), Role.BUTTON),
    (("ListView", "GridView", "RecyclerView", "ScrollView", "ViewPager"), Role.LIST),
    (("ImageView", ".Image"), Role.IMAGE),
    (("TextView",), Role.TEXT),
)
_PLAIN = frozenset({Role.GROUP, Role.IMAGE, Role.TEXT, Role.BUTTON})


@frozen
class _Window:
    root: int
    package: str
    bounds: Rect
    facts: dict[str, str]  # What `uiautomator dump --windows` says of it.


def android_tree(markup: Markup) -> Tree:
    tags = markup.tags
    windows = _windows(markup)
    size = _size(markup, windows)
    keyboards = {window.root for window in windows if _is_keyboard(window, windows[0])}
    in_keyboard = {index for root in keyboards for index in range(root, tags[root].end)}

    kept = visible(tags, map(_shows, tags))
    order = [i for window in windows for i in range(window.root, tags[window.root].end) if kept[i]]
    if order != list(range(len(tags))):
        tags = select(tags, order)
    boxes: dict[str | None, Rect] = {}  # Nested wrappers have the same bounds.
    nodes = [_node(index, tag, boxes) for index, tag in enumerate(tags)]

    for index in find_tabs(nodes, tags, size):
        nodes[index] = evolve(nodes[index], role=Role.TAB)
    for node, origin in zip(nodes, order, strict=True):
        if origin in keyboards:
            nodes[node.index] = evolve(node, role=Role.KEYBOARD)
        elif origin in in_keyboard and node.clickable:
            nodes[node.index] = evolve(node, role=Role.KEY)
        elif node.package == SYSTEM_UI and _is_status_bar(node, nodes, size):
            nodes[node.index] = evolve(node, role=Role.STATUS_BAR)

    apps = [window for window in windows if window.root not in keyboards]
    front = max(apps, key=lambda w: (w.facts.get("active") == "true", w.bounds.area), default=None)
    return Tree(nodes=tuple(nodes), size=size, app_id=front.package if front else "")


def _windows(markup: Markup) -> list[_Window]:
    """The main display's windows from the bottom up. With no layers, small lies over large."""
    facts = {}
    inside = range(len(markup.tags))
    for wrapper in markup.wrappers:
        if wrapper.name == "display" and wrapper.attributes.get("id") == "0":
            inside = wrapper.inside
        elif wrapper.name == "window" and wrapper.inside:
            # A window's own root comes last, after its child windows.
            root = wrapper.inside[-1]
            while (parent := markup.tags[root].parent) is not None:
                root = parent
            facts[root] = wrapper.attributes
    windows = [
        _Window(index, tag.attributes.get("package", ""), _bounds(index, tag), facts.get(index, {}))
        for index, tag in enumerate(markup.tags)
        if tag.parent is None and index in inside
    ]
    return sorted(
        windows, key=lambda window: (_number(window.facts.get("layer")), -window.bounds.area)
    )


def _size(markup: Markup, windows: list[_Window]) -> Size:
    stated = markup.wrappers[0].attributes if markup.wrappers else {}
    return Size(
        max([_number(stated.get("width")), *(window.bounds.right for window in windows)]),
        max([_number(stated.get("height")), *(window.bounds.bottom for window in windows)]),
    )


def _is_keyboard(window: _Window, lowest: _Window) -> bool:
    if "type" in window.facts:
        return window.facts["type"] == "TYPE_INPUT_METHOD"
    # A keyboard's own settings screen has the same package, but lies over no other app.
    return window.package != lowest.package and bool(_KEYBOARD_PACKAGE.search(window.package))


def _is_status_bar(node: Node, nodes: list[Node], size: Size) -> bool:
    return (
        (node.parent is None or nodes[node.parent].package != SYSTEM_UI)
        and node.bounds.top == 0
        and node.bounds.height <= BAR_SHARE * max(size.width, size.height)
    )


def _shows(tag: Tag) -> bool:
    get = tag.attributes.get
    # Keys go to the focus even when it cannot be seen, as in many one-time-code fields.
    return "false" not in (get("visible-to-user"), get("displayed")) or get("focused") == "true"


def _node(index: int, tag: Tag, boxes: dict[str | None, Rect]) -> Node:
    get = tag.attributes.get
    if (written := get("bounds")) not in boxes:
        boxes[written] = _bounds(index, tag)
    text, hint = get("text", ""), get("hint", "")
    clickable, scrollable = get("clickable") == "true", get("scrollable") == "true"
    checkable, password = get("checkable") == "true", get("password") == "true"

    is_key = get("text-entry-key") == "true"
    role = _role(tag.kind, password, checkable, is_key, scrollable, clickable, bool(text))
    if text and (text == hint or get("showing-hint") == "true") and role is Role.INPUT:
        text, hint = "", hint or text
    is_position = role is Role.SLIDER and _PERCENTAGE.fullmatch(text)
    text, position = ("", text) if is_position else (text, "")

    description = get("content-desc") or get("tooltip-text", "")
    identifier, package = get("resource-id", ""), get("package", "")

    # With every field as a keyword, Python would build a dict for each call.
    return Node(
        index, tag.parent, tag.end, role, boxes[written],
        text, description, hint, identifier, package, clickable,
        long_clickable=get("long-clickable") == "true",
        scrollable=scrollable,
        enabled=get("enabled") != "false",
        focused=get("focused") == "true",
        selected=get("selected") == "true",
        checked=get("checked") == "true" if checkable or role in CHECKABLE else None,
        password=password,
        wheel=tag.kind.endswith("NumberPicker"),
        position=position,
        widget=tag.kind.rpartition(".")[2],
        drawing_order=0 if tag.parent is None else _number(get("drawing-order")),
    )  # fmt: skip


@lru_cache(maxsize=1024)
def _role(
    name: str, password: bool, checkable: bool, key: bool, scrolls: bool, clicks: bool, text: bool
) -> Role:
    by_class = next((role for endings, role in _ROLES if name.endswith(endings)), Role.GROUP)
    by_behaviour = (
        (password, Role.INPUT),
        (checkable, Role.CHECKBOX),
        (key, Role.KEY),
        (scrolls and by_class is Role.GROUP, Role.LIST),
        (clicks, Role.BUTTON),
        (text and by_class is Role.GROUP, Role.TEXT),
    )
    if by_class not in _PLAIN:
        return by_class
    return next((role for holds, role in by_behaviour if holds), by_class)


def _bounds(index: int, tag: Tag) -> Rect:
    match = _BOUNDS.fullmatch(tag.attributes.get("bounds", ""))
    if match is None:
        raise BadTree(
            f'Node {index + 1} lacks bounds of the form "[0,0][1080,2400]". '
            "Save the tree again, unedited."
        )
    left, top, right, bottom = match.groups()
    return Rect(int(left), int(top), int(right), int(bottom))


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0
