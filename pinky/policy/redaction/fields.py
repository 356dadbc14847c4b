"""Empties the fields for passwords, codes and card numbers, and whatever repeats them."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.tree import Node, Role
from pinky.policy.redaction.draft import Areas, Draft

FILLED = "•"

_DOTS = re.compile(r"[•●∙]+\S?|\*{3,}\S?")  # A phone shows the last character for a moment.
_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"\d(?:[ ,-]{0,2}\d){2,}")
_SEPARATORS = re.compile(r"[\s,-]")
_SHORTEST_VALUE = 3  # A shorter one turns up by chance, and masking it there would tell it.
_SHORTEST_ANYWHERE = 6
_LONGEST_VALUE = 128
_MOST_VALUES = 32


def unspaced(text: str) -> str:
    return _SEPARATORS.sub("", text)


def however_spaced(value: str) -> str:
    """A pattern for an unspaced value, as any app may show it."""
    return r"[\s,-]{0,2}".join(map(re.escape, value))


@frozen
class Values:
    """What secret fields hold, however it is spaced."""

    _pattern: re.Pattern[str] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Values":
        bare = {unspaced(text)[:_LONGEST_VALUE] for text in texts[:_MOST_VALUES]}
        values = [it for it in bare if len(it) >= _SHORTEST_VALUE and not _DOTS.fullmatch(it)]
        values.sort(key=len, reverse=True)
        return cls(re.compile("|".join(map(however_spaced, values))) if values else None)

    def conceal(self, text: str) -> str:
        return self._pattern.sub(FILLED, text) if self._pattern else text


def empty_fields(draft: Draft, fields: Sequence[Node]) -> Values:
    texts = [node.text for node in fields if node.text]
    values = Values.of(texts)
    _mask_repeats(draft, fields, texts)
    _erase_boxes(draft, fields)

    any_short = any(len(text) < _SHORTEST_VALUE for text in texts)
    for index in _holders(draft.nodes, [node for node in fields if node.text]):
        node = draft.nodes[index]
        text, description = (
            _scrub(it, values, any_short) if len(texts) <= _MOST_VALUES else ""
            for it in (node.text, node.description)
        )
        if (text, description) != (node.text, node.description):
            draft.nodes[index] = evolve(node, text=text, description=description)

    done = 0
    for node in fields:
        draft.covers.append(node.bounds)
        # Code fields often draw each digit in a child of its own.
        for child in draft.nodes[max(done, node.index + 1) : node.end]:
            if any(_gives_away(words, values) for words in (child.text, child.description)):
                draft.nodes[child.index] = evolve(child, text="", description="")
        done = max(done, node.end)
        draft.nodes[node.index] = _emptied(node, values)
    return values


def _emptied(node: Node, values: Values) -> Node:
    description, hint = node.description, node.hint
    if node.text:
        description = _scrub(description, values, len(node.text) < _SHORTEST_VALUE)
        description = "" if node.text == node.description else description
        hint = "" if hint == node.text else values.conceal(hint)
    description = _NUMBER.sub(FILLED, _DOTS.sub(FILLED, description))
    text = FILLED if node.text else ""
    return evolve(node, text=text, description=description, hint=hint, password=True)


def _scrub(text: str, values: Values, all_digits: bool) -> str:
    text = values.conceal(_DOTS.sub(FILLED, text))
    return _DIGITS.sub(FILLED, text) if all_digits else text


def _gives_away(words: str, values: Values) -> bool:
    return len(words) == 1 or _scrub(words, values, all_digits=True) != words


def _holders(nodes: Sequence[Node], fields: Sequence[Node]) -> Iterator[int]:
    seen = set()
    for node in fields:
        index = node.parent
        while index is not None and index not in seen:
            seen.add(index)
            yield index
            index = nodes[index].parent


def _mask_repeats(draft: Draft, fields: Sequence[Node], texts: Sequence[str]) -> None:
    """Such as the picture of a card above its form. Letters alone may be the field's own name."""
    telling = [it for it in texts if len(it) >= _SHORTEST_ANYWHERE and _NUMBER.search(it)]
    if not telling:
        return
    conceal = Values.of(telling).conceal
    holders = set(_holders(draft.nodes, fields))
    for node in draft.nodes:
        is_label = node.role is not Role.INPUT and node.index not in holders
        if is_label and (node.text or node.description):
            draft.reword(node, conceal(node.text), conceal(node.description), node.hint)


def _erase_boxes(draft: Draft, fields: Sequence[Node]) -> None:
    """An unseen field may take the keys while labels on its line show a character each."""
    boxes = [node for node in draft.nodes if len(node.text) == 1 and node.role is Role.TEXT]
    if not boxes:
        return
    right = max(node.bounds.right for node in boxes)
    lines = Areas([Rect(0, it.bounds.top, right, it.bounds.bottom + 1) for it in fields])
    for node in boxes:
        if node.text.isalnum() and lines.touch(node.bounds):
            draft.reword(node, "", "", "")
