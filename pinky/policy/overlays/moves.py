"""Turns an overlay's ways out into inputs. A way that is in any doubt gives none."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from attrs import frozen

from pinky.model.geometry import Point, Rect
from pinky.model.inputs import Key, Press, Swipe, Tap
from pinky.model.tree import Node, Role
from pinky.policy.detect.controls import control_at
from pinky.policy.detect.lexicon import Sense
from pinky.policy.detect.reading import SLIDES
from pinky.policy.detect.text import QUESTION_MARKS, fold
from pinky.policy.detect.topics import topics_of
from pinky.policy.overlays.banners import flick
from pinky.policy.overlays.kinds import Kind, Way
from pinky.policy.overlays.labels import closes, is_grabber, is_named_for_a_deed, says
from pinky.policy.overlays.panels import Shape, panel_on
from pinky.policy.overlays.phrases import Phrase
from pinky.policy.overlays.recognizing import Overlay, controls_in, page_of
from pinky.policy.overlays.stakes import stakes_of
from pinky.screen import Element, Screen, quote

_DRAG_MS = 250
_MOST_TAPS = 2  # For each way.
_CLEARANCE = 0.04  # Of the screen's width, around a touch that must hit nothing.
_OFFERS = (Kind.PAYWALL, Kind.ADVERT, Kind.RATING_PROMPT, Kind.UPDATE_PROMPT, Kind.COOKIE_BANNER)


@frozen
class Move:
    way: Way
    input: Tap | Swipe | Press | None  # None to wait.
    words: str  # In the past tense.


def moves_for(overlay: Overlay, screen: Screen) -> list[Move]:
    """In the order in which to try them. The guard has yet to judge each."""
    planner = _Planner(overlay, screen)
    ways = planner.stakes.ways(overlay.kind)
    return [move for way in ways for move in islice(planner.moves(way), _MOST_TAPS)]


class _Planner:
    def __init__(self, overlay: Overlay, screen: Screen) -> None:
        self._overlay, self._screen, self._snapshot = overlay, screen, screen.snapshot
        self._page, self._panel = page_of(screen.snapshot), overlay.panel
        self._is_keyboard = overlay.kind is Kind.KEYBOARD
        self.stakes = stakes_of(overlay, self._page)

    def moves(self, way: Way) -> Iterator[Move]:
        page, box = self._page, self._overlay.box
        match way:
            case Way.CLOSE if self._is_keyboard:
                yield from self._taps(way, self._is_on_keyboard_bar)
            case Way.CLOSE:
                yield from self._taps(way, lambda node: closes(page, node))
            case Way.DECLINE:
                for phrase in self._declining():
                    yield from self._taps(way, partial(self._says, phrase))
            case Way.DRAG if drag := self._drag():
                yield Move(way, drag, "dragged it down")
            case Way.BACKDROP if at := self._beside():
                yield Move(way, Tap(at), "tapped beside it")
            case Way.BACK if self._takes_back():
                yield Move(way, Press(Key.BACK), "pressed Back")
            case Way.FLICK if box:
                yield Move(way, flick(box), "swiped it away")
            case Way.WAIT:
                yield Move(way, None, "waited")

    def _says(self, phrase: Phrase, node: Node) -> bool:
        return says(self._page, node, phrase)

    def _declining(self) -> Iterator[Phrase]:
        """Beside an order or a subscription, "Cancel" and "No thanks" may be what ends it."""
        kind, page, stakes = self._overlay.kind, self._page, self.stakes
        if stakes.no_means_yes:
            return
        texts = [it for it in self._inside(page.worded) if not says(page, it, *Phrase)]
        topics = [topics_of(line) for node in texts for line in page.lines(node)]
        ends_a_deal = any({Sense.UNDO, Sense.DEAL} <= each for each in topics)
        has_a_deal = any(Sense.DEAL in each for each in topics)
        if not (stakes.closing_consents or stakes.unsaved):
            yield Phrase.LATER
        if (kind in _OFFERS and not ends_a_deal) or (stakes.asks_consent and not has_a_deal):
            yield Phrase.REFUSE
        if not (has_a_deal or stakes.closing_consents):
            yield Phrase.CANCEL
        is_hint = kind in (Kind.TOUR, Kind.POPOVER) and not Phrase.UPDATE.is_in(self._overlay.lines)
        if is_hint and not (stakes.asks_consent or stakes.closing_consents or has_a_deal):
            yield Phrase.NOTED

    def _taps(self, way: Way, fits: Callable[[Node], bool]) -> Iterator[Move]:
        page = self._page
        for element in self._screen.elements:
            node = page.nodes[element.node]
            is_its = self._is_keyboard or self._inside([node])
            if is_its and element.enabled and not element.covered and fits(node):
                label = control_at(page, node).label
                if self._is_sure(element, node) and not self._is_asked(node, label):
                    what = quote(label) if label else "its close icon"
                    yield Move(way, Tap(element.point), f"tapped {what}")

    def _is_sure(self, element: Element, node: Node) -> bool:
        """That the tap goes to this control, and that it is what it says."""
        page = self._page
        there = [it for it in page.controls if it is not node and it.bounds.contains(element.point)]
        if page.owner(node) is node:  # It takes the tap from what holds it, and from the page.
            there = [it for it in self._inside(there) if not it.index < node.index < it.end]
            there = [it for it in there if it.parent != node.index or not closes(page, it)]
        return not there and not is_named_for_a_deed(page, node)

    def _is_asked(self, node: Node, label: str) -> bool:
        """Under "Close your account?", or beside Cancel, Close is the yes."""
        page, word = self._page, fold(label)
        if len(word) <= 1:
            return False
        if word.endswith(QUESTION_MARKS):
            return True
        others = [it for it in self._inside(page.worded) if not node.index <= it.index < node.end]
        lines = [fold(line) for it in others if page.is_caption(it) for line in page.lines(it)]
        lines = [line for line in lines if word in line and line != word]
        if self._overlay.kind in (Kind.SYSTEM_ALERT, Kind.ACTION_SHEET):
            if closes(page, node) and any(says(page, it, Phrase.CANCEL) for it in others):
                return True
            if lines and says(page, node, Phrase.CLOSE, Phrase.CANCEL):
                return True
        return any(line.endswith(QUESTION_MARKS) or line.startswith(word) for line in lines)

    def _is_on_keyboard_bar(self, node: Node) -> bool:
        """Anywhere else, and as a key, Done submits."""
        page, keyboard = self._page, self._overlay.box
        if not keyboard or abs(keyboard.top - node.bounds.bottom) > 1.5 * node.bounds.height:
            return False
        in_bar = any(it.widget == "Toolbar" for it in islice(page.ancestors(node), 4))
        return in_bar and bool(self._snapshot.back_stroke) and says(page, node, Phrase.DONE)

    def _drag(self) -> Swipe | None:
        page, panel = self._page, self._panel
        if not panel or panel.shape is not Shape.SHEET:
            return None
        parts = self._inside(page.nodes)
        grabber = next((it for it in parts if is_grabber(page, it)), None)
        if not (grabber or panel.backdrop or panel.own_window):
            return None
        edge = Point(panel.box.center.x, panel.box.top + page.length(0.02))
        start = grabber.bounds.center if grabber else edge
        end = Point(start.x, round(0.97 * self._snapshot.size.height))
        under = [it for it in parts if it.bounds.contains(start) and page.card_sized(it)]
        if grabber and (not page.lines(grabber) or Phrase.GRABBER.is_all_of(grabber.description)):
            under = [it for it in under if it is not grabber]  # It may add "Half screen".
        if any(page.owner(it) is it or page.lines(it) for it in under):
            return None
        slides = any(page.mentions(it) & SLIDES for it in self._inside(page.worded))
        too_short = end.y - start.y < page.length(0.2)
        return None if slides or too_short else Swipe(start, end, _DRAG_MS)

    def _beside(self) -> Point | None:
        """A place with nothing under it, should the backdrop let the touch through."""
        page, panel, size = self._page, self._panel, self._snapshot.size
        backdrop = panel.backdrop if panel else None
        if self._is_keyboard:
            under = panel_on(page, self._snapshot)  # That would be closed instead.
            if not self._snapshot.back_stroke or (under and under.shape is not Shape.WHOLE):
                return None
        elif backdrop is None:
            return None
        shown = (it for it in page.nodes if it.role is Role.IMAGE and page.card_sized(it))
        things = (*page.controls, *page.worded, *shown)
        taken = [it.bounds for it in things if not (backdrop and _is_twin(it, backdrop))]
        taken += filter(None, (self._overlay.box, self._snapshot.keyboard_area))
        taken = [box.grown(page.length(_CLEARANCE)) for box in (*taken, *self._snapshot.foreign)]
        area = backdrop.bounds if backdrop else Rect.of(size)
        grid = (
            Point(size.width * across // 10, size.height * down // 20)
            for down in range(2, 19)
            for across in (5, 2, 8)
        )
        clear = (at for at in grid if not any(box.contains(at) for box in taken))
        return next(filter(area.contains, clear), None)

    def _takes_back(self) -> bool:
        """Where Back is a swipe, or the overlay is a part of the page, it would leave the page."""
        panel = self._panel
        if self._snapshot.back_stroke or self._is_keyboard:
            return not self._snapshot.back_stroke
        if panel is None or self._snapshot.keyboard_shown:
            return False
        is_offer = self._overlay.kind in (Kind.PAYWALL, Kind.ADVERT)
        fills = len(controls_in(self._page, panel)) == len(self._page.controls)
        return panel.own_window or (is_offer and panel.shape is Shape.WHOLE and fills)

    def _inside(self, nodes: Sequence[Node]) -> list[Node]:
        return [it for it in nodes if self._panel and it.index in self._panel.nodes]


def _is_twin(node: Node, backdrop: Node) -> bool:
    """UIKit may list its backdrop twice."""
    names = ((it.bounds, it.identifier, it.description, it.text) for it in (node, backdrop))
    return len(set(names)) == 1
