"""What fingers do."""

import math
from collections.abc import Sequence

from attrs import evolve

from pinky.model.geometry import Point, Rect
from pinky.simulator.system.focus import activate
from pinky.simulator.system.gesture import LONG_PRESS_MS, TOUCH_SLOP, Gesture
from pinky.simulator.system.keys import Keys
from pinky.simulator.system.screen import Screen
from pinky.simulator.touches import Touch, TouchKind
from pinky.simulator.ui.fonts import DENSITY, px
from pinky.simulator.ui.layout import Placed
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

_MAX_FINGERS = 10
_NOTCH = px(64)  # config_verticalScrollFactor.
_BACK_EDGE = px(30)
_UNLOCK_SWIPE = px(80)
_SWITCHER_SECONDS = 0.3
_DOUBLE_TAP_SLOP = px(100)  # From ViewConfiguration.java, as is the time.
_CURSOR_STEP = px(12)

_STOPPED_SECONDS = 0.04  # ASSUME_POINTER_STOPPED_TIME in VelocityTracker.cpp.
_SLOWEST_FLING, _FASTEST_FLING = px(50), px(8000)  # Per second, from ViewConfiguration.java.
# From OverScroller.java.
_FRICTION = 0.015 * 9.80665 * 39.37 * DENSITY * 0.84
_DECELERATION = math.log(0.78) / math.log(0.9)
_INFLEXION = 0.35


