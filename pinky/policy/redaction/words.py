"""Finds the phrases that say what a number in a text is."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

import yaml

_LETTER = r"[^\W\d_\u0590-\U0010ffff]"  # Of a script whose words stand apart and take no prefix.
_IS_LETTER = re.compile(_LETTER).match
_SPELLINGS = dict(zip("ıłđøςىیک’-", "ildoσييك' ", strict=True))

ends_a_sentence = re.compile(r"[.!?]\s|[。！？।\n]").search


class Kind(StrEnum):
    SECRET = "secret"
    CODE = "code"
    PLAIN = "plain"
    OFFER = "offer"
    LINK = "link"


class Phrase(NamedTuple):
    start: int
    end: int
    kind: Kind


class _Folding(dict[int, str]):
    def __missing__(self, point: int) -> str:
        character = chr(point)
        parts = unicodedata.normalize("NFKD", character)
        base, marks = parts[0], parts[1:]
        if character.isdecimal():
            base = str(int(character))
        elif character.isspace():
            base = " "
        elif not all(
            "\u0300" <= mark <= "\u036f" or "\u0653" <= mark <= "\u0655" for mark in marks
        ):
            base = character
        base = base.lower()[0]
        self[point] = _SPELLINGS.get(base, base)
        return self[point]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """One case, width and digit script, with no accents. Every character keeps its place."""
    return text.translate(_FOLDING)


def phrases_in(text: str) -> list[Phrase]:
    """In order. Of two that overlap, the earlier and then the longer counts."""
    kinds, pattern = _vocabulary()
    phrases = [Phrase(*found.span(), kinds[found[0]]) for found in pattern.finditer(fold(text))]
    # A mere "code" takes after its neighbours: "verification code", "use code 2468 for 20% off".
    for at, phrase in enumerate(phrases):
        if phrase.kind is not Kind.CODE:
            continue
        for other in phrases[max(at - 1, 0) : at + 2]:
            between = text[min(phrase.end, other.end) : max(phrase.start, other.start)]
            if other.kind is Kind.SECRET and len(between) <= 1:
                phrases[at] = phrase._replace(kind=Kind.SECRET)
                break
            if other.kind is Kind.OFFER and not ends_a_sentence(between):
                phrases[at] = phrase._replace(kind=Kind.OFFER)
    return phrases


def is_link(words: str) -> bool:
    """Whether this is how a language says "is" between a code's name and the code."""
    return fold(words) in _links()


@cache
def _listed() -> dict[Kind, frozenset[str]]:
    data = (files("pinky.policy.redaction") / "words.yaml").read_bytes()
    listed: dict[Kind, set[str]] = {kind: set() for kind in Kind}
    for language in yaml.load(data, yaml.CSafeLoader).values():
        for kind, phrases in language.items():
            listed[Kind(kind)].update(fold(unicodedata.normalize("NFC", it)) for it in phrases)
    return {kind: frozenset(phrases) for kind, phrases in listed.items()}


def _links() -> frozenset[str]:
    return _listed()[Kind.LINK]


@cache
def _vocabulary() -> tuple[dict[str, Kind], re.Pattern[str]]:
    weakest_first = (Kind.OFFER, Kind.PLAIN, Kind.CODE, Kind.SECRET)
    kinds = {phrase: kind for kind in weakest_first for phrase in _listed()[kind]}
    spaced = _one_of(phrase for phrase in kinds if _IS_LETTER(phrase))
    glued = [phrase for phrase in kinds if not _IS_LETTER(phrase)]
    starts = re.escape("".join(sorted({phrase[0] for phrase in glued})))
    whole_words = rf"(?<!{_LETTER})(?={_LETTER}){spaced}(?!{_LETTER})"
    return kinds, re.compile(rf"{whole_words}|(?=[{starts}]){_one_of(glued)}")


def _one_of(phrases: Iterable[str]) -> str:
    """Grouped by first letter, since `re` tries alternatives one by one."""
    ordered = sorted(phrases, key=lambda phrase: (phrase[0], -len(phrase)))
    branches = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(phrase[1:]) for phrase in group)})"
        for first, group in groupby(ordered, key=lambda phrase: phrase[0])
    )
    return f"(?:{'|'.join(branches)})"
