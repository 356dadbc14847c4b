"""Android's TimePicker as a clock (TimePickerClockDelegate.java, RadialTimePickerView.java)."""

import math
from functools import partial

from pinky.simulator.ui.moments import TimeWheels
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.views import CENTER, INK, MUTED, WHITE, View, column, row, stack, text

_FACE, _RING, _NUMBER = 280, 112, 44


class ClockFace:
    def __init__(self, time: TimeWheels, color: str) -> None:
        self._time = time
        self._color = color
        self._on_minutes = False

    def view(self) -> View:
        time = self._time
        header = row(
            self._heading(time.hour.value, "hours", minutes=False),
            text(":", 56, id="android:id/separator"),
            self._heading(time.minute.value, "minutes", minutes=True),
            column(self._period(0), self._period(1), id="android:id/ampm_layout", width=56),
            id="android:id/time_header",
            gravity=CENTER,
        )
        shown = {*range(0, 60, 5), time.minute.index} if self._on_minutes else range(1, 13)
        face = stack(
            *map(self._number, sorted(shown)),
            kind="android.view.View",
            id="android:id/radial_picker",
            width=_FACE,
            height=_FACE,
            radius=_FACE,
            fill="#EEEEEE",
            on_motion=self._touch,
        )
        return column(header, face, kind="android.widget.TimePicker", gap=16, gravity=CENTER)

    def _heading(self, words: str, id: str, *, minutes: bool) -> View:
        color = self._color if minutes == self._on_minutes else MUTED
        show = partial(setattr, self, "_on_minutes", minutes)
        return text(words, 56, id=f"android:id/{id}", color=color, on_tap=show)

    def _period(self, index: int) -> View:
        period = self._time.period
        return text(
            period.rows[index],
            kind="android.widget.RadioButton",
            id=f"android:id/{period.rows[index].lower()}_label",
            checked=period.index == index,
            color=self._color if period.index == index else MUTED,
            padding=(12, 10),
            on_tap=partial(setattr, period, "index", index),
        )

    def _number(self, number: int) -> View:
        wheel = self._time.minute if self._on_minutes else self._time.hour
        angle, chosen = math.tau * number / len(wheel.rows), number == int(wheel.value)
        corner = (_FACE - _NUMBER) / 2
        mark = stack(
            text(str(number), kind="", color=WHITE if chosen else INK),
            kind="android.widget.RadialTimePickerView$RadialPickerTouchHelper",
            description=str(number),
            selected=chosen,
            fill=self._color if chosen else "",
            width=_NUMBER,
            height=_NUMBER,
            radius=_NUMBER,
            gravity=CENTER,
        )
        place = (corner + _RING * math.sin(angle), corner - _RING * math.cos(angle), 0, 0)
        return stack(mark, padding=place)

    def _touch(self, motion: Motion) -> bool:
        at, middle = motion.end, motion.box.center
        degrees = round(math.degrees(math.atan2(at.x - middle.x, middle.y - at.y))) % 360
        if self._on_minutes:
            # Each minute that is written on the face has 14 degrees, and the others have 4.
            fives, rest = divmod(degrees + 6, 30)
            self._time.minute.index = (5 * fives + max(0, (rest - 10) // 4)) % 60
        else:
            self._time.hour.index, self._on_minutes = (round(degrees / 30) - 1) % 12, True
        return True
