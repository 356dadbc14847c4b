"""One list as it is being read, which may take several calls."""

from pinky.gateway.looking.views import View
from pinky.gateway.tools.lists import scrolling
from pinky.gateway.tools.lists.scrolling import Pane
from pinky.locks import Lock
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Rect
from pinky.screen.joining import Seam, is_blind, telling_travel
from pinky.screen.transcript import Transcript

_DEFAULT_PERCENT = 70
_AFTER_A_GAP = 0.6  # What is left of the swipes' length.
_MOST_BLIND_SWIPES = 5


class ListReading:
    def __init__(self, pane: Pane, area: Rect | None, *, upwards: bool) -> None:
        self.pane = pane
        self.upwards = upwards
        self.transcript = Transcript(pane.strip, upwards=upwards, slop=pane.slop)
        self.percent: float = _DEFAULT_PERCENT
        self.continuations: dict[str, int] = {}  # Each with the item that it goes on from.
        self.turn = Lock()
        self.ended = False
        self.idle_swipes = 0  # In a row, after which the list stood where it had.
        self.travel = 0  # Of a swipe whose effect has not been seen.
        self._area = area
        self._has_moved = False

    @property
    def lost(self) -> bool:
        """Whether there is no telling if the list still moves."""
        return self.idle_swipes >= _MOST_BLIND_SWIPES

    @property
    def at_bottom(self) -> bool:
        """A list that has never moved may only be slow, and at its top a swipe may refresh it."""
        return self.ended and self._has_moved and not self.upwards

    def next_stroke(self) -> tuple[Point, Point]:
        wanted = round(self.pane.room.height * self.percent / 100)
        start, end = self.pane.stroke(wanted, upwards=self.upwards)
        travel = telling_travel(self.transcript.strip, abs(end.y - start.y), self.pane.slop)
        return self.pane.stroke(travel, upwards=self.upwards)

    def see(self, view: View, *, swiped: bool = False, or_not_at_all: bool = False) -> None:
        """Refuse with `stale` if the list is gone, or `or_not_at_all` and the join is in doubt."""
        pane = scrolling.find_again(view, self.pane, self._area)
        if pane is None:
            raise Refusal(Status.STALE, "The list is no longer on the screen.")
        strip, before = pane.strip, len(self.transcript)
        fit = self.transcript.fit(strip, self.travel)
        if or_not_at_all and fit.seam is not Seam.SURE:
            raise Refusal(Status.STALE, "The list has moved since that continuation was given.")
        self.transcript.add(strip, fit)
        self.pane, self.travel = pane, 0
        if not swiped:
            return
        if fit.seam is Seam.GAP:
            self.percent *= _AFTER_A_GAP
        stood = fit.shift <= pane.slop // 4 and fit.seam is not Seam.GAP
        self._has_moved = self._has_moved or not stood
        self.idle_swipes = self.idle_swipes + 1 if stood else 0
        # Rows that came without a move were loaded just now, or are a clock that never rests.
        grew = len(self.transcript) > before and self.idle_swipes == 1
        self.ended = stood and not grew and not is_blind(strip)
