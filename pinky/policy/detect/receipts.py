"""Tells the total of a finished order from one that is still to be paid."""

from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page
from pinky.policy.detect.prices import Price
from pinky.policy.detect.reading import SLIDES
from pinky.policy.detect.topics import topics_of

_FIRST_TEXTS = 6  # A page's heading is among them.
_LONGEST_HEADING = 8  # Words.
_STILL_TO_DO = frozenset({Sense.PAY, Sense.COMMIT, Sense.WALLET})


def is_receipt(page: Page, total: Price | None) -> bool:
    """A heading says that it is over, and nothing on the page offers to pay.

    The heading alone is not enough: an agent could have typed those words into a note.
    """
    headings = (
        line
        for node in page.worded[:_FIRST_TEXTS]
        if (total is None or node.index < total.node.index) and page.is_caption(node)
        for line in page.lines(node)
        if Sense.FINISHED in topics_of(line) and page.read(line).length <= _LONGEST_HEADING
    )
    heading = next(headings, None)
    if heading is None or page.fields or page.mentioning(SLIDES):
        return False
    return not any(
        page.read(line).leading & _STILL_TO_DO
        for node in page.mentioning(_STILL_TO_DO)
        for line in page.lines(node)
        if line != heading and Sense.TOTAL not in page.read(line).mentioned
    )
