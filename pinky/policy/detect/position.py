"""Judges a control by where it stands, when its words say too little or are unknown."""

import re

from pinky.model.tree import Node
from pinky.policy.detect.actions import COMMIT, INSTALL, NOTHING, PAYMENT, Actions
from pinky.policy.detect.controls import Control
from pinky.policy.detect.fields import Purpose
from pinky.policy.detect.lexicon import NONE, Sense
from pinky.policy.detect.reading import INNOCENT, SLIDES
from pinky.policy.detect.scene import Scene

_RANGE = re.compile(r"\d ?[-–~]")


def from_position(control: Control, scene: Scene, *, goes_on: bool) -> Actions:
    """`goes_on` says that its words are "Continue", "OK", an arrow or the like."""
    if not control.small or control.aside or (not goes_on and _is_innocent(control)):
        return NOTHING
    if not control.has_words and control.marked and _ends_composer(control, scene, goes_on):
        return scene.sending
    if control.marked and not control.mentioned and _follows_a_draft(control, scene):
        return scene.sending
    if goes_on and scene.at_checkout:
        return PAYMENT
    if not scene.priced:
        return COMMIT if goes_on and control.mentioned & SLIDES else NOTHING
    if _is_price_button(control, scene):
        return PAYMENT | INSTALL if "store" in scene.categories else PAYMENT
    return PAYMENT if _ends_purchase(control, scene, goes_on) else NOTHING


def _is_innocent(control: Control) -> bool:
    said = control.mentioned
    if not control.has_words:
        return bool(said.union(*(name.mentioned for name in control.names)) & INNOCENT)
    # "Confirm details" reads like the name of a page, but at the end of a checkout it is not.
    return bool(said & INNOCENT - ({Sense.PLACE} if Sense.COMMIT in said else NONE))


def _ends_purchase(control: Control, scene: Scene, goes_on: bool) -> bool:
    layout, node = scene.layout, control.node
    if control.mentioned & SLIDES or (goes_on and layout.is_pinned_low(node)):
        return True
    priced, is_button = bool(scene.amount_on(control)), layout.is_button(control)
    if priced and is_button and (goes_on or Sense.PAY in control.mentioned):
        return True
    if not layout.is_main(control):
        return False
    wide = control.has_words and scene.page.spans(node, 0.45)
    return priced or goes_on or (is_button and (wide or scene.at_checkout))


def _ends_composer(control: Control, scene: Scene, is_arrow: bool) -> bool:
    field = _message_field_beside(control, scene)
    if field is None:
        return False
    if is_arrow:
        return field.bounds.top > scene.page.size.height / 3
    return _trails(control, field, scene) and not control.label and scene.is_composer(field)


def _follows_a_draft(control: Control, scene: Scene) -> bool:
    """In any language, the last control beside text typed at the foot of a screen sends it."""
    field = _message_field_beside(control, scene)
    return (
        field is not None
        and bool(field.text)
        and not control.has_known_name
        and scene.layout.is_pinned_low(field)
        and _trails(control, field, scene)
    )


def _message_field_beside(control: Control, scene: Scene) -> Node | None:
    """One that is not known to be for something else."""
    field = scene.layout.field_beside(control.node)
    fits = field is not None and scene.fields.purpose(field) in (Purpose.COMPOSER, Purpose.OTHER)
    return field if fits else None


def _trails(control: Control, field: Node, scene: Scene) -> bool:
    outermost = scene.layout.controls_beside(field)[-1:] == [control.node]
    return outermost and control.node.bounds.center.x > field.bounds.center.x


def _is_price_button(control: Control, scene: Scene) -> bool:
    """A store's button shows only the price. A row of such buttons offers a choice of tips."""
    if not control.marked or not scene.amount_on(control) or _RANGE.search(control.label):
        return False
    words = sum(line.reading.length for line in control.lines)
    if "store" in scene.categories:
        return words <= 1  # "$4.99/month"
    # A web page marks a product's price clickable along with the rest of its card.
    return not (words or scene.page.in_web(control.node) or scene.layout.peers(control.node))
