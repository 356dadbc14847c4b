"""Puts together an amount that is split over nodes, such as "$", "12" and ".80"."""

import re
from typing import NamedTuple

from attrs import evolve

from pinky.model.money import Amount
from pinky.model.tree import Node
from pinky.policy.detect.amounts import NUMBER, find_amounts, plain
from pinky.policy.detect.page import Page, same_line
from pinky.policy.detect.text import visible

WITH_CENTS = re.compile(r"\d[.,]\d\d$")
_FRACTION = re.compile(r"[.,]\d|\d+$")
_LONGEST_SIGN = 3  # Characters before the number in its own node, as in "US$".
_LONGEST_MARK = 12


class Split(NamedTuple):
    amount: Amount
    cents: list[int]  # The indexes of the nodes that hold its fraction.


def said_by(node: Node) -> str:
    return visible(node.text or node.description).strip()


def split_amount(page: Page, node: Node) -> Split | None:
    """The amount whose whole number this node holds, if its neighbours bear on it."""
    said = said_by(node)
    number = NUMBER.search(plain(said))
    if number is None or number.start() > _LONGEST_SIGN or len(said) - number.end() > 1:
        return None
    preceding = _run(node, page.worded_before(node, 1))
    following = _run(node, page.worded_after(node, 3))
    before, after = "".join(map(said_by, preceding)), [said_by(each) for each in following]

    is_open = number.end() == len(said) and not WITH_CENTS.search(said)
    fraction, used = _fraction(said, after) if is_open else ("", 0)
    rest = "".join(after[used : used + 1])
    # A rolling counter gives each digit a node, and then no one node knows the sum.
    runs_on = (is_open and rest.isdigit()) or (said.isdigit() and before[-1:].isdigit())
    head = f"{before[-_LONGEST_MARK:]} " if before and not before[-1].isdigit() else ""
    tail = f" {rest[:_LONGEST_MARK]}" if rest and not any(map(str.isdigit, rest)) else ""
    if not (head or tail or used or runs_on):
        return None
    for found in find_amounts(head + said + fraction + tail):
        if found.start <= len(head) + number.start() < found.end:
            amount = evolve(found.amount, value=None) if runs_on else found.amount
            return Split(amount, [each.index for each in following[:used]])
    return None


def is_cents(page: Page, node: Node) -> bool:
    """Whether it only ends the amount that a node before it begins."""
    if not _FRACTION.match(said_by(node)):
        return False
    splits = (split_amount(page, whole) for whole in page.worded_before(node, 2))
    return any(split and node.index in split.cents for split in splits)


def _fraction(whole: str, after: list[str]) -> tuple[str, int]:
    """What the following texts add to the number, and how many of them it takes."""
    first, second = [*after, "", ""][:2]
    if first in (".", ",") and second.isdigit():
        return first + second, 2
    if first[:1] in (".", ",") and first[1:2].isdigit():
        return first, 1
    if len(first) == 2 and first.isdigit():  # Raised cents, with no separator.
        return ("," if "." in whole else ".") + first, 1
    return "", 0


def _run(node: Node, neighbours: list[Node]) -> list[Node]:
    """As many of the neighbours as follow on from the node without a gap."""
    run: list[Node] = []
    for other in neighbours:
        last, box = (run[-1] if run else node).bounds, other.bounds
        gap = max(box.left - last.right, last.left - box.right)
        touches = same_line(node.bounds, box) and -box.height <= gap <= max(box.height, last.height)
        # What has scrolled out of a web page's sight has no area.
        if not touches and not (last.empty and box.empty):
            break
        run.append(other)
    return run
