"""What a finger does."""

from attrs import evolve, frozen

from pinky.model.geometry import Point, Rect
from pinky.simulator.system.chrome import SYSTEM_UI
from pinky.simulator.system.focus import activate
from pinky.simulator.system.keys import Keys
from pinky.simulator.system.screen import Screen
from pinky.simulator.touches import Touch, TouchKind
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.layout import Placed
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

# Both from ViewConfiguration.java.
TOUCH_SLOP = px(8)
LONG_PRESS_MS = 400
_BACK_EDGE = px(30)
_SOFT_KEYS = {"Enter": "ENTER", "Backspace": "DEL"}


@frozen
class _Gesture:
    points: tuple[Point, ...]
    rested_ms: float = 0  # How long the finger stayed where it came down.

    @property
    def start(self) -> Point:
        return self.points[0]

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def moved(self) -> bool:
        return any(self.start.distance_to(point) > TOUCH_SLOP for point in self.points)

    @property
    def held(self) -> bool:
        return self.rested_ms >= LONG_PRESS_MS

    @property
    def kind(self) -> TouchKind:
        if self.moved:
            return TouchKind.DRAG if self.held else TouchKind.SWIPE
        return TouchKind.LONG_PRESS if self.held else TouchKind.TAP

    def stays_on(self, box: Rect) -> bool:
        slop = TOUCH_SLOP
        wider = Rect(box.left - slop, box.top - slop, box.right + slop, box.bottom + slop)
        return all(map(wider.contains, self.points))


class Touchscreen:
    """A gesture takes effect when the finger lifts."""

    def __init__(self, screen: Screen, keys: Keys, touches: list[Touch]) -> None:
        self._screen = screen
        self._keys = keys
        self._touches = touches
        self._gesture: _Gesture | None = None
        self._down_at = 0.0

    @property
    def finger(self) -> Point | None:
        """Where a finger is down."""
        return self._gesture.end if self._gesture else None

    def stroke(self, start: Point, end: Point, duration_ms: int, *, hold: bool = False) -> None:
        """Put a finger down, perhaps hold it, move it in a straight line, and lift it."""
        gesture = _Gesture((start, end), LONG_PRESS_MS if hold else 0)
        self._finish(gesture if gesture.moved or hold else evolve(gesture, rested_ms=duration_ms))

    def down(self, at: Point) -> None:
        self._gesture, self._down_at = _Gesture((at,)), self._screen.clock.seconds()

    def move(self, to: Point) -> None:
        if gesture := self._gesture:  # Android drops the rest of a gesture that never began.
            elapsed = (self._screen.clock.seconds() - self._down_at) * 1000
            rested = gesture.rested_ms if gesture.moved else elapsed
            self._gesture = _Gesture((*gesture.points, to), rested)

    def up(self, at: Point) -> None:
        self.move(at)
        if self._gesture:
            self._finish(self._gesture)

    def cancel(self) -> None:
        self._gesture = None

    def _finish(self, gesture: _Gesture) -> None:
        self._gesture = None
        banner = self._screen.banner_window()
        on_banner = banner and banner.bounds.contains(gesture.start)
        package = SYSTEM_UI if on_banner else self._screen.focused_package
        target = "" if self._screen.locked else self._deliver(gesture)
        end = gesture.end if gesture.moved else None
        self._touches.append(
            Touch(kind=gesture.kind, target=target, package=package, at=gesture.start, end=end)
        )

    def _deliver(self, gesture: _Gesture) -> str:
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
            return "" if gesture.moved else self._soft_key(keyboard, start)
        menu = screen.text_menu_window()
        screen.front.text_menu = False
        if menu and menu.bounds.contains(start):
            return self._touch_window(menu, gesture)
        window = screen.active_window()
        if not window.bounds.contains(start):
            screen.back()  # A touch beside a dialog dismisses it.
            return ""
        return self._touch_window(window, gesture)

    def _touch_window(self, window: Placed, gesture: _Gesture) -> str:
        app, start, end = self._screen.focused, gesture.start, gesture.end
        if not app.editing:
            app.focus = None  # In touch mode only a field keeps the focus.
        under = window.under(start)
        if slider := next((placed for placed in under if placed.view.on_slide), None):
            return self._slide(slider, gesture)
        # Whatever takes no touches, such as a plain sheet, lets them through to what it covers.
        control = next((placed for placed in under if placed.view.is_control), None)
        scroller = next((placed for placed in under if placed.view.scroll), None)
        if control and gesture.held and control.view.on_long_press:
            activate(self._screen, control, control.view.on_long_press)
        elif scroller and scroller.view.scroll and abs(start.y - end.y) > TOUCH_SLOP:
            scroller.view.scroll.move(start.y - end.y, scroller.reach)
        elif control and gesture.stays_on(control.visible):
            # A finger that slides but never leaves a control still clicks it, and so does a
            # long press on a control that has no use for one.
            view = control.view
            if view.field:
                view.field.move_to(view.font.fitting(view.text, end.x - control.content.left))
            activate(self._screen, control)
            app.text_menu = gesture.held and view.field is not None
        return control.view.label if control else ""

    def _slide(self, slider: Placed, gesture: _Gesture) -> str:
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
        if from_side and abs(dx) > abs(dy):
            screen.back()
        elif start.y >= size.height - px(NAVIGATION_BAR) and -dy > abs(dx):
            screen.home()
        elif dy > abs(dx) and (start.y < px(STATUS_BAR) or screen.on_home_screen):
            screen.shade.open()
        else:
            return False
        return True

    def _soft_key(self, keyboard: Placed, at: Point) -> str:
        key = next((p.view.description for p in keyboard.under(at) if p.view.description), "")
        if key in _SOFT_KEYS:
            target = self._keys.deliver(_SOFT_KEYS[key])
            return target if key == "Enter" else key
        self._keys.insert(self._screen.keyboard.press(key))
        return key
