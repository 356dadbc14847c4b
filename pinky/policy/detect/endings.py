"""Makes a phrase's other forms: a polite order from a plain one, or a noun in another case."""

from collections.abc import Iterator
from typing import Any, Self

from attrs import frozen

from pinky.policy.detect.text import fold

GRAMMAR = frozenset({"verb", "verb_endings", "noun_endings"})  # The keys that list no phrases.

_VERB_KEYS = frozenset({"pay", "commit", "remove", "send", "call", "install", "store", "form"})
_VERB_PLACES = {"first": (0,), "last": (-1,), "either": (0, -1)}
_SHORTEST_FORM = 6  # A shorter one is too often a word of another language.


@frozen
class Endings:
    swaps: tuple[tuple[str, str], ...] = ()
    places: tuple[int, ...] = ()  # Which words of a phrase change.

    @classmethod
    def of(cls, word_file: dict[str, Any], key: str) -> Self:
        """Those that the phrases under that key take."""
        if key in _VERB_KEYS:
            rules, places = word_file.get("verb_endings", ()), _VERB_PLACES[word_file["verb"]]
        elif key == "secret":
            rules, places = word_file.get("noun_endings", ()), (0, -1)
        else:
            return cls()
        return cls(tuple(fold(rule).partition("/")[::2] for rule in rules), places)

    def forms(self, phrase: str) -> Iterator[str]:
        words = phrase.split()
        for place in {place % len(words) for place in self.places}:
            for old, new in self.swaps:
                if words[place].endswith(old):
                    word = words[place].removesuffix(old) + new
                    form = " ".join([*words[:place], word, *words[place + 1 :]])
                    if len(form) >= _SHORTEST_FORM:
                        yield form
