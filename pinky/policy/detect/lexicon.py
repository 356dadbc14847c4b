"""The bundled word files, merged into one table of phrases."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import yaml

from pinky.policy.detect.endings import GRAMMAR, Endings
from pinky.policy.detect.text import fold, tokens, without_accents

# A shorter word without its accents is too often another word: "bán" sells, "ban" does not.
_SHORTEST_UNACCENTED = 5


class Sense(StrEnum):
    """What a phrase means: the keys of a word file. docs/internals/word-files.md has each."""

    PAY = "pay"
    COMMIT = "commit"
    PRICED = "priced"
    WALLET = "wallet"
    FORM = "form"
    REMOVE = "remove"
    SEND = "send"
    REPLY = "reply"
    CALL = "call"
    PHONE = "phone"
    INSTALL = "install"
    STORE = "store"
    LINK = "link"
    PASTE = "paste"
    PROCEED = "proceed"
    AGREE = "agree"

    DECLINE = "decline"
    WARNING = "warning"
    SLIDE = "slide"
    SLIDE_UP = "slide_up"
    HARMLESS = "harmless"
    TAB = "tab"
    PLACE = "place"
    FILLER = "filler"
    JOIN = "join"
    NEGATION = "negation"
    TENSE = "tense"
    TRIFLE = "trifle"
    TOTAL = "total"

    SUM = "sum"
    SECRET = "secret"
    CODE = "code"
    CODE_SIGN = "code_sign"
    PLAIN = "plain"
    SEARCH = "search"
    COMPOSER = "composer"

    # The keys of topics.yaml.
    SECURITY = "security"
    BUILD = "build"
    ALTER = "alter"
    ACCOUNT = "account"
    DETAIL = "detail"
    TWO_STEP = "two_step"
    LEAVE = "leave"
    FINISHED = "finished"
    UNDO = "undo"
    DEAL = "deal"
    ENACT = "enact"
    PURCHASE = "purchase"


Senses = frozenset[Sense]
NONE: Senses = frozenset()


class Entry(NamedTuple):
    """A phrase's senses, and those of them that hold when it opens or closes a longer label."""

    senses: Senses = NONE
    opening: Senses = NONE
    closing: Senses = NONE


UNKNOWN = Entry()


class Lexicon:
    def __init__(self, word_files: Iterable[dict[str, Any]]) -> None:
        self._entries: dict[tuple[str, ...], Entry] = {}
        self._beginnings: set[tuple[str, ...]] = set()
        self._telltales: dict[Sense, set[str]] = {sense: set() for sense in Sense}
        self._joined: dict[Senses, frozenset[str]] = {}
        inflected = [each for word_file in word_files for each in self._add_file(word_file)]
        # A form that a rule made gives way to any phrase that a file spells out.
        listed = set(self._entries)
        for phrase, entry in inflected:
            for words in _spellings(phrase):
                if words not in listed:
                    self._add(words, entry)

    def phrases(self, words: Sequence[str]) -> Iterator[tuple[Entry, str]]:
        """Cut the words into the longest known phrases and unknown words. Give each one's first."""
        start = 0
        while start < len(words):
            phrase: tuple[str, ...] = (words[start],)
            entry, end = self._entries.get(phrase, UNKNOWN), start + 1
            while phrase in self._beginnings and start + len(phrase) < len(words):
                phrase += (words[start + len(phrase)],)
                if phrase in self._entries:
                    entry, end = self._entries[phrase], start + len(phrase)
            yield entry, words[start]
            start = end

    def telltales(self, senses: Senses) -> frozenset[str]:
        """One word of each phrase with these senses. A text with none of them need not be read."""
        if senses not in self._joined:
            self._joined[senses] = frozenset().union(*(self._telltales[each] for each in senses))
        return self._joined[senses]

    def _add_file(self, word_file: dict[str, Any]) -> list[tuple[str, Entry]]:
        """Give the other forms of its phrases."""
        inflected: list[tuple[str, Entry]] = []
        opens, closes = {"first": (1, 0), "last": (0, 1), "either": (1, 1)}[word_file["verb"]]
        for key in word_file.keys() - GRAMMAR:
            endings = Endings.of(word_file, key)
            senses = frozenset({Sense(key)})
            loose = Entry(senses, senses if opens else NONE, senses if closes else NONE)
            marked = {"=": Entry(senses), "~": Entry(senses, closing=senses)}
            for written in word_file[key]:
                entry = marked.get(written[0], loose)
                phrase = fold(written.lstrip("=~"))
                for words in _spellings(phrase):
                    self._add(words, entry)
                inflected += [(form, entry) for form in endings.forms(phrase)]
        return inflected

    def _add(self, words: tuple[str, ...], entry: Entry) -> None:
        known = self._entries.setdefault(words, entry)
        if known is not entry:
            self._entries[words] = Entry(*map(frozenset.union, known, entry))
        for sense in entry.senses:
            self._telltales[sense].add(max(words, key=len))
        for length in range(1, len(words)):
            self._beginnings.add(words[:length])


def _spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    yield tuple(tokens(phrase))
    bare = phrase if phrase.isascii() else without_accents(phrase)
    if bare != phrase and len(phrase) >= _SHORTEST_UNACCENTED:
        yield tuple(tokens(bare))


def bundled(name: str) -> Traversable:
    return files("pinky.policy.detect") / name


def load(file: Traversable) -> dict[str, Any]:
    # The base loader keeps "no" and "on" as words.
    content: dict[str, Any] = yaml.load(file.read_bytes(), yaml.CBaseLoader)
    return content


@cache
def words() -> Lexicon:
    """Every language at once, since a screen does not say which it speaks."""
    return Lexicon(load(file) for file in bundled("words").iterdir() if file.name.endswith(".yaml"))


@cache
def topics() -> Lexicon:
    return Lexicon({"verb": "either", **each} for each in load(bundled("topics.yaml")).values())


@cache
def identifiers() -> Lexicon:
    return Lexicon([load(bundled("identifiers.yaml"))])
