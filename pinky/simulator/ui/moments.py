"""A time of day and a date, each as wheels that move one another as the systems' do."""

import calendar
from datetime import date, time

from pinky.simulator.ui.wheels import Wheel

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
YEARS = range(1900, 2101)


def numbers(values: range, digits: int = 1) -> list[str]:
    return [f"{value:0{digits}}" for value in values]


class TimeWheels:
    """Passing 11 and 12 changes AM and PM. With `carries`, passing 59 and 00 changes the hour."""

    def __init__(self, at: time, *, carries: bool) -> None:
        self.hour = Wheel(numbers(range(1, 13)), wraps=True, spoken="{} o’clock")
        self.minute = Wheel(numbers(range(60), 2), wraps=True, spoken="{} minutes")
        self.period = Wheel(("AM", "PM"))
        self.hour.on_step = self._pass_noon
        self.minute.on_step = self._carry if carries else None
        self.value = at

    @property
    def value(self) -> time:
        return time(int(self.hour.value) % 12 + 12 * self.period.index, self.minute.index)

    @value.setter
    def value(self, at: time) -> None:
        self.hour.index, self.minute.index = (at.hour - 1) % 12, at.minute
        self.period.index = at.hour // 12

    def _pass_noon(self, left: int, reached: int) -> None:
        self.period.index ^= {left, reached} == {10, 11}

    def _carry(self, left: int, reached: int) -> None:
        if {left, reached} == {0, 59}:
            self.hour.turn(1 if left else -1)


class DateWheels:
    """A short month takes the day back. With `carries`, a wheel that wraps moves the next."""

    def __init__(self, day: date, *, carries: bool) -> None:
        months = [name[:3] for name in MONTHS] if carries else MONTHS
        self.month = Wheel(months, wraps=True, on_step=self._month_moved)
        self.day = Wheel((), wraps=True, on_step=self._day_moved)
        self.year = Wheel(numbers(YEARS), on_step=lambda *_: self._fit())
        self._carries = carries
        self.value = day

    @property
    def value(self) -> date:
        return date(int(self.year.value), self.month.index + 1, self.day.index + 1)

    @value.setter
    def value(self, day: date) -> None:
        self.year.select(str(day.year))
        self.month.index, self.day.index = day.month - 1, day.day - 1
        self._fit()

    def _fit(self) -> None:
        _, days = calendar.monthrange(int(self.year.value), self.month.index + 1)
        self.day.rows = numbers(range(1, days + 1), 1 + self._carries)
        self.day.index = min(self.day.index, days - 1)

    def _month_moved(self, left: int, reached: int) -> None:
        if self._carries and abs(left - reached) > 1:
            self.year.turn(1 if left else -1)
        self._fit()

    def _day_moved(self, left: int, reached: int) -> None:
        if self._carries and abs(left - reached) > 1:
            self.month.turn(1 if left else -1)
            self.day.index = 0 if left else len(self.day.rows) - 1
