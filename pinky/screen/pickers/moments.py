"""Reads a time of day, a date or a duration. Each reader gives None for what is not one."""

import re
from datetime import date, time
from fractions import Fraction

from pinky.screen.pickers.wording import UNITS, Unit, fold, month_of, value_of, with_periods

SECONDS = {Unit.DAY: 86400, Unit.HOUR: 3600, Unit.MINUTE: 60, Unit.SECOND: 1}

_TIME = re.compile(
    r"(?:([ap]m) *)?(\d\d?)(?:(?:[:.h]|[时時点點시] ?)(\d\d?)(?::00|[分분])?|([时時点點시]))? *"
    r"(?:oclock|uhr)? *([ap]m)?"
)
_NAMED_TIMES = {"noon": time(12), "midnight": time(0)}
_AMOUNT = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?) ?([^\W\d_]+)[., ]*(?:and )?")
_CLOCKED = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")


def time_of(text: str) -> time | None:
    """With no AM or PM it is on the 24-hour clock."""
    plain = with_periods(fold(text))
    found = _TIME.fullmatch(plain)
    if not found:
        return _NAMED_TIMES.get(plain)
    before, hours, minutes, oclock, after = found.groups()
    hour, minute, period = int(hours), int(minutes or 0), before or after
    if not (minutes or oclock or period) or hour > (12 if period else 23) or minute > 59:
        return None
    return time(hour % 12 + 12 * (period == "pm") if period else hour, minute)


def date_parts(text: str) -> dict[Unit, int] | None:
    """The year must come first unless the month has a name: 03/09/2027 could be either."""
    plain = fold(text)
    numbers = re.findall(r"\d+", plain)
    months = [month for word in re.findall(r"[^\W\d_]+", plain) if (month := month_of(word))]
    years = [int(each) for each in numbers if len(each) == 4]
    rest = [int(each) for each in numbers if len(each) < 3]
    if len(years) > 1 or len(years) + len(rest) != len(numbers):
        return None
    if months:
        rest.insert(0, months[-1])  # A weekday may come first, and look like a month.
    elif not (re.search("[月월]", plain) or (years and len(numbers[0]) == 4)):
        return None
    if not 0 < len(rest) < 3 or len(years) + len(rest) < 2:
        return None
    try:
        date(years[0] if years else 2000, *[*rest, 1][:2])
    except ValueError:
        return None
    parts = dict(zip((Unit.YEAR,), years, strict=False))
    return parts | dict(zip((Unit.MONTH, Unit.DAY), rest, strict=False))


def date_of(text: str) -> date | None:
    parts = date_parts(text) or {}
    return date(*parts.values()) if len(parts) == 3 else None


def seconds_of(text: str, largest: Unit = Unit.HOUR) -> Fraction | None:
    """`largest` is the unit of the 1 in "1:30"."""
    plain = fold(text)
    if clocked := _CLOCKED.fullmatch(plain):
        first, second, third = (int(each or 0) for each in clocked.groups())
        if clocked[3] is None and largest is Unit.MINUTE:
            return Fraction(60 * first + second)
        return Fraction(3600 * first + 60 * second + third)
    amounts = [(value_of(count).numbers[0], UNITS.get(it)) for count, it in _AMOUNT.findall(plain)]
    if not amounts or _AMOUNT.sub("", plain) or any(unit not in SECONDS for _, unit in amounts):
        return None
    return sum((count * SECONDS[unit] for count, unit in amounts if unit), Fraction())
