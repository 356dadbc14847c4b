"""Finds where iOS's own screens show something of another app, and of which."""

import re
from collections.abc import Iterator, Sequence

from pinky.model.geometry import Size
from pinky.model.tree import Node, Role
from pinky.policy.redaction.pieces import AFTER_NAME, Form, Piece

_WALLET = "com.apple.Passbook"
_NOTIFICATION = re.compile(r"Notification(ShortLookView|LongLookView|Cell)|ListCell").fullmatch
_CARD = re.compile(r"card:([^:]*)").match
_COVER_SHEET = "SBCoverSheetWindow"
_SMALLEST_WIDGET = 0.3  # Of the screen's shorter side. An icon with its name is under a quarter.
_LARGEST_PART = 0.6  # Of the screen's area.
_WHOLE = 0.9


def springboard_pieces(nodes: Sequence[Node], root: Node, size: Size) -> Iterator[Piece]:
    if any("Apple Pay" in (it.text, it.description) for it in nodes[root.index : root.end]):
        yield Piece.of(Form.WIDGET, nodes[root.index : root.end], {_WALLET})
        return
    index, sheet_end, list_end = root.index, 0, 0
    while index < root.end:
        node = nodes[index]
        parts, share = nodes[index : node.end], _share(node, size)
        if node.role is Role.STATUS_BAR:
            pass
        elif _NOTIFICATION(node.identifier):
            yield Piece.of(Form.NOTIFICATION, parts, _senders(parts))
        elif card := _CARD(node.identifier):
            # The app that lies under an alert or Control Centre has a card too, of full size.
            pictures = (node.bounds,) if share < _WHOLE else ()
            yield Piece.of(Form.CARD, parts, {card[1]}, pictures)
        elif share < _LARGEST_PART and _is_widget(node, size):
            yield Piece.of(Form.WIDGET, parts, {node.description})
        elif index < list_end and share < _LARGEST_PART and (node.text or node.description):
            yield Piece.of(Form.NOTIFICATION, parts, set())  # Such as a Live Activity.
        else:
            if node.identifier == _COVER_SHEET:
                sheet_end = node.end
            elif index < sheet_end and node.role is Role.LIST:
                list_end = max(list_end, node.end)
            index += 1
            continue
        index = node.end


def _senders(parts: Sequence[Node]) -> set[str]:
    """iOS starts the label with the app's name: "MAIL, now, Title, Body"."""
    labels = (it.description for it in parts if _NOTIFICATION(it.identifier) and it.description)
    return {AFTER_NAME.split(label)[0].strip() for label in labels}


def _is_widget(node: Node, size: Size) -> bool:
    """It is a large icon that has its app's name."""
    least = _SMALLEST_WIDGET * min(size.width, size.height)
    is_large = min(node.bounds.width, node.bounds.height) >= least
    return is_large and node.role is Role.BUTTON and bool(node.description)


def _share(node: Node, size: Size) -> float:
    return node.bounds.area / max(1, size.area)
