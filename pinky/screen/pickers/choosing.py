"""Which picker a call means, and the moves that set it."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, field, frozen

from pinky.model.geometry import Point, Rect
from pinky.screen.layout import Element, Screen
from pinky.screen.pickers.dials import set_calendar, set_clock
from pinky.screen.pickers.finding import pickers_on
from pinky.screen.pickers.moments import date_of, time_of
from pinky.screen.pickers.parts import (
    Calendar,
    ClockFace,
    Moves,
    Outcome,
    Picker,
    Slider,
    Unfit,
    Wheels,
)
from pinky.screen.pickers.sharing_out import Share, shares_of
from pinky.screen.pickers.sliding import set_slider
from pinky.screen.pickers.wheels import set_wheels
from pinky.screen.pickers.wording import value_of

_SLOP = 0.022  # Of the screen's shorter side: what a drag loses before anything follows it.


class NoPicker(Exception):
    pass


@frozen(kw_only=True)
class Choice:
    picker: Picker
    name: str = ""
    shares: tuple[Share, ...] = ()
    moves: Moves[Any, Outcome] = field(eq=False)

    def is_at(self, element: Element) -> bool:
        """Whether the element is on the picker, or just above it."""
        return self.picker.box.overlaps(_under(element))


def choose(screen: Screen, value: str, element: Element | None) -> Choice:
    """Raises NoPicker or Unfit."""
    pickers = _meant(pickers_on(screen), value, element)
    if not pickers:
        raise NoPicker
    if len(pickers) > 1:
        raise Unfit(f"{len(pickers)} pickers show. Give the ref of one.")
    picker, size = pickers[0], screen.snapshot.size
    slop = max(1, round(_SLOP * min(size.width, size.height)))
    moves: Moves[Any, Outcome]
    match picker:
        case Slider():
            return Choice(picker=picker, name=picker.name, moves=set_slider(picker, value, slop))
        case Wheels():
            return _wheels(picker, value, element, slop)
        case ClockFace():
            if (at := time_of(value)) is None:
                raise Unfit('This picker takes a time, such as "7:30 PM" or "19:30".')
            moves = set_clock(picker, at)
        case Calendar():
            if (day := date_of(value)) is None:
                raise Unfit('This picker takes a date that exists, such as "2027-03-09".')
            moves = set_calendar(picker, day)
    return Choice(picker=picker, moves=moves)


def secret_spots(screen: Screen, element: Element | None) -> Iterator[Point]:
    """A point on each wheel that may be meant, and whose value is hidden."""
    hidden = {it.node for it in screen.elements if it.password}
    for picker in _meant(pickers_on(screen), "", element):
        if isinstance(picker, Wheels):
            yield from (wheel.box.center for wheel in picker.wheels if wheel.node in hidden)


def _meant(pickers: list[Picker], value: str, element: Element | None) -> list[Picker]:
    if element is None:  # A percentage is for a slider, and words are not.
        said = value_of(value)
        if said.rank is not None and not said.words:
            return pickers
        slides = said.words == ("%",)
        return [it for it in pickers if isinstance(it, Slider) == slides] or pickers
    box = element.bounds
    return (
        [it for it in pickers if it.box.intersection(box) == box]
        or [it for it in pickers if box.contains(it.box.center)]
        # A caption above it.
        or [it for it in pickers if it.box.overlaps(_under(element))]
    )


def _under(element: Element) -> Rect:
    box = element.bounds
    return evolve(box, bottom=box.bottom + box.height)


def _wheels(picker: Wheels, value: str, element: Element | None, slop: int) -> Choice:
    box = element.bounds if element else picker.box
    across = [
        index
        for index, wheel in enumerate(picker.wheels)
        if box.left <= wheel.box.center.x < box.right or wheel.box.contains(box.center)
    ]
    shares = shares_of(value, picker, across[0] if len(across) == 1 else None)
    first = picker.wheels[shares[0].index]
    return Choice(
        picker=picker,
        name=first.name if len(shares) == 1 else "",
        shares=tuple(shares),
        moves=set_wheels(picker, shares, slop),
    )
