"""The line under a recording: where it is, its steps, and where a stretch was left out."""

from collections.abc import Callable, Sequence
from typing import Any

from pinky_console.kit import Control, Drawn, paint, px
from pinky_console.kit.control import attention

_KNOB = 6


class Scrubber(Control):
    duration = Drawn(0.0)
    steps = Drawn[Sequence[float]](())
    gaps = Drawn[Sequence[float]](())

    def __init__(self, seek: Callable[[float], object], toggle: Callable[[], object]) -> None:
        super().__init__(on_press=toggle, height=30, radius=8, padding=(_KNOB + 2, 0))
        self._seek = seek
        self._position = self._loaded = 0.0
        self._drawn: object = None

    def move(self, position: float, loaded: float) -> None:
        self._position, self._loaded = position, loaded
        if self._drawn != (self._across(position), self._across(loaded)):
            self.repaint()

    def paint(self) -> None:
        super().paint()
        x, _, width, _ = self.inner
        middle, thick = round(self.center_y), px(4)
        knob, loaded = self._drawn = self._across(self._position), self._across(self._loaded)
        for role, end in (("line", x + width), ("press", loaded), ("pink", knob)):
            paint.box(role, (x, middle - thick / 2, end - x, thick), 2)
        marks = ("edge", self.steps, middle + px(5)), ("amber", self.gaps, middle - px(11))
        for role, seconds, foot in marks:
            for at in set(map(self._across, seconds)):
                paint.box(role, (at - px(1), foot, px(2), px(6)))
        paint.box("pink", paint.grown((knob, middle, 0, 0), px(_KNOB)), _KNOB)

    def on_touch_down(self, touch: Any) -> bool:
        if not (touch.button == "left" and self.collide_point(*touch.pos)):
            return False
        attention.give(self)
        touch.grab(self)
        self._seek(self._second_at(touch.x))
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._seek(self._second_at(touch.x))
        return touch.grab_current is self

    def _across(self, second: float) -> int:
        x, _, width, _ = self.inner
        return round(x + width * min(1, second / self.duration) if self.duration else x)

    def _second_at(self, across: float) -> float:
        x, _, width, _ = self.inner
        return self.duration * (across - x) / max(1, width)
