"""Finds amounts of money in text, in any currency and number format."""

import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from attrs import frozen

from pinky.model.money import Amount
from pinky.policy.detect.lexicon import bundled, load
from pinky.policy.detect.text import visible

# One character for one, so that a match's span also fits the text as shown.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("￠￡￥￦﹩’٬\u2009\u202f\u2007\u3000", "¢£¥₩$''\u00a0\u00a0\u00a0 "),
}
# A space groups thousands only after one to three digits. "1万2000" is kept in one piece.
NUMBER = re.compile(
    r"(?:\d{1,3}(?:[ \u00a0]\d{3}(?!\d))+|\d+|(?<![\w.])\.\d+)(?:[.,'٫万萬千만천]\d+)*"
)
_SEPARATOR = re.compile(r"(\D)")
_CENTS = re.compile(r"\d\d(?![\d.,])")
_DASH_FOR_CENTS = re.compile(r"[.,][-–]{1,2}")
_LONGEST_NUMBER = 30


class Found(NamedTuple):
    start: int
    end: int
    amount: Amount


class _Mark(NamedTuple):
    """A currency's sign, code or name beside a number. `edge` is its far side."""

    edge: int
    written: str
    currency: str


class _Marks:
    """Marks and their meanings, looked up by the character that touches the number."""

    def __init__(self, meanings: dict[str, str], *, touching: int) -> None:
        self.meanings = meanings
        self.longest_first: dict[str, list[str]] = {}
        for mark in sorted(meanings, key=len, reverse=True):
            self.longest_first.setdefault(mark[touching], []).append(mark)


@frozen
class _Currencies:
    before: _Marks
    after: _Marks
    scales: _Marks
    doubtful: frozenset[str]
    fine_grained: frozenset[str]


@cache
def _currencies() -> _Currencies:
    data = load(bundled("currencies.yaml"))

    def spellings(table: dict[str, list[str]]) -> dict[str, str]:
        return {
            spelling: meaning
            for meaning, marks in table.items()
            for mark in marks
            for spelling in ((mark, mark.upper(), mark.capitalize()) if mark.islower() else (mark,))
        }

    before = {code: code for code in data["codes"].split()} | spellings(data["signs"])
    return _Currencies(
        before=_Marks(before, touching=-1),
        after=_Marks(before | spellings(data["names"]), touching=0),
        doubtful=frozenset(data["doubtful"].split()),
        fine_grained=frozenset(data["fine_grained"].split()),
        scales=_Marks(spellings(data["scales"] | {"": data["headlines"]}), touching=0),
    )


def amounts_in(text: str) -> list[Amount]:
    return [found.amount for found in find_amounts(visible(text))]


def find_amounts(shown: str) -> list[Found]:
    text = plain(shown)
    found: list[Found] = []
    taken = 0
    for number in NUMBER.finditer(text):
        if number.start() >= taken and (one := _amount_at(number, text, shown, taken)):
            found.append(one)
            taken = one.end
    return found


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def value_of(number: str, currency: str | None = None) -> Decimal | None:
    """None when the separators fit no format, or more than one."""
    if len(number) > _LONGEST_NUMBER:
        return None
    parts = _SEPARATOR.split(number)
    groups, marks = parts[::2], parts[1::2]
    fraction = ""
    if marks and marks[-1] in ".,٫" and marks[-1] not in marks[:-1]:
        # Three digits after a lone separator are thousands, unless money comes that finely.
        grouping = len(marks) == 1 and len(groups[1]) == 3 and 0 < len(groups[0]) <= 3
        if not grouping or marks[0] == "٫" or not int(groups[0]):
            fraction = groups.pop()
            marks.pop()
        elif currency in _currencies().fine_grained:
            return None
    if marks and not _well_grouped(groups, marks):
        return None
    return Decimal("".join(groups) + (f".{fraction}" if fraction else ""))


