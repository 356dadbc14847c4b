"""The amounts on a screen, and which of them is the total."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from pinky.model.money import Amount
from pinky.model.tree import Node
from pinky.policy.detect.amounts import NUMBER, amounts_in, plain, value_of
from pinky.policy.detect.fields import Fields, Purpose
from pinky.policy.detect.fragments import WITH_CENTS, is_cents, said_by, split_amount
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page, is_field, same_line
from pinky.policy.detect.text import visible

_DIGIT = re.compile(r"\d")
_LONGEST_TOTAL_LABEL = 7  # Words.
_LONGEST_PRICE_TAG = 2  # Words beside the amount.
_NEIGHBOURS = 4


class Price(NamedTuple):
    node: Node
    amount: Amount


def agreed(amounts: Iterable[Amount]) -> Amount | None:
    """The amount, if all of them are the same one."""
    distinct = {
        (amount.text if amount.value is None else amount.value, amount.currency): amount
        for amount in amounts
    }
    return next(iter(distinct.values())) if len(distinct) == 1 else None


class Prices:
    def __init__(self, page: Page, fields: Fields) -> None:
        self._page = page
        self._fields = fields
        self._shown: dict[int, list[Amount]] = {}
        self._inside: dict[int, list[Amount]] = {}

    @cached_property
    def all(self) -> list[Price]:
        """In document order."""
        return self._prices([*self._page.worded, *self._page.fields])

    @cached_property
    def exist(self) -> bool:
        return any(map(self.shown_by, [*self._page.worded, *self._page.fields]))

    @cached_property
    def totals(self) -> list[Price]:
        page = self._page
        near = {field.index: field for field in page.fields if self._total_labels}
        for label in (page.nodes[index] for index in self._total_labels):
            for node in (
                *page.worded_before(label, 2),
                label,
                *page.worded_after(label, _NEIGHBOURS),
            ):
                near[node.index] = node
        return self._prices(
            node for node in near.values() if self.shown_by(node) and self._is_labelled_total(node)
        )

    @cached_property
    def total(self) -> Amount | None:
        """Totals that disagree are still a total, but one without a value."""
        if not self.totals:
            return None
        last = self.totals[-1].amount
        return agreed(price.amount for price in self.totals) or Amount(
            last.text, None, last.currency
        )

    @cached_property
    def has_price_tag(self) -> bool:
        """Whether an amount stands by itself, rather than in a sentence."""
        nodes = {price.node.index: price.node for price in self.all}.values()
        return bool(self.totals) or any(
            self._page.read(line).length <= _LONGEST_PRICE_TAG
            for node in nodes
            for line in self._page.lines(node) or [""]
        )

    def inside(self, node: Node) -> list[Amount]:
        if node.index not in self._inside:
            parts = self._page.nodes[node.index : node.end]
            self._inside[node.index] = [amount for part in parts for amount in self.shown_by(part)]
        return self._inside[node.index]

    def shown_by(self, node: Node) -> list[Amount]:
        """Read on demand: most questions need only a few of a screen's amounts."""
        if node.index not in self._shown:
            self._shown[node.index] = (
                self._in_field(node) if is_field(node) else self._in_text(node)
            )
        return self._shown[node.index]

    def _prices(self, nodes: Iterable[Node]) -> list[Price]:
        ordered = sorted(nodes, key=lambda node: node.index)
        return [Price(node, amount) for node in ordered for amount in self.shown_by(node)]

    def _in_text(self, node: Node) -> list[Amount]:
        if not _DIGIT.search(node.text + node.description) or not self._page.is_worded(node):
            return []
        if is_cents(self._page, node):
            return []
        split = split_amount(self._page, node)
        amounts = [split.amount] if split else amounts_in(node.text)
        if node.description and node.description != node.text and (node.text or not split):
            amounts += amounts_in(node.description)
        return amounts or self._bare_total(node)

    def _in_field(self, field: Node) -> list[Amount]:
        purpose, held = self._fields.purpose(field), visible(field.text).strip()
        if purpose not in (Purpose.SUM, Purpose.OTHER) or not _DIGIT.search(held):
            return []
        if split := split_amount(self._page, field):
            return [split.amount]
        if purpose is Purpose.OTHER:  # An agent could type "$1" into any note.
            return [evolve(each, value=None) for each in amounts_in(held)]
        if NUMBER.fullmatch(plain(held)):
            return [Amount(held, value_of(plain(held)), None)]
        return amounts_in(held)

    def _bare_total(self, node: Node) -> list[Amount]:
        """A total with cents is money even where the currency is a picture."""
        said = plain(said_by(node))
        if not WITH_CENTS.search(said) or not self._is_labelled_total(node):
            return []
        number = NUMBER.findall(said)[-1]
        return [Amount(number, value_of(number), None)]

    def _is_labelled_total(self, node: Node) -> bool:
        page, labels = self._page, self._total_labels
        if node.index in labels:
            return True
        before = page.worded_before(node, _NEIGHBOURS)
        near = [other for other in (*before, *page.worded_after(node, 2)) if other.index in labels]
        if not near or any(
            page.read(line).length > _LONGEST_PRICE_TAG for line in page.lines(node)
        ):
            return False
        if any(same_line(other.bounds, node.bounds) for other in near):
            return True
        for other in before[:2]:
            if other.index in labels:
                return not _DIGIT.search(said_by(other)[-4:]) and _heads(other, node)
            if len(said_by(other)) > 3:  # Only a currency sign may come between.
                break
        return False

    @cached_property
    def _total_labels(self) -> set[int]:
        page = self._page
        return {
            node.index
            for node in page.mentioning(frozenset({Sense.TOTAL}))
            for reading in map(page.read, page.lines(node))
            if Sense.TOTAL in reading.mentioned and reading.length <= _LONGEST_TOTAL_LABEL
        }


def _heads(label: Node, value: Node) -> bool:
    above, below = label.bounds, value.bounds
    return (above.empty and below.empty) or above.top <= below.top <= above.bottom + below.height
