"""Everything known about the screen that an input is judged on."""

import re
from functools import cached_property

from pinky.model.money import Amount
from pinky.model.phones import Snapshot
from pinky.model.tree import AREAS, Node, Tree
from pinky.policy.detect.actions import MESSAGE, PAYMENT, Actions
from pinky.policy.detect.controls import Control, control_at
from pinky.policy.detect.fields import Purpose
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import is_field
from pinky.policy.detect.prices import agreed
from pinky.policy.detect.settings import Settings
from pinky.policy.detect.survey import survey_of

_PHONE_NUMBER = re.compile(
    r"\+[\d ()-]{8,20}|\(?\d{2,5}\)?[ -]\d{3,5}(?:[ -]?\d{2,5}){1,2}|0\d{9,10}"
)
_SUM_WITHOUT_CURRENCY = re.compile(r"\d{3}|\d[.,]\d")


def is_phone_number(text: str) -> bool:
    return _PHONE_NUMBER.fullmatch(text) is not None


class Scene:
    def __init__(
        self, snapshot: Snapshot, categories: frozenset[str], earlier_total: Amount | None
    ) -> None:
        self.snapshot = snapshot
        self.categories = categories
        survey = survey_of(snapshot.tree or Tree(nodes=(), size=snapshot.size), snapshot.size)
        self.page = survey.page
        self.fields = survey.fields
        self.prices = survey.prices
        self.layout = survey.layout
        self.settings = Settings(survey, in_settings="settings" in categories)
        self._earlier_total = earlier_total
        self._composers: dict[int, bool] = {}

    @property
    def blank(self) -> bool:
        """Whether the tree itself says nothing, whatever OCR adds."""
        return len(self.page.worded) == len(self.page.recognized) and not self.page.fields

    @property
    def has_pixels(self) -> bool:
        """Whether there is writing that the tree lacks, and so perhaps fields and buttons too."""
        return bool(self.page.recognized or self.snapshot.illegible)

    @property
    def priced(self) -> bool:
        return self._earlier_total is not None or self.prices.exist

    @property
    def at_checkout(self) -> bool:
        return self._earlier_total is not None or bool(self.prices.totals or self._sum_fields)

    @property
    def sending(self) -> Actions:
        """A sum in someone's sentence does not make a reply a payment. One by itself may."""
        return MESSAGE | PAYMENT if self.prices.has_price_tag or self._sum_fields else MESSAGE

    @cached_property
    def focus(self) -> list[Node]:
        """Empty when unknown. A focused list or web view does not say what in it has focus."""
        page = self.page
        return [
            node
            for node in page.nodes
            if node.focused and node.role not in AREAS and (is_field(node) or page.card_sized(node))
        ]

    @cached_property
    def edited_fields(self) -> list[Node]:
        """Where keys could go: the focused field, or any field when the focus is not on one."""
        return [node for node in self.focus if is_field(node)] or self.page.fields

    @property
    def shows_pin_pad(self) -> bool:
        """Whether the app draws a keypad of its own, and that keypad enters a secret."""
        if not self.layout.digit_keys:
            return False
        # The pad may lie over a page whose own field still has the focus.
        return self.snapshot.locked or self.edits_a_secret or self.fields.asks_for_a_pin

    @property
    def edits_a_secret(self) -> bool:
        return Purpose.CREDENTIAL in map(self.fields.purpose, self.edited_fields)

    @cached_property
    def offers_calls(self) -> bool:
        page = self.page
        lines = [line for node in page.worded for line in page.lines(node)]
        return "dialer" in self.categories or any(
            is_phone_number(line) or Sense.CALL in page.read(line).leading for line in lines
        )

    def is_search(self, field: Node) -> bool:
        if self.fields.purpose(field) is Purpose.SEARCH:
            return True
        return (
            self.snapshot.keyboard_shown
            and self.fields.could_be_search_bar(field)
            and not self.at_checkout
            and not self.is_composer(field)
        )

    def is_composer(self, field: Node) -> bool:
        if field.index not in self._composers:
            self._composers[field.index] = self._composes(field)
        return self._composers[field.index]

    def amount_on(self, control: Control) -> list[Amount]:
        return [amount for node in control.texts for amount in self.prices.shown_by(node)]

    def amount_to_pay(self, control: Control | None) -> Amount | None:
        """A limit is checked against this, so a doubt gives None rather than the smaller figure."""
        total = self.prices.total
        if control is not None and (own := self.amount_on(control)):
            return agreed(own) or (total if total in own else None)
        if self.snapshot.illegible:  # The real total may be what could not be read.
            return None
        if total is not None:
            return None if total.value is None or self._has_own_price(control, total) else total
        if self._sum_fields:  # What was typed in, and not the balance beside it.
            return agreed(
                each for field in self._sum_fields for each in self.prices.shown_by(field)
            )
        shown = [price.amount for price in self.prices.all]
        if (earlier := self._earlier_total) is not None:
            return earlier if all(_within(amount, earlier) for amount in shown) else None
        if control is not None and _SUM_WITHOUT_CURRENCY.search(control.label):
            return None
        return agreed(shown)

    def _has_own_price(self, control: Control | None, total: Amount) -> bool:
        """A Buy button on an offer beside the cart does not pay the cart's total."""
        for ancestor in self.page.ancestors(control.node) if control else ():
            if not self.page.card_sized(ancestor):
                break
            if amounts := self.prices.inside(ancestor):
                return all(amount.value != total.value for amount in amounts)
        return False

    @cached_property
    def _sum_fields(self) -> list[Node]:
        return [field for field in self.page.fields if self.fields.purpose(field) is Purpose.SUM]

    def _composes(self, field: Node) -> bool:
        purpose = self.fields.purpose(field)
        if purpose is not Purpose.OTHER:
            return purpose is Purpose.COMPOSER
        if "messaging" in self.categories and not self.fields.could_be_search_bar(field):
            return True
        beside = (
            control_at(self.page, node, borrow=False) for node in self.layout.controls_beside(field)
        )
        return any(
            Sense.SEND in control.alone or any(Sense.SEND in name.leading for name in control.names)
            for control in beside
        )


def _within(amount: Amount, total: Amount) -> bool:
    if amount.value is None or total.value is None or amount.currency != total.currency:
        return False
    return amount.value <= total.value
