"""Clock: alarms, a timer, a countdown and sounds, which are set with pickers and sliders."""

from datetime import date, time
from functools import partial

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.clock_face import ClockFace
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.moments import DateWheels, TimeWheels, numbers
from pinky.simulator.ui.month_view import MonthView
from pinky.simulator.ui.views import CENTER, FILL, MUTED, Action, View, column, shape, text
from pinky.simulator.ui.wheels import (
    AndroidControls,
    Controls,
    IosControls,
    Slider,
    Wheel,
    side_by_side,
)
from pinky.simulator.ui.widgets import app_bar, bottom_tabs, button, page

TONES = ("Ripple", "Bells", "Harp", "Bell", "Sunrise", "Drums", "Cricket", "Waves")


class Clock(App):
    package = "com.tickwell.clock"
    name = "Clock"
    icon = "clock_outline"
    color = "#B45A12"

    def __init__(self, system: System, *, ios: bool) -> None:
        super().__init__(system)
        self._ios = ios
        self.controls: Controls = IosControls() if ios else AndroidControls()
        self.alarms = ["06:45"]
        self.timers: list[int] = []  # The seconds of each that was started.
        self.countdowns: list[str] = []
        self.time = TimeWheels(time(9), carries=not ios)
        self.date = DateWheels(date(2027, 1, 31), carries=not ios)
        self.calendar = MonthView(self.date, self.color)
        self.hours = Wheel(numbers(range(24)), wraps=not ios, spoken="{} hours")
        self.minutes = Wheel(numbers(range(60)), 15, wraps=not ios, spoken="{} min")
        self.seconds = Wheel(numbers(range(60)), wraps=not ios, spoken="{} sec")
        self.volume = Slider(70)
        self.tone = Wheel(TONES, 2)
        self.session = Wheel(numbers(range(5, 125, 5)), 4, row_height=82)
        self.rounds = Wheel(numbers(range(1, 41)), 3, row_height=24 - 8 * ios)
        self.rest = Wheel(numbers(range(1, 16)), 4, stuck=True)

    @property
    def duration(self) -> int:
        return 3600 * self.hours.index + 60 * self.minutes.index + self.seconds.index

    def first_page(self) -> View:
        alarms = (text(_spoken(at), 36, padding=(24, 10), id="alarm") for at in self.alarms)
        add = self._button("Add alarm", partial(self.go, self.new_alarm))
        return self._tab("Alarms", *alarms, add)

    def new_alarm(self) -> View:
        wheels = (self.time.hour, self.time.minute, self.time.period)
        return self._alarm(
            side_by_side(*map(self.controls.wheel, wheels), kind=self._kind("TimePicker")),
            None if self._ios else self._button("Use clock face", self.show_clock_face),
        )

    def show_clock_face(self) -> None:
        face = ClockFace(self.time, self.color)
        self.go(lambda: self._alarm(face.view()))

    def timer(self) -> View:
        units = {"hours": self.hours, "min": self.minutes, "sec": self.seconds}
        running = [_caption(f"Running: {_length(each)}") for each in self.timers[-1:]]
        start = self._button("Start", lambda: self.timers.append(self.duration))
        return self._tab("Timer", self._captioned(units, named=False), start, *running)

    def countdown(self) -> View:
        wheels = (self.date.month, self.date.day, self.date.year)
        return self._countdown(
            side_by_side(*map(self.controls.wheel, wheels), kind=self._kind("DatePicker")),
            None if self._ios else self._button("Use calendar", self.show_calendar),
        )

    def show_calendar(self) -> None:
        self.calendar = MonthView(self.date, self.color)
        self.go(lambda: self._countdown(self.calendar.view()))

    def sounds(self) -> View:
        volume = self.controls.slider(self.volume, "Alarm volume", self.color)
        return self._tab(
            "Sounds",
            _caption("Volume"),
            column(volume, padding=(32, 8)),
            self._captioned({"Tone": self.tone}),
        )

    def focus_time(self) -> View:
        wheels = {"Session": self.session, "Rounds": self.rounds, "Rest": self.rest}
        return self._tab("Focus", self._captioned(wheels))

    def _alarm(self, *picker: View | None) -> View:
        def save() -> None:
            self.alarms.append(f"{self.time.value:%H:%M}")
            self.restart()

        return page(app_bar("New alarm", back=self.back), *picker, self._button("Save", save))

    def _countdown(self, *picker: View | None) -> View:
        start = self._button("Count down", lambda: self.countdowns.append(str(self.date.value)))
        running = [_caption(f"Counting down to {day}") for day in self.countdowns[-1:]]
        return self._tab("Countdown", *picker, start, *running)

    def _captioned(self, wheels: dict[str, Wheel], *, named: bool = True) -> View:
        return side_by_side(
            *(
                column(_caption(name), self.controls.wheel(wheel, name * named))
                for name, wheel in wheels.items()
            )
        )

    def _kind(self, picker: str) -> str:
        return "XCUIElementTypeDatePicker" if self._ios else f"android.widget.{picker}"

    def _button(self, label: str, on_tap: Action) -> View:
        return column(button(label, on_tap, self.color), padding=(32, 8))

    def _tab(self, title: str, *content: View | None) -> View:
        pages = (
            ("Alarms", "alarm", self.first_page),
            ("Timer", "timer_sand", self.timer),
            ("Countdown", "calendar", self.countdown),
            ("Sounds", "volume_high", self.sounds),
            ("Focus", "target", self.focus_time),
        )
        tabs = [(label, name, partial(self.switch_to, build)) for label, name, build in pages]
        footer = bottom_tabs(tabs, title, self.color)
        return page(app_bar(title), *content, shape(height=FILL), footer=footer)


def _caption(words: str) -> View:
    return text(words, 14, Weight.MEDIUM, color=MUTED, width=FILL, padding=(0, 6), gravity=CENTER)


def _spoken(at: str) -> str:
    hour, minute = map(int, at.split(":"))
    return f"{(hour - 1) % 12 + 1}:{minute:02} {'PM' if hour > 11 else 'AM'}"


def _length(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
