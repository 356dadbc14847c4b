"""What a finger does."""

from pinky.model.geometry import Point, Rect
from pinky.simulator.system.focus import activate
from pinky.simulator.system.keys import Keys
from pinky.simulator.system.screen import Screen
from pinky.simulator.touches import Touch, TouchKind
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.layout import Placed
from pinky.simulator.ui.widgets import NAVIGATION_BAR

# Both from ViewConfiguration.java.
TOUCH_SLOP = px(8)
LONG_PRESS_MS = 400
_BACK_EDGE = px(30)
_SOFT_KEYS = {"Enter": "ENTER", "Backspace": "DEL"}


class Touchscreen:
    def __init__(self, screen: Screen, keys: Keys, touches: list[Touch]) -> None:
        self._screen = screen
        self._keys = keys
        self._touches = touches

    def stroke(self, start: Point, end: Point, duration_ms: int) -> None:
        """Put a finger down, move it in a straight line, and lift it."""
        if start.distance_to(end) > TOUCH_SLOP:
            kind = TouchKind.SWIPE
        else:
            kind = TouchKind.LONG_PRESS if duration_ms >= LONG_PRESS_MS else TouchKind.TAP
        package = self._screen.focused_package
        target = "" if self._screen.locked else self._deliver(kind, start, end)
        moved_to = end if kind is TouchKind.SWIPE else None
        self._touches.append(
            Touch(kind=kind, target=target, package=package, at=start, end=moved_to)
        )

    def _deliver(self, kind: TouchKind, start: Point, end: Point) -> str:
        screen = self._screen
        if not Rect.of(screen.size).contains(start):
            return ""
        if kind is TouchKind.SWIPE and self._system_gesture(start, end):
            return ""
        keyboard = screen.keyboard_window()
        if keyboard and keyboard.bounds.contains(start):
            return "" if kind is TouchKind.SWIPE else self._soft_key(keyboard, start)
        window = screen.active_window()
        if not window.bounds.contains(start):
            screen.back()  # A touch beside a dialog dismisses it.
            return ""
        return self._touch_window(window.under(start), kind, start, end)

    def _touch_window(self, under: list[Placed], kind: TouchKind, start: Point, end: Point) -> str:
        app = self._screen.front
        if not app.editing:
            app.focus = None  # In touch mode only a field keeps the focus.
        control = next((placed for placed in under if placed.view.is_control), None)
        scroller = next((placed for placed in under if placed.view.scroll), None)
        if scroller and scroller.view.scroll and abs(start.y - end.y) > TOUCH_SLOP:
            scroller.view.scroll.move(start.y - end.y, scroller.reach)
        elif control and _within_slop(control.visible, end):
            # A finger that slides but never leaves a control still clicks it, and so does a
            # long press on a control that has no use for one.
            view = control.view
            if view.field:
                view.field.move_to(view.font.fitting(view.text, end.x - control.content.left))
            held = view.on_long_press if kind is TouchKind.LONG_PRESS else None
            activate(self._screen, control, held)
        return control.view.label if control else ""

    def _system_gesture(self, start: Point, end: Point) -> bool:
        size = self._screen.size
        dx, dy = end.x - start.x, end.y - start.y
        from_side = start.x < _BACK_EDGE if dx > 0 else start.x >= size.width - _BACK_EDGE
        if from_side and abs(dx) > abs(dy):
            self._screen.back()
        elif start.y >= size.height - px(NAVIGATION_BAR) and -dy > abs(dx):
            self._screen.home()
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


def _within_slop(box: Rect, point: Point) -> bool:
    slop = TOUCH_SLOP
    return Rect(box.left - slop, box.top - slop, box.right + slop, box.bottom + slop).contains(
        point
    )
