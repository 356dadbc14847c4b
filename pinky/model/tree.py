"""An accessibility tree, in the same terms for every platform."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum

from attrs import field, frozen

from pinky.model.geometry import Rect, Size


class Role(StrEnum):
    BUTTON = "button"
    CHECKBOX = "checkbox"
    GROUP = "group"
    IMAGE = "image"
    INPUT = "input"
    KEY = "key"
    KEYBOARD = "keyboard"  # Holds the on-screen keyboard's keys, where the tree includes them.
    LINK = "link"
    LIST = "list"
    RADIO = "radio"
    SLIDER = "slider"
    STATUS_BAR = "status_bar"
    SWITCH = "switch"
    TAB = "tab"
    TEXT = "text"
    WEB = "web"


CHECKABLE = frozenset({Role.CHECKBOX, Role.RADIO, Role.SWITCH})
CONTROLS = CHECKABLE | {Role.BUTTON, Role.INPUT, Role.KEY, Role.LINK, Role.SLIDER, Role.TAB}
AREAS = frozenset({Role.LIST, Role.WEB})
SYSTEM_PARTS = frozenset({Role.KEYBOARD, Role.STATUS_BAR})  # They belong to no app.


@frozen
class Node:
    index: int
    parent: int | None
    end: int  # One past the index of the last descendant.
    role: Role
    bounds: Rect
    text: str = field(default="", repr=False)  # For an input, what it holds.
    description: str = ""
    hint: str = ""
    identifier: str = ""
    package: str = ""
    clickable: bool = False
    long_clickable: bool = False
    scrollable: bool = False
    enabled: bool = True
    focused: bool = False
    selected: bool = False
    checked: bool | None = None  # None when it cannot be checked.
    password: bool = False
    wheel: bool = False  # A picker wheel, which turns by rows.
    position: str = ""  # An Android slider's, such as "40%". It is no text that the screen shows.
    widget: str = ""  # The last part of its class's name, such as "Alert".
    ocr: bool = False  # A line of text read from the pixels.
    drawing_order: int = 0  # Among siblings the higher is on top, and among equals the later.


@frozen(kw_only=True)
class Tree:
    """Nodes in document order. It is flat so that no depth of nesting needs recursion.

    Each node without a parent is a window, and a later window lies over an earlier one.
    """

    nodes: tuple[Node, ...]
    size: Size  # As far as the tree itself tells.
    app_id: str = ""
    app_name: str = ""


def outside(roles: Collection[Role], nodes: Iterable[Node]) -> Iterator[Node]:
    """The nodes that neither have one of these roles nor lie inside one that has."""
    skip_until = 0
    for node in nodes:
        if node.role in roles:
            skip_until = max(skip_until, node.end)
        if node.index >= skip_until:
            yield node