def _well_grouped(groups: list[str], marks: list[str]) -> bool:
    return (
        len(set(marks)) == 1
        and marks[0] in ".,' \u00a0"
        and 0 < len(groups[0]) <= 3
        and len(groups[-1]) == 3
        and all(len(group) in (2, 3) for group in groups[1:])  # India groups by two.
    )


def _amount_at(number: re.Match[str], text: str, shown: str, taken: int) -> Found | None:
    known = _currencies()
    digits, (start, end) = number.group(), number.span()
    if dash := _DASH_FOR_CENTS.match(text, end):
        end = dash.end()
    before = _mark_before(text, start, taken)
    after = _mark_after(text, end, known.after)
    if after and after.written in known.scales.meanings:
        after = None  # After a number, "K" is thousands rather than kwacha.
    scale = None if after else _mark_after(text, end, known.scales)
    if scale:
        end = scale.edge
        after = _mark_after(text, end, known.after)
    if not before and not after:
        return None
    if after and not before and (cents := _CENTS.match(text, after.edge)) and after.written == "€":
        digits, after = f"{digits},{cents.group()}", after._replace(edge=cents.end())
    elif after and _belongs_to_next(digits, text, end, after):
        after = None
    if before and after and not after.written.isupper():
        after = None  # Only a code adds to a sign, as in "$5 CAD".
    before, after = (
        None if mark and mark.written in known.doubtful and digits.isdigit() else mark
        for mark in (before, after)
    )
    mark = after or before
    if mark is None or text.startswith("%", end) or (scale and not scale.currency):
        return None

    value = value_of(digits, mark.currency)
    if value is not None and scale:
        value *= int(scale.currency)
    if before and " " in digits:  # "$5 100 points"
        value = None
    start, end = before.edge if before else start, after.edge if after else end
    return Found(start, end, Amount(shown[start:end], value, mark.currency))


def _belongs_to_next(digits: str, text: str, end: int, mark: _Mark) -> bool:
    """Whether a sign between two numbers goes with the second, as in "4 seats: 4 $ 3.900"."""
    spaced = text[mark.edge : mark.edge + 1].isspace()
    following = NUMBER.match(text, mark.edge + spaced)
    known = _currencies()
    only_after = mark.written in known.after.meanings and mark.written not in known.before.meanings
    if following is None or only_after:
        return False
    if not spaced:
        return True
    return (
        text[end].isspace()
        and digits.isdigit()
        and len(following.group()) > len(digits)
        and not _mark_after(text, following.end(), known.after)
    )


def _mark_before(text: str, start: int, taken: int) -> _Mark | None:
    if text[start - 1 : start] in ("-", "−"):
        start -= 1
    if text[start - 1 : start].isspace():
        start -= 1
    marks = _currencies().before
    for written in marks.longest_first.get(text[start - 1 : start], ()):
        edge = start - len(written)
        if text.endswith(written, taken, start) and not _splits_a_word(text, edge):
            return _Mark(edge, written, marks.meanings[written])
    if start > taken and unicodedata.category(text[start - 1]) == "Sc":
        return _Mark(start - 1, text[start - 1], text[start - 1])
    return None


def _mark_after(text: str, end: int, marks: _Marks) -> _Mark | None:
    if text[end : end + 1].isspace():
        end += 1
    for written in marks.longest_first.get(text[end : end + 1], ()):
        edge = end + len(written)
        if text.startswith(written, end) and not _splits_a_word(text, edge):
            return _Mark(edge, written, marks.meanings[written])
    if end < len(text) and unicodedata.category(text[end]) == "Sc":
        return _Mark(end + 1, text[end], text[end])
    return None


def _splits_a_word(text: str, position: int) -> bool:
    """Only scripts that space their words can tell; those come before Thai in Unicode."""
    if not 0 < position < len(text):
        return False
    return all(
        unicodedata.category(character)[0] in "LM"
        and (character < "\u0e00" or "\u1e00" <= character < "\u2000")
        for character in text[position - 1 : position + 1]
    )
