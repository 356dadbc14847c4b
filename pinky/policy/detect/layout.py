"""What a control's shape and neighbours say of it, in any language."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import islice

from pinky.model.geometry import Rect
from pinky.model.tree import CHECKABLE, Node, Role
from pinky.policy.detect.controls import Control, control_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page, is_field, same_line

_FEWEST_PEERS = 3
_MOST_PEERS = 8
_FEWEST_DIGIT_KEYS = 9
_LONGEST_BUTTON_LINE = 8  # Words.
_MOST_ROWS_ON_A_BUTTON = 2
_MOST_FIELDS = 50  # The last ones; a composer is among them.


class Layout:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._beside: dict[int, list[Node]] = {}

    def peers(self, node: Node) -> list[Node]:
        """The controls of its size on its line, itself included, if there are several."""
        line = self._lines.get((node.bounds.top, node.bounds.bottom), [])
        if len(line) > _MOST_PEERS:
            return []
        width = node.bounds.width
        peers = {
            other.bounds.left: other
            for other in line
            if abs(other.bounds.width - width) <= width / 6
        }
        return list(peers.values()) if len(peers) >= _FEWEST_PEERS else []

    def is_tab(self, control: Control, *, priced: bool) -> bool:
        """A tab bar that the tree does not call one still has a selected tab, or a "Home"."""
        page = self._page
        node = page.owner(control.node) or control.node
        peers = self.peers(node)
        if any(peer.selected for peer in peers):
            return True
        # A shop's bar of Home, Cart and Buy looks like tabs, and ends in its real button.
        if priced and peers and all(peer.bounds.left <= node.bounds.left for peer in peers):
            return False
        if node.role is Role.TAB:
            return True
        others = (control_at(page, peer, borrow=False) for peer in peers)
        return any(
            Sense.TAB in reading.mentioned
            for other in others
            for reading in (*other.names, *(line.reading for line in other.lines))
        )

    def is_tile(self, control: Control) -> bool:
        """One of a grid of icons with captions, each of which opens a service."""
        node = self._page.owner(control.node) or control.node
        peers = self.peers(node)
        return (
            bool(peers)
            and node.bounds.height >= 0.55 * node.bounds.width
            and not (self.is_pinned_low(node) or self.is_in_top_bar(node))
            and all(control_at(self._page, peer, borrow=False).has_words for peer in peers)
        )

    def is_button(self, control: Control) -> bool:
        """Rather than a row of a menu, a card or plain text."""
        page, node = self._page, control.node
        if not (control.marked and control.small):
            return False
        if not page.spans(node, 0.7) or not control.lines:
            return True
        boxes = [line.node.bounds for line in control.lines]
        middle = (min(box.left for box in boxes) + max(box.right for box in boxes)) / 2
        centred = abs(middle - node.bounds.center.x) <= 0.1 * node.bounds.width
        return centred and not self._is_listed(control) and _rows(boxes) <= _MOST_ROWS_ON_A_BUTTON

    def is_main(self, control: Control) -> bool:
        """The wide button that a page ends in, which is where a checkout puts its last step."""
        page, node = self._page, control.node
        if not self._could_be_main(node) or not control.small or self._is_listed(control):
            return False
        if _is_small_print(control):
            return False
        if self.is_pinned_low(node):
            return self._is_level_with(node, self._lowest_pinned)
        wide = page.spans(node, 0.6) and self.is_button(control)
        return (
            wide
            and node.bounds.top > page.size.height / 5
            and self._is_level_with(node, self._lowest)
        )

    def is_pinned_low(self, node: Node) -> bool:
        page = self._page
        return page.scroller(node) is None and node.bounds.bottom >= 0.75 * page.size.height

    def is_in_top_bar(self, node: Node) -> bool:
        page = self._page
        return page.scroller(node) is None and page.is_at_top(node)

    def is_crowded(self, node: Node) -> bool:
        """One of several on a line, as the chips of a filter are."""
        return len(self._lines.get((node.bounds.top, node.bounds.bottom), [])) >= _FEWEST_PEERS

    def ends_form(self, control: Control) -> bool:
        """One of the first line of wide buttons under the last field, and no way out."""
        return control.node.index in self._form_buttons

    def field_beside(self, node: Node) -> Node | None:
        for field in self._page.fields[-_MOST_FIELDS:]:
            if field is not node and same_line(field.bounds, node.bounds):
                return field
        return None

    def controls_beside(self, field: Node) -> list[Node]:
        """From left to right."""
        if field.index not in self._beside:
            beside = [
                node
                for node in self._page.controls
                if not is_field(node)
                and same_line(node.bounds, field.bounds)
                and not self._page.spans(node, 0.4)
            ]
            beside.sort(key=lambda node: node.bounds.left)
            self._beside[field.index] = beside[-_MOST_PEERS:]
        return self._beside[field.index]

    @cached_property
    def digit_keys(self) -> frozenset[int]:
        """The nodes of a keypad that the app draws itself; none if it has no keypad."""
        page = self._page
        keys: dict[int, str] = {}
        for node in page.worded:
            said = (node.text or node.description).strip()
            if said[:1].isdigit() and (len(said) == 1 or said[1] in ", \n") and len(said) <= 7:
                keys[node.index] = keys[(page.owner(node) or node).index] = said[0]
        # A calendar has the digits too, but no zero.
        digits = {int(digit) for digit in keys.values() if digit.isdecimal()}
        return frozenset(keys) if 0 in digits and len(digits) >= _FEWEST_DIGIT_KEYS else frozenset()

    def _is_listed(self, control: Control) -> bool:
        box = control.node.bounds
        alike = self._columns[box.left, box.right, box.height] >= _FEWEST_PEERS
        return alike and (len(control.lines) > 1 or self._page.spans(control.node, 0.96))

    def _could_be_main(self, node: Node) -> bool:
        page = self._page
        return (
            page.owner(node) is node
            and page.spans(node, 0.25)
            and page.button_sized(node)
            and node.bounds.height > 0
            and node.bounds.top < page.size.height
            and node.role not in (Role.INPUT, Role.TAB, Role.KEY, *CHECKABLE)
            and not self.peers(node)
        )

    def _is_level_with(self, node: Node, lowest: Node | None) -> bool:
        return lowest is None or lowest.bounds.top < node.bounds.bottom

    @cached_property
    def _lowest(self) -> Node | None:
        return self._lowest_of(
            [node for node in self._page.controls if self._page.spans(node, 0.6)]
        )

    @cached_property
    def _lowest_pinned(self) -> Node | None:
        page = self._page
        return self._lowest_of([node for node in page.controls if page.scroller(node) is None])

    def _lowest_of(self, nodes: list[Node]) -> Node | None:
        """A way out and the small print often come under the main button."""
        for node in sorted(filter(self._could_be_main, nodes), key=lambda node: -node.bounds.top):
            control = control_at(self._page, node, borrow=False)
            if not _is_small_print(control) and Sense.DECLINE not in control.mentioned:
                return node
        return None

    @cached_property
    def _form_buttons(self) -> set[int]:
        page = self._page
        if not page.fields:
            return set()
        end = max(field.bounds.bottom for field in page.fields)
        below = [
            node
            for node in page.controls
            if node.bounds.top >= end and self._could_be_main(node) and page.spans(node, 0.4)
        ]
        buttons = (
            node
            for node in sorted(below, key=lambda node: node.bounds.top)
            if (control := control_at(page, node, borrow=False)).lines
            and self.is_button(control)
            and not control.holds_toggle
            and control.lines[0].reading.length <= 4
            and Sense.DECLINE not in control.mentioned
        )
        first = list(islice(buttons, 2))  # No more of that width fit on a line.
        return {node.index for node in first if same_line(node.bounds, first[0].bounds)}

    @cached_property
    def _lines(self) -> dict[tuple[int, int], list[Node]]:
        lines = defaultdict(list)
        for node in self._page.controls:
            lines[node.bounds.top, node.bounds.bottom].append(node)
        return lines

    @cached_property
    def _columns(self) -> Counter[tuple[int, int, int]]:
        boxes = {node.bounds for node in self._page.controls}
        return Counter((box.left, box.right, box.height) for box in boxes)


def _is_small_print(control: Control) -> bool:
    """A button that shows a price is none, however much it says."""
    readings = [line.reading for line in control.lines]
    if control.node.role is Role.BUTTON and any(reading.amounts for reading in readings):
        return False
    return any(reading.length > _LONGEST_BUTTON_LINE for reading in readings)


def _rows(boxes: list[Rect]) -> int:
    """How many of them stand one under another."""
    rows, bottom = 0, None
    for box in sorted(boxes, key=lambda box: box.bottom):
        if not box.empty and (bottom is None or box.top >= bottom):
            rows, bottom = rows + 1, box.bottom
    return rows
