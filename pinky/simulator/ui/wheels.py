"""Picker wheels and sliders: what they remember, and how each system draws and works them."""

from collections.abc import Callable, Sequence

from attrs import define

from pinky.simulator.ui.fonts import Weight, px
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.state import Scroll
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    INK,
    MUTED,
    WHITE,
    Style,
    View,
    column,
    row,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import LINE

_IOS_WHEEL = 247  # 216 points.
_IOS_THUMB = 35
_TRACK_INSET = 16  # Widget.Material.SeekBar's padding.
_SLOP = px(8)
_SLOWEST_FLING = px(50)
_COASTING_SECONDS = 0.15


@define(eq=False)
class Wheel:
    rows: Sequence[str]
    index: int = 0
    wraps: bool = False
    row_height: float = 0  # In dp. With 0 it is the system's.
    stuck: bool = False
    spoken: str = "{}"  # How iOS words its value.
    on_step: Callable[[int, int], object] | None = None  # With the row that it left, and the next.

    @property
    def value(self) -> str:
        return self.rows[self.index]

    def select(self, value: str) -> None:
        self.index = self.rows.index(value)

    def beside(self, offset: int) -> str:
        at = self.index + offset
        return self.rows[at % len(self.rows)] if self.wraps or 0 <= at < len(self.rows) else ""

    def turn(self, rows: int) -> None:
        way = 1 if rows > 0 else -1
        for _ in range(abs(rows)):
            if self.stuck or not self.beside(way):
                return
            left, self.index = self.index, (self.index + way) % len(self.rows)
            if self.on_step:
                self.on_step(left, self.index)

    def drag(self, motion: Motion, row_height: float) -> None:
        coast = motion.speed * _COASTING_SECONDS * (motion.speed > _SLOWEST_FLING)
        travel = max(0, abs(motion.dy) - _SLOP) + coast * (not motion.sideways)
        self.turn(round(travel / px(row_height)) * (1 if motion.dy < 0 else -1))


@define(eq=False)
class Slider:
    value: int = 0
    most: int = 100
    on_change: Callable[[], object] | None = None

    @property
    def share(self) -> float:
        return self.value / self.most

    def move_to(self, share: float) -> None:
        self.value = round(max(0, min(1, share)) * self.most)
        if self.on_change:
            self.on_change()


class AndroidControls:
    """NumberPicker.java shows three rows, as two buttons and a field, and a tap moves it by one."""

    def wheel(self, wheel: Wheel, name: str = "") -> View:
        height = wheel.row_height or 60

        def work(motion: Motion) -> bool:
            if motion.moved:
                wheel.drag(motion, height)
            else:
                wheel.turn(min(2, (motion.start.y - motion.box.top) // px(height)) - 1)
            return True

        def line(offset: int, kind: str, id: str = "") -> View:
            if not (words := wheel.beside(offset)):
                return shape(FILL, height)
            style: Style = {"width": FILL, "height": height, "gravity": CENTER}
            color = MUTED if offset else INK
            return text(words, 18, kind=kind, id=id, color=color, on_tap=lambda: None, **style)

        return column(
            line(-1, "android.widget.Button"),
            shape(FILL, 1, fill=MUTED),
            line(0, "android.widget.EditText", "android:id/numberpicker_input"),
            shape(FILL, 1, fill=MUTED),
            line(1, "android.widget.Button"),
            kind="android.widget.NumberPicker",
            description=name,
            height=3 * height,
            scroll=Scroll(),
            on_motion=work,
        )

    def slider(self, slider: Slider, name: str, color: str) -> View:
        def work(motion: Motion) -> bool:
            box, inset = motion.box, px(_TRACK_INSET)
            slider.move_to((motion.end.x - box.left - inset) / (box.width - 2 * inset))
            return True

        thumb = shape(20, 20, radius=10, fill=color)
        return _track(slider, name, "android.widget.SeekBar", thumb, work, 48, _TRACK_INSET - 10)


class IosControls:
    """A wheel tells only its selected value, a tap selects a row, and only a thumb slides."""

    def wheel(self, wheel: Wheel, name: str = "") -> View:
        height = wheel.row_height or 36.5
        reach = int((_IOS_WHEEL / height - 1) / 2)

        def work(motion: Motion) -> bool:
            if motion.moved:
                wheel.drag(motion, height)
            elif wheel.beside(rows := round((motion.start.y - motion.box.center.y) / px(height))):
                wheel.turn(rows)
            return True

        lines = (
            text(
                wheel.beside(offset),
                min(21, height * 0.7),
                Weight.REGULAR if offset else Weight.MEDIUM,
                kind="",
                color=MUTED if offset else INK,
                fill="" if offset else LINE,
                radius=6,
                width=FILL,
                height=height,
                gravity=CENTER,
            )
            for offset in range(-reach, reach + 1)
        )
        return column(
            *lines,
            kind="XCUIElementTypePickerWheel",
            description=name,
            value=wheel.spoken.format(wheel.value),
            height=_IOS_WHEEL,
            gravity=CENTER,
            on_motion=work,
        )

    def slider(self, slider: Slider, name: str, color: str) -> View:
        def work(motion: Motion) -> bool:
            size = px(_IOS_THUMB)
            length = motion.box.width - size
            along = motion.start.x - motion.box.left - slider.share * length
            if motion.moved and 0 <= along <= size:
                slider.move_to(slider.share + motion.dx / length)
            return True

        thumb = shape(_IOS_THUMB, _IOS_THUMB, radius=_IOS_THUMB, fill=WHITE, outline=color)
        return _track(slider, name, "XCUIElementTypeSlider", thumb, work, _IOS_THUMB, 0)


Controls = AndroidControls | IosControls


def side_by_side(*wheels: View, kind: str = "android.widget.LinearLayout") -> View:
    return row(*wheels, kind=kind, gap=16, padding=(32, 8))


def _track(
    slider: Slider,
    name: str,
    kind: str,
    thumb: View,
    work: Callable[[Motion], bool],
    height: float,
    inset: float,
) -> View:
    return stack(
        shape(FILL, 4, radius=2, fill=LINE),
        thumb,
        kind=kind,
        description=name,
        value=f"{slider.share:.0%}",
        width=FILL,
        height=height,
        padding=(inset, 0),
        gravity=(slider.share, 0.5),
        on_motion=work,
    )
