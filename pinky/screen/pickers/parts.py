"""The kinds of picker as one screen shows them, and the touches that work them."""

from collections.abc import Generator, Mapping
from datetime import date
from enum import Enum, auto
from typing import TypeVar

from attrs import field, frozen

from pinky.model.errors import PinkyError
from pinky.model.geometry import Point, Rect
from pinky.screen.pickers.wording import Unit

P = TypeVar("P")
T = TypeVar("T")

Touch = tuple[Point, ...]  # One point is a tap. More are a drag that rests before it lifts.
# Gives each touch, and is sent the picker as it is afterwards.
Moves = Generator[Touch, P, T]


class Unfit(PinkyError):
    """The value is of no kind that the picker takes. Nothing was touched."""


class Ending(Enum):
    SET = auto()
    LACKING = auto()
    STUCK = auto()
    UNREAD = auto()  # It was moved, but does not tell its value.


@frozen
class Outcome:
    ending: Ending
    detail: str = ""  # Screen text in it is quoted.


@frozen
class Row:
    text: str = field(repr=False)
    at: Point


@frozen(kw_only=True)
class Wheel:
    node: int  # Of the line that holds its value.
    box: Rect
    name: str
    value: str = field(repr=False)
    unit: Unit | None
    rows: Mapping[int, Row]  # Above (-1) and below (1), where the tree has them.


@frozen(kw_only=True)
class Wheels:
    """Side by side, from the left."""

    box: Rect
    wheels: tuple[Wheel, ...]

    @property
    def value(self) -> str:
        return " · ".join(wheel.value for wheel in self.wheels)


@frozen(kw_only=True)
class Slider:
    box: Rect
    name: str
    value: str = field(repr=False)


@frozen(kw_only=True)
class ClockFace:
    box: Rect
    hour: Row
    minute: Row
    periods: tuple[Point, ...]  # AM and PM, or none on a 24-hour clock.
    afternoon: bool
    marks: Mapping[int, Point]  # The hours or the minutes, whichever it shows.

    @property
    def value(self) -> str:
        period = (" PM" if self.afternoon else " AM") * bool(self.periods)
        return f"{self.hour.text}:{self.minute.text}{period}"


@frozen(kw_only=True)
class Calendar:
    box: Rect
    year_button: Point
    chosen: date | None
    days: Mapping[date, Point | None]  # None for one that cannot be chosen.
    pagers: Mapping[int, Point]  # To the month before (-1) and after (1).
    years: Mapping[int, Point]  # While it lists those instead of the days.
    year_list: Rect | None

    @property
    def value(self) -> str:
        return str(self.chosen or "")


Picker = Wheels | Slider | ClockFace | Calendar
