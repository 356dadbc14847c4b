"""Finds the part of a tree that lies over the rest. A page wrongly taken for one could be lost."""

from collections.abc import Iterator
from enum import Enum
from itertools import islice

from attrs import frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.model.tree import SYSTEM_PARTS, Node, Role
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.page import Page
from pinky.policy.overlays.labels import closes, is_grabber, says
from pinky.policy.overlays.phrases import Phrase, id_words
from pinky.screen.android import SYSTEM_UI

Shape = Enum("Shape", "DIALOG SHEET MENU POPOVER BAR WHOLE")

_WIDGETS = {
    "Alert": Shape.DIALOG,
    "AlertDialog": Shape.DIALOG,
    "Dialog": Shape.DIALOG,
    "Sheet": Shape.MENU,
    "Popover": Shape.POPOVER,
}
_BACKDROPS = frozenset({"outside", "scrim", "backdrop", "dimming", "mask"})
_PANELS = frozenset(
    {"dialog", "modal", "popup", "sheet", "bottomsheet", "paywall", "interstitial"}
    | {"tooltip", "balloon", "coachmark", "showcase", "onboarding"}
)
_CHOOSER = "android:id/resolver_list"
_BARS = frozenset({"snackbar", "toast"})
_MOST_CANDIDATES = 30  # Of each sort, from the top down.
_MOST_TEXTS = 200
_MOST_CONTROLS = 8  # On an overlay that fills the screen. A page has more.


@frozen
class Panel:
    shape: Shape
    box: Rect
    nodes: range
    backdrop: Node | None = None
    own_window: bool = False  # So Back goes to it, and not to the page.


def panel_on(page: Page, snapshot: Snapshot) -> Panel | None:
    """The topmost one."""
    finder = _Finder(page, snapshot)
    # Of those that overlap, the first finder's knows most.
    found: list[Panel] = []
    for panel in finder.all():
        if all(_apart(panel.nodes, other.nodes) for other in found):
            found.append(panel)
    return max(found, key=lambda panel: panel.nodes.start, default=None) or finder.whole()


def bar_on(page: Page) -> Panel | None:
    """A snackbar, or a toast that the app draws itself."""
    for node in reversed(page.nodes):
        if node.identifier and id_words(node) & _BARS and _has_words(page, node):
            around = (node, *islice(page.ancestors(node), 1))
            if small := [each for each in around if page.button_sized(each)]:
                bar = small[-1] if node.end == node.index + 1 else small[0]
                return Panel(Shape.BAR, bar.bounds, range(bar.index, bar.end))
    return None


