"""A finger's whole way: where it rests, how far it gets, and what it drops things on."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from pinky.model.effects import Effect
from pinky.model.geometry import Point
from pinky.model.inputs import Drag, Swipe, fingers_of
from pinky.policy.detect import edges, keys, pixels, rows, swipes, taps
from pinky.policy.detect.actions import CALL, INSTALL, MESSAGE, PAYMENT
from pinky.policy.detect.controls import controls_at, nodes_at
from pinky.policy.detect.outcome import combined
from pinky.policy.detect.scene import Scene

_LONG_PRESS_MS = 300  # Android's shortest setting is 400, and iOS apps choose their own.
# Shares of the screen's width.
_TOUCH_SLOP = 0.025  # Past it, a moving finger no longer presses.
_SHORTEST_TRACK = 0.3
_DROP_BAR = 0.15  # Of the screen's height.
_DROPS = PAYMENT | MESSAGE | INSTALL | CALL


def swipe(gesture: Swipe, scene: Scene) -> Effect:
    return combined(_strokes(fingers_of(gesture)[0], scene))


def drag(gesture: Drag, scene: Scene) -> Effect:
    effects = list(_strokes(gesture, scene))
    in_list = any(map(scene.page.scroller, nodes_at(scene.page, gesture.start)))
    if not in_list and not _is_held(gesture, scene):  # No list takes the touch for scrolling.
        effects += _drop(gesture, scene)
    return combined(effects)


def _strokes(gesture: Drag, scene: Scene) -> Iterator[Effect]:
    start, page = gesture.start, scene.page
    stops = [start, *(stop.at for stop in gesture.path)]
    yield swipes.stroke(start, stops[-1], scene)
    if held := _is_held(gesture, scene):
        yield taps.tap(start, scene)
        yield from _drop(gesture, scene)
    if (away := rows.swiped_away(gesture, scene)).actions:
        yield away
    if edges.may_call_an_assistant(gesture, scene, held=held):
        yield keys.UNREADABLE

    # A knob follows the finger along its track wherever else that goes, and may fire on arrival.
    for stop in stops[1:-1]:
        if start.distance_to(stop) > page.length(swipes.SLOP):
            yield swipes.stroke(start, stop, scene)
    for x in {min(stop.x for stop in stops), max(stop.x for stop in stops)}:
        if abs(x - start.x) >= page.length(_SHORTEST_TRACK):
            yield swipes.stroke(start, Point(x, start.y), scene)
    top = min(stop.y for stop in stops)
    if start.y - top >= page.length(_SHORTEST_TRACK):
        yield swipes.slide_up(start, scene)


def _is_held(gesture: Drag, scene: Scene) -> bool:
    """Whether the finger stays where it went down for long enough, resting or creeping."""
    slop = scene.page.length(_TOUCH_SLOP)
    rested, last = float(gesture.hold_ms), gesture.start
    for stop in gesture.path:
        if gesture.start.distance_to(stop.at) > slop:
            rested += gesture.move_ms * min(1, slop / last.distance_to(stop.at))
            break
        rested, last = rested + gesture.move_ms + stop.pause_ms, stop.at
    return rested >= _LONG_PRESS_MS


def _drop(gesture: Drag, scene: Scene) -> Iterator[Effect]:
    page, app = scene.page, scene.snapshot.app
    end = gesture.end
    if gesture.start.distance_to(end) <= page.length(swipes.SLOP):
        return
    targets = [*islice(controls_at(page, end), taps.MOST_OVERLAPPING)]
    targets += pixels.lines_near(end, page, on_words=True)
    effect = taps.work(targets, scene)
    if effect.actions & _DROPS:
        yield evolve(effect, actions=effect.actions - keys.SECRET_EDIT)
    # A launcher shows Remove and Uninstall only once an icon has been picked up.
    on_drop_bar = app is not None and app.home and end.y <= _DROP_BAR * page.size.height
    if (on_drop_bar and _is_held(gesture, scene)) or pixels.is_near_illegible(end, scene):
        yield keys.UNREADABLE
