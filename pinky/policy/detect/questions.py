"""A bare "OK" does whatever the words above it asked about."""

from pinky.policy.detect.actions import CALL, COMMIT, INSTALL, MESSAGE, NOTHING, PAYMENT, Actions
from pinky.policy.detect.controls import Control
from pinky.policy.detect.lexicon import NONE, Sense
from pinky.policy.detect.scene import Scene

_TEXTS_OF_A_QUESTION = 5
_ASKED = {Sense.PAY: PAYMENT, Sense.SEND: MESSAGE, Sense.CALL: CALL, Sense.INSTALL: INSTALL}


def answer(control: Control, scene: Scene, *, agrees: bool) -> Actions:
    """A control that only goes on, such as "Continue", answers only beside a way out."""
    page = scene.page
    before = page.worded_before(control.node, _TEXTS_OF_A_QUESTION)
    around = [*before, *page.worded_after(control.node, 3)]
    has_way_out = any(Sense.DECLINE in page.mentions(node) for node in around)
    if not agrees and not has_way_out:
        return NOTHING
    question = [
        node
        for node in before
        if node.bounds.top < control.node.bounds.top
        and (page.owner(node) is not node or page.spans(node, 0.5))
    ]
    if any(map(scene.prices.shown_by, question)):
        return PAYMENT
    if not has_way_out:
        return NOTHING  # A notice, such as "Could not send".

    asked = NONE.union(*map(page.mentions, question))
    if Sense.REMOVE in asked:
        return COMMIT
    actions = NOTHING.union(*(_ASKED[sense] for sense in asked & _ASKED.keys()))
    if asked & {Sense.COMMIT, Sense.WARNING}:
        actions |= PAYMENT if scene.at_checkout else COMMIT
    return actions
