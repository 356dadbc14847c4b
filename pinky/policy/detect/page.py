"""A tree, indexed for the questions that detection asks. Each answer is worked out once."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from pinky.model.geometry import Rect, Size
from pinky.model.tree import AREAS, CHECKABLE, CONTROLS, SYSTEM_PARTS, Node, Role, Tree
from pinky.policy.detect import lexicon
from pinky.policy.detect.lexicon import NONE, Senses
from pinky.policy.detect.reading import Reading, read, read_identifier
from pinky.policy.detect.text import fold, tokens, visible

TOGGLES = CHECKABLE | {Role.SLIDER}
_CONTAINERS = AREAS | SYSTEM_PARTS
_MOST_LINES = 12  # Of one node's text or description.

# Heights, as shares of the screen's longer side.
_BUTTON_HEIGHT = 0.125
_CARD_HEIGHT = 0.34
_TOP_BAR = 0.16  # Of the screen's height.


def is_field(node: Node) -> bool:
    return node.role is Role.INPUT or node.password


def same_line(one: Rect, other: Rect) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared * 2 > min(one.height, other.height) > 0


def encloses(outer: Rect, inner: Rect) -> bool:
    return not inner.empty and outer.intersection(inner) == inner


def _spoken(node: Node) -> str:
    """Its description, unless that is an id for tests or analytics."""
    said = node.description
    is_id = ("_" in said and said.isascii() and " " not in said) or (node.text and said.isdigit())
    return "" if is_id else said


class Page:
    def __init__(self, tree: Tree, size: Size) -> None:
        self.nodes = tree.nodes
        self.size = size
        self.controls: list[Node] = []  # What says that it takes a tap.
        self.fields: list[Node] = []
        self.worded: list[Node] = []  # The app's texts: no field, keyboard or status bar.
        self._owners: list[Node | None] = []
        self._scrollers: list[Node | None] = []
        self._lines: dict[int, list[str]] = {}
        self._readings: dict[str, Reading] = {}
        self._names: dict[str, Reading] = {}
        self._in_web: set[int] = set()

        owners, scrollers = self._owners, self._scrollers
        system_until = 0
        for node in self.nodes:
            parent, role = node.parent, node.role
            owner = None if parent is None else owners[parent]
            scroller = None if parent is None else scrollers[parent]
            if role in _CONTAINERS:
                if role is Role.LIST:
                    scroller = node
                elif role is not Role.WEB:
                    system_until = max(system_until, node.end)
                elif node.index not in self._in_web:
                    self._in_web.update(range(node.index, node.end))
                # A card may lay its texts out in a list, but a page's list belongs to no button.
                if owner is not None and not self.card_sized(owner):
                    owner = None
            elif node.clickable or node.long_clickable or role in CONTROLS or node.password:
                owner = node
                self.controls.append(node)
            owners.append(owner)
            scrollers.append(node if node.scrollable else scroller)
            if is_field(node):
                self.fields.append(node)
            elif (node.text or (node.description and _spoken(node))) and node.index >= system_until:
                self.worded.append(node)
        self.recognized = [node for node in self.worded if node.ocr]
        self._worded_indexes = [node.index for node in self.worded]

    def in_field(self, node: Node) -> bool:
        """A field may draw its placeholder, or each digit of a code, in a node of its own."""
        owner = self.owner(node)
        return owner is not None and is_field(owner)

    def is_worded(self, node: Node) -> bool:
        position = bisect_left(self._worded_indexes, node.index)
        return self._worded_indexes[position : position + 1] == [node.index]

    def is_caption(self, node: Node) -> bool:
        """Words of the page itself, rather than of a row or a button."""
        owner = self.owner(node)
        return owner is None or not self.card_sized(owner)

    def in_web(self, node: Node) -> bool:
        return node.index in self._in_web

    def owner(self, node: Node) -> Node | None:
        """The control that is the node, or is nearest around it."""
        return self._owners[node.index]

    def owner_around(self, node: Node) -> Node | None:
        """The nearest control around the node, which is never the node itself."""
        return None if node.parent is None else self._owners[node.parent]

    def scroller(self, node: Node) -> Node | None:
        return self._scrollers[node.index]

    def ancestors(self, node: Node) -> Iterator[Node]:
        while node.parent is not None:
            node = self.nodes[node.parent]
            yield node

    def worded_before(self, node: Node, most: int) -> list[Node]:
        """Nearest first."""
        position = bisect_left(self._worded_indexes, node.index)
        return self.worded[max(0, position - most) : position][::-1]

    def worded_after(self, node: Node, most: int) -> list[Node]:
        position = bisect_left(self._worded_indexes, node.index + 1)
        return self.worded[position : position + most]

    def worded_inside(self, node: Node, most: int) -> list[Node]:
        position = bisect_left(self._worded_indexes, node.index)
        return [each for each in self.worded[position : position + most] if each.index < node.end]

    def worded_over(self, box: Rect, most: int) -> list[Node]:
        """Texts that lie wholly in the box, wherever they are in the tree. None is a field's."""
        tops, texts = self._from_the_top
        level = texts[bisect_left(tops, box.top) : bisect_left(tops, box.bottom)]
        found = (
            node
            for left, right, bottom, node in level
            if left >= box.left and right <= box.right and bottom <= box.bottom
        )
        return sorted(islice(found, most), key=lambda node: node.index)

    @cached_property
    def _from_the_top(self) -> tuple[list[int], list[tuple[int, int, int, Node]]]:
        texts = [node for node in self.worded if not (node.bounds.empty or self.in_field(node))]
        texts.sort(key=lambda node: node.bounds.top)
        edges = [(node.bounds.left, node.bounds.right, node.bounds.bottom, node) for node in texts]
        return [node.bounds.top for node in texts], edges

    def lines(self, node: Node) -> list[str]:
        """What the node says. What a field holds is not among it."""
        if node.index not in self._lines:
            said = (node.hint if is_field(node) else node.text, _spoken(node))
            lines = (line for text in said for line in visible(text).splitlines()[:_MOST_LINES])
            self._lines[node.index] = list(
                dict.fromkeys(filter(None, (" ".join(line.split()) for line in lines)))
            )
        return self._lines[node.index]

    def read(self, line: str) -> Reading:
        if line not in self._readings:
            self._readings[line] = read(line)
        return self._readings[line]

    def name(self, node: Node) -> Reading:
        """What the app calls the node."""
        name = (
            node.description if "_" in node.description and not _spoken(node) else node.identifier
        )
        if name not in self._names:
            self._names[name] = read_identifier(name)
        return self._names[name]

    def mentions(self, node: Node) -> Senses:
        return NONE.union(*(self.read(line).mentioned for line in self.lines(node)))

    def mentioning(self, senses: Senses) -> list[Node]:
        """The texts that mention any of the senses."""
        telltales = lexicon.words().telltales(senses)
        return [
            node
            for node, words in zip(self.worded, self._words, strict=True)
            if not telltales.isdisjoint(words) and self.mentions(node) & senses
        ]

    @cached_property
    def _words(self) -> list[list[str]]:
        return [tokens(fold(f"{node.text}\n{node.description}")) for node in self.worded]

    def button_sized(self, node: Node) -> bool:
        return node.bounds.height <= _BUTTON_HEIGHT * max(self.size.width, self.size.height)

    def card_sized(self, node: Node) -> bool:
        return node.bounds.height <= _CARD_HEIGHT * max(self.size.width, self.size.height)

    def is_at_top(self, node: Node) -> bool:
        return node.bounds.bottom <= _TOP_BAR * self.size.height

    def length(self, share: float) -> int:
        """That share of the width of the screen held upright."""
        return round(share * min(self.size.width, self.size.height))

    def spans(self, node: Node, share: float) -> bool:
        """Whether it is that wide, as a share of the screen held upright."""
        return node.bounds.width >= share * min(self.size.width, self.size.height)
