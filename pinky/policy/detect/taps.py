"""What a finger does where it lands."""

from collections.abc import Sequence
from itertools import islice

from attrs import evolve

from pinky.model.effects import Effect
from pinky.model.geometry import Point
from pinky.model.tree import Role
from pinky.policy.detect import keys, pixels, wheels
from pinky.policy.detect.controls import Control, control_at, controls_at, nodes_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.meaning import actions_of
from pinky.policy.detect.outcome import combined, effect_on
from pinky.policy.detect.page import encloses, is_field
from pinky.policy.detect.scene import Scene

MOST_OVERLAPPING = 32  # Past so many controls at one point, the rest are unread rather than slow.
_LONGEST_KEY = 12  # Characters, as in "7, PQRS 7".
_ACTION_KEY = frozenset({Sense.PROCEED, Sense.AGREE, Sense.SEND, Sense.SEARCH, Sense.PAY})


def tap(at: Point, scene: Scene) -> Effect:
    on_keyboard = keyboard_touch(at, scene)
    if on_keyboard is not None and scene.snapshot.keyboard_area is not None:
        return on_keyboard
    on_app = wheels.with_wheel(_app_touch(at, scene), at, scene)
    return on_app if on_keyboard is None else combined([on_app, on_keyboard])


def keyboard_touch(at: Point, scene: Scene) -> Effect | None:
    """None when the point is not on the on-screen keyboard."""
    page, area = scene.page, scene.snapshot.likely_keyboard_area
    under = [node for node in page.controls if node.role is Role.KEY and node.bounds.contains(at)]
    inside = area is not None and area.contains(at)
    if not inside and not under:
        return None
    in_corner = (
        area is not None
        and inside
        and at.x >= area.right - area.width / 4
        and at.y >= area.center.y
    )
    if in_corner or any(control_at(page, key).mentioned & _ACTION_KEY for key in under[:4]):
        return combined([keys.edit(scene), keys.enter(scene)])
    return keys.edit(scene)


def work(controls: Sequence[Control], scene: Scene) -> Effect:
    return combined(
        _work(control, scene) for control in controls if control.node.role is not Role.KEY
    )


def is_readable(at: Point, controls: Sequence[Control], scene: Scene) -> bool:
    """Android can hide a Pay button from the tree, so words merely near the finger do not count."""
    page = scene.page
    for control in controls:
        node = control.node
        if not node.bounds.contains(at):
            continue
        if is_field(node) or any(
            line.node.bounds.contains(at) for line in control.lines if control.label
        ):
            return True
        if control.marked and page.card_sized(node) and control.understood:
            return True
        if control.marked and not control.small and _is_picture_of_card(control, scene):
            return True
    return False


def is_unread(at: Point, controls: Sequence[Control], scene: Scene) -> bool:
    """Whether no touch there can be judged, not even one that would only scroll."""
    if scene.blank and not pixels.is_on_a_line(at, scene.page):
        return True
    return bool(scene.snapshot.illegible) and (
        pixels.is_near_illegible(at, scene) or not is_readable(at, controls, scene)
    )


def is_on_canvas(at: Point, scene: Scene) -> bool:
    """A game or a web view that fills the screen and tells nothing of what it draws."""
    page = scene.page
    if pixels.is_on_a_line(at, page):
        return False
    half = page.size.area / 2
    return any(
        node.end == node.index + 1
        and node.bounds.area >= half
        and not any(
            encloses(node.bounds, other.bounds)
            for other in page.worded
            if other is not node and not other.ocr
        )
        and (node.role is Role.WEB or not page.lines(node))
        and not is_field(node)
        for node in nodes_at(page, at)[:1]
    )


def _app_touch(at: Point, scene: Scene) -> Effect:
    controls = list(islice(controls_at(scene.page, at), MOST_OVERLAPPING + 1))
    readable = is_readable(at, controls, scene)
    near = islice(pixels.lines_near(at, scene.page, on_words=readable), MOST_OVERLAPPING)
    effect = work([*controls, *near], scene)
    if len(controls) > MOST_OVERLAPPING or is_unread(at, controls, scene):
        unreadable = True
    elif effect.actions:
        unreadable = False
    else:
        unreadable = (
            is_on_canvas(at, scene)
            or (not readable and scene.priced)
            or any(pixels.may_end_purchase(control.node, scene) for control in controls)
        )
    return (
        evolve(effect, actions=effect.actions | keys.UNREADABLE.actions) if unreadable else effect
    )


def _work(control: Control, scene: Scene) -> Effect:
    if Sense.PASTE in control.alone:
        return effect_on(control, keys.edit(scene).actions, scene)
    is_digit = len(control.label) <= _LONGEST_KEY and control.node.index in scene.layout.digit_keys
    if scene.shows_pin_pad if is_digit else _is_blank_pin_key(control, scene):
        return Effect(keys.SECRET_EDIT)  # Neither the key's digit nor its place may be recorded.
    if _is_drawn_pin_key(control, scene):
        return Effect(keys.SECRET_EDIT)
    actions = actions_of(control, scene)
    if is_digit and scene.page.fields:
        actions |= keys.edit(scene).actions
    return effect_on(control, actions, scene)


def _is_blank_pin_key(control: Control, scene: Scene) -> bool:
    """Some banks tell nothing of their keypad's keys."""
    return (
        not control.understood
        and control.node.bounds.top > scene.page.size.height / 3
        and bool(scene.layout.peers(control.node))
        and any(map(is_field, scene.focus))
        and scene.edits_a_secret
    )


def _is_drawn_pin_key(control: Control, scene: Scene) -> bool:
    """OCR runs a row of keys together, and misses some."""
    is_digits = control.node.ocr and control.label.replace(" ", "").isdigit()
    return is_digits and scene.fields.pixels_ask_for_a_secret


def _is_picture_of_card(control: Control, scene: Scene) -> bool:
    page = scene.page
    card = page.owner_around(control.node)
    return card is not None and page.card_sized(control.node) and bool(page.worded_inside(card, 1))
