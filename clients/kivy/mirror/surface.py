"""Passes the pointer and the keys on to a phone."""

from collections.abc import Callable
from typing import Any

from kivy.base import EventLoop

from pinky.client.person.hand import Place
from pinky.model.geometry import Size
from pinky_console.kit import Control, View, loop, run
from pinky_console.kit.control import attention
from pinky_console.kit.paint import Rect
from pinky_console.mirror.remote import Remote
from pinky_console.mirror.sight import follow_window

Placer = Callable[[tuple[float, float]], Place]

_BUTTON_KEYS = {"right": "back", "middle": "home", "mouse4": "back"}
# Right and up. Kivy names each for the way that the content moves.
_NOTCHES = {"scrolldown": (0, 1), "scrollup": (0, -1), "scrollleft": (1, 0), "scrollright": (-1, 0)}
# Tab is left out, since it is the way out of the picture.
_KEYS = {
    "enter": "enter",
    "backspace": "delete",
    "delete": "forward_delete",
    "escape": "escape",
    "up": "dpad_up",
    "down": "dpad_down",
    "left": "dpad_left",
    "right": "dpad_right",
    "pageup": "page_up",
    "pagedown": "page_down",
    "home": "line_start",
    "end": "line_end",
}
BETWEEN_GESTURES_SECONDS = 0.5  # Longer than a double click's gap.


class Surface(Control):
    """It lies exactly on the screen. `changed` hears of the focus, gestures and `composing`."""

    cursor = "arrow"

    def __init__(self, remote: Remote, changed: Callable[[], object]) -> None:
        # Or the second half of a double click, on a tile or in a dialog, would touch the phone.
        super().__init__(steady=True)
        self._remote, self._hand, self._changed = remote, remote.hand, changed
        self._screen: Size | None = None
        self._finger: tuple[Any, Placer] | None = None
        self._cancel_rest: Callable[[], None] = lambda: None
        self.in_gesture = False  # Or just after one.
        self.composing = ""  # What an input method has not committed yet.
        self._shortcuts: dict[str, Callable[[], object]] = {
            "a": lambda: self._hand.key("select_all"),
            "c": lambda: remote.copy("copy"),
            "x": lambda: remote.copy("cut"),
            "v": remote.paste,
        }
        self.while_mounted(
            lambda: follow_window(
                # The click that raises the window is not meant for the phone.
                focus=lambda focus: self.hold() if focus else self.cancel(),
                on_textinput=self._typed,
                on_textedit=self._composed,
            )
        )
        self.while_mounted(lambda: self._left)

    @property
    def has_focus(self) -> bool:
        return attention.listener() is self

    def fit(self, screen: Size | None) -> None:
        """To the size of the live picture, if there is one."""
        if screen != self._screen:
            self._screen = screen
            self.cancel()
            if screen:  # A click that is on its way was aimed at what showed before.
                self.hold()

    def cancel(self) -> None:
        self._hand.cancel()
        if self._finger:
            self._finger = None
            self._stir()

    def place(self, rect: Rect) -> None:
        View.place(self, rect)  # Unlike a button, it takes input while it moves.

    def paint(self) -> None:
        """Nothing may tint the screen."""

    def focus_changed(self) -> None:
        self.composing = ""
        self._changed()

    def blur(self) -> None:
        if attention.focused is self:
            attention.give(None)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if self.held or self._finger or not self._remote.check() or not self._screen:
            return True
        placer = self._placer(self._screen)
        self._stir()
        if touch.button in _NOTCHES:
            right, up = _NOTCHES[touch.button]
            self._hand.turn(placer(touch.pos), right=right, up=up)
            return True
        self.focus()
        if touch.button in _BUTTON_KEYS:
            self._hand.key(_BUTTON_KEYS[touch.button])
        elif touch.button == "left":
            touch.grab(self)
            self._finger = touch, placer
            self._hand.press(placer(touch.pos))
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if self._finger and self._finger[0] is touch and touch.grab_current is self:
            self._hand.move(self._finger[1](touch.pos))
        return touch.grab_current is self

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if self._finger and self._finger[0] is touch:
            self._hand.lift(self._finger[1](touch.pos))
            self._finger = None
            self._stir()
        return True

    def key(self, name: str, modifiers: set[str]) -> bool:
        if self.composing:
            return True
        shortcut = _is_shortcut(modifiers)
        # Alt with a key is the desktop's, or the emergency stop.
        if name not in (self._shortcuts if shortcut else _KEYS) or "alt" in modifiers:
            return False
        if self._remote.check():
            self._stir()
            run(self._shortcuts[name] if shortcut else lambda: self._hand.key(_KEYS[name]))
        return True

    def _typed(self, text: str) -> None:
        if self.has_focus:
            self._composed("")
            if not _is_shortcut(set(EventLoop.window.modifiers)) and self._remote.check():
                self._hand.type(text)

    def _composed(self, text: str) -> None:
        if self.has_focus and text != self.composing:
            self.composing = text
            self._changed()

    def _placer(self, screen: Size) -> Placer:
        """Measured once for a finger, so that a layout that shifts under it makes no swipe."""
        left, top, width, height = self.x, self.top, self.width, self.height

        def place(pos: tuple[float, float]) -> Place:
            across, down = (pos[0] + 0.5 - left) / width, (top - pos[1] - 0.5) / height
            return Place(across * screen.width, down * screen.height, screen.width, screen.height)

        return place

    def _stir(self) -> None:
        self.in_gesture = True
        self._cancel_rest()
        self._cancel_rest = loop.later(BETWEEN_GESTURES_SECONDS, self._rested)

    def _rested(self) -> None:
        self.in_gesture = self._finger is not None
        self._changed()

    def _left(self) -> None:
        self.cancel()
        self._cancel_rest()
        self.in_gesture = False


def _is_shortcut(modifiers: set[str]) -> bool:
    # Windows reports AltGr, which types a character, as Ctrl and Alt.
    return bool({"ctrl", "meta"} & modifiers) and not {"alt", "alt-gr"} & modifiers
