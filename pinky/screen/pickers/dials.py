"""Sets Android's clock face and its calendar."""

import math
from datetime import date, time

from pinky.model.geometry import Point
from pinky.screen.pickers.moments import time_of
from pinky.screen.pickers.parts import Calendar, ClockFace, Ending, Moves, Outcome
from pinky.screen.pickers.wording import value_of

# The minutes that are written on the face take more than their share of it.
_DEGREES_PAST_A_MARK = (0, 9.5, 13.5, 17.5, 21.5)
_MOST_TRIES = 4
_MOST_MOVES = 80
_MOST_PAGES = 12  # To a month further off, the way is through the list of years.


def set_clock(face: ClockFace, at: time) -> Moves[ClockFace, Outcome]:
    hour = (at.hour - 1) % 12 + 1 if face.periods else at.hour
    if value_of(face.hour.text).rank != hour:
        if not _shows_hours(face):
            face = yield (face.hour.at,)
        if _shows_hours(face) and hour in face.marks:
            face = yield (face.marks[hour],)
    if value_of(face.minute.text).rank != at.minute and _shows_hours(face):
        face = yield (face.minute.at,)
    degrees = 30 * (at.minute // 5) + _DEGREES_PAST_A_MARK[at.minute % 5]
    for _ in range(_MOST_TRIES):
        if value_of(face.minute.text).rank == at.minute or not face.marks.keys() >= {0, 30}:
            break
        face = yield (_on_ring(face.marks[0], face.marks[30], degrees),)
        miss = (at.minute - int(value_of(face.minute.text).rank or 0) + 30) % 60 - 30
        degrees += math.copysign(3, miss)
    if face.periods and face.afternoon != (at.hour > 11):
        face = yield (face.periods[at.hour > 11],)
    if time_of(face.value) == at:
        return Outcome(Ending.SET)
    return Outcome(Ending.STUCK, "The clock face did not take that time.")


def set_calendar(calendar: Calendar, day: date) -> Moves[Calendar, Outcome]:
    first = calendar.chosen
    calendar = yield from _go_to(calendar, day)
    if calendar.chosen == day:
        return Outcome(Ending.SET)
    free = [each for each, at in calendar.days.items() if at]
    if day in free or not free:
        outcome = Outcome(Ending.STUCK, "The calendar did not take that day.")
    else:
        nearest = min(free, key=lambda each: abs(each - day))
        outcome = Outcome(Ending.LACKING, f"The calendar offers no {day}. Nearest: {nearest}.")
    if first:
        yield from _go_to(calendar, first, showing=True)
    return outcome


def _shows_hours(face: ClockFace) -> bool:
    return face.marks.keys() >= {1, 2, 3}


def _on_ring(top: Point, bottom: Point, degrees: float) -> Point:
    radius, angle = (bottom.y - top.y) / 2, math.radians(degrees)
    return Point(
        round(top.x + radius * math.sin(angle)), round(top.y + radius * (1 - math.cos(angle)))
    )


def _go_to(calendar: Calendar, day: date, *, showing: bool = False) -> Moves[Calendar, Calendar]:
    listed_years = False
    for _ in range(_MOST_MOVES):
        before = calendar
        if calendar.chosen == day and (day in calendar.days or not showing):
            break
        if calendar.years:
            listed_years, calendar = True, (yield from _choose_year(calendar, day.year))
        elif not calendar.days:
            break
        elif day in calendar.days:
            at = calendar.days[day]
            return (yield (at,)) if at else calendar
        else:
            shown = sorted(calendar.days)[len(calendar.days) // 2]
            months = 12 * (day.year - shown.year) + day.month - shown.month
            if abs(months) > _MOST_PAGES and not listed_years:
                calendar = yield (calendar.year_button,)
            elif months and (pager := calendar.pagers.get(1 if months > 0 else -1)):
                calendar = yield (pager,)
        if calendar == before:
            break
    return calendar


def _choose_year(calendar: Calendar, year: int) -> Moves[Calendar, Calendar]:
    """Or the nearest that the list has."""
    for _ in range(_MOST_MOVES):
        years, box = calendar.years, calendar.year_list
        if not (years and box) or year in years:
            break
        middle, half = box.center, round(0.4 * box.height) * (1 if year > max(years) else -1)
        calendar = yield (Point(middle.x, middle.y + half), Point(middle.x, middle.y - half))
        if calendar.years == years:
            break
    if not calendar.years:
        return calendar
    return (yield (calendar.years[min(calendar.years, key=lambda it: abs(it - year))],))