class _Finder:
    def __init__(self, page: Page, snapshot: Snapshot) -> None:
        self._page, self._snapshot = page, snapshot
        self._screen = Rect.of(snapshot.size)
        self._nodes = [it for it in reversed(page.nodes) if self._share(it.bounds)]
        self._windows = [
            it
            for it in self._nodes
            if it.parent is None and it.role not in SYSTEM_PARTS
            if _has_words(page, it)
        ]

    def all(self) -> Iterator[Panel]:
        finders = (self._behind_backdrop, self._floating, self._typed, self._grabbed, self._named)
        for find in (*finders, self._about_cookies):
            yield from islice(find(), _MOST_CANDIDATES)

    def whole(self) -> Panel | None:
        """Whether it is an overlay or a page is left to its words and its close control."""
        nodes = self._top_layer()
        controls = [it for it in self._page.controls if it.index in nodes]
        if len(controls) > _MOST_CONTROLS or any(
            it.role in (Role.TAB, Role.INPUT) or self._leads_back(it) for it in controls
        ):
            return None
        return Panel(Shape.WHOLE, self._screen, nodes)

    def _top_layer(self) -> range:
        """A tree may still have the page that it hides."""
        page = self._page
        for last in page.worded[-1:]:
            for node in reversed(list(page.ancestors(last))):
                if node.index > page.worded[0].index and self._share(node.bounds) > 0.9:
                    return range(node.index, node.end)
        return range(len(page.nodes))

    def _floating(self) -> Iterator[Panel]:
        for window in self._windows[:1]:
            box, screen = window.bounds, self._screen
            inset = box.width < 0.97 * screen.width and box.height < 0.9 * screen.height
            # Half of a split screen has another app beside it.
            risen = box.top > 0.2 * screen.height and not self._snapshot.foreign
            if inset or risen:
                alone = len(self._windows) == 1  # A phone leaves out what a modal window covers.
                yield self._panel(window, own_window=alone)

    def _behind_backdrop(self) -> Iterator[Panel]:
        page = self._page
        for backdrop in filter(self._is_backdrop, self._nodes):
            end = backdrop.end if backdrop.parent is None else page.nodes[backdrop.parent].end
            over = page.nodes[backdrop.index + 1 : end]
            body = next(
                (it for it in over if it.bounds != backdrop.bounds and _has_words(page, it)), None
            )
            if body and body.index < backdrop.end:  # Compose nests it, in wrappers as large.
                words = page.worded_inside(body, _MOST_TEXTS) or [body]
                holders = (it for it in page.ancestors(words[0]) if it.end > words[-1].index)
                body = next((it for it in holders if it.index > body.index), body)
            if body:
                nodes = range(body.index, end)
                alone = all(it.index in nodes or it is backdrop for it in page.worded)
                yield Panel(self._shape(body.bounds), body.bounds, nodes, backdrop, alone)

    def _typed(self) -> Iterator[Panel]:
        for node in self._nodes:
            if node.identifier == _CHOOSER:  # Android's share sheet, an activity of its own.
                yield Panel(Shape.MENU, node.bounds, range(len(self._page.nodes)), own_window=True)
            elif node.widget in _WIDGETS and _has_words(self._page, node):
                yield Panel(_WIDGETS[node.widget], node.bounds, range(node.index, node.end))

    def _grabbed(self) -> Iterator[Panel]:
        page = self._page
        for node in self._nodes:
            if is_grabber(page, node) and not page.scroller(node):  # A list's rows have them too.
                wide = (it for it in page.ancestors(node) if not page.button_sized(it))
                sheet = next(wide, None)
                on_top = sheet and node.bounds.top - sheet.bounds.top < page.length(0.1)
                if sheet and on_top and self._shape(sheet.bounds) is Shape.SHEET:
                    yield self._panel(sheet)

    def _named(self) -> Iterator[Panel]:
        """Pages are full of such names, so it must also offer a way out."""
        page = self._page
        for node in reversed(self._nodes):  # The outermost first.
            is_box = node.identifier and node.end > node.index + 1 and not page.scroller(node)
            if is_box and id_words(node) & _PANELS and not page.button_sized(node):
                ways_out = (Phrase.LATER, Phrase.REFUSE, Phrase.CANCEL, Phrase.NOTED)
                controls = [it for it in page.controls if node.index <= it.index < node.end]
                if any(closes(page, it) or says(page, it, *ways_out) for it in controls):
                    yield self._panel(node)

    def _about_cookies(self) -> Iterator[Panel]:
        page = self._page
        buttons = (it for it in reversed(page.controls) if says(page, it, Phrase.ACCEPT))
        for button in islice(buttons, _MOST_CANDIDATES):
            for around in islice(page.ancestors(button), 4):
                if around.role is Role.WEB or self._share(around.bounds) > 0.8:
                    break
                texts = page.worded_inside(around, 20)
                captions = (line for it in texts if page.is_caption(it) for line in page.lines(it))
                if Phrase.COOKIES.is_in(captions):
                    yield self._panel(around)
                    break

    def _is_backdrop(self, node: Node) -> bool:
        if self._share(node.bounds) < 0.6 or node.package == SYSTEM_UI:  # The shade has scrims.
            return False
        names = id_words(node)
        if {"dismiss", "region"} <= names:  # UIKit's.
            return True
        named = names & _BACKDROPS or Phrase.CLOSE.is_all_of(node.description)
        return node.clickable and bool(named)

    def _leads_back(self, node: Node) -> bool:
        """An arrow where reading begins."""
        page, box = self._page, node.bounds
        in_corner = box.top < 0.15 * self._screen.height and box.left < page.length(0.1)
        backs = Sense.DECLINE in page.mentions(node) | page.name(node).mentioned
        return in_corner and backs and not closes(page, node)

    def _panel(self, node: Node, *, own_window: bool = False) -> Panel:
        nodes = range(node.index, node.end)
        return Panel(self._shape(node.bounds), node.bounds, nodes, own_window=own_window)

    def _shape(self, box: Rect) -> Shape:
        screen, side = self._screen, min(self._screen.width, self._screen.height)
        if box.width < 0.62 * side:
            return Shape.POPOVER
        if box.top < 0.04 * screen.height and self._share(box) > 0.85:
            return Shape.WHOLE
        is_sheet = box.bottom > 0.93 * screen.height and box.width > 0.9 * side
        return Shape.SHEET if is_sheet else Shape.DIALOG

    def _share(self, box: Rect) -> float:
        seen = box.shared_area(self._screen)
        return seen and seen / self._screen.area


def _has_words(page: Page, node: Node) -> bool:
    return bool(page.worded_inside(node, 1))


def _apart(one: range, other: range) -> bool:
    return one.stop <= other.start or other.stop <= one.start
