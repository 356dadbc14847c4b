"""The swipes that iOS's own shell takes from the screen's edges."""

from pinky.model.geometry import Point, Rect, Size
from pinky.model.inputs import Swipe
from pinky.model.tree import Role, Tree

SWIPE_MS = 250

_BACK_HEIGHTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2)
_NAVIGATION_BAR = 0.09


def back_swipe(size: Size, tree: Tree | None = None) -> Swipe:
    """Where there is no going back it is a plain swipe, so it keeps off rows and sliders."""
    reach = size.width * 3 // 4
    nodes = tree.nodes if tree else ()
    controls = [node.bounds for node in nodes if node.clickable or node.role is Role.KEYBOARD]

    def is_clear(y: int) -> bool:
        return all(box.intersection(Rect(0, y, reach, y + 1)).empty for box in controls)

    heights = (round(size.height * share) for share in _BACK_HEIGHTS)
    y = next(filter(is_clear, heights), round(size.height * _NAVIGATION_BAR))
    return Swipe(Point(0, y), Point(reach, y), SWIPE_MS)


def to_notifications(size: Size) -> Swipe:
    return _from_the_top(size, size.width // 4)


def to_control_centre(size: Size) -> Swipe:
    return _from_the_top(size, size.width * 9 // 10)


def _from_the_top(size: Size, x: int) -> Swipe:
    return Swipe(Point(x, 0), Point(x, size.height * 2 // 3), SWIPE_MS)
