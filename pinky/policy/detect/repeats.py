"""Gestures of several touches or fingers, of which one judgement must cover no more than one deed.

A later touch lands on whatever the first one opened, which nobody has seen.
"""

from itertools import islice

from pinky.model.effects import Action, Effect
from pinky.model.geometry import Point
from pinky.model.inputs import Drag, Pinch, Strokes, fingers_of, touches_of
from pinky.model.tree import Role
from pinky.policy.detect import drags, edges, keys, swipes, taps
from pinky.policy.detect.actions import DEEDS, EDIT, SECURITY
from pinky.policy.detect.controls import controls_at, nodes_at
from pinky.policy.detect.page import is_field
from pinky.policy.detect.scene import Scene

_SURFACE = 0.2  # Of the screen's area.
_TWO_CONTROLS = "Each finger would work a control of its own. Tap them one at a time."
_ONCE = (
    "The first touch may work what is there, and the next would do it again or land on whatever "
    "it opened. Use phone_tap, once. To zoom, use zoom_in. To select text, tap its field first."
)


def after_the_first(input: Strokes, scene: Scene) -> Effect:
    return keys.UNREADABLE if _unsure(input, scene) else Effect()


def objection(input: Strokes | Pinch, scene: Scene) -> str:
    """Why not even a person's Allow may send it, if that is so."""
    for touch in touches_of(input):
        fingers = fingers_of(touch)
        if len(fingers) > 1 and _do_more_than_one([drags.drag(it, scene) for it in fingers]):
            return _TWO_CONTROLS
    if isinstance(input, Pinch):
        return ""
    works = any(_works_something(finger, scene) for finger in _earlier(input))
    return _ONCE if works or (len(input.touches) > 2 and _unsure(input, scene)) else ""


def _do_more_than_one(effects: list[Effect]) -> bool:
    """Beside a payment any other control counts, since it may change the sum that was allowed."""
    pays = any(Action.PAYMENT in effect.actions for effect in effects)
    counted = (it for it in effects if it.actions & (DEEDS | SECURITY) or (pays and it.bounds))
    return len({effect.bounds for effect in counted}) > 1


def _earlier(input: Strokes) -> set[Drag]:
    return {finger for touch in input.touches[:-1] for finger in fingers_of(touch)}


def _unsure(input: Strokes, scene: Scene) -> bool:
    return any(
        _stays(finger, scene) and not _opens_nothing(finger.start, scene)
        for finger in _earlier(input)
    )


def _stays(finger: Drag, scene: Scene) -> bool:
    return finger.start.distance_to(finger.end) <= scene.page.length(3 * swipes.SLOP)


def _works_something(finger: Drag, scene: Scene) -> bool:
    page, at, app = scene.page, finger.start, scene.snapshot.app
    # Two taps lock many phones on the home screen or the status bar, and call Siri at the bottom.
    if (app and app.home) or edges.is_on_a_bar(at, scene):
        return True
    actions = drags.drag(finger, scene).actions
    if _is_photo_or_map(at, scene):  # It asks, as one tap there does.
        actions -= keys.UNREADABLE.actions
    if actions - EDIT - {Action.CREDENTIAL} or taps.keyboard_touch(at, scene) is not None:
        return True
    return any(
        control.marked
        and page.card_sized(control.node)
        and (_stays(finger, scene) or control.node.bounds.contains(finger.end))
        and not _is_being_edited(at, scene)
        for control in islice(controls_at(page, at), taps.MOST_OVERLAPPING)
    )


def _is_photo_or_map(at: Point, scene: Scene) -> bool:
    """Not a game, a web page, or anything else that may draw a Pay button of its own."""
    if scene.priced or scene.snapshot.illegible or not taps.is_on_canvas(at, scene):
        return False
    role = nodes_at(scene.page, at)[0].role
    return role is Role.IMAGE or (role is not Role.WEB and not scene.blank)


def _opens_nothing(at: Point, scene: Scene) -> bool:
    """Many buttons are not marked as such, but none is a picture or a text of this size."""
    page = scene.page
    if _is_being_edited(at, scene):
        return True
    hits, least = nodes_at(page, at), _SURFACE * page.size.width * page.size.height
    if any(page.owner(hit) or (page.card_sized(hit) and hit.bounds.area < least) for hit in hits):
        return False
    return any(hit.role in (Role.IMAGE, Role.TEXT) and hit.bounds.area >= least for hit in hits)


def _is_being_edited(at: Point, scene: Scene) -> bool:
    """A tap on any other field brings up the keyboard, and moves the page under the finger."""
    page = scene.page
    owners = {page.owner(hit) for hit in nodes_at(page, at)} - {None}
    fields = set(filter(is_field, scene.focus))
    return scene.snapshot.keyboard_shown and bool(owners) and owners <= fields
