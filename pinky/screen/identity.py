"""What makes an element the same one on the next screen."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pinky.model.geometry import Rect
from pinky.model.tree import AREAS, CHECKABLE, Node, Role
from pinky.screen.countdown import BREAK, Timed
from pinky.screen.outline import Entry

# Shares of the screen's longer side. A list's item may be a tall card; other rows are low.
ITEM_HEIGHT = 0.6
ROW_HEIGHT = 0.2
_LETTER = re.compile(r"[^\W\d_]")
# Android's switches end their text with their state. Any other wording costs only a new ref.
TRAILING_STATE = re.compile(
    r"\s*(?:\b(?:on|off|an|aus|ein|oui|non|s[iíì]|no|(?:d[ée]s)?a[ck]?tiv(?:ado|é)|вкл|выкл)\.?"
    r"|开启|关闭|開啟|關閉|オン|オフ|켜짐|꺼짐)$",
    re.IGNORECASE,
)
_HOLD_STATE = CHECKABLE | {Role.INPUT}
_IN_NO_ROW = AREAS | {Role.TAB}
_TITLES_TRIED = 3
_TIMERS_FOLLOWED = 8
_NO_TEXT = Timed.of("")


class Identity(NamedTuple):
    """Hashes stand for the texts, so that a task's refs keep none of them."""

    shape: int  # App, role, ancestry, label and row, with any timers taken out.
    seconds: tuple[int, ...]  # Those timers.
    top: int  # Where it is now. That is no part of who it is.


def identify(
    entries: Sequence[Entry], nodes: Sequence[Node], screen: Rect, app: str
) -> list[Identity]:
    ancestry: dict[int | None, int] = {None: hash(app)}
    for node in nodes:
        # Nameless wrappers come and go with animations.
        above = ancestry[node.parent]
        ancestry[node.index] = hash((above, node.identifier)) if node.identifier else above

    lasting = {entry.node.index: _lasting_words(entry) for entry in entries}
    identities = {}
    for members, context in _rows(entries, nodes, max(screen.width, screen.height)):
        row = _timed([word for entry in context for word in lasting[entry.node.index]])
        row_hash = hash((row.rest, row.seconds[_TIMERS_FOLLOWED:]))
        row_seconds = row.seconds[:_TIMERS_FOLLOWED]
        titles = None
        for entry in members:
            own = _timed(lasting[entry.node.index])
            seconds, beside = own.seconds, 0
            if entry.role in _HOLD_STATE:
                if titles is None:
                    titles = list(islice(filter(_may_be_title, context), _TITLES_TRIED))
                title = _title(entry, titles)
                seconds, beside = seconds + title.seconds, hash(title.rest)
            elif entry.role not in _IN_NO_ROW:
                seconds, beside = seconds + row_seconds, row_hash
            shape = hash((ancestry[entry.node.index], entry.role, own.rest, beside))
            identities[entry.node.index] = Identity(shape, seconds, entry.box.top)
    return [identities[entry.node.index] for entry in entries]


def _timed(words: Sequence[str]) -> Timed:
    return Timed.of(BREAK.join(words)) if words else _NO_TEXT


def _lasting_words(entry: Entry) -> Sequence[str]:
    """Its words, less those that change when it is typed in or toggled."""
    if entry.role is Role.INPUT:
        return [entry.node.hint] if entry.node.hint or entry.texts else entry.words
    if entry.role in CHECKABLE:
        return [TRAILING_STATE.sub("", word) for word in entry.words[:1]]
    return entry.words


def _may_be_title(entry: Entry) -> bool:
    is_text = entry.role is Role.TEXT or bool(entry.controls)
    return is_text and bool(entry.words) and not TRAILING_STATE.fullmatch(entry.words[0])


def _title(control: Entry, titles: Sequence[Entry]) -> Timed:
    """The first text of its row. Counters, summaries and placeholders change with its state."""
    for title in titles:
        is_placeholder = not title.controls and control.box.contains(title.box.center)
        follows = title.node.index > control.node.index and title.box.top >= control.box.bottom
        is_counter = control.role is Role.INPUT and not _LETTER.search(title.words[0])
        if not (title is control or is_placeholder or follows or is_counter):
            return _timed(title.words[:1])
    return _NO_TEXT


def _rows(
    entries: Sequence[Entry], nodes: Sequence[Node], length: int
) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """Each row's entries, and the entries whose words are its text."""
    row_of = _row_nodes(nodes, length)
    rows: dict[int, list[Entry]] = {}
    for entry in entries:
        row = row_of[entry.node.index]
        rows.setdefault(entry.node.index if row is None else row, []).append(entry)

    # Compose and web pages give a row no node: its parts only lie side by side.
    band: list[Entry] = []
    for members in rows.values():
        entry = members[0]
        if len(members) > 1 or entry.box.height > ROW_HEIGHT * length:
            yield members, members
            continue
        if band and not (entry.box.top < band[0].box.bottom and band[0].box.top < entry.box.bottom):
            yield band, [part for part in band if not part.takes_taps]
            band = []
        band.append(entry)
    yield band, [part for part in band if not part.takes_taps]


def _row_nodes(nodes: Sequence[Node], length: int) -> list[int | None]:
    """For each node, the outermost one around it that is a single row."""
    stacks = set()  # Nodes whose children are alike and lie one below the other.
    last_child: dict[int | None, Node] = {}
    for node in nodes:
        size, previous = node.end - node.index, last_child.get(node.parent)
        if (
            previous
            and size > 2
            and size == previous.end - previous.index
            and node.identifier == previous.identifier
            and node.bounds.top >= previous.bounds.bottom
        ):
            stacks.add(node.parent)
        last_child[node.parent] = node

    rows: list[int | None] = []
    for node in nodes:
        row = None
        if node.parent is not None and node.role is not Role.LIST:
            parent = nodes[node.parent]
            row = rows[node.parent]
            if row is None:
                height = node.bounds.bottom - node.bounds.top
                has_siblings = node.end - node.index < parent.end - parent.index - 1
                if parent.role is Role.LIST and has_siblings:
                    row = node.index if height <= ITEM_HEIGHT * length else None
                elif height <= ROW_HEIGHT * length and node.index not in stacks:
                    row = node.index
        rows.append(row)
    return rows