class Touchscreen:
    """A gesture takes effect when its last finger lifts."""

    double_tap_seconds = 0.3  # From one tap's end to the next one's start.

    def __init__(self, screen: Screen, keys: Keys, touches: list[Touch]) -> None:
        self._screen = screen
        self._keys = keys
        self._touches = touches
        self._paths: list[Gesture] = []  # Of every finger in this gesture, lifted or not.
        self._down: dict[int, int] = {}  # For each finger that is down, its place in `_paths`.
        self._down_at = self._moved_at = 0.0
        self._moving_seconds = math.inf  # How long a finger that lifted on the move had taken.
        self._still = 0.0  # How long it had rested when it lifted.
        self._tapped_at = 0.0
        self._tapped: Sequence[Gesture] = ()  # The fingers of the last touch, if that was a tap.
        self._taps = 1

    @property
    def fingers(self) -> dict[int, Point]:
        """Where each finger that is down is."""
        return {pointer: self._paths[index].end for pointer, index in self._down.items()}

    @property
    def finger(self) -> Point | None:
        """Where a finger is down."""
        return next(iter(self.fingers.values()), None)

    def stroke(self, start: Point, end: Point, duration_ms: int, *, hold: bool = False) -> None:
        """Put a finger down, perhaps hold it, move it in a straight line, and lift it."""
        self.cancel()
        gesture = Gesture((start, end), LONG_PRESS_MS if hold else 0)
        gesture = gesture if gesture.moved or hold else evolve(gesture, rested_ms=duration_ms)
        self.perform([gesture], duration_ms / 1000, 0)

    def tap_by_hand(self, at: Point) -> None:
        """It comes from another device than injected fingers, which stay down."""
        self._taps, self._tapped = 1, ()
        self._finish(Gesture((at,)), by_hand=True)

    def down(self, at: Point, pointer: int = 0) -> None:
        if pointer in self._down:
            self.cancel()
        if self._screen.frozen or len(self._down) == _MAX_FINGERS:
            return
        self._down[pointer], self._down_at = len(self._paths), self._screen.clock.seconds()
        self._paths.append(Gesture((at,)))

    def move(self, to: Point, pointer: int = 0, *, after: float | None = None) -> None:
        """An event that carries its own time gives it as seconds `after` the finger came down."""
        if pointer in self._down:  # Android drops the rest of a gesture that never began.
            path = self._paths[self._down[pointer]]
            elapsed = (self._time(after) - self._down_at) * 1000
            if to != path.end:
                self._moved_at = self._time(after)
            rested = path.rested_ms if path.moved else elapsed
            self._paths[self._down[pointer]] = Gesture((*path.points, to), rested)

    def up(self, at: Point, pointer: int = 0, *, after: float | None = None) -> None:
        self.move(at, pointer, after=after)
        if self._down.pop(pointer, None) is None or self._down:
            return
        paths, self._paths = self._paths, []
        still = self._screen.clock.seconds() - self._moved_at
        self.perform(paths, self._moved_at - self._down_at, still, self._down_at - self._tapped_at)

    def perform(
        self, paths: Sequence[Gesture], moving: float, still: float, gap: float | None = None
    ) -> None:
        """A whole gesture. It moved for so many seconds, and then was still for so many.

        It began `gap` seconds after the last one ended, or else just now.
        """
        self._moving_seconds = math.inf if still >= _STOPPED_SECONDS else moving
        self._still = still
        self._count(paths, gap)
        if len(paths) == 1:
            self._finish(paths[0])
        elif not self._screen.frozen:
            touch = self._touch(TouchKind.PINCH, paths[0].start)
            motion = self._motion(paths, Rect.of(self._screen.size))
            if self._screen.awake:
                with self._screen.acting():
                    self._several_fingers(paths)
            touch = evolve(touch, fingers=motion.fingers, taps=motion.taps)
            self._log(evolve(touch, speed=motion.speed, still=still))

    def cancel(self) -> None:
        self._paths, self._down = [], {}

    def scroll(self, at: Point, right: float, up: float) -> None:
        """Turn a wheel by so many notches. No list here scrolls sideways."""
        screen = self._screen
        if screen.frozen:
            return
        self._log(evolve(self._touch(TouchKind.SCROLL, at), notches=(right, up)))
        with screen.acting():
            for placed in screen.focused_window().under(at):
                if placed.view.scroll:
                    placed.view.scroll.move(round(-up * _NOTCH), placed.reach)
                    break

    def _log(self, touch: Touch) -> None:
        self._touches.append(touch)

    def _count(self, paths: Sequence[Gesture], gap: float | None) -> None:
        now, last = self._screen.clock.seconds(), self._tapped
        follows = (
            len(last) == len(paths)
            and (now - self._tapped_at if gap is None else gap) <= self.double_tap_seconds
            and last[0].start.distance_to(paths[0].start) <= _DOUBLE_TAP_SLOP
        )
        self._taps = self._taps + 1 if follows else 1
        is_tap = all(path.kind is TouchKind.TAP for path in paths)
        self._tapped, self._tapped_at = paths if is_tap else (), now

    def _motion(self, paths: Sequence[Gesture], box: Rect) -> Motion:
        first = paths[0]
        return Motion(
            fingers=tuple((path.start, path.end) for path in paths),
            box=box,
            moved=any(path.moved for path in paths),
            held=first.held,
            taps=self._taps,
            speed=first.start.distance_to(first.end) / max(self._moving_seconds, 0.001),
        )

    def _offer(self, under: Sequence[Placed], paths: Sequence[Gesture]) -> Placed | None:
        """The view that takes the touch for a gesture of its own."""
        for placed in under:
            if placed.view.on_motion and placed.view.on_motion(self._motion(paths, placed.bounds)):
                return placed
        return None

    def _several_fingers(self, paths: Sequence[Gesture]) -> None:
        screen, first = self._screen, paths[0]
        under = screen.focused_window().under(first.start)
        if first.start.y < px(STATUS_BAR) < first.end.y and not (screen.virtual or screen.locked):
            screen.shade.open(controls=True)
        elif not self._offer(under, paths) and not any(path.moved for path in paths):
            # ViewGroup.java gives each finger to the view under it, and each view clicks once.
            window = screen.focused_window()
            pressed = (
                next((it for it in window.under(path.start) if it.view.is_control), None)
                for path in paths
            )
            for control in dict.fromkeys(filter(None, pressed)):
                activate(screen, control)

    def _time(self, after: float | None) -> float:
        return self._screen.clock.seconds() if after is None else self._down_at + after

    def _touch(self, kind: TouchKind, at: Point) -> Touch:
        screen, banner = self._screen, self._screen.banner_window()
        package = (
            screen.shade if banner and banner.bounds.contains(at) else screen.focused
        ).package
        return Touch(kind=kind, target="", package=package, at=at, display=screen.display_id)

    def _finish(self, gesture: Gesture, *, by_hand: bool = False) -> None:
        screen = self._screen
        if screen.frozen:
            return
        touch = self._touch(gesture.kind, gesture.start)
        with screen.acting():
            target = self._deliver(gesture) if screen.awake else ""
        end = gesture.end if gesture.moved else None
        speed = self._motion([gesture], Rect.of(screen.size)).speed
        touch = evolve(touch, target=target, end=end, taps=self._taps, speed=speed)
        self._log(evolve(touch, still=self._still, by_hand=by_hand))

    def _deliver(self, gesture: Gesture) -> str:
        screen, start = self._screen, gesture.start
        if not Rect.of(screen.size).contains(start):
            return ""
        if gesture.moved and self._system_gesture(start, gesture.end):
            return ""
        banner = screen.banner_window()
        if banner and banner.bounds.contains(start):
            if not gesture.moved:
                return self._touch_window(banner, gesture)
            screen.shade.heads_up = None
            return ""
        keyboard = screen.keyboard_window()
        if keyboard and keyboard.bounds.contains(start):
            if gesture.moved:
                self._slide_on_keys(keyboard, gesture)
            return "" if gesture.moved else self._soft_key(keyboard, start)
        menu = screen.text_menu_window()
        screen.focused.text_menu = False
        if menu and menu.bounds.contains(start):
            return self._touch_window(menu, gesture)
        window = screen.focused_window()
        if not window.bounds.contains(start):
            self._touch_beside_dialog()
            return ""
        return self._touch_window(window, gesture)

    def _touch_beside_dialog(self) -> None:
        self._screen.back()

    def _touch_window(self, window: Placed, gesture: Gesture) -> str:
        app, start, end = self._screen.focused, gesture.start, gesture.end
        if not app.editing:
            app.focus = None  # In touch mode only a field keeps the focus.
        under = window.under(start)
        if slider := next((placed for placed in under if placed.view.on_slide), None):
            return self._slide(slider, gesture)
        # Whatever takes no touches, such as a plain sheet, lets them through to what it covers.
        control = next((placed for placed in under if placed.view.is_control), None)
        scroller = next((placed for placed in under if placed.view.scroll), None)
        if taker := self._offer(under, [gesture]):
            return control.view.label if control else taker.view.description
        if control and gesture.held and control.view.on_long_press:
            activate(self._screen, control, control.view.on_long_press)
        elif scroller and scroller.view.scroll and abs(start.y - end.y) > TOUCH_SLOP:
            scroller.view.scroll.move(self._scrolled(start.y - end.y), scroller.reach)
        elif control and gesture.stays_on(control.visible):
            # A finger that slides but never leaves a control still clicks it, and so does a
            # long press on a control that has no use for one.
            view = control.view
            if view.field:
                view.field.move_to(view.font.fitting(view.text, end.x - control.content.left))
                if self._taps == 3:
                    view.field.select_all()
            activate(self._screen, control)
            app.text_menu = gesture.held and view.field is not None
        return control.view.label if control else ""

    def _scrolled(self, travel: int) -> int:
        """How far a list goes when the finger went so far."""
        faults, way = self._screen.faults, abs(travel)
        if faults.fling:
            speed = min(way / max(self._moving_seconds, 0.001), _FASTEST_FLING)
            way += _flown(speed) - TOUCH_SLOP
        return (way + faults.overshoot) * (1 if travel > 0 else -1)

    def _slide(self, slider: Placed, gesture: Gesture) -> str:
        """The thumb is a square at the left end, and springs back unless it gets to the right."""
        track = slider.bounds
        if gesture.start.x >= track.left + track.height:
            return ""
        if gesture.end.x >= track.left + track.width * 0.8:
            activate(self._screen, slider, slider.view.on_slide)
        return slider.view.label

    def _system_gesture(self, start: Point, end: Point) -> bool:
        screen, size = self._screen, self._screen.size
        dx, dy = end.x - start.x, end.y - start.y
        from_side = start.x < _BACK_EDGE if dx > 0 else start.x >= size.width - _BACK_EDGE
        if screen.virtual:
            return False
        if from_side and abs(dx) > abs(dy):
            screen.back()
        elif screen.focused is screen.keyguard:
            if screen.keyguard.asking or -dy < max(abs(dx), _UNLOCK_SWIPE):
                return False
            screen.keyguard.dismiss()
        elif start.y >= size.height - px(NAVIGATION_BAR):
            return self._from_the_bottom(dx, dy)
        elif (
            dy > abs(dx)
            and not screen.locked
            and (start.y < px(STATUS_BAR) or screen.on_home_screen)
        ):
            screen.shade.open()
        else:
            return False
        return True

    def _from_the_bottom(self, dx: int, dy: int) -> bool:
        screen = self._screen
        if -dy > abs(dx) and self._still >= _SWITCHER_SECONDS and not screen.locked:
            screen.overview()
        elif -dy > abs(dx):
            screen.home()
        elif abs(dx) > _UNLOCK_SWIPE and not screen.locked:
            screen.switch_app(older=dx > 0)
        else:
            return False
        return True

    def _slide_on_keys(self, keyboard: Placed, gesture: Gesture) -> None:
        """The space bar moves the cursor."""
        field = self._screen.focused.editing
        keys = (placed.view.description.casefold() for placed in keyboard.under(gesture.start))
        if field and "space" in keys:
            field.move_to(field.cursor + round((gesture.end.x - gesture.start.x) / _CURSOR_STEP))

    def _soft_key(self, keyboard: Placed, at: Point) -> str:
        key = next((p.view.description for p in keyboard.under(at) if p.view.description), "")
        if code := self._screen.keyboard.keycodes.get(key):
            target = self._keys.deliver(code)
            return target if code == "ENTER" else key
        self._keys.insert(self._screen.keyboard.press(key))
        return key


def _flown(speed: float) -> int:
    if speed < _SLOWEST_FLING:
        return 0
    power = _DECELERATION / (_DECELERATION - 1)
    return round(_FRICTION * math.pow(_INFLEXION * speed / _FRICTION, power))
