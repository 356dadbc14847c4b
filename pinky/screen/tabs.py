"""Finds Android's tabs, which seldom have a class of their own.

A tab is never judged a commit, so a row of buttons counts only on good evidence.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pinky.model.geometry import Size
from pinky.model.tree import Node, Role
from pinky.screen.markup import Tag
from pinky.screen.words import identifier_words

_STRIP_CLASSES = ("TabWidget", "TabLayout", "BottomNavigationView", "NavigationBarView")
_STRIP_NAME = re.compile(r"\b(tabs?|tab(bar|layout)|bottom ?nav(igation)?|navigation bar)\b")
_NUMBER = re.compile(r"\d+")
_PLAIN = frozenset({Role.BUTTON, Role.GROUP, Role.TEXT, Role.IMAGE})


def find_tabs(nodes: Sequence[Node], tags: Sequence[Tag], size: Size) -> Iterator[int]:
    rows: dict[int, list[Node]] = {}
    for node in nodes:
        if node.parent is not None and (node.clickable or node.selected):
            rows.setdefault(node.parent, []).append(node)

    for parent, items in rows.items():
        if len(items) < 2:
            continue
        holders = [i for i in (parent, nodes[parent].parent) if i is not None]
        is_strip = tags[parent].kind.endswith(_STRIP_CLASSES) or (
            _is_strip(items, [nodes[i] for i in holders], size)
            and not any(_names_currency(nodes[item.index : item.end]) for item in items)
        )
        if is_strip and _side_by_side(items, size):
            yield from (item.index for item in items if item.role in _PLAIN)


def _side_by_side(items: Sequence[Node], size: Size) -> bool:
    boxes = sorted((item.bounds for item in items), key=lambda box: box.left)
    tallest = max(size.width, size.height) / 8
    return all(
        left.right <= right.left + 2
        and left.top <= right.center.y < left.bottom
        and max(left.height, right.height) <= tallest
        for left, right in pairwise(boxes)
    )


def _is_strip(items: Sequence[Node], holders: Sequence[Node], size: Size) -> bool:
    current = [item for item in items if item.selected]
    if len(current) != 1 and len(items) < 3:
        return False
    widths = [item.bounds.width for item in items]
    even = max(widths) <= 1.1 * min(widths) and sum(widths) >= 0.8 * size.width
    named = any(map(_has_strip_name, holders)) or all(map(_has_strip_name, items))
    if len(current) != 1:
        return named and even
    # Material's bars make the current tab unclickable. So is a scrolling title, selected too.
    material = not current[0].clickable and len(items) >= 3
    scrolls = any(holder.role is Role.LIST for holder in holders)
    return (
        named
        or _count_themselves(items)
        or (even and len(items) >= 4)
        or (material and (even or scrolls))
    )


def _has_strip_name(node: Node) -> bool:
    return bool(_STRIP_NAME.search(identifier_words(node.identifier)))


def _count_themselves(items: Sequence[Node]) -> bool:
    """Flutter ends each tab's description with a line like "Tab 2 of 5", in any language."""
    return all(
        set(_NUMBER.findall(item.description.partition("\n")[2].rpartition("\n")[2]))
        == {str(position), str(len(items))}
        for position, item in enumerate(items, 1)
    )


def _names_currency(nodes: Sequence[Node]) -> bool:
    characters = {character for node in nodes for character in node.text + node.description}
    return any(unicodedata.category(character) == "Sc" for character in characters)
