"""A notification's banner is known only by its place, so nothing that it says can get out."""

from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Input, Swipe
from pinky.model.phones import Snapshot
from pinky.model.tree import Role
from pinky.screen.ios import SPRINGBOARD

_FLICK_MS = 150
# Shares of the screen's height.
_HIGHEST_BOTTOM, _LOWEST_BOTTOM = 0.08, 0.4
_LOWEST_TOP = 0.12
_DIVIDER = 0.04


def outside_areas(snapshot: Snapshot) -> tuple[Rect, ...]:
    """What is not the app's own. On an iPhone's home screen, a banner is in the tree."""
    is_home = snapshot.app and snapshot.app.id == SPRINGBOARD
    nodes = snapshot.nodes if is_home else ()
    if any(node.identifier == "SBCoverSheetWindow" for node in nodes):  # Notification Centre.
        return snapshot.foreign
    banners = (node.bounds for node in nodes if node.identifier == "NotificationShortLookView")
    return tuple(dict.fromkeys((*snapshot.foreign, *banners)))


def banner_on(snapshot: Snapshot) -> Rect | None:
    width, height = snapshot.size.width, snapshot.size.height
    # Around a system alert, what is foreign is the app beneath it.
    if snapshot.pixels_only or any(box.bottom > 0.9 * height for box in snapshot.foreign):
        return None
    banners = (
        box
        for box in outside_areas(snapshot)
        if box.width > 0.8 * min(width, height) and box.top < _LOWEST_TOP * height
        if _HIGHEST_BOTTOM * height < box.bottom < _LOWEST_BOTTOM * height
        if not _is_upper_pane(box, snapshot)
    )
    return next(banners, None)


def _is_upper_pane(box: Rect, snapshot: Snapshot) -> bool:
    """A split screen's other app may have a banner's size. The app in front begins below it."""
    nodes, size = snapshot.nodes, snapshot.size
    windows = (it.bounds for it in nodes if it.parent is None and it.role is not Role.KEYBOARD)
    return any(
        abs(window.top - box.bottom) < _DIVIDER * size.height and window.width >= box.width
        for window in windows
    )


def flick(banner: Rect) -> Swipe:
    """Straight up and off the screen, which leaves the notification in the shade."""
    x = banner.center.x
    return Swipe(Point(x, banner.bottom - banner.height // 4), Point(x, 1), _FLICK_MS)


def flicks_banner(input: Input, snapshot: Snapshot) -> bool:
    """The one touch that may begin on a banner: it can neither open nor answer it."""
    banner = banner_on(snapshot)
    if not (banner and isinstance(input, Swipe) and input == flick(banner)):
        return False
    return sum(box.contains(input.start) for box in snapshot.foreign) <= 1
