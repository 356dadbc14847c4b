"""Masks the credentials that were filled in on one phone, wherever they show again.

Masking by value would tell an agent when it has typed the right one. So text that the agent
wrote is shown as it is, right or wrong, and everything else that holds a value is masked.
"""

import json
import re
from collections import deque
from collections.abc import Callable
from urllib.parse import quote, quote_plus

from attrs import define, evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.policy.detect import credential_fields
from pinky.policy.redaction.draft import Areas, Draft
from pinky.policy.redaction.fields import FILLED, however_spaced, unspaced
from pinky.policy.redaction.screen import Redacted

SHORTEST_SECRET = 4

_SHORTEST_INSIDE_A_WORD = 6  # A shorter value turns up there by chance, which would tell it.
_MOST_TEXTS = 2000


def bare(text: str) -> str:
    """Without what apps change when they show a text."""
    return unspaced(text).lower()


@define
class _Value:
    bare: str = field(repr=False)
    pattern: re.Pattern[str] = field(repr=False)
    guesses: set[str] = field(factory=set, repr=False)  # The agent's texts that hold it, bare.

    @classmethod
    def of(cls, text: str) -> "_Value":
        either = f"(?:{re.escape(text)}|{however_spaced(bare(text))})"
        if len(bare(text)) < _SHORTEST_INSIDE_A_WORD:
            either = rf"(?<![^\W_]){either}(?![^\W_])"
        return cls(bare(text), re.compile(either, re.IGNORECASE))

    def note(self, written: str) -> None:
        if self.pattern.search(written):
            self.guesses.add(bare(written))

    def conceal(self, text: str) -> str:
        if self.pattern.search(text) and not self._is_the_agents(bare(text)):
            return self.pattern.sub(FILLED, text)
        return text

    def _is_the_agents(self, text: str) -> bool:
        """A long list of guesses accounts for itself and its excerpts, not for the value alone."""
        excerpt = text.strip("….")
        if len(excerpt) > len(self.bare) and any(excerpt in each for each in self.guesses):
            return True
        rest = text
        for guess in sorted(self.guesses, key=len, reverse=True):
            rest = rest.replace(guess, "\0")
        return rest != text and self.bare not in rest


class Filled:
    def __init__(self) -> None:
        self._values: dict[str, _Value] = {}  # The longest first.
        self._written: deque[str] = deque(maxlen=_MOST_TEXTS)  # A guess may come before the fill.
        self._typed = ""
        self._in_focus = ""

    def add(self, secret: str) -> None:
        """Also as a link or a log line would spell it."""
        for form in {secret, quote(secret, safe=""), quote_plus(secret), json.dumps(secret)[1:-1]}:
            value = self._values.setdefault(form, _Value.of(form))
            for text in self._written:
                value.note(text)
        self._values = dict(sorted(self._values.items(), key=lambda item: -len(item[0])))

    def typed(self, text: str) -> None:
        """An agent is typing this."""
        self._typed = text
        self._note(text)

    def conceal(self, text: str) -> str:
        for value in self._values.values():
            text = value.conceal(text)
        return text

    def watch(self, snapshot: Snapshot) -> Snapshot:
        """Follow the agent's edits, and mark as a password field each input that holds a value.

        Policy then refuses to edit it, or one deleted character would uncover the rest.
        """
        if snapshot.tree is None:
            return snapshot
        inputs = [node for node in snapshot.tree.nodes if node.role is Role.INPUT]
        secret = credential_fields(snapshot.tree, snapshot.size)  # A fill may be landing in one.
        editable = (it for it in inputs if it.index not in secret and it.text != it.hint)
        self._follow(next((it.text for it in editable if it.focused), ""))
        holding = [it for it in inputs if not it.password and self.conceal(it.text) != it.text]
        if not holding:
            return snapshot
        nodes = list(snapshot.tree.nodes)
        for node in holding:
            nodes[node.index] = evolve(node, password=True)
        return evolve(snapshot, tree=evolve(snapshot.tree, nodes=tuple(nodes)))

    def mask(self, redacted: Redacted, whole: Snapshot) -> Redacted:
        """`whole` is the screen that was redacted."""
        snapshot = redacted.snapshot
        if not self._values or snapshot.tree is None:
            return redacted
        draft = Draft(list(snapshot.tree.nodes))
        for node in snapshot.tree.nodes:
            draft.reword(node, *map(self.conceal, (node.text, node.description, node.hint)))
        covered = Areas(draft.covers)
        # From edge to edge, since a box's width would tell the length.
        covers = [Rect(0, box.top, snapshot.size.width, box.bottom) for box in draft.covers]
        for node in snapshot.tree.nodes:  # OCR may have misread a character of it.
            if node.ocr and draft.nodes[node.index] is node and covered.touch(node.bounds):
                draft.erase(node)
        if any(it.showing and self.conceal(it.text) != it.text for it in whole.alerts):
            covers.append(Rect.of(snapshot.size))  # A phone does not say where a toast is.
        return _Masked(
            evolve(
                snapshot,
                tree=evolve(snapshot.tree, nodes=tuple(draft.nodes)),
                alerts=tuple(evolve(it, text=self.conceal(it.text)) for it in snapshot.alerts),
            ),
            tuple(dict.fromkeys((*redacted.covers, *covers))),
            redacted.hidden,
            concealer=lambda text: self.conceal(redacted.conceal(text)),
        )

    def _follow(self, now: str) -> None:
        """A guess can be pieced together by appending, deleting, or tapping the keyboard."""
        before, self._in_focus = self._in_focus, now
        if now == before or self.conceal(before) != before:
            return
        if _is_edit(bare(before), bare(now), bare(self._typed)):
            self._note(now)

    def _note(self, text: str) -> None:
        self._written.append(text)
        for value in self._values.values():
            value.note(text)


@frozen
class _Masked(Redacted):
    _concealer: Callable[[str], str] = field(kw_only=True, repr=False, eq=False)

    def conceal(self, text: str) -> str:
        return self._concealer(text)


def _is_edit(before: str, now: str, typed: str) -> bool:
    """Whether one key, or the typed text, made the difference. A paste is neither."""
    start = _shared(before, now)
    end = _shared(before[start:][::-1], now[start:][::-1])
    if max(len(before), len(now)) - start - end <= 1:
        return True
    places = range(max(0, start - len(typed)), start + 1)
    return any(now == before[:at] + typed + before[at:] for at in places)


def _shared(one: str, other: str) -> int:
    """How many characters both start with."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
