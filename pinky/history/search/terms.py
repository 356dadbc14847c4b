"""What the index holds of a document, and what a query needs of that.

A term is a token, two tokens in a row, or a fact that a filter asks about. So phrases and
filters need only what both engines do quickly, which is to intersect lists of documents.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import pairwise

from attrs import frozen

from pinky.history.search.documents import Document
from pinky.history.search.queries import Phrase, Query, agent_names, deciders
from pinky.history.search.tokens import BREAK, fold, tokens

_ONE, _TWO, _FACT = "w", "p", "f"
_LONGEST_TOKEN = 32
_MOST_BYTES = 400_000  # With a day before each term, under the megabyte that a tsvector holds.
_MOST_PAIRS, _MOST_CHOICES = 4, 8  # Past these, asking costs more than it narrows.


@frozen
class Term:
    text: str  # Letters, digits, marks, "." and "_", none of which is syntax to an engine.
    prefix: bool = False


def _fact(name: str, value: str = "") -> str:
    return _FACT + blake2b(f"{name} {value}".encode(errors="replace"), digest_size=4).hexdigest()


# Stands for the words of a document that has too many. Every search reads such a one.
ANY_WORDS = Term(_fact("any words"))


def _one(token: str) -> str:
    """Spelled out, so that the longer words have a prefix that leaves this one out.

    Both engines read a whole term several times faster than a prefix, and most words are typed
    whole.
    """
    return _ONE + "_".join(token)


def terms_of(document: Document) -> str:
    """Each follows a space."""
    found = tokens(fold(BREAK.join(document.fields().values())))
    found = [token[:_LONGEST_TOKEN] for token in found]
    terms = {_one(token) for token in found if token != BREAK}
    terms.update([f"{_TWO}{a}_{b}" for a, b in pairwise(found) if a != BREAK and b != BREAK])
    if len(" ".join(terms).encode()) + 4 * len(terms) > _MOST_BYTES:
        terms = {ANY_WORDS.text}
    return " " + " ".join(sorted({*terms, *_facts(document)}))


def _facts(document: Document) -> Iterator[str]:
    for name in ("device", "gateway", "outcome"):
        yield _fact(name, document.task[name])
    yield from (_fact("agent", name) for name in agent_names(document))
    yield from (_fact("decided by", name) for name in deciders(document))
    if document.step is None:
        yield _fact("task")
    if document.approvals:
        yield _fact("asked")


def words_needed(query: Query) -> list[list[Term]]:
    """A document needs one term of each list."""
    return [terms for phrase in query.phrases for terms in _of_phrase(phrase)]


def _of_phrase(phrase: Phrase) -> list[list[Term]]:
    found = [token[:_LONGEST_TOKEN] for token in phrase.tokens]
    if len(found) == 1:
        whole = _one(found[0])
        return [[Term(whole), Term(f"{whole}_", prefix=True)] if phrase.prefix else [Term(whole)]]
    *firsts, last = [f"{_TWO}{a}_{b}" for a, b in pairwise(found)]
    spread = firsts[:: len(firsts) // _MOST_PAIRS + 1]
    return [*([Term(pair)] for pair in spread), [Term(last, phrase.prefix)]]


def facts_needed(query: Query) -> list[list[Term]]:
    """Likewise."""
    choices = {
        "device": query.phones or (),
        "gateway": query.gateways or (),
        "outcome": [query.outcome] * bool(query.outcome),
        "agent": [query.agent.casefold()] * bool(query.agent),
        "decided by": [query.decided_by.casefold()] * bool(query.decided_by),
        "task": [""] * query.only_tasks,
        "asked": [""] * query.asked,
    }
    return [
        [Term(_fact(name, value)) for value in values]
        for name, values in choices.items()
        if 0 < len(values) <= _MOST_CHOICES
    ]
