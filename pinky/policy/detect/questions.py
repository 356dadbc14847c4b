"""A bare "OK" does whatever the words above it asked about."""

from pinky.policy.detect.actions import CALL, COMMIT, INSTALL, MESSAGE, NOTHING, PAYMENT, Actions
from pinky.policy.detect.controls import Control
from pinky.policy.detect.lexicon import NONE, Sense
from pinky.policy.detect.page import same_line
from pinky.policy.detect.scene import Scene
from pinky.policy.detect.text import QUESTION_MARKS, fold
from pinky.policy.detect.topics import topics_of

_TEXTS_OF_A_QUESTION = 5
_LONGEST_ANSWER = 3  # Words.
_SHORTEST_ECHO = 4  # UTF-8 bytes: "No" is part of too many questions, "退出" is not.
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


def unknown_answer(control: Control, scene: Scene) -> Actions:
    """Unknown words on one of a pair of buttons under a question.

    An app asks before what matters, and in any language the button that goes ahead tends to repeat
    the question's verb.
    """
    page, node = scene.page, control.node
    if control.mentioned or not control.has_words or not scene.layout.is_button(control):
        return NOTHING
    if control.lines[0].reading.length > _LONGEST_ANSWER:
        return NOTHING
    questions = [
        line
        for each in page.worded_before(node, _TEXTS_OF_A_QUESTION)
        if page.is_caption(each) and each.bounds.bottom <= node.bounds.top
        for line in page.lines(each)
        if line.endswith(QUESTION_MARKS)
    ]
    if not questions:
        return NOTHING
    around = [*page.worded_before(node, 2), *page.worded_after(control.lines[-1].node, 2)]
    if sum(same_line(each.bounds, node.bounds) for each in around) != 1:
        return NOTHING
    actions = answer(control, scene, agrees=False)
    said = fold(control.lines[0].text)
    echoes = len(said.encode()) >= _SHORTEST_ECHO and any(said in fold(each) for each in questions)
    return actions | COMMIT if echoes and Sense.ALTER not in topics_of(said) else actions
