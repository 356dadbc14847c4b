"""What a tap on one control does: by its words, else by its name, else by where it stands."""

import re

from pinky.model.effects import Action
from pinky.model.tree import Role
from pinky.policy.detect.controls import Control
from pinky.policy.detect.fields import Purpose
from pinky.policy.detect.lexicon import NONE, Sense, Senses
from pinky.policy.detect.page import TOGGLES, is_field
from pinky.policy.detect.reading import SLIDES
from pinky.policy.detect.scene import Scene, is_phone_number

Actions = frozenset[Action]
NOTHING: Actions = frozenset()
COMMIT = frozenset({Action.COMMIT})
PAYMENT = COMMIT | {Action.PAYMENT}
MESSAGE = COMMIT | {Action.SEND_MESSAGE}


_SPENDING = frozenset({Sense.PAY, Sense.COMMIT, Sense.PRICED, Sense.WALLET})
_ONLY_ALONE = frozenset({Sense.PHONE, Sense.STORE, Sense.PASTE, Sense.PROCEED, Sense.AGREE})
_DEEDS = frozenset({Sense.PAY, Sense.COMMIT, Sense.REMOVE, Sense.SEND, Sense.CALL, Sense.INSTALL})
_INNOCENT = frozenset({Sense.HARMLESS, Sense.DECLINE, Sense.TAB, Sense.PLACE, Sense.SEARCH})
_ADDRESS = re.compile(r"https?://\S|\bwww\.\w", re.IGNORECASE)
_LINES_OF_A_QUESTION = 5


def actions_of(control: Control, scene: Scene) -> Actions:
    node = control.node
    if is_field(node):
        secret = scene.fields.purpose(node) is Purpose.CREDENTIAL
        return frozenset({Action.CREDENTIAL}) if secret else NOTHING

    owner = scene.page.owner(node) or node
    toggles = owner.role in TOGGLES or (control.holds_toggle and control.small)
    actions = frozenset({Action.TOGGLE}) if toggles else NOTHING
    if _names_its_price(control, scene):
        return actions | PAYMENT
    if owner.role in TOGGLES - {Role.SLIDER} and not control.mentioned & SLIDES:
        return actions

    verbs = _verbs(control, scene)
    if toggles and owner.role is not Role.SLIDER and not control.mentioned & SLIDES:
        # A row with a switch or radio button names a choice. A bar with "All" and "Pay" does not.
        verbs &= (control.alone & _DEEDS) if not control.marked else NONE
        return actions | _from_verbs(verbs, control, scene)
    if verbs and scene.layout.is_tab(control, priced=scene.priced):
        return actions
    if verbs & _SPENDING and scene.layout.is_tile(control) and not scene.at_checkout:
        verbs -= NONE if scene.amount_on(control) else _SPENDING
    actions |= _from_verbs(verbs, control, scene) | _from_contents(control, scene)
    if not verbs & _DEEDS:
        actions |= _from_position(control, verbs, scene)
    return actions


def message_from(scene: Scene) -> Actions:
    """A sum in someone's sentence does not make a reply a payment. One that stands alone may."""
    return MESSAGE | PAYMENT if scene.prices.has_price_tag else MESSAGE


def is_understood(control: Control) -> bool:
    return bool(control.label) or any(name.mentioned - {Sense.FILLER} for name in control.names)


def _names_its_price(control: Control, scene: Scene) -> bool:
    """ "Pay $5" pays, whatever kind of control the tree takes it for."""
    return control.small and any(
        Sense.PAY in line.reading.alone and line.reading.amounts for line in control.lines
    )


