"""A row that is swiped away, which deletes or archives it with no button to read."""

from pinky.model.effects import Effect
from pinky.model.inputs import Drag
from pinky.model.tree import Node, Role
from pinky.policy.detect.actions import COMMIT
from pinky.policy.detect.controls import control_at, nodes_at
from pinky.policy.detect.outcome import effect_on
from pinky.policy.detect.page import Page, is_field
from pinky.policy.detect.scene import Scene
from pinky.policy.detect.swipes import in_carousel

_ROW = 0.8  # Of the screen's width.
# Of the row's width. ItemTouchHelper.java lets go of a row past the half, or of one that is thrown.
_FAR = 0.5
_THROWN = 0.15
_THROWING_SPEED = 1  # A second.
_REST_MS = 100


def swiped_away(finger: Drag, scene: Scene) -> Effect:
    page, start, app = scene.page, finger.start, scene.snapshot.app
    across = max((abs(stop.at.x - start.x) for stop in finger.path), default=0)
    if across <= abs(finger.end.y - start.y) or (app and app.home):
        return Effect()
    for hit in nodes_at(page, start):
        row = next((it for it in (hit, *page.ancestors(hit)) if _is_row(it, page)), None)
        if row is None or _takes_the_swipe(hit, page):
            continue
        share = across / row.bounds.width
        is_fast = share * 1000 >= _THROWING_SPEED * finger.move_ms * len(finger.path)
        if share >= _FAR or (share >= _THROWN and is_fast and finger.path[-1].pause_ms < _REST_MS):
            return effect_on(control_at(page, row), COMMIT, scene)
    return Effect()


def _takes_the_swipe(hit: Node, page: Page) -> bool:
    """Whether the finger works something inside the row, and so leaves the row where it is."""
    owner = page.owner(hit) or hit
    return is_field(hit) or owner.role is Role.SLIDER or in_carousel(hit, page)


def _is_row(node: Node, page: Page) -> bool:
    around = page.scroller(node)
    return (
        around is not None
        and around.index == node.parent
        and not in_carousel(node, page)
        and page.card_sized(node)
        and page.spans(node, _ROW)
        and bool(page.worded_inside(node, 1))
    )
