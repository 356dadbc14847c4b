"""What a tap on one control does: by its words, else by its name, else by where it stands."""

from pinky.model.tree import Role
from pinky.policy.detect.actions import (
    CALL,
    COMMIT,
    CREDENTIAL,
    EDIT,
    INSTALL,
    MESSAGE,
    NOTHING,
    OPEN_URL,
    PAYMENT,
    TOGGLE,
    Actions,
)
from pinky.policy.detect.controls import Control, Line
from pinky.policy.detect.fields import Purpose
from pinky.policy.detect.lexicon import Sense, Senses
from pinky.policy.detect.links import opens_link
from pinky.policy.detect.page import TOGGLES, is_field
from pinky.policy.detect.pixels import pieces
from pinky.policy.detect.position import from_position
from pinky.policy.detect.questions import answer, unknown_answer
from pinky.policy.detect.reading import INNOCENT, SLIDES
from pinky.policy.detect.scene import Scene, is_phone_number
from pinky.policy.detect.topics import topics_of
from pinky.policy.detect.verbs import DEED_VERBS, verbs_of

_LONGEST_ORDER = 4  # Words.
_LONGEST_PLACING = 5
_NOT_PLACING = frozenset({Sense.PLACE, Sense.NEGATION, Sense.REMOVE, Sense.DECLINE})


def actions_of(control: Control, scene: Scene) -> Actions:
    node = control.node
    if is_field(node):
        return CREDENTIAL if scene.fields.purpose(node) is Purpose.CREDENTIAL else NOTHING
    actions = NOTHING
    for each in (control, *pieces(control, scene.page)):
        deeds = _deeds(each, scene)
        actions |= deeds | scene.settings.changed_by(each, deeds)
    return actions


def _deeds(control: Control, scene: Scene) -> Actions:
    node = control.node
    role = (scene.page.owner(node) or node).role
    toggles = role in TOGGLES or (control.holds_toggle and control.small)
    actions = TOGGLE if toggles else NOTHING
    if _names_its_price(control):
        return actions | PAYMENT
    if toggles and role is not Role.SLIDER and not control.mentioned & SLIDES:
        return actions | _beside_toggle(control, role, scene)

    verbs = verbs_of(control, scene)
    actions |= _from_verbs(verbs, control, scene) | _from_contents(control, scene)
    if _calls_off(control):
        return actions | _removing(control, scene)
    if Sense.PAY not in verbs and _places_an_order(control, scene):
        return actions | PAYMENT
    if not verbs & DEED_VERBS and role is not Role.TAB:
        actions |= from_position(control, scene, goes_on=bool(verbs & {Sense.PROCEED, Sense.AGREE}))
    return actions if verbs else actions | unknown_answer(control, scene)


def _names_its_price(control: Control) -> bool:
    """Such a control pays, whatever kind of control the tree takes it for."""
    return control.small and any(
        Sense.PAY in line.reading.alone and line.reading.amounts for line in control.lines
    )


def _calls_off(control: Control) -> bool:
    """ "Cancel" backs out of a dialog, but "Cancel my appointment" does more."""
    return control.marked and any(
        ({Sense.UNDO, Sense.DEAL} <= (topics := topics_of(line.text)) or _signs_out(line, topics))
        and line.reading.length <= _LONGEST_ORDER
        and not line.reading.mentioned & {Sense.PLACE, Sense.PAY}
        for line in control.titles
    )


def _places_an_order(control: Control, scene: Scene) -> bool:
    """Any verb of doing with any name for an order: no list could hold every pair."""
    return any(
        line.reading.length <= _LONGEST_PLACING
        and not line.reading.mentioned & _NOT_PLACING
        and (topics := topics_of(line.text)) >= {Sense.ENACT, Sense.PURCHASE}
        and not topics & {Sense.UNDO, Sense.FINISHED}
        for line in control.titles
    ) and scene.layout.is_button(control)


def _signs_out(line: Line, topics: Senses) -> bool:
    return Sense.LEAVE in topics and Sense.NEGATION not in line.reading.mentioned


def _beside_toggle(control: Control, role: Role, scene: Scene) -> Actions:
    """Words by a switch name a choice. A wide Pay button can call itself checkable, though."""
    if role in TOGGLES:
        is_button = role is not Role.RADIO and scene.page.spans(control.node, 0.6)
        return PAYMENT if is_button and Sense.PAY in control.alone else NOTHING
    return NOTHING if control.marked else _from_verbs(control.alone & DEED_VERBS, control, scene)


def _from_verbs(verbs: Senses, control: Control, scene: Scene) -> Actions:
    actions = NOTHING
    if not verbs:
        return actions
    if Sense.AGREE in verbs or (Sense.PROCEED in verbs and control.marked):
        actions |= answer(control, scene, agrees=Sense.AGREE in verbs)
    if Sense.PAY in verbs or _spends_here(verbs, control, scene):
        actions |= PAYMENT
    if Sense.COMMIT in verbs or (Sense.FORM in verbs and scene.layout.ends_form(control)):
        actions |= COMMIT
    if verbs & {Sense.SEND, Sense.REPLY}:
        actions |= _sending(verbs, control, scene)
    if Sense.REMOVE in verbs:
        actions |= _removing(control, scene)
    if Sense.CALL in verbs or (Sense.PHONE in verbs and control.marked and scene.offers_calls):
        actions |= CALL
    if Sense.INSTALL in verbs or (Sense.STORE in verbs and "store" in scene.categories):
        actions |= INSTALL
    if Sense.LINK in verbs:
        actions |= OPEN_URL
    return actions


def _spends_here(verbs: Senses, control: Control, scene: Scene) -> bool:
    """Verbs that cost money only where an amount shows."""
    if not verbs & {Sense.COMMIT, Sense.PRICED, Sense.WALLET} or not scene.priced:
        return False
    if Sense.COMMIT in verbs or (Sense.WALLET in verbs and scene.layout.is_button(control)):
        return True
    wide = scene.page.spans(control.node, 0.4) and not control.mentioned & INNOCENT
    return Sense.PRICED in verbs and (
        Sense.PRICED in control.alone or wide or bool(scene.amount_on(control))
    )


def _sending(verbs: Senses, control: Control, scene: Scene) -> Actions:
    field = scene.layout.field_beside(control.node)
    if field is not None and not scene.is_search(field):
        return scene.sending
    if Sense.SEND not in verbs:
        # "Share" under a caption posts it. Away from a field, "Reply" opens one.
        return MESSAGE if scene.layout.ends_form(control) else NOTHING
    return MESSAGE | PAYMENT if scene.priced or scene.at_checkout else MESSAGE


def _removing(control: Control, scene: Scene) -> Actions:
    is_icon = not any(line.node.text for line in control.lines if line.reading.length)
    if is_icon and (scene.layout.digit_keys or scene.layout.field_beside(control.node)):
        return EDIT  # Backspace, or the cross that empties a field.
    names_a_fee = scene.layout.is_button(control) and scene.amount_on(control)
    return PAYMENT if names_a_fee else COMMIT


def _from_contents(control: Control, scene: Scene) -> Actions:
    """A control that shows a phone number calls it, and one that shows an address opens it."""
    lines = control.lines
    is_number = len(lines) == 1 and is_phone_number(lines[0].text)
    if is_number and control.marked and scene.page.card_sized(control.node):
        return CALL
    return OPEN_URL if opens_link(control, scene) else NOTHING
