"""The phrases of words.yaml, in every language at once."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files

from pinky.model.tree import Node
from pinky.policy.detect.lexicon import Lexicon, Sense, load
from pinky.policy.detect.text import fold, identifier_tokens, tokens

_LONGEST_LINE = 1000  # Characters.


class Phrase(StrEnum):
    """The keys of words.yaml, which describes each."""

    CLOSE = auto()
    LATER = auto()
    REFUSE = auto()
    CANCEL = auto()
    NOTED = auto()
    DONE = auto()
    ACCEPT = auto()
    GRABBER = auto()

    COOKIES = auto()
    CONSENT = auto()
    ON_CLOSING = auto()
    IMPLIED = auto()
    BLOCKING = auto()
    UNSAVED = auto()
    BUSY = auto()
    UPDATE = auto()
    RATING = auto()
    PAYWALL = auto()
    ADVERT = auto()
    TOUR = auto()

    def is_all_of(self, line: str) -> bool:
        return _cut(self, line) == [True]

    def is_in(self, lines: Iterable[str]) -> bool:
        return any(any(_cut(self, line)) for line in lines)


def id_words(node: Node) -> frozenset[str]:
    return frozenset(identifier_tokens(node.identifier))


def _cut(phrase: Phrase, line: str) -> list[bool]:
    pieces = _lexicons()[phrase].phrases(tokens(fold(line[:_LONGEST_LINE])))
    return [bool(entry.senses) for entry, _ in pieces]


@cache
def _lexicons() -> dict[Phrase, Lexicon]:
    """One for each key, so that no key's phrase hides another's. The sense only marks a match."""
    languages = load(files("pinky.policy.overlays") / "words.yaml").values()
    return {
        key: Lexicon({"verb": "either", Sense.DECLINE: each.get(key, ())} for each in languages)
        for key in Phrase
    }
