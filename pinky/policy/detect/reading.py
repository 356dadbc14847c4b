"""Tells a label that gives an order ("Pay now") from one that has the word in it ("How to pay")."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from attrs import frozen

from pinky.model.money import Amount
from pinky.policy.detect import lexicon
from pinky.policy.detect.amounts import find_amounts
from pinky.policy.detect.lexicon import NONE, UNKNOWN, Entry, Sense, Senses
from pinky.policy.detect.text import fold, identifier_tokens, length_in_words, tokens

_LONGEST_LINE = 400  # Characters. No label is longer, and a page of text need not be read.
_LONGEST_ORDER = 7  # Words.
_LONGEST_ARTICLE = 2  # Letters.
_BREAK = re.compile(r"[·•・|:;!?()\[\]【】。؟।]|\.(?:\s|$)|\s[-–—/]\s")
_NAME_IN_CODE = re.compile(r"[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)+|[a-z]+(?:[A-Z][a-z]+)+")

_VERBS = frozenset(
    {Sense.PAY, Sense.COMMIT, Sense.PRICED, Sense.WALLET, Sense.FORM, Sense.REMOVE, Sense.SEND}
    | {Sense.REPLY, Sense.CALL, Sense.PHONE, Sense.INSTALL, Sense.STORE, Sense.LINK, Sense.PASTE}
    | {Sense.PROCEED, Sense.AGREE}
)
SLIDES = frozenset({Sense.SLIDE, Sense.SLIDE_UP})
INNOCENT = frozenset({Sense.HARMLESS, Sense.DECLINE, Sense.TAB, Sense.PLACE, Sense.SEARCH})
_PADDING = SLIDES | {Sense.FILLER}
# Words that leave a verb standing alone, as "agree and" does in "Agree and pay".
_COMPANY = _PADDING | _VERBS | {Sense.JOIN}
_COUNT = Entry(frozenset({Sense.FILLER}))


@frozen
class Reading:
    alone: Senses = NONE  # The verbs that a clause consists of: "Pay now".
    leading: Senses = NONE  # Also those that govern other words: "Pay the driver".
    mentioned: Senses = NONE  # Every sense, wherever it stands.
    amounts: tuple[Amount, ...] = ()
    length: float = 0  # In words, less amounts and counts.
    wordy: Senses = NONE  # The verbs that would lead, but for the length of their clause.


def read(line: str) -> Reading:
    line = line[:_LONGEST_LINE]
    found = find_amounts(line)
    edges = [0, *chain.from_iterable((each.start, each.end) for each in found), len(line)]
    between = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    clauses = (tokens(clause) for part in between for clause in _BREAK.split(fold(part)))

    alone, leading, wordy, mentioned, length = NONE, NONE, NONE, NONE, 0.0
    for words in filter(None, clauses):
        entries = _entries(words)
        size = sum([length_in_words(word) for word in words if word[0].isalpha()])
        length += size
        senses = NONE.union(*[entry.senses for entry in entries])
        # "How will the driver find you?" heads no search box.
        if Sense.SEARCH in senses and Sense.SEARCH not in NONE.union(*_governing(entries)):
            senses -= {Sense.SEARCH}
        mentioned |= senses
        if not senses & _VERBS or (Sense.TRIFLE in senses and _only_tidies(words)):
            continue
        if all(entry.senses & _COMPANY for entry in entries):
            alone = alone.union(*(entry.senses for entry in _verbs(entries)))
        elif size <= _LONGEST_ORDER:
            leading = leading.union(*_governing(entries))
        else:
            wordy = wordy.union(*_governing(entries))
    if _NAME_IN_CODE.fullmatch(line):  # Developers put "payButton" where the words should be.
        name = read_identifier(line)
        alone, mentioned = alone | name.alone, mentioned | name.mentioned
    alone &= _VERBS
    amounts = tuple(each.amount for each in found)
    return Reading(alone, alone | leading & _VERBS, mentioned, amounts, length, wordy & _VERBS)


def read_identifier(identifier: str) -> Reading:
    """A resource id or symbol name. Its verb may stand anywhere, unless it names a place."""
    words = identifier_tokens(identifier[-_LONGEST_LINE:])
    entries = [entry for entry, _ in lexicon.identifiers().phrases(words)]
    mentioned = NONE.union(*(entry.senses for entry in entries))
    if Sense.PLACE in mentioned:
        return Reading(mentioned=mentioned)
    alone = mentioned & _VERBS if all(entry.senses & _COMPANY for entry in entries) else NONE
    leading = alone.union(*(entry.opening & _VERBS for entry in entries))
    return Reading(alone, leading, mentioned)


def _entries(words: Sequence[str]) -> list[Entry]:
    # "Send 2" counts things; "Order 48213" names one.
    entries = [
        _COUNT if entry is UNKNOWN and len(first) < 3 and first.isdigit() else entry
        for entry, first in lexicon.words().phrases(words)
    ]
    # "Remove swipe to reply" is about a gesture, and asks for none.
    if entries[0].opening & _VERBS:
        entries[1:-1] = [UNKNOWN if entry.senses & SLIDES else entry for entry in entries[1:-1]]
    return entries


def _only_tidies(words: Sequence[str]) -> bool:
    """ "Remove the filter" deletes nothing. "Remove water filter" does."""
    return all(
        entry.senses & {Sense.REMOVE, Sense.TRIFLE, Sense.FILLER}
        or (not entry.senses & _COMPANY and first.isascii() and len(first) <= _LONGEST_ARTICLE)
        for entry, first in lexicon.words().phrases(words)
    )


def _verbs(entries: Sequence[Entry]) -> list[Entry]:
    """In "Delete post" the second verb is the first one's object."""
    verbs = [entry for entry in entries if entry.senses & _VERBS]
    joined = any(Sense.JOIN in entry.senses for entry in entries)
    removals = [entry for entry in verbs if Sense.REMOVE in entry.senses]
    return removals if removals and not joined else verbs


def _governing(entries: Sequence[Entry]) -> Iterator[Senses]:
    """The senses of the verb at either end of each part of "Review cart and pay by card"."""
    for joins, group in groupby(entries, key=lambda entry: Sense.JOIN in entry.senses):
        part = [entry for entry in group if not _is_padding(entry)]
        if joins or not part:
            continue
        first, last = part[0], part[-1]
        if Sense.REMOVE in first.opening:  # "Delete history" is an order, and to delete.
            yield frozenset({Sense.REMOVE})
            continue
        if Sense.SEARCH in first.opening | last.closing:  # "Search calls", in either order.
            yield (first.opening | last.closing) & {Sense.SEARCH, Sense.PAY, Sense.REMOVE}
            continue
        is_place = len(part) > 1 and Sense.PLACE in part[1].senses  # "Purchase history"
        # "发表了文章": posted an article.
        is_story = len(part) > 2 and Sense.TENSE in part[1].senses
        if not (is_place or is_story):
            yield first.opening
        if len(part) == 1 or Sense.NEGATION not in part[-2].senses:
            yield last.closing


def _is_padding(entry: Entry) -> bool:
    return bool(entry.senses & _PADDING) and not entry.senses & (_VERBS - {Sense.AGREE})