def _verbs(control: Control, scene: Scene) -> Senses:
    """The orders that the control gives."""
    page, layout = scene.page, scene.layout
    if not control.has_words:
        return control.alone.union(*(name.leading for name in control.names if control.small))

    titles = control.titles
    verbs = NONE.union(*(line.reading.alone for line in titles))
    if control.small:
        verbs |= control.alone
    elif page.card_sized(control.node):
        verbs |= control.alone & {Sense.PAY}
    elif len(control.lines) > len(titles) or titles[0].node is not control.node:
        return NONE  # A sheet or a page that swallows taps is not named by its first words.
    if control.aside:
        return verbs

    governing = NONE.union(*(line.reading.leading for line in titles)) - _ONLY_ALONE
    if governing - verbs and not (layout.is_button(control) or control.mentioned & SLIDES):
        # "Buy gift cards" in a menu opens a page. With a price in sight it might not.
        keep = {Sense.REMOVE, Sense.SEND, Sense.CALL, Sense.LINK} if control.marked else set()
        if control.small and governing & _SPENDING and scene.priced:
            keep |= {Sense.PAY, Sense.COMMIT}
        governing &= keep
    verbs |= governing

    if (
        not verbs
        and not control.mentioned & (_INNOCENT | {Sense.TOTAL})
        and layout.is_button(control)
    ):
        # Words in a language that has no file, on a button that its app calls "btn_pay".
        verbs = NONE.union(*(name.alone & _DEEDS for name in control.names))
    return verbs


def _from_verbs(verbs: Senses, control: Control, scene: Scene) -> Actions:
    layout = scene.layout
    actions = NOTHING
    if Sense.AGREE in verbs or (Sense.PROCEED in verbs and control.marked):
        actions |= _from_question(control, scene, agrees=Sense.AGREE in verbs)
    if Sense.PAY in verbs:
        actions |= PAYMENT
    if Sense.COMMIT in verbs:
        actions |= PAYMENT if scene.priced else COMMIT
    if (
        Sense.PRICED in verbs
        and scene.priced
        and (Sense.PRICED in control.alone or scene.amount_on(control))
    ):
        actions |= PAYMENT
    if Sense.WALLET in verbs and scene.priced and layout.is_button(control):
        actions |= PAYMENT
    if Sense.FORM in verbs and layout.ends_form(control):
        actions |= COMMIT
    if verbs & {Sense.SEND, Sense.REPLY}:
        actions |= _sending(verbs, control, scene)
    if Sense.REMOVE in verbs:
        actions |= _removing(control, scene)
    if Sense.CALL in verbs or (Sense.PHONE in verbs and control.marked and scene.offers_calls):
        actions |= {Action.CALL}
    if Sense.INSTALL in verbs or (Sense.STORE in verbs and "store" in scene.categories):
        actions |= {Action.INSTALL_APP}
    if Sense.LINK in verbs:
        actions |= {Action.OPEN_URL}
    return actions


def _sending(verbs: Senses, control: Control, scene: Scene) -> Actions:
    field = scene.layout.field_beside(control.node)
    if field is not None and not scene.is_search(field):
        return message_from(scene)
    if Sense.SEND not in verbs:
        return NOTHING  # Away from a field, "Reply" opens one.
    return MESSAGE | PAYMENT if scene.priced else MESSAGE


def _removing(control: Control, scene: Scene) -> Actions:
    icon = not any(line.node.text for line in control.lines if line.reading.length)
    if icon and (scene.layout.digit_keys or scene.layout.field_beside(control.node)):
        return frozenset({Action.TYPE})  # Backspace, or the cross that empties a field.
    fee = scene.layout.is_button(control) and scene.amount_on(control)
    return PAYMENT if fee else COMMIT


def _from_question(control: Control, scene: Scene, *, agrees: bool) -> Actions:
    """A bare "OK" does whatever the words above it asked about."""
    page = scene.page
    before = page.worded_before(control.node, _LINES_OF_A_QUESTION)
    around = [*before, *page.worded_after(control.node, 2)]
    has_way_out = any(Sense.DECLINE in page.mentions(node) for node in around)
    if not agrees and not has_way_out:
        return NOTHING
    question = [
        node
        for node in before
        if node.bounds.top < control.node.bounds.top
        and (page.owner(node) is not node or page.spans(node, 0.5))
    ]
    asked = NONE.union(*map(page.mentions, question))
    if any(map(scene.prices.shown_by, question)):
        return PAYMENT
    if not has_way_out:
        return NOTHING  # A notice, such as "Message sent".
    if Sense.REMOVE in asked:
        return COMMIT
    actions = PAYMENT if Sense.PAY in asked else NOTHING
    if asked & {Sense.COMMIT, Sense.WARNING}:
        actions |= PAYMENT if scene.at_checkout else COMMIT
    if Sense.SEND in asked:
        actions |= MESSAGE
    if Sense.CALL in asked:
        actions |= {Action.CALL}
    if Sense.INSTALL in asked:
        actions |= {Action.INSTALL_APP}
    return actions


