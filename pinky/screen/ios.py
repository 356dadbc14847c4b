"""iOS's trees, as WebDriverAgent and Appium write them. Lengths are in points."""

import re
from collections.abc import Sequence

from pinky.model.geometry import Rect, Size
from pinky.model.tree import CHECKABLE, CONTROLS, Node, Role, Tree
from pinky.screen.markup import IOS_PREFIX, BadTree, Markup, Tag, select, visible

SPRINGBOARD = "com.apple.springboard"

_ROLES = {
    IOS_PREFIX + kind: role
    for role, kinds in {
        Role.BUTTON: "Button Cell Icon MenuItem MenuButton PopUpButton ToolbarButton",
        Role.CHECKBOX: "CheckBox",
        Role.IMAGE: "Image",
        Role.INPUT: "TextField SecureTextField SearchField TextView",
        Role.KEY: "Key",
        Role.KEYBOARD: "Keyboard",
        Role.LINK: "Link",
        Role.LIST: "Table CollectionView ScrollView",
        Role.RADIO: "RadioButton",
        Role.SLIDER: "Slider PickerWheel",
        Role.STATUS_BAR: "StatusBar",
        Role.SWITCH: "Switch Toggle",
        Role.TAB: "Tab",
        Role.TEXT: "StaticText",
        Role.WEB: "WebView",
    }.items()
    for kind in kinds.split()
}
_OTHER = IOS_PREFIX + "Other"
_PERCENTAGE = re.compile(r"\d+\s?%|%\s?\d+")
_MANY_WORDS = 10
# Their labels repeat what is inside too, but nothing else names their app.
_NOTIFICATIONS = ("NotificationShortLookView", "NotificationLongLookView", "NotificationCell")
_FARTHEST = 10**9  # XCTest gives an element that is nowhere an infinite frame.


def ios_tree(markup: Markup) -> Tree:
    tags = markup.tags
    application = tags[0].attributes
    app_name = application.get("label") or application.get("name", "")
    screen = _bounds(0, tags[0])
    _drop_repeated_labels(tags)

    shown = [_shows(tag) for tag in tags]
    for index, tag in enumerate(tags):
        if _is_scroll_bar(tag, tags):
            shown[index : tag.end] = [False] * (tag.end - index)
    tags = select(tags, [index for index, kept in enumerate(visible(tags, shown)) if kept])

    nodes = []
    in_tab_bar_until = 0
    for index, tag in enumerate(tags):
        if tag.name == IOS_PREFIX + "TabBar":
            in_tab_bar_until = max(in_tab_bar_until, tag.end)
        role = _role(tag, in_tab_bar=index < in_tab_bar_until)
        nodes.append(_node(index, tag, role, application.get("bundleId", "")))
    return Tree(
        nodes=tuple(nodes),
        size=Size(screen.right, screen.bottom),
        app_id=application.get("bundleId", ""),
        app_name=app_name.strip(),
    )


def _drop_repeated_labels(tags: Sequence[Tag]) -> None:
    """React Native gives each container all the words inside it, hidden ones included."""
    next_use: dict[str, int] = {}
    for index in reversed(range(len(tags))):
        tag = tags[index]
        get = tag.attributes.get
        label = get("label", "")
        words = label.split()
        repeats = tag.name == IOS_PREFIX + "Application"
        is_container = tag.name == _OTHER and get("accessible") != "true"
        if words and is_container and get("name") not in _NOTIFICATIONS:
            inside = sum(next_use.get(word, tag.end) < tag.end for word in words)
            # A long one may also hold the words of a screen that has left the tree.
            repeats = inside == len(words) or inside >= max(_MANY_WORDS, len(words) / 2)
        if repeats:
            tag.attributes["label"] = ""
            if get("name") == label:
                tag.attributes["name"] = ""
        for word in (*words, *get("value", "").split(), *get("placeholderValue", "").split()):
            next_use[word] = index


def _shows(tag: Tag) -> bool:
    return tag.attributes.get("visible") != "false" or tag.attributes.get("focused") == "true"


def _is_scroll_bar(tag: Tag, tags: Sequence[Tag]) -> bool:
    return (
        tag.name == _OTHER
        and tag.parent is not None
        and _ROLES.get(tags[tag.parent].name) in (Role.LIST, Role.INPUT)
        and tag.attributes.get("accessible") != "true"
        and bool(_PERCENTAGE.fullmatch(tag.attributes.get("value", "")))
    )


def _role(tag: Tag, *, in_tab_bar: bool) -> Role:
    get = tag.attributes.get
    traits = get("traits", "")
    role = _ROLES.get(tag.name, Role.GROUP)
    if "KeyboardKey" in traits:
        return Role.KEY
    if tag.name == _OTHER and ("Button" in traits or (get("accessible") == "true" and not traits)):
        role = Role.BUTTON  # React Native's touchables say no more than that.
    return Role.TAB if in_tab_bar and role is Role.BUTTON else role


def _node(index: int, tag: Tag, role: Role, package: str) -> Node:
    get = tag.attributes.get
    name, label, hint = get("name", ""), get("label", ""), get("placeholderValue", "")
    value = get("value", "")
    # A switch's value is its state. So is a selected button's, and that of a switch's row.
    is_state = role in CHECKABLE or (role in (Role.BUTTON, Role.TAB) and value in ("0", "1"))
    text = "" if is_state or value in (hint, label) else value
    if role is Role.TEXT:
        text, label = (text, label) if text else (label, "")
    elif role is Role.INPUT and value != hint:
        text = value
    return Node(
        index=index,
        parent=tag.parent,
        end=tag.end,
        role=role,
        bounds=_bounds(index, tag),
        text=text,
        description=label,
        hint=hint,
        identifier="" if name == get("label") else name,  # With no identifier, `name` is the label.
        package=package,
        clickable=role in CONTROLS,
        scrollable=role is Role.LIST,
        enabled=get("enabled") != "false",
        focused=get("focused") == "true",
        selected="Selected" in get("traits", "")
        or (value == "1" and tag.name == IOS_PREFIX + "Button"),
        checked=value == "1" if role in CHECKABLE else None,
        password=tag.name == IOS_PREFIX + "SecureTextField",
        wheel=tag.name == IOS_PREFIX + "PickerWheel",
        widget=tag.name.removeprefix(IOS_PREFIX),
    )


def _bounds(index: int, tag: Tag) -> Rect:
    try:
        x, y, width, height = (
            round(max(-_FARTHEST, min(_FARTHEST, float(tag.attributes[key]))))
            for key in ("x", "y", "width", "height")
        )
    except (KeyError, ValueError):
        raise BadTree(
            f"Node {index + 1} lacks a numeric x, y, width or height. "
            "Save the tree again, unedited."
        ) from None
    return Rect(x, y, x + width, y + height)
