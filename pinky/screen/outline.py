"""Decides which nodes get a line, and what each line says."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from attrs import define, field

from pinky.model.geometry import Rect
from pinky.model.tree import AREAS, CHECKABLE, CONTROLS, SYSTEM_PARTS, Node, Role, outside
from pinky.screen.words import SEPARATOR, is_for_machines, name_from, says, tidy

# Past any of these a clickable node is a page or a sheet, whose texts may be buttons.
_ROW_SHARE_OF_SCREEN = 0.3
_ROW_TEXTS = 20
_ROW_CHARACTERS = 400


@define(eq=False)
class Entry:
    """A line in the making."""

    node: Node
    role: Role
    box: Rect  # The part of the node that is on the screen and not scrolled away.
    words: list[str]
    takes_taps: bool
    checked: bool | None
    focused: bool
    value: str = field(default="", repr=False)
    name: str = ""  # What to call it when it has no words.
    holder: "Entry | None" = None  # The control that it lies in.
    texts: list["Entry"] = field(factory=list)
    controls: list["Entry"] = field(factory=list)
    listed: bool = True

    @property
    def label(self) -> str:
        return SEPARATOR.join(self.words) or self.name


def outline(nodes: Sequence[Node], screen: Rect) -> list[Entry]:
    """Entries in document order. Those not `listed` are merged away, but may still take taps."""
    entries = _collect(nodes, screen)
    for entry in reversed(entries):
        if entry.takes_taps:
            _merge(entry, screen)
    for outer, inner in pairwise(entries):
        if inner.node.index < outer.node.end and outer.listed and inner.listed:
            _merge_wrapper(outer, inner)
    for entry in entries:
        if entry.listed and not entry.words:
            entry.name = _name(entry, nodes)
    return entries


def _collect(nodes: Sequence[Node], screen: Rect) -> list[Entry]:
    entries: list[Entry] = []
    # What each node hands down: the area left by scrolling, and the control it lies in.
    handed: dict[int | None, tuple[Rect, Entry | None]] = {None: (screen, None)}
    secret_until = 0
    for node in outside(SYSTEM_PARTS, nodes):
        index, role = node.index, node.role
        if node.ocr:
            continue
        if node.password:  # Its children may draw the secret, a digit each.
            secret_until = max(secret_until, node.end)
        window, holder = handed[index] = handed[node.parent]
        is_area = role in AREAS
        takes_taps = not is_area and (node.clickable or node.long_clickable or role in CONTROLS)
        if not (takes_taps or is_area or node.text or node.description):
            continue
        box = _clipped(node.bounds, window)
        if box.empty and not (node.focused and role is Role.INPUT):
            continue

        secret = index < secret_until
        entry = _entry(node, box, takes_taps=takes_taps, secret=secret)
        if is_area:
            handed[index] = (box, None) if node.scrollable else (window, holder)
            entry.listed = node.scrollable or bool(entry.words)
        elif holder and _is_part_of(entry, holder):
            holder.focused |= entry.focused
            if role in CHECKABLE:
                holder.role, holder.checked = role, node.checked
            entry.takes_taps = False
        if entry.takes_taps:
            handed[index] = (window, entry)
            entry.holder = holder
            if holder:
                holder.controls.append(entry)
        elif not is_area:
            if not entry.words:
                continue
            if holder:
                holder.texts.append(entry)
            elif entries and _repeats(entry, entries[-1]):
                continue
            elif entries and _is_currency_of(entries[-1], entry):
                entries[-1].words = [entries[-1].label + entry.label]
                continue
        entries.append(entry)
    return entries


def _clipped(box: Rect, window: Rect) -> Rect:
    """Most boxes are whole, and making a new one costs more than finding that out."""
    across = window.left <= box.left and box.right <= window.right
    whole = across and window.top <= box.top and box.bottom <= window.bottom
    return box if whole else box.intersection(window)


def _entry(node: Node, box: Rect, *, takes_taps: bool, secret: bool) -> Entry:
    role, value = node.role, ""
    text = "" if secret else node.text or node.position
    description = tidy(node.description) if node.description else ""
    if is_for_machines(description) or (secret and _may_give_away(node)):
        description = ""
    if role is Role.INPUT:
        value, text = text, node.hint
        if description == tidy(value):
            description = ""
    elif role is Role.SLIDER:
        value, text = text, ""
    elif role is Role.GROUP or (takes_taps and role not in CONTROLS):
        role = Role.BUTTON if takes_taps else Role.TEXT

    text = text and tidy(text)
    if not (text and description):
        words = [text or description] if text or description else []
    elif says(text, description):
        words = [text]
    elif says(description, text):
        words = [description]
    else:  # On iOS a row's text is the value of what its description names.
        words = [text, description] if role is Role.TEXT else [description, text]
    return Entry(node, role, box, words, takes_taps, node.checked, node.focused, value)


def _may_give_away(node: Node) -> bool:
    """Whether the description of a secret field, or of a part of one, may hold the secret."""
    if node.text and node.text in node.description:
        return True
    is_plain_button = node.clickable and not any(map(str.isdigit, node.description))
    return not (node.password or is_plain_button)


def _is_part_of(inner: Entry, outer: Entry) -> bool:
    """Whether a nested control only does what the one around it does."""
    if not inner.takes_taps:
        return False
    if inner.role in CHECKABLE:  # A settings row takes the taps for its switch.
        if inner.box == outer.box:
            return outer.role is Role.BUTTON or outer.role in CHECKABLE
        return outer.role is Role.BUTTON and not inner.node.clickable
    if inner.role is not Role.BUTTON:
        return False
    if not (inner.node.clickable or inner.words):  # Compose's way to say that `outer` is a button.
        return True
    return inner.node.enabled == outer.node.enabled and _fills(inner, outer)


def _repeats(text: Entry, previous: Entry) -> bool:
    inside = text.node.index < previous.node.end
    return text.words == previous.words and (inside or text.box == previous.box)


def _is_currency_of(sign: Entry, amount: Entry) -> bool:
    """Other loose texts stay apart even when they touch: "−", "1" and "+" may be buttons."""
    return (
        len(sign.label) == 1
        and unicodedata.category(sign.label) == "Sc"
        and sign.role is Role.TEXT
        and sign.node.parent == amount.node.parent
        and _touches(sign.box, amount.box)
    )


def _merge(control: Entry, screen: Rect) -> None:
    texts = control.texts
    is_row = not texts or (
        (len(texts) < 2 or control.box.area <= _ROW_SHARE_OF_SCREEN * screen.area)
        and len(texts) <= _ROW_TEXTS
        and sum(len(word) for text in texts for word in text.words) <= _ROW_CHARACTERS
    )
    if is_row and texts:
        _take_words(control)
    if control.role is Role.BUTTON and not control.words and not control.focused:
        # A wordless wrapper adds nothing to the lines inside it.
        inside = control.controls
        control.listed = is_row and not (
            any(inner.words or not inner.listed for inner in inside)
            or sum(inner.box.area for inner in inside) >= control.box.area / 2
        )


def _merge_wrapper(outer: Entry, inner: Entry) -> None:
    """A frame of the same size, such as a pager around a list, needs no line of its own."""
    only_names = outer.role is Role.TEXT and inner.takes_taps
    both_scroll = outer.role in AREAS and inner.role in AREAS and inner.node.scrollable
    agree = not (outer.words and inner.words) or outer.words == inner.words
    if (only_names or both_scroll) and agree and _fills(inner, outer):
        inner.words = inner.words or outer.words
        outer.listed = False


def _fills(inner: Entry, outer: Entry) -> bool:
    return inner.box.area >= 0.9 * outer.box.area


def _take_words(control: Entry) -> None:
    words = control.words
    # A description usually sums up the texts below it. Equal texts, though, are two facts.
    summaries = [*words, control.value] if control.value else [*words]
    previous = None
    for text in control.texts:
        text.listed = False
        if previous and _repeats(text, previous):
            continue
        for word in text.words:
            if any(says(summary, word) for summary in summaries):
                continue
            if previous and words and _touches(previous.box, text.box):
                words[-1] += f" {word}"  # A price in parts: "¥", "310".
            else:
                words.append(word)
            previous = text
        if text.node.description:
            summaries += text.words


def _touches(left: Rect, right: Rect) -> bool:
    beside = left.top < right.bottom and right.top < left.bottom
    return beside and abs(right.left - left.right) <= min(left.height, right.height) / 4


def _name(entry: Entry, nodes: Sequence[Node]) -> str:
    node = entry.node
    if entry.role in CHECKABLE and entry.holder and entry.holder.words:
        return entry.holder.words[0]
    # An icon's name is often on the image inside the clickable frame.
    end = node.index + 1 if entry.role in AREAS else min(node.end, node.index + 4)
    names = [part.identifier for part in nodes[node.index : end]]
    if entry.role is Role.BUTTON and is_for_machines(node.description):
        names.append(node.description)
    return next(filter(None, map(name_from, names)), "")
