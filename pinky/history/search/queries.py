"""What a search asks for, and whether a document has it. This alone decides what is a hit."""

import re
from collections.abc import Sequence
from math import inf

from attrs import frozen

from pinky.history.search.documents import Document
from pinky.history.search.tokens import BREAK, fold, is_spaced, tokens
from pinky.model.errors import PinkyError

MOST_CHARACTERS = 200
MOST_PHRASES = 12

_QUOTES = re.compile('["\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\uff02]')


@frozen
class Phrase:
    """Tokens that follow each other."""

    tokens: tuple[str, ...]
    prefix: bool  # The last may be only the start of a word.

    @property
    def needle(self) -> str:
        return f" {' '.join(self.tokens)}{'' if self.prefix else ' '}"


def haystack(folded: str) -> str:
    return f" {' '.join(tokens(folded))} "


def phrases_of(text: str) -> tuple[Phrase, ...]:
    """One for what stands between quotes, and one for each word outside them."""
    if len(text) > MOST_CHARACTERS:
        raise PinkyError(f"A search has at most {MOST_CHARACTERS} characters. Use fewer words.")
    phrases, parts = [], _QUOTES.split(text.replace(BREAK, " "))
    for number, part in enumerate(parts):
        inside = number % 2 == 1
        closed = inside and number < len(parts) - 1  # Else it is still being typed.
        for words in [part] if inside else part.split():
            if found := tokens(fold(words)):
                prefix = not closed and len(found[-1]) > 1 and is_spaced(found[-1])
                phrases.append(Phrase(tuple(found), prefix))
    if not phrases and "".join(parts).strip():
        raise PinkyError("Signs and emoji are not searched. Give a word or a number.")
    if len(set(phrases)) > MOST_PHRASES:
        raise PinkyError(f"A search has at most {MOST_PHRASES} words. Put a sentence in quotes.")
    return tuple(dict.fromkeys(phrases))


@frozen(kw_only=True)
class Query:
    phrases: tuple[Phrase, ...] = ()
    phones: Sequence[str] | None = None
    gateways: Sequence[str] | None = None
    agent: str = ""  # Its name or its id.
    outcome: str = ""
    since: float = 0
    before: float = inf
    asked: bool = False
    decided_by: str = ""  # A person, or a person and a client.

    @property
    def only_approvals(self) -> bool:
        return self.asked or bool(self.decided_by)

    @property
    def only_tasks(self) -> bool:
        return not (self.phrases or self.only_approvals)

    def matches(self, document: Document) -> bool:
        """The filters on phones, gateways, outcomes and times are left to SQL."""
        if self.agent and self.agent.casefold() not in agent_names(document):
            return False
        if self.decided_by and self.decided_by.casefold() not in deciders(document):
            return False
        if not self.phrases:
            return True
        folded = fold(BREAK.join(document.fields().values()))
        if not all(token in folded for phrase in self.phrases for token in phrase.tokens):
            return False  # Most end here, at a fraction of the cost.
        words = haystack(folded)
        return all(phrase.needle in words for phrase in self.phrases)


def agent_names(document: Document) -> set[str]:
    return {document.agent_id.casefold(), document.task["agent"].casefold()}


def deciders(document: Document) -> set[str]:
    """Each as `Person (client)`, and as the person, whose name may have brackets too."""
    names = set()
    for approval in document.approvals:
        if name := (approval["decided_by"] or "").casefold():
            names |= {name, *(name[: found.start()] for found in re.finditer(r" \(", name))}
    return names
