"""What fingers and keys do differently on iOS."""

from collections.abc import Sequence

from attrs import evolve

from pinky.model.geometry import Point, Rect
from pinky.simulator.iphone.system.geometry import SCALE, to_points
from pinky.simulator.system.gesture import Gesture
from pinky.simulator.system.keys import Keys
from pinky.simulator.system.touchscreen import Touchscreen
from pinky.simulator.touches import Touch
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

_BACK_EDGE = 20 * SCALE
_BACK_TRAVEL = 60 * SCALE
_CONTROL_CENTRE = 2 / 3  # Of the top edge: from there on.
_WITH_COMMAND = {
    "DPAD_UP": "MOVE_HOME",
    "DPAD_LEFT": "MOVE_HOME",
    "DPAD_DOWN": "MOVE_END",
    "DPAD_RIGHT": "MOVE_END",
}


class IosTouchscreen(Touchscreen):
    """It takes pixels, like the screen, and logs points, like a driver."""

    _undone = ""

    def _deliver(self, gesture: Gesture) -> str:
        screen = self._screen
        if not gesture.moved and gesture.start.y < px(STATUS_BAR) and not screen.locked:
            screen.focused.scroll.offset = 0
        return super()._deliver(gesture)

    def _several_fingers(self, paths: Sequence[Gesture]) -> None:
        screen, field = self._screen, self._screen.focused.editing
        motion = self._motion(paths, Rect.of(screen.size))
        if len(paths) != 3 or field is None:
            super()._several_fingers(paths)
        elif motion.scale > 1.5:
            field.insert(screen.clipboard)
        elif motion.scale < 0.5:
            if field.all_selected and not field.password:
                screen.clipboard = field.text
                if self._taps == 2:
                    field.clear()
            self._tapped = paths  # A second pinch at once cuts.
        elif motion.sideways and motion.dx > 0:
            field.insert(self._undone)
            self._undone = ""
        elif motion.sideways or motion.taps == 2:  # All that a field holds is one run of typing.
            self._undone = field.text
            field.clear()

    def _log(self, touch: Touch) -> None:
        at, end = (to_points(pixel) if pixel else None for pixel in (touch.at, touch.end))
        fingers = tuple((to_points(start), to_points(stop)) for start, stop in touch.fingers)
        super()._log(evolve(touch, at=at, end=end, fingers=fingers))

    def _touch_beside_dialog(self) -> None:
        """An alert stays until one of its buttons is tapped."""

    def _system_gesture(self, start: Point, end: Point) -> bool:
        screen = self._screen
        dx, dy = end.x - start.x, end.y - start.y
        if start.y >= screen.size.height - px(NAVIGATION_BAR):
            return self._from_the_bottom(dx, dy)
        if screen.locked:
            return False
        if start.y < px(STATUS_BAR) and dy > abs(dx):
            screen.shade.open(controls=start.x > screen.size.width * _CONTROL_CENTRE)
        elif start.x < _BACK_EDGE and dx > max(abs(dy), _BACK_TRAVEL):
            screen.back()
        else:
            return False
        return True


class IosKeys(Keys):
    command_key = "META"

    def deliver(self, key: str, held: Sequence[str] = ()) -> str:
        if key in ("BACK", "ESCAPE"):
            return ""
        if key == "HOME":
            if self._screen.awake:
                self._screen.home()
            self._screen.wake()
            return ""
        return super().deliver(key, held)

    def _edit(self, field: TextField, key: str, modifiers: set[str]) -> bool:
        if key == "CLEAR":
            field.clear()
            return True
        meant = _WITH_COMMAND.get(key, key) if self.command_key in modifiers else key
        return super()._edit(field, meant, modifiers)
