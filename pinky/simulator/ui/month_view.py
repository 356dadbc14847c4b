"""Android's DatePicker as a calendar (DatePickerCalendarDelegate.java, SimpleMonthView.java)."""

import calendar
from datetime import date
from functools import partial

from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.moments import MONTHS, YEARS, DateWheels
from pinky.simulator.ui.state import Scroll
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    INK,
    WHITE,
    Style,
    View,
    column,
    row,
    scroller,
    shape,
    text,
)
from pinky.simulator.ui.widgets import icon_button

_ROW = 48
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class MonthView:
    def __init__(self, chosen: DateWheels, color: str) -> None:
        self._chosen = chosen
        self._color = color
        self._shown = chosen.value
        self._years: Scroll | None = None
        self.earliest = date.min

    def view(self) -> View:
        day = self._chosen.value
        words = f"{_WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1][:3]} {day.day}"
        year = "android:id/date_picker_header_year"
        header = column(
            text(str(day.year), id=year, color=WHITE, padding=(0, 8), on_tap=self._list_years),
            text(words, 32, id="android:id/date_picker_header_date", color=WHITE),
            id="android:id/date_picker_header",
            fill=self._color,
            padding=(24, 12),
        )
        body = self._year_list(self._years) if self._years else self._month()
        return column(header, body, kind="android.widget.DatePicker", padding=(24, 0))

    def _month(self) -> View:
        year, month = self._shown.year, self._shown.month
        is_first = self._shown.replace(day=1) <= self.earliest
        back = partial(self._page, -1)
        bar = row(
            shape(48)
            if is_first
            else icon_button("chevron_left", "Previous month", back, id="android:id/prev"),
            text(f"{MONTHS[month - 1]} {year}", kind="", width=FILL, gravity=CENTER),
            icon_button(
                "chevron_right", "Next month", partial(self._page, 1), id="android:id/next"
            ),
        )
        weeks = calendar.Calendar(calendar.SUNDAY).monthdayscalendar(year, month)
        days = column(
            *(row(*map(self._day, week)) for week in weeks),
            kind="android.view.View",
            id="android:id/month_view",
        )
        return column(bar, days, height=7 * _ROW)

    def _day(self, number: int) -> View:
        if not number:
            return shape(FILL, _ROW)
        day = self._shown.replace(day=number)
        chosen = day == self._chosen.value
        return text(
            str(number),
            14,
            kind="android.view.View",
            description=f"{number:02} {MONTHS[day.month - 1]} {day.year}",
            checked=chosen,
            enabled=day >= self.earliest,
            color=WHITE if chosen else INK,
            fill=self._color if chosen else "",
            width=FILL,
            height=_ROW,
            radius=_ROW,
            gravity=CENTER,
            on_tap=partial(self._choose, day),
        )

    def _year_list(self, scroll: Scroll) -> View:
        style: Style = {"id": "android:id/text1", "width": FILL, "height": _ROW, "gravity": CENTER}
        years = (
            text(str(year), on_tap=partial(self._choose_year, year), **style) for year in YEARS
        )
        id = "android:id/date_picker_year_picker"
        return scroller(scroll, *years, kind="android.widget.ListView", id=id, height=7 * _ROW)

    def _page(self, way: int) -> None:
        year, month = divmod(self._shown.year * 12 + self._shown.month - 1 + way, 12)
        if year in YEARS:
            self._shown = date(year, month + 1, 1)

    def _list_years(self) -> None:
        self._years = Scroll(max(0, self._chosen.year.index - 3) * px(_ROW))

    def _choose_year(self, year: int) -> None:
        self._chosen.year.turn(year - self._chosen.value.year)
        self._choose(max(self._chosen.value, self.earliest))
        self._years = None

    def _choose(self, day: date) -> None:
        self._chosen.value = self._shown = day
