"""Picks, of all the words on a control, those that say what it does."""

from pinky.model.tree import Role
from pinky.policy.detect.controls import Control
from pinky.policy.detect.lexicon import NONE, Sense, Senses
from pinky.policy.detect.reading import INNOCENT, SLIDES
from pinky.policy.detect.scene import Scene

DEED_VERBS = frozenset(
    {Sense.PAY, Sense.COMMIT, Sense.REMOVE, Sense.SEND, Sense.CALL, Sense.INSTALL}
)
_SPENDING = frozenset({Sense.PAY, Sense.COMMIT, Sense.PRICED, Sense.WALLET})
_ONLY_ALONE = frozenset({Sense.PHONE, Sense.STORE, Sense.PASTE, Sense.PROCEED, Sense.AGREE})
_ALSO_ON_ROWS = frozenset({Sense.REMOVE, Sense.SEND, Sense.CALL, Sense.LINK})


def verbs_of(control: Control, scene: Scene) -> Senses:
    layout = scene.layout
    verbs = _said(control, scene) if control.has_words else _named(control)
    if verbs and layout.is_tab(control, priced=scene.priced):
        return NONE
    opens_a_service = verbs & _SPENDING and layout.is_tile(control)
    if opens_a_service and not scene.at_checkout and not scene.amount_on(control):
        return verbs - _SPENDING
    return verbs


def _named(control: Control) -> Senses:
    """An icon goes by what its app calls it."""
    if not control.small:
        return control.alone
    shows_a_number = any(character.isdigit() for character in control.label)
    return control.alone.union(
        *(name.alone if shows_a_number else name.leading for name in control.names)
    )


def _said(control: Control, scene: Scene) -> Senses:
    titles = control.titles
    verbs = NONE.union(*(line.reading.alone for line in titles))
    if control.small:
        verbs |= control.alone
    elif scene.page.card_sized(control.node):
        verbs |= control.alone & {Sense.PAY}
    elif len(control.lines) > len(titles):
        return NONE  # A sheet or a page that swallows taps is not named by its first words.
    if control.aside:
        return verbs

    leading = _wordy(control, scene).union(*(line.reading.leading for line in titles))
    if governing := leading - verbs - _ONLY_ALONE:
        verbs |= governing & _believable(control, scene)
    unknown = not verbs and not control.mentioned & (INNOCENT | {Sense.TOTAL})
    if unknown and scene.layout.is_button(control):
        # Words in a language that has no file, on a button that its app calls "btn_pay".
        return NONE.union(*(name.alone & DEED_VERBS for name in control.names))
    return verbs


def _wordy(control: Control, scene: Scene) -> Senses:
    """A long sentence gives no order, unless it is on a button."""
    verbs = NONE.union(*(line.reading.wordy for line in control.titles)) & DEED_VERBS
    if not verbs or not scene.layout.is_button(control):
        return NONE
    return verbs if control.node.role is Role.BUTTON or scene.priced else NONE


def _believable(control: Control, scene: Scene) -> Senses:
    """The verbs that count here when other words go with them.

    "Buy gift cards" in a menu opens a page. On a button, or with a price in sight, it may not.
    """
    page, layout, node = scene.page, scene.layout, control.node
    if control.mentioned & SLIDES:
        return frozenset(Sense)
    if not layout.is_button(control):
        believable = _ALSO_ON_ROWS if control.marked else NONE
        priced = control.small and scene.priced
        return believable | {Sense.PAY, Sense.COMMIT} if priced else believable
    if page.scroller(node) is None or page.spans(node, 0.4) or scene.priced:
        return frozenset(Sense)
    return frozenset(Sense) - (_SPENDING if layout.is_crowded(node) else {Sense.PAY})
