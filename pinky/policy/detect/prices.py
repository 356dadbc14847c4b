"""The amounts on a screen, and which of them is the total."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from pinky.model.money import Amount
from pinky.model.tree import Node
from pinky.policy.detect.amounts import NUMBER, amounts_in, plain, value_of
from pinky.policy.detect.fields import Fields, Purpose
from pinky.policy.detect.fragments import WITH_CENTS, said_by, split_amount
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page, same_line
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

    @cached_property
    def all(self) -> list[Price]:
        """In document order."""
        prices = [*self._in_texts(), *self._in_fields()]
        return sorted(prices, key=lambda price: price.node.index)

    @cached_property
    def totals(self) -> list[Price]:
        if not self._total_labels:
            return []
        nodes = {price.node.index: price.node for price in self.all}
        labelled = {index for index, node in nodes.items() if self._is_labelled_total(node)}
        return [price for price in self.all if price.node.index in labelled]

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
        first, last = (bisect_left(self._indexes, index) for index in (node.index, node.end))
        return [price.amount for price in self.all[first:last]]

    def shown_by(self, node: Node) -> list[Amount]:
        first, last = (bisect_left(self._indexes, index) for index in (node.index, node.index + 1))
        return [price.amount for price in self.all[first:last]]

    @cached_property
    def _indexes(self) -> list[int]:
        return [price.node.index for price in self.all]

    def _in_texts(self) -> Iterator[Price]:
        joined: set[int] = set()
        for node in self._page.worded:
            if node.index in joined or not _DIGIT.search(node.text + node.description):
                continue
            amounts = amounts_in(node.text)
            if split := split_amount(self._page, node):
                amounts = [split.amount]
                joined.update(split.cents)
            if node.description != node.text and (node.text or not split):
                amounts += amounts_in(node.description)
            for amount in amounts or self._bare_total(node):
                yield Price(node, amount)

    def _in_fields(self) -> Iterator[Price]:
        for field in self._page.fields:
            purpose, held = self._fields.purpose(field), visible(field.text).strip()
            if purpose not in (Purpose.SUM, Purpose.OTHER) or not _DIGIT.search(held):
                continue
            if split := split_amount(self._page, field):
                yield Price(field, split.amount)
            elif purpose is Purpose.OTHER:  # An agent could type "$1" into any note.
                yield from (Price(field, evolve(each, value=None)) for each in amounts_in(held))
            elif NUMBER.fullmatch(plain(held)):
                yield Price(field, Amount(held, value_of(plain(held)), None))
            else:
                yield from (Price(field, each) for each in amounts_in(held))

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
