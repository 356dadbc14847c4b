"""Shares a value out among the wheels that stand side by side."""

from attrs import frozen

from pinky.screen.pickers.moments import SECONDS, date_parts, seconds_of, time_of
from pinky.screen.pickers.parts import Unfit, Wheel, Wheels
from pinky.screen.pickers.wording import Unit, value_of
from pinky.screen.quoting import quote

_CYCLES = {Unit.MONTH: 12, Unit.MINUTE: 60, Unit.SECOND: 60}


@frozen
class Share:
    index: int
    text: str
    # Going round may carry into the next wheel, so only if that one is set afterwards.
    cycle: int | None = None


def shares_of(value: str, picker: Wheels, chosen: int | None) -> list[Share]:
    """In the order in which to set them. `chosen` is the wheel that a ref named."""
    wheels, unit = picker.wheels, value_of(value).unit
    if len(wheels) == 1:
        return [_alone(value, wheels[0])]
    if chosen is not None and unit and wheels[chosen].unit is unit:
        return [Share(chosen, value)]
    if whole := _duration(value, picker) or _time(value, picker) or _date(value, picker):
        return whole
    fitting = [at for at, wheel in enumerate(wheels) if unit and wheel.unit is unit]
    if len(fitting) == 1 and (chosen is None or wheels[chosen].unit):
        return [Share(fitting[0], value)]
    if chosen is not None and len(value_of(value).numbers) <= _numbers(wheels[chosen]):
        return [Share(chosen, value)]
    raise Unfit(
        f"{quote(value)} does not say what each of {len(wheels)} wheels should show. Give the ref "
        'of one, or a whole value that exists, such as "7:30 PM", "2027-03-09" or "1 h 5 min".'
    )


def _numbers(wheel: Wheel) -> int:
    return max(1, len(value_of(wheel.value).numbers))


def _alone(value: str, wheel: Wheel) -> Share:
    unit, seconds = value_of(value).unit, seconds_of(value)
    is_bare = not value_of(wheel.value).words  # Else its rows may each have their own unit.
    if wheel.unit in SECONDS and is_bare and seconds is not None and unit is not wheel.unit:
        assert wheel.unit
        value = f"{float(seconds / SECONDS[wheel.unit]):g}"
    return Share(0, value, _CYCLES.get(wheel.unit) if wheel.unit else None)


def _duration(value: str, picker: Wheels) -> list[Share]:
    units = [wheel.unit for wheel in picker.wheels if wheel.unit in SECONDS and wheel.unit]
    if len(set(units)) != len(picker.wheels):
        return []
    rest = seconds_of(value, max(units, key=SECONDS.__getitem__))
    if rest is None:
        return []
    shares = []
    for unit in sorted(units, key=SECONDS.__getitem__, reverse=True):
        count, rest = divmod(rest, SECONDS[unit])
        shares.append(Share(units.index(unit), str(count), _CYCLES.get(unit)))
    if rest:
        raise Unfit(f"These wheels set nothing finer than a {unit}.")
    return shares[::-1]


def _time(value: str, picker: Wheels) -> list[Share]:
    at, wheels = time_of(value), picker.wheels
    periods = [index for index, wheel in enumerate(wheels) if wheel.unit is Unit.PERIOD]
    digits = [
        index
        for index, wheel in enumerate(wheels)
        if wheel.unit in (Unit.HOUR, Unit.MINUTE) or (not wheel.unit and _is_small(wheel))
    ]
    if at is None or len(digits) != 2 or any(it.unit is Unit.SECOND for it in wheels):
        return []
    if wheels[digits[0]].unit is Unit.MINUTE:
        digits.reverse()
    alone = len(wheels) == 2 + len(periods)  # Else a wheel of days turns at midnight.
    hour, hours = ((at.hour - 1) % 12 + 1, 12) if periods else (at.hour, 24)
    return [
        Share(digits[1], str(at.minute), 60 if alone else None),
        Share(digits[0], str(hour), hours if alone else None),
        *(Share(index, "PM" if at.hour > 11 else "AM") for index in periods[:1]),
    ]


def _date(value: str, picker: Wheels) -> list[Share]:
    """The day comes last, when its month is as long as it will be."""
    parts, wheels = date_parts(value), picker.wheels
    places = {wheel.unit: index for index, wheel in enumerate(wheels) if wheel.unit}
    bare = [index for index, wheel in enumerate(wheels) if not wheel.unit and _is_small(wheel)]
    missing = [unit for unit in (Unit.MONTH, Unit.DAY) if unit not in places]
    if len(bare) == 1 or places.get(Unit.YEAR) == 0:  # Else day and month could be either way.
        places |= zip(missing, bare, strict=False)
    if not parts or not parts.keys() <= places.keys():
        return []
    return [Share(places[unit], str(number)) for unit, number in parts.items()]


def _is_small(wheel: Wheel) -> bool:
    shown = value_of(wheel.value)
    return not shown.words and shown.rank is not None and 0 <= shown.rank < 60
