"""Puts the ways of hiding together, for one screen."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve, field, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Alert, App, Snapshot
from pinky.model.tree import Node, Role
from pinky.policy.detect import credential_fields
from pinky.policy.redaction import codes as one_time
from pinky.policy.redaction.draft import Areas, Draft
from pinky.policy.redaction.fields import Values, empty_fields
from pinky.policy.redaction.other_apps import pieces_on
from pinky.policy.redaction.own_page import names_pinky
from pinky.policy.redaction.pieces import Piece
from pinky.screen.gaps import status_strip

HIDDEN = "hidden"

_SHORTEST_EXCERPT = 8  # Characters. A label may be a hidden text cut short.


@frozen
class Redacted:
    snapshot: Snapshot  # Its nodes have the indexes of the original's.
    covers: tuple[Rect, ...]  # What a screenshot must not show.
    hidden: tuple[Rect, ...] = ()  # Other apps' notifications, cards and widgets.
    _erased: Sequence[Node] = field(default=(), repr=False)
    _values: Values = field(factory=Values, repr=False)
    _codes: one_time.Codes | None = field(default=None, repr=False)

    def conceal(self, text: str) -> str:
        """Mask in any other text what this screen hides.

        It is not for text that the agent wrote: the answer would tell it whether it guessed right.
        """
        if self._erased:
            text = self._without_erased(text)
        text = self._values.conceal(text)
        return self._codes.conceal(text) if self._codes else text

    def _without_erased(self, text: str) -> str:
        shown = _words(self.snapshot.nodes)
        rest = tidied = " ".join(text.split())
        if tidied in shown:
            return text
        excerpt = tidied.rstrip("….")
        for words in sorted(_words(self._erased) - shown, key=len, reverse=True):
            if len(excerpt) >= _SHORTEST_EXCERPT and excerpt in words:
                return HIDDEN
            if words in rest:
                whole = rf"(?<![A-Za-z\d]){re.escape(words)}(?![A-Za-z\d])"
                rest = re.sub(whole, HIDDEN, rest)
        return text if rest == tidied else rest


def shows_other_apps(snapshot: Snapshot) -> bool:
    """Whether `redact` has any use for `may_show` on this screen."""
    return any(pieces_on(snapshot))


def redact(
    snapshot: Snapshot,
    *,
    may_show: Callable[[str], bool] = lambda name: True,
    may_hear: Callable[[App], bool] = lambda app: True,
    mask_codes: bool = True,
) -> Redacted:
    """`may_show` is given an app's name or id, or "" for content whose app cannot be told.

    `may_hear` is given the app that a toast or a notification is from.
    """
    whole_screen = Rect.of(snapshot.size)
    tree = snapshot.tree
    draft = Draft(list(snapshot.nodes), [] if tree else [whole_screen])

    hidden: list[Rect] = []
    erased: list[Node] = []
    for piece in pieces_on(snapshot):
        parts = draft.nodes[piece.root.index : piece.root.end]
        if piece.allowed(may_show) and not any(map(names_pinky, _words(parts))):
            draft.covers += piece.thumbnails  # No one can tell what is in a picture of an app.
        else:
            _hide(draft, piece, parts)
            hidden.append(piece.box)
            erased += parts

    gone = {node.index for node in erased}
    secret = credential_fields(tree, snapshot.size) if tree else frozenset()
    fields = [draft.nodes[at] for at in sorted(secret - gone)]
    values = empty_fields(draft, fields) if fields else Values()
    if any(node.focused for node in fields):  # Its keys pop up, and it suggests the code.
        draft.covers += _keyboard(snapshot)
    erased += _erase_lines_under(draft, [*draft.covers, *snapshot.foreign])
    if snapshot.pixels_only:  # Banners slide through it, and Live Activities show there.
        draft.covers.append(status_strip(snapshot.size))

    said = [alert.text for alert in snapshot.alerts]
    codes = one_time.mask_codes(draft, said) if mask_codes else None
    if codes and codes.keys:
        draft.covers += _keyboard(snapshot)
    alerts = tuple(
        _concealed(alert, values, codes)
        for alert in snapshot.alerts
        if alert.app.id and may_hear(alert.app) and not names_pinky(alert.text)
    )
    if any(alert.showing and alert not in alerts for alert in snapshot.alerts):
        draft.covers.append(whole_screen)  # A phone does not say where a toast is.
        erased += _erase_lines_under(draft, [whole_screen])
    alerts = tuple(alert for alert in alerts if not alert.told)

    if draft.covers or erased or alerts != snapshot.alerts:
        tree = tree and evolve(tree, nodes=tuple(draft.nodes))
        snapshot = evolve(snapshot, tree=tree, alerts=alerts)
    covers = tuple(dict.fromkeys(draft.covers))
    return Redacted(snapshot, covers, tuple(hidden), erased, values, codes)


def _concealed(alert: Alert, values: Values, codes: one_time.Codes | None) -> Alert:
    text = values.conceal(alert.text)
    return evolve(alert, text=codes.conceal(text) if codes else text)


def _hide(draft: Draft, piece: Piece, parts: Sequence[Node]) -> None:
    for part in parts:
        draft.erase(part)
    # As a button it gets a line of its own, and covers what lies under it.
    draft.nodes[piece.root.index] = evolve(
        draft.nodes[piece.root.index],
        role=Role.BUTTON,
        text=HIDDEN,
        clickable=True,
        focused=any(part.focused for part in parts),
    )
    draft.covers.append(piece.box)


def _erase_lines_under(draft: Draft, boxes: Sequence[Rect]) -> list[Node]:
    """OCR reads the pixels from before they were covered."""
    if not boxes:
        return []
    covered = Areas(boxes)
    lines = [node for node in draft.nodes if node.ocr and covered.touch(node.bounds)]
    for line in lines:
        draft.erase(line)
    return lines


def _keyboard(snapshot: Snapshot) -> list[Rect]:
    area = snapshot.likely_keyboard_area
    return [area] if area else []


def _words(nodes: Sequence[Node]) -> set[str]:
    texts = (words for node in nodes for words in (node.text, node.description, node.hint))
    return {" ".join(words.split()) for words in texts if words} - {""}
