"""Finds the controls that a finger could work, and gathers the words of each."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from attrs import evolve, frozen

from pinky.model.geometry import Point
from pinky.model.tree import Node, Role
from pinky.policy.detect.lexicon import NONE, Sense, Senses
from pinky.policy.detect.page import TOGGLES, Page, is_field
from pinky.policy.detect.reading import Reading
from pinky.policy.detect.text import has_letters

_MOST_TEXTS = 40
_MOST_TEXTS_ON_A_BUTTON = 4
_MOST_PARTS = 12  # How far to look for a control's icon or switch, or for its outer box.
_LONGEST_LABEL = 120
# Browsers and Compose give a near miss to the control beside it. A share of the screen's width.
_REACH = 0.03


class Line(NamedTuple):
    node: Node
    text: str
    reading: Reading


@frozen
class Control:
    node: Node
    lines: tuple[Line, ...]
    marked: bool  # The tree says that it takes taps. Many real buttons do not.
    small: bool  # The size of a button or a row, with as few words.
    names: tuple[Reading, ...]  # What the app calls it and its parts.
    holds_toggle: bool
    aside: bool = False  # It is a detail of a larger control, such as a badge on a card.

    @cached_property
    def label(self) -> str:
        lines = dict.fromkeys(line.text for line in self.lines if _legible(line.text))
        return " ".join(lines)[:_LONGEST_LABEL]

    @cached_property
    def has_words(self) -> bool:
        return any(has_letters(line.text) for line in self.lines)

    @cached_property
    def mentioned(self) -> Senses:
        return NONE.union(*(line.reading.mentioned for line in self.lines))

    @cached_property
    def alone(self) -> Senses:
        return NONE.union(*(line.reading.alone for line in self.lines))

    @property
    def texts(self) -> list[Node]:
        """The nodes that its lines are on."""
        return list({line.node.index: line.node for line in self.lines}.values())

    @property
    def understood(self) -> bool:
        """Whether it shows anything, or has a name that means something."""
        return bool(self.label) or self.has_known_name

    @property
    def has_known_name(self) -> bool:
        return any(name.mentioned - {Sense.FILLER} for name in self.names)

    @property
    def titles(self) -> list[Line]:
        """The lines that name it. Those after them describe it, and may say anything."""
        titles: list[Line] = []
        for line in self.lines:
            named = bool(titles) and _is_a_name(titles[-1])
            # A description is another name for the same thing.
            if not named or (line.node is titles[-1].node and line.text == line.node.description):
                titles.append(line)
        return titles


def control_at(page: Page, node: Node, *, borrow: bool = True) -> Control:
    """With `borrow`, a blank control takes the words that other nodes draw over it."""
    owner = page.owner(node)
    marked = owner is node
    texts = [each for each in page.worded_inside(node, _MOST_TEXTS) if page.owner(each) is owner]
    if not texts and marked and borrow and page.button_sized(node) and not is_field(node):
        texts = page.worded_over(node.bounds, _MOST_TEXTS_ON_A_BUTTON + 1)
        if len(texts) > _MOST_TEXTS_ON_A_BUTTON:
            texts = []
    if node.role is Role.KEY:
        texts = [node]
    parts = page.nodes[node.index : min(node.end, node.index + _MOST_PARTS)]
    lines = tuple(Line(each, line, page.read(line)) for each in texts for line in page.lines(each))
    return Control(
        node=node,
        lines=lines,
        marked=marked or node.ocr,  # Pixels do not say what takes taps, so any line may.
        small=page.button_sized(node) and len(texts) <= _MOST_TEXTS_ON_A_BUTTON,
        names=tuple(page.name(part) for part in parts if page.owner(part) is owner),
        holds_toggle=any(part.role in TOGGLES for part in parts),
    )


def nodes_at(page: Page, point: Point) -> list[Node]:
    """The innermost node of every branch under the point, topmost first."""
    y = point.y
    level = (node for node in page.nodes if node.bounds.top <= y < node.bounds.bottom)
    hits = [node for node in level if node.bounds.contains(point)]
    following = [node.index for node in hits[1:]] + [len(page.nodes)]
    return [node for node, after in zip(hits, following, strict=False) if after >= node.end][::-1]


def controls_at(page: Page, point: Point) -> Iterator[Control]:
    """Everything that might get a touch there. A tree cannot say which of them does."""
    seen: set[int] = set()
    on_a_control = False
    for hit in nodes_at(page, point):
        owner = page.owner(hit)
        on_a_control |= owner is not None and page.card_sized(owner)
        if owner is not None and owner.index not in seen:
            seen.add(owner.index)
            yield from _with_surround(page, control_at(page, owner))
        island = _island(page, hit)
        if island is not None and island.index not in seen:
            seen.add(island.index)
            aside = owner is not None and page.card_sized(owner)
            yield evolve(control_at(page, island), aside=aside)
    if not on_a_control:
        reach = page.length(_REACH)
        for node in page.controls:
            near = not node.bounds.empty and node.bounds.grown(reach).contains(point)
            if near and node.index not in seen and page.button_sized(node):
                yield control_at(page, node)


def every_control(page: Page, most: int) -> Iterator[Control]:
    """Of the last so many controls, and as many texts."""
    for node in page.controls[-most:]:
        if not is_field(node) and node.role is not Role.KEY:
            yield control_at(page, node, borrow=False)
    for node in page.worded[-most:]:
        if page.is_caption(node):
            yield control_at(page, node)


def _with_surround(page: Page, control: Control) -> Iterator[Control]:
    """A web page marks a button's icon and price clickable, yet the button gets their clicks."""
    yield control
    node = control.node
    if control.mentioned or control.has_known_name or is_field(node):
        return
    outer = page.owner_around(node)
    if outer is not None and page.button_sized(outer):
        surround = control_at(page, outer)
        # A blank bar of several named buttons is not one button.
        if not control.has_words or any(page.owner(line.node) is outer for line in surround.lines):
            yield surround


def _island(page: Page, hit: Node) -> Node | None:
    """A button that is not marked as one: the smallest box around the hit that says something."""
    owner = page.owner(hit)
    if page.in_field(hit):
        return None
    for node in chain([hit], islice(page.ancestors(hit), _MOST_PARTS)):
        if node is owner or page.owner(node) is not owner:
            return None
        if node is hit and page.lines(node):
            return node
        if not page.button_sized(node):
            return None
        texts = page.worded_inside(node, _MOST_TEXTS_ON_A_BUTTON + 1)
        if texts:
            return node if len(texts) <= _MOST_TEXTS_ON_A_BUTTON else None
        if page.name(node).leading:
            return node
    return None


def _is_a_name(line: Line) -> bool:
    """Rather than the icon, the count or the sum that comes before the name."""
    reading = line.reading
    is_sum = bool(reading.amounts) or Sense.TOTAL in reading.mentioned
    return reading.length > 0 and not is_sum and line.node.role is not Role.IMAGE


def _legible(text: str) -> bool:
    """Icon fonts use private characters, which mean nothing elsewhere."""
    return not all("\ue000" <= character <= "\uf8ff" for character in text)
