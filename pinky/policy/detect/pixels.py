"""Lines that OCR read. They come with no button around them, and may run two labels together."""

from collections.abc import Iterator

from attrs import evolve

from pinky.model.geometry import Point, Rect
from pinky.model.tree import Node
from pinky.policy.detect.controls import Control, Line, control_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page
from pinky.policy.detect.reading import INNOCENT
from pinky.policy.detect.scene import Scene

_PADDING = 1.5  # How far a button may reach past its words, in heights of those words.
_MOST_PADDING = 0.15  # Of the screen's width.
_MOST_WORDS = 40
_MOST_JOINED = 4  # As in "Confirm And Pay Now".


def is_on_a_line(at: Point, page: Page) -> bool:
    return any(node.bounds.contains(at) for node in page.recognized)


def is_near_illegible(at: Point, scene: Scene) -> bool:
    boxes = scene.snapshot.illegible
    return any(box.grown(_padding(box, scene.page)).contains(at) for box in boxes)


def lines_near(at: Point, page: Page, *, on_words: bool) -> Iterator[Control]:
    """Those whose button the finger may be on. Off any words, that button may span the screen."""
    for node in page.recognized:
        box, padding = node.bounds, _padding(node.bounds, page)
        if on_words:
            near = box.grown(padding // 2).contains(at)
        else:
            near = box.top - padding <= at.y < box.bottom + padding
        if near and not box.contains(at):
            control = control_at(page, node)
            if control.has_words or not page.read(node.text).amounts:  # Not a mere price.
                yield control


def pieces(control: Control, page: Page) -> Iterator[Control]:
    """The orders in a line: "Cancel Place order" holds one, and "How to pay" none."""
    if not control.lines or not control.lines[0].node.ocr:
        return
    for line in control.lines:
        labels = _labels(line.text)
        for start in range(len(labels)):
            for end in range(start + 1, min(start + _MOST_JOINED, len(labels)) + 1):
                piece = " ".join(labels[start:end])
                if piece != line.text and (reading := page.read(piece)).alone:
                    yield evolve(control, lines=(Line(line.node, piece, reading),))


def may_end_purchase(node: Node, scene: Scene) -> bool:
    """At the foot of a priced screen, words that are not known to be harmless may be its button."""
    said = scene.page.mentions(node)
    # With no tree at all, harmless words may lie over a button that takes the touch.
    is_known = not scene.snapshot.pixels_only and (said & INNOCENT or Sense.TOTAL in said)
    return node.ocr and scene.priced and scene.layout.is_pinned_low(node) and not is_known


def _labels(line: str) -> list[str]:
    """A small letter goes on with the label before it, unless the app writes no capitals."""
    labels: list[str] = []
    for word in line.split()[-_MOST_WORDS:]:
        if labels and word[0].islower() and not line.islower():
            labels[-1] += f" {word}"
        else:
            labels.append(word)
    return labels


def _padding(box: Rect, page: Page) -> int:
    most = _MOST_PADDING * min(page.size.width, page.size.height)
    return round(min(_PADDING * box.height, most))