def _from_contents(control: Control, scene: Scene) -> Actions:
    """A control that shows a phone number calls it, and one that shows an address opens it."""
    page, node = scene.page, control.node
    if control.aside or not page.card_sized(node):
        return NOTHING
    texts = {line.text for line in control.lines}
    if control.marked and len(texts) == 1 and is_phone_number(*texts):
        return frozenset({Action.CALL})
    if control.marked and control.lines and _ADDRESS.search(control.lines[0].text):
        return frozenset({Action.OPEN_URL})
    if node.role is Role.LINK and not any(each.role is Role.WEB for each in page.ancestors(node)):
        return frozenset({Action.OPEN_URL})
    return NOTHING


def _from_position(control: Control, verbs: Senses, scene: Scene) -> Actions:
    """For words that say too little ("Continue"), words in no known language, and no words."""
    layout, page, node = scene.layout, scene.page, control.node
    if not control.small or control.aside or node.role is Role.TAB:
        return NOTHING
    goes_on = bool(verbs & {Sense.PROCEED, Sense.AGREE})
    innocent = not goes_on and bool(
        control.mentioned & _INNOCENT
        or (not control.has_words and any(name.mentioned & _INNOCENT for name in control.names))
    )
    if innocent:
        return NOTHING
    if not control.has_words and control.marked and _ends_composer(control, scene, goes_on):
        return message_from(scene)
    if not scene.priced and not (goes_on and scene.at_checkout):
        return COMMIT if control.mentioned & SLIDES and goes_on else NOTHING

    own = scene.amount_on(control)
    if own and control.marked and _is_price_button(control, scene):
        return PAYMENT | {Action.INSTALL_APP} if "store" in scene.categories else PAYMENT
    if own and layout.is_button(control) and (goes_on or Sense.PAY in control.mentioned):
        return PAYMENT
    if control.mentioned & SLIDES or (goes_on and scene.at_checkout):
        return PAYMENT
    if not layout.is_main(control):
        return NOTHING
    if own or goes_on:
        return PAYMENT
    if not layout.is_button(control):
        return NOTHING
    return (
        PAYMENT if scene.at_checkout or (control.has_words and page.spans(node, 0.45)) else NOTHING
    )


def _ends_composer(control: Control, scene: Scene, is_arrow: bool) -> bool:
    field = scene.layout.field_beside(control.node)
    if field is None or scene.fields.purpose(field) not in (Purpose.COMPOSER, Purpose.OTHER):
        return False
    low = field.bounds.top > scene.page.size.height / 3
    if is_arrow:
        return low
    outermost = scene.layout.controls_beside(field)[-1:] == [control.node]
    trailing = outermost and control.node.bounds.center.x > field.bounds.center.x
    return trailing and not control.label and scene.is_composer(field)


def _is_price_button(control: Control, scene: Scene) -> bool:
    """A store's button shows only the price. A row of such buttons offers a choice of tips."""
    if any(
        line.reading.length > 1 or Sense.TOTAL in line.reading.mentioned for line in control.lines
    ):
        return False
    if "store" in scene.categories:
        return True
    # A web page marks a product's price clickable along with the rest of its card.
    in_web = any(each.role is Role.WEB for each in scene.page.ancestors(control.node))
    bare = not any(line.reading.length for line in control.lines)
    return bare and not in_web and not scene.layout.peers(control.node)
