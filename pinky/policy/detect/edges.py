"""Touches that the system keeps for itself."""

from pinky.model.geometry import Point
from pinky.model.inputs import Drag
from pinky.policy.detect.controls import nodes_at
from pinky.policy.detect.scene import Scene

# Shares of the screen's width.
_BAR = 0.08
_CORNER = 0.12


def is_on_a_bar(at: Point, scene: Scene) -> bool:
    return not scene.snapshot.display and (at.y < scene.page.length(_BAR) or _is_low(at, scene))


def may_call_an_assistant(finger: Drag, scene: Scene, *, held: bool) -> bool:
    """Android's answers to a hold on the navigation bar, and to a swipe up from a corner."""
    page, start, app = scene.page, finger.start, scene.snapshot.app
    if scene.snapshot.display or not _is_low(start, scene):
        return False
    owners = filter(None, map(page.owner, nodes_at(page, start)))
    on_the_apps_own = any(app and it.package == app.id and page.button_sized(it) for it in owners)
    in_corner = min(start.x, page.size.width - start.x) < page.length(_CORNER)
    rises = any(not _is_low(stop.at, scene) for stop in finger.path)
    return (held and not on_the_apps_own) or (in_corner and rises)


def _is_low(at: Point, scene: Scene) -> bool:
    return at.y >= scene.page.size.height - scene.page.length(_BAR)
