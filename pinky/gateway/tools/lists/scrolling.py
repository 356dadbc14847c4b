"""Finds the list that an agent means, and where a finger can move it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from pinky.gateway.looking.views import View
from pinky.gateway.tools.arguments import invalid
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect, Size
from pinky.model.tree import Node
from pinky.screen import Element, Screen, unread_areas
from pinky.screen.strips import Strip, strip_of

# Shares of the screen's shorter side.
_SLOP = 0.03  # What a list ignores of a swipe: 8 dp on Android, 10 points on iOS.
_SHORTEST = 0.13  # A shorter swipe may be taken for a tap.

_SYSTEM_EDGE = 0.06  # Of the screen's height. From there a swipe opens the shade or goes home.
_MARGIN = 0.05  # Of the list's height.


@frozen(kw_only=True)
class Pane:
    """A list on one screen."""

    screen: Screen
    area: Rect
    node: Node | None  # None when the tree does not say that anything scrolls there.

    @property
    def strip(self) -> Strip:
        return strip_of(self.screen, self.area, self.node)

    @property
    def slop(self) -> int:
        return round(_shorter(self.screen.snapshot.size) * _SLOP)

    @property
    def shortest(self) -> int:
        return round(_shorter(self.screen.snapshot.size) * _SHORTEST)

    @property
    def room(self) -> Rect:
        """The part that a finger can use."""
        snapshot = self.screen.snapshot
        height = snapshot.size.height
        edge = round(height * _SYSTEM_EDGE)
        bottom = height - edge
        if snapshot.keyboard_shown:
            bottom = snapshot.keyboard_area.top if snapshot.keyboard_area else height // 2
        return self.area.intersection(Rect(0, edge, snapshot.size.width, bottom))

    def stroke(self, travel: int, *, upwards: bool) -> tuple[Point, Point]:
        """It starts beside whatever floats over the list, and is shorter if it must be."""
        room = self.room
        margin = round(room.height * _MARGIN)
        top, bottom = room.top + margin, room.bottom - margin
        if room.empty or bottom - top < self.shortest:
            raise invalid(
                "Too little of the list shows to swipe in. Close the keyboard, "
                "or give a taller scroll_area."
            )
        first, last, sign = (top, bottom, 1) if upwards else (bottom, top, -1)
        starts = [
            Point(room.left + room.width * quarters // 4, y)
            for y in range(first, last - sign * (self.shortest - 1), sign * self.slop)
            for quarters in (2, 1, 3)
        ]
        if self.node is None:  # On a canvas, the rules can judge only a touch on words.
            words = [line.bounds.center for line in self.screen.ocr]
            words = [at for at in words if room.contains(at) and top <= at.y <= bottom]
            words = [at for at in words if abs(last - at.y) >= self.shortest]
            starts = sorted(words, key=lambda at: abs(first - at.y)) + starts
        covers = list(self._covers())
        start = next((at for at in starts if not any(it.contains(at) for it in covers)), starts[0])
        travel = min(max(travel, self.shortest), abs(last - start.y))
        return start, Point(start.x, start.y + sign * travel)

    def _covers(self) -> Iterator[Rect]:
        yield from self.screen.snapshot.foreign
        if node := self.node:
            for it in self.screen.elements:
                around = it.bounds.intersection(self.area) == self.area
                if not (node.index <= it.node < node.end or it.covered or around):
                    yield it.bounds


def find(view: View, ref: int | None, area: Rect | None, *, ocr: bool) -> Pane | None:
    """None when nothing scrolls. `area` is in the phone's pixels."""
    screen = view.open_screen()
    lists = _lists(screen)
    if ref is not None:
        element = screen.find(ref)
        assert element
        around = [it for it in lists if it.node <= element.node < _node(screen, it).end]
        if around:
            chosen = around[-1] if around[-1] is element else _largest(around, around[0].bounds)
            return _pane(screen, chosen, None)
        area = element.bounds if ocr else None
        lists = []
    if area:
        under = [it for it in lists if it.bounds.contains(area.center)]
        if under:
            return _pane(screen, _largest(under, area), area)
        return Pane(screen=screen, area=area, node=None)
    whole = Rect.of(screen.snapshot.size)
    if lists:
        return _pane(screen, _largest(lists, whole), None)
    if ocr and ref is None and (canvases := _canvases(screen)):
        largest = max(canvases, key=lambda it: it.shared_area(whole))
        return Pane(screen=screen, area=largest, node=None)
    return None


def find_again(view: View, earlier: Pane, area: Rect | None) -> Pane | None:
    """A list may change its size, as when a toolbar folds away. None when it is gone."""
    screen, then = view.open_screen(), earlier.screen.snapshot
    if (screen.snapshot.app, screen.snapshot.size) != (then.app, then.size):
        return None
    if earlier.node is None:
        return evolve(earlier, screen=screen)
    same = [
        it
        for it in _lists(screen)
        if _node(screen, it).identifier == earlier.node.identifier
        and 2 * it.bounds.shared_area(earlier.area) >= earlier.area.shared_area(earlier.area)
    ]
    return _pane(screen, _largest(same, earlier.area), area) if same else None


def check_recognized(pane: Pane) -> None:
    """Refuse a drawn list of which OCR has said nothing."""
    screen = pane.screen
    unread = sum(pane.area.shared_area(it) for it in unread_areas(screen.snapshot))
    if 2 * unread >= pane.area.shared_area(pane.area) and not (
        screen.ocr or screen.snapshot.illegible
    ):
        raise Refusal(
            Status.UNSUPPORTED,
            "This list is drawn, and OCR is off or found no writing. Ask the person to install "
            "Pinky's ocr extra and start the gateway with --ocr=on, or use phone_swipe and "
            "phone_observe with screenshot: true.",
        )


def _canvases(screen: Screen) -> tuple[Rect, ...]:
    """What was unread before OCR added its lines."""
    tree = screen.snapshot.tree
    assert tree
    nodes = tuple(node for node in tree.nodes if not node.ocr)
    return unread_areas(evolve(screen.snapshot, tree=evolve(tree, nodes=nodes)))


def _lists(screen: Screen) -> list[Element]:
    return [it for it in screen.elements if it.scrollable and not it.covered]


def _largest(lists: list[Element], within: Rect) -> Element:
    """Of equals, the innermost."""
    return max(lists, key=lambda it: (it.bounds.shared_area(within), it.node))


def _pane(screen: Screen, element: Element, area: Rect | None) -> Pane:
    box = element.bounds.intersection(area) if area else element.bounds
    return Pane(screen=screen, area=box, node=_node(screen, element))


def _node(screen: Screen, element: Element) -> Node:
    assert screen.snapshot.tree
    return screen.snapshot.tree.nodes[element.node]


def _shorter(size: Size) -> int:
    return min(size.width, size.height)
