"""Tells a swipe that scrolls from one that presses or slides a control."""

from itertools import islice

from pinky.model.effects import Effect
from pinky.model.geometry import Point
from pinky.model.inputs import Swipe
from pinky.model.tree import Node
from pinky.policy.detect import keys, taps
from pinky.policy.detect.controls import Control, control_at, controls_at, grown, nodes_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.outcome import combined
from pinky.policy.detect.page import TOGGLES, Page
from pinky.policy.detect.reading import SLIDES
from pinky.policy.detect.scene import Scene

# Shares of the screen's width. A finger may wander by the first and still tap.
_SLOP = 0.04
# Where no list takes the touch away, iOS keeps a button pressed well outside its box.
_PRESS_RETENTION = 0.2


def swipe(gesture: Swipe, scene: Scene) -> Effect:
    start, end, page = gesture.start, gesture.end, scene.page
    if start.distance_to(end) <= _length(page, _SLOP):
        return combined([taps.tap(start, scene), taps.tap(end, scene)])

    effects = []
    if (on_keyboard := taps.keyboard_touch(start, scene)) is not None:
        # A keyboard types the key that the finger leaves it on.
        effects += [on_keyboard, taps.keyboard_touch(end, scene) or Effect()]
        if scene.snapshot.keyboard_area is not None:
            return combined(effects)
    if scene.blank:
        return combined([*effects, keys.UNREADABLE])

    sideways = abs(end.x - start.x) > abs(end.y - start.y)
    under = list(islice(controls_at(page, start), taps.MOST_OVERLAPPING + 1))
    worked = [control for control in under if _is_worked(control, gesture, sideways, page)]
    worked += _slides(gesture, sideways, page)
    effect = taps.work(worked[: taps.MOST_OVERLAPPING], scene)
    effects.append(effect)
    if max(len(under), len(worked)) > taps.MOST_OVERLAPPING or (
        not effect.actions and _may_work_hidden_control(gesture, sideways, under, scene)
    ):
        effects.append(keys.UNREADABLE)
    return combined(effects)


def _is_worked(control: Control, gesture: Swipe, sideways: bool, page: Page) -> bool:
    node = control.node
    scroller = page.scroller(node)
    if not page.button_sized(node):
        return (sideways or scroller is None) and node.bounds.contains(gesture.end)
    margin = _length(page, _SLOP if scroller else _PRESS_RETENTION)
    if grown(node.bounds, margin).contains(gesture.end):
        return True
    # A track or a switch is worked by a swipe that overshoots it.
    is_track = page.spans(node, 0.5) or node.role in TOGGLES
    return sideways and is_track and not _in_carousel(node, page)


def _slides(gesture: Swipe, sideways: bool, page: Page) -> list[Control]:
    """Controls that ask to be slid. The finger starts on a blank knob, beside their words."""
    start = gesture.start
    upwards = not sideways and gesture.end.y < start.y
    low, high = sorted((start.x, gesture.end.x))
    reach = _length(page, 2 * _SLOP)

    def is_level(node: Node) -> bool:
        box = node.bounds
        return abs(box.center.y - start.y) <= max(box.height, reach) and page.button_sized(node)

    slides = [
        node
        for node in page.mentioning(SLIDES)
        if is_level(node) or (upwards and Sense.SLIDE_UP in page.mentions(node))
    ]
    if sideways:  # A track may be unmarked, and say no more than "Pay".
        slides += [
            node
            for node in page.worded
            if low < node.bounds.center.x < high
            and is_level(node)
            and page.owner(node) is None
            and not _in_carousel(node, page)
        ]
    return [control_at(page, node) for node in slides[: taps.MOST_OVERLAPPING + 1]]


def _may_work_hidden_control(
    gesture: Swipe, sideways: bool, under: list[Control], scene: Scene
) -> bool:
    """Scrolling up and down never asks. A short or sideways swipe on a blank spot may pay."""
    page, start = scene.page, gesture.start
    short = start.distance_to(gesture.end) <= _length(page, 3 * _SLOP)
    if not (sideways or short) or taps.is_readable(start, under, scene):
        return False
    if taps.is_on_canvas(start, scene):
        return True
    hits = nodes_at(page, start)
    if sideways and any(_in_carousel(node, page) for node in hits):
        return False
    if not sideways and any(page.scroller(node) for node in hits[:1]):
        return False
    return scene.priced and (scene.at_checkout or _is_low(start, page))


def _in_carousel(node: Node, page: Page) -> bool:
    scroller = page.scroller(node)
    return scroller is not None and scroller.scrollable and page.card_sized(scroller)


def _is_low(point: Point, page: Page) -> bool:
    return point.y >= 0.6 * page.size.height


def _length(page: Page, share: float) -> int:
    return round(share * min(page.size.width, page.size.height))
