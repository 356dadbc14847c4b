"""What each text field is for."""

import re
from collections import Counter
from enum import Enum, auto
from functools import cached_property

from pinky.model.tree import Node
from pinky.policy.detect.lexicon import NONE, Sense, Senses
from pinky.policy.detect.page import Page, same_line
from pinky.policy.detect.text import has_letters

_MASK = re.compile(r"[•●∙*·]{3,}.?")
_CARD_NUMBER = re.compile(r"[2-6]\d{12,18}")
_CARD_PATTERN = re.compile(r"[\dXx•*]{4}(?:[ -][\dXx•*]{4}){3}")
_LONGEST_CAPTION = 16  # Words.
_LONGEST_PLACEHOLDER = 60  # Characters.
_FEWEST_BOXES = 4


class Purpose(Enum):
    CREDENTIAL = auto()
    SEARCH = auto()
    COMPOSER = auto()
    SUM = auto()
    OTHER = auto()


class Fields:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._purposes: dict[int, Purpose] = {}

    @cached_property
    def credentials(self) -> list[Node]:
        return [field for field in self._page.fields if self.purpose(field) is Purpose.CREDENTIAL]

    @property
    def asks_for_a_pin(self) -> bool:
        return _asks_secret(self._talk_of_secrets) or (not self._page.fields and self._expects_code)

    @property
    def pixels_ask_for_a_secret(self) -> bool:
        return _asks_secret(NONE.union(*map(self._page.mentions, self._page.recognized)))

    @property
    def _expects_code(self) -> bool:
        return bool(self._talk_of_secrets & {Sense.SECRET, Sense.CODE_SIGN})

    def purpose(self, field: Node) -> Purpose:
        if field.index not in self._purposes:
            self._purposes[field.index] = self._work_out(field)
        return self._purposes[field.index]

    def label(self, field: Node) -> str:
        """Never what it holds, which some apps repeat in the description."""
        lines = self._page.lines(field)
        if field.text and field.text != field.hint:
            lines = [line for line in lines if field.text not in line]
        if self.purpose(field) is Purpose.CREDENTIAL:
            lines = [line for line in lines if line == field.hint or self._names_a_secret(line)]
        return lines[0] if lines else ""

    def could_be_search_bar(self, field: Node) -> bool:
        """An app's own search box often reads as nothing but a suggestion, alone at the top."""
        return (
            len(self._page.fields) == 1
            and self.purpose(field) is Purpose.OTHER
            and self._page.is_at_top(field)
            and not self._said_by(field) & {Sense.PLAIN, Sense.CODE}
        )

    def _work_out(self, field: Node) -> Purpose:
        if field.password or _MASK.fullmatch(field.text) or _is_card_number(field.text):
            return Purpose.CREDENTIAL
        if _CARD_PATTERN.fullmatch(field.hint):
            return Purpose.CREDENTIAL
        # The nearest words that say anything decide.
        for source in (self._said_by, self._placeholder, self._caption):
            if purpose := self._purpose_from(source(field)):
                return purpose
        if self._boxes[field.bounds.top, field.bounds.bottom] >= _FEWEST_BOXES:
            return Purpose.CREDENTIAL
        if self._is_unnamed_code(field):
            return Purpose.CREDENTIAL
        return Purpose.OTHER

    def _purpose_from(self, senses: Senses) -> Purpose | None:
        if Sense.SEARCH in senses:
            return Purpose.SEARCH
        if _asks_secret(senses):
            return Purpose.CREDENTIAL
        if Sense.SUM in senses:
            return Purpose.SUM
        if Sense.PLAIN in senses:
            return Purpose.OTHER
        if Sense.CODE in senses and self._expects_code:
            return Purpose.CREDENTIAL
        return Purpose.COMPOSER if Sense.COMPOSER in senses else None

    def _said_by(self, field: Node) -> Senses:
        page = self._page
        # Compose puts the placeholder inside the field.
        shown = page.mentions(field).union(*map(page.mentions, page.worded_inside(field, 3)))
        named = page.name(field).mentioned
        if shown & {Sense.SECRET, Sense.PLAIN, Sense.SUM, Sense.COMPOSER}:
            named &= {Sense.SECRET} if Sense.PLAIN not in shown else NONE
        return shown | named

    def _placeholder(self, field: Node) -> Senses:
        """Older Android gives the hint as the text. An agent could have typed it, though."""
        if field.hint or len(field.text) > _LONGEST_PLACEHOLDER:
            return NONE
        senses = self._page.read(field.text).mentioned
        if not self._page.is_at_top(field):
            senses -= {Sense.SEARCH}
        return senses

    def _caption(self, field: Node) -> Senses:
        """The words just left of or above the field, or the name of the box around it."""
        page, box = self._page, field.bounds
        senses = NONE
        for depth, ancestor in enumerate(page.ancestors(field)):
            if depth == 3 or not page.button_sized(ancestor):
                break
            senses |= page.name(ancestor).mentioned | page.mentions(ancestor)
        for node in page.worded_before(field, 3):
            beside = same_line(node.bounds, box)
            above = 0 <= box.top - node.bounds.top <= node.bounds.height + 1.5 * box.height
            lines = page.lines(node)
            if not (beside or above) or not any(map(has_letters, lines)):
                continue
            if page.owner(node) is node and not beside:
                break  # A link such as "Forgot password?" captions nothing.
            if all(page.read(line).length <= _LONGEST_CAPTION for line in lines):
                # A chat's last message stands above its composer, and may say anything.
                senses |= page.mentions(node) - (NONE if beside else {Sense.SEARCH, Sense.COMPOSER})
            break
        return senses

    def _is_unnamed_code(self, field: Node) -> bool:
        """The only field on a screen that speaks of a code, in a heading too far to caption it."""
        return (
            len(self._page.fields) == 1
            and not any(map(has_letters, [field.text, *self._page.lines(field)]))
            and field.bounds.top < self._page.size.height / 2
            and _asks_secret(self._talk_of_secrets)
        )

    def _names_a_secret(self, line: str) -> bool:
        named = self._page.read(line).mentioned & {Sense.SECRET, Sense.CODE}
        return bool(named) and not any(character.isdigit() for character in line)

    @cached_property
    def _talk_of_secrets(self) -> Senses:
        texts = self._page.mentioning(frozenset({Sense.SECRET, Sense.CODE, Sense.CODE_SIGN}))
        return NONE.union(*map(self._page.mentions, texts))

    @cached_property
    def _boxes(self) -> Counter[tuple[int, int]]:
        """How many one-character boxes each line has."""
        return Counter(
            (field.bounds.top, field.bounds.bottom)
            for field in self._page.fields
            if len(field.text) <= 1 and 0 < field.bounds.width <= 1.5 * field.bounds.height
        )


def _asks_secret(senses: Senses) -> bool:
    return Sense.SECRET in senses or {Sense.CODE, Sense.CODE_SIGN} <= senses


def _is_card_number(text: str) -> bool:
    digits = text.replace(" ", "").replace("-", "")
    if not _CARD_NUMBER.fullmatch(digits):
        return False
    # Luhn's check.
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(number // 10 + number % 10 for number in doubled) % 10 == 0
