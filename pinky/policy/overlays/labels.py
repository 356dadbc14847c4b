"""What one control is known to mean. Its words and its id must agree."""

from pinky.model.tree import Node, Role
from pinky.policy.detect.controls import control_at
from pinky.policy.detect.lexicon import Sense, identifiers
from pinky.policy.detect.page import Page
from pinky.policy.detect.text import identifier_tokens
from pinky.policy.detect.topics import topics_of
from pinky.policy.overlays.phrases import Phrase, id_words

_PRESSED = frozenset({Role.BUTTON, Role.LINK, Role.TEXT, Role.IMAGE, Role.GROUP})
_CLOSERS = frozenset({"close", "dismiss", "xmark", "cross"})
# What a close icon's id may also say. With any other word it may close an account, or a trade.
_CLOSED = frozenset(
    {"ad", "ads", "banner", "dialog", "modal", "popup", "pop", "sheet", "bottom", "paywall"}
    | {"interstitial", "tooltip", "tour", "circle", "fill", "top", "header", "toolbar"}
)
_DEEDS = frozenset(
    {Sense.PAY, Sense.COMMIT, Sense.AGREE, Sense.INSTALL, Sense.SEND, Sense.CALL, Sense.PROCEED}
)
_CONSENTS = frozenset({"allow", "agree", "grant", "accept", "subscribe", "upgrade"})


def says(page: Page, node: Node, *phrases: Phrase) -> bool:
    if node.role not in _PRESSED or not page.button_sized(node):
        return False
    control = control_at(page, node)
    lines = [line.text for line in control.lines] if control.label else []
    is_plain = bool(lines) and not control.holds_toggle
    return is_plain and all(any(it.is_all_of(line) for it in phrases) for line in lines)


def closes(page: Page, node: Node) -> bool:
    """By its label, or for a bare icon by its id."""
    if says(page, node, Phrase.CLOSE):
        return True
    words = id_words(node)
    if not (words & _CLOSERS and node.role in _PRESSED and page.button_sized(node)):
        return False
    rest = sorted(words - _CLOSERS - _CLOSED)
    is_filler = all(Sense.FILLER in entry.senses for entry, _ in identifiers().phrases(rest))
    return is_filler and not control_at(page, node).label


def is_named_for_a_deed(page: Page, node: Node) -> bool:
    """Its id tells on a label that lies."""
    for part in page.nodes[node.index : node.end]:
        words, senses = identifier_tokens(part.identifier), page.name(part).mentioned
        deal = Sense.DEAL in topics_of(" ".join(words)) and "cancel" in words
        if deal or Sense.REMOVE in senses:
            return True
        declines = Sense.DECLINE in senses or {"deny", "reject", "not", "dont"} & set(words)
        if (senses & _DEEDS or _CONSENTS & set(words)) and not declines:
            return True
    return False


def is_grabber(page: Page, node: Node) -> bool:
    words = id_words(node)
    named = "grabber" in words or {"drag", "handle"} <= words
    is_said = bool(node.description) and Phrase.GRABBER.is_all_of(node.description)
    return (named or is_said) and page.button_sized(node)
