"""Which parts of one text could be a one-time code, and which its own words show to be one."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from pinky.policy.detect import amounts_in
from pinky.policy.redaction.words import Kind, Phrase, ends_a_sentence, fold, is_link, phrases_in

MASK = "••••"  # The same for every code, so that it tells neither its length nor a change.

_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_GAP = r"[ \u00a0\u2009\u202f\u2010\u2011\u2013-]"
_TOKEN = re.compile(
    rf"""(?<![\dA-Za-z])(?=[\dA-Za-z])(?:
        (?P<digits>(?:[A-Z]{{1,4}}-)?(?:
            \d{{3}}(?:{_GAP}\d{{3}}){{1,2}} | \d{{4}}{_GAP}\d{{4}} | \d{{4,8}}
            | \d\d(?:{_GAP}\d\d){{2,3}} | \d(?:,?{_GAP}\d){{3,7}}))
        | (?=[\d-]{{0,12}}[A-Z])[A-Z\d]{{3,5}}(?:-[A-Z\d]{{3,5}}){{1,2}}
        | (?=[A-Za-z]{{0,11}}\d)(?=\d{{0,11}}[A-Za-z])[A-Za-z\d]{{4,12}}
        | [A-Z]{{5,8}}
    )(?![\dA-Za-z])""",
    re.VERBOSE,
)
_DATE = r"(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d"
_STARTS_A_DATE = re.compile(_DATE).match
_OTHER_NUMBER = re.compile(
    rf"""(?<!\d)(?:
        {_DATE} | \d\d?/\d{{4}} | [0-3]\d-[01]\d-\d\d | \d{{4}}[ ]?[年년]
        | (?:©|(?<!:)\d\d?(?:st|nd|rd|th)?[.,]?(?:[ -][^\W\d]{{2,10}}[.,]?){{0,3}})[ -]?20[0-4]\d
        | \+\d(?:[ ()-]{{0,2}}\d){{6,12}} | \(\d{{2,4}}\)[ ]?\d{{3,5}}[ -]?\d{{3,4}}
        | \d{{2,5}}[ -]\d{{3,4}}(?:[ -]\d{{3,4}}){{1,2}} | 0\d(?:[ .-]\d\d){{4}}
        | \d{{3}}-\d{{4}} | 0\d{{2,4}}[ -]\d{{6,7}}
        | \d{{4,7}}[.,]\d\d | \d\.\d{{4,8}} | [*•…\#№][ ]?[A-Z\d-]{{4,12}} | [xX]{{2,8}}\d{{4}}
    )(?!\d)""",
    re.VERBOSE,
)
_RUN = re.compile(r"\d+|[A-Za-z]+")
_WORD = re.compile(r"[^\W\d_]+")
_PUNCTUATION = " \t\r\n\u00a0:：=-–—*\"'“«「『【[(（<"
_NUMBER_SIGNS = frozenset({"", "no", "no.", "nr", "nr.", "n°", "nº", "№", "#", "number", "id"})
_LONGEST_LINK = 20  # Characters between a name and its number.
_REACH = {Kind.SECRET: 160, Kind.CODE: 90}  # Characters between a phrase and a code.
_AROUND_AN_AMOUNT = 8


class Shape(Enum):
    DIGITS = auto()
    SCRAMBLED = auto()  # A7K2Q9
    WORDLIKE = auto()  # ABC123, but also SAVE20
    LETTERS = auto()


_RANDOM = frozenset({Shape.DIGITS, Shape.SCRAMBLED})


class Token(NamedTuple):
    start: int
    end: int
    shape: Shape
    key: str  # The same however the code is spaced, and in any script.


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = (
            text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        )

    @cached_property
    def tokens(self) -> list[Token]:
        return [_token(found) for found in _TOKEN.finditer(self.text)]

    @cached_property
    def phrases(self) -> list[Phrase]:
        return phrases_in(self.text)

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(phrase.kind for phrase in self.phrases)

    @cached_property
    def codes(self) -> list[Token]:
        """The tokens that this text itself shows to be codes."""
        if not (self.kinds & _REACH.keys()):
            return []
        codes = [token for token in self.tokens if self._is_code(token)]
        return codes or [token for token in self.tokens if self._completes_a_name(token)]

    @cached_property
    def unexplained(self) -> list[Token]:
        """The tokens that nothing here shows to be a price, a date, an order number or such."""
        return [token for token in self.tokens if self._is_unexplained(token)]

    @property
    def is_bare(self) -> bool:
        """One token, and at most a word such as "Copy" beside it."""
        if len(self.tokens) != 1:
            return False
        rest = self.text[: self.tokens[0].start] + " " + self.text[self.tokens[0].end :]
        return len(rest) <= _LONGEST_LINK and len(_WORD.findall(rest)) <= 1

    @property
    def ends_in_plain_name(self) -> bool:
        return self._name_before(len(self.text)) in (Kind.PLAIN, Kind.OFFER)

    def masked(self, tokens: Iterable[Token]) -> str:
        parts, done = [], 0
        for token in sorted(set(tokens)):
            parts += [self.text[done : token.start], MASK]
            done = token.end
        return "".join([*parts, self.text[done:]])

    def _is_code(self, token: Token) -> bool:
        name = self._name_before(token.start)
        if token.shape is Shape.LETTERS:
            introduced = self.text.endswith((":", ": ", " is "), 0, token.start)
            return name is Kind.SECRET and introduced and self._has_lower_case
        if name is Kind.SECRET or (name is Kind.CODE and token.shape in _RANDOM):
            return not _STARTS_A_DATE(self.text, token.start)
        if token.shape is Shape.WORDLIKE:
            near = _looks_drawn(token) and self._near(token, Kind.SECRET)
        else:
            near = self._near(token, Kind.SECRET) or self._near(token, Kind.CODE)
        return near and self._is_unexplained(token)

    def _completes_a_name(self, token: Token) -> bool:
        """In "the code for your order is 4829" the number is not the order's."""
        index = bisect_left(self.phrases, (token.start,)) - 1
        if index < 1 or self._name_before(token.start) is not Kind.PLAIN:
            return False
        name, between = self.phrases[index - 1], self.text[self.phrases[index].end : token.start]
        return (
            token.shape in _RANDOM
            and token.start - name.end <= _REACH.get(name.kind, 0)
            and not ends_a_sentence(self.text, name.end, token.start)
            and (":" in between or "：" in between or is_link(between.strip()))
        )

    def _near(self, token: Token, kind: Kind) -> bool:
        starts = self._starts.get(kind, [])
        first = bisect_left(starts, token.start - _REACH[kind])
        return first < len(starts) and starts[first] <= token.end + _REACH[kind]

    def _name_before(self, position: int) -> Kind | None:
        """The kind of the phrase that leads straight up to there, as in "your code is: "."""
        index = bisect_left(self.phrases, (position,)) - 1
        if index < 0 or position - self.phrases[index].end > _LONGEST_LINK:
            return None
        phrase = self.phrases[index]
        between = self.text[phrase.end : position].strip(_PUNCTUATION)
        names_it = between.lower() in _NUMBER_SIGNS or is_link(between)
        return phrase.kind if names_it else None

    def _is_unexplained(self, token: Token) -> bool:
        if self._name_before(token.start) in (Kind.PLAIN, Kind.OFFER):
            return False
        if token.end - 1 in self._other_numbers:
            return False
        written = self.text[token.start : token.end]
        around = self.text[max(0, token.start - _AROUND_AN_AMOUNT) : token.end + _AROUND_AN_AMOUNT]
        return not any(written in amount.text for amount in amounts_in(around))

    @cached_property
    def _has_lower_case(self) -> bool:
        return not self.text.isupper()

    @cached_property
    def _starts(self) -> dict[Kind, list[int]]:
        return {kind: [it.start for it in self.phrases if it.kind is kind] for kind in self.kinds}

    @cached_property
    def _other_numbers(self) -> set[int]:
        """The places of the characters of dates, phone numbers, decimals and card endings."""
        return {at for found in _OTHER_NUMBER.finditer(self.text) for at in range(*found.span())}


def could_be_drawn(token: Token) -> bool:
    """Whether it looks picked at random, and so needs no name right before it."""
    return token.shape in _RANDOM or (token.shape is Shape.WORDLIKE and _looks_drawn(token))


def _looks_drawn(token: Token) -> bool:
    digits = sum(map(str.isdecimal, token.key))
    return digits >= 3 and len(token.key) >= 6


def _token(found: re.Match[str]) -> Token:
    written = found[0]
    if found["digits"]:
        key = "".join(filter(str.isdecimal, written))
        return Token(*found.span(), Shape.DIGITS, fold(key))
    key = written.replace("-", "")
    runs = len(_RUN.findall(key))
    shape = Shape.LETTERS if key.isalpha() else Shape.SCRAMBLED if runs > 2 else Shape.WORDLIKE
    return Token(*found.span(), shape, fold(key))
