"""Tells a swipe that scrolls from one that presses or slides a control."""

from itertools import islice

from attrs import evolve

from pinky.model.effects import Effect
from pinky.model.geometry import Point
from pinky.model.tree import Node, Role
from pinky.policy.detect import keys, pixels, taps, wheels
from pinky.policy.detect.controls import Control, control_at, controls_at, nodes_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.outcome import combined
from pinky.policy.detect.page import TOGGLES, Page
from pinky.policy.detect.reading import SLIDES
from pinky.policy.detect.scene import Scene

# Shares of the screen's width. A finger may wander by the first and still tap.
SLOP = 0.04
# Where no list takes the touch away, iOS keeps a button pressed well outside its box.
_PRESS_RETENTION = 0.2


def stroke(start: Point, end: Point, scene: Scene) -> Effect:
    """A finger that goes straight from one point to the other, and lifts."""
    page = scene.page
    if start.distance_to(end) <= page.length(SLOP):
        return combined([taps.tap(start, scene), taps.tap(end, scene)])

    effects = []
    if (on_keyboard := taps.keyboard_touch(start, scene)) is not None:
        # A keyboard types the key that the finger leaves it on.
        effects += [on_keyboard, taps.keyboard_touch(end, scene) or Effect()]
        if scene.snapshot.keyboard_area is not None:
            return combined(effects)

    sideways = abs(end.x - start.x) > abs(end.y - start.y)
    under = list(islice(controls_at(page, start), taps.MOST_OVERLAPPING + 1))
    if taps.is_unread(start, under, scene):
        effects.append(keys.UNREADABLE)
    worked = [control for control in under if _is_worked(control, end, sideways, page)]
    if sideways or start.distance_to(end) <= page.length(_PRESS_RETENTION):
        worked += pixels.lines_near(start, page, on_words=taps.is_readable(start, under, scene))
    worked += _slides(start, end, sideways, page)
    effect = taps.work(worked[: taps.MOST_OVERLAPPING], scene)
    effects.append(effect)
    if max(len(under), len(worked)) > taps.MOST_OVERLAPPING or (
        not effect.actions and _may_work_hidden_control(start, end, sideways, under, scene)
    ):
        effects.append(keys.UNREADABLE)
    return wheels.with_wheel(combined(effects), start, scene)


def back(start: Point, end: Point, scene: Scene) -> Effect:
    """A page with no way back gets the swipe. It starts at the edge, where nothing lies hidden."""
    effect = stroke(start, end, scene)
    actions = effect.actions - keys.UNREADABLE.actions
    return evolve(effect, actions=actions) if actions else Effect()


def slide_up(start: Point, scene: Scene) -> Effect:
    slides = _slides(start, Point(start.x, start.y - 1), False, scene.page)
    return taps.work(slides[: taps.MOST_OVERLAPPING], scene)


def _is_worked(control: Control, end: Point, sideways: bool, page: Page) -> bool:
    node = control.node
    scroller = page.scroller(node)
    if node.role is Role.SLIDER and (scroller is None or node.bounds.height > node.bounds.width):
        return True
    if not page.button_sized(node):
        return (sideways or scroller is None) and node.bounds.contains(end)
    margin = page.length(SLOP if scroller else _PRESS_RETENTION)
    if node.bounds.grown(margin).contains(end):
        return True
    # A track or a switch is worked by a swipe that overshoots it.
    is_track = page.spans(node, 0.5) or node.role in TOGGLES
    return sideways and is_track and not in_carousel(node, page)


def _slides(start: Point, end: Point, sideways: bool, page: Page) -> list[Control]:
    """Controls that ask to be slid. The finger starts on a blank knob, beside their words."""
    upwards = not sideways and end.y < start.y
    low, high = sorted((start.x, end.x))
    reach = page.length(2 * SLOP)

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
            and not in_carousel(node, page)
        ]
    return [control_at(page, node) for node in slides[: taps.MOST_OVERLAPPING + 1]]


def _may_work_hidden_control(
    start: Point, end: Point, sideways: bool, under: list[Control], scene: Scene
) -> bool:
    """Scrolling up and down never asks. A short or sideways swipe on a blank spot may pay."""
    page = scene.page
    short = start.distance_to(end) <= page.length(3 * SLOP)
    if not (sideways or short) or taps.is_readable(start, under, scene):
        return False
    if taps.is_on_canvas(start, scene):
        return True
    hits = nodes_at(page, start)
    if sideways and any(in_carousel(node, page) for node in hits):
        return False
    if not sideways and any(page.scroller(node) for node in hits[:1]):
        return False
    return scene.priced and (scene.at_checkout or _is_low(start, page))


def in_carousel(node: Node, page: Page) -> bool:
    scroller = page.scroller(node)
    return scroller is not None and scroller.scrollable and page.card_sized(scroller)


def _is_low(point: Point, page: Page) -> bool:
    return point.y >= 0.6 * page.size.height
