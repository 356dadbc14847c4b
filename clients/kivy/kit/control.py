"""What can be pointed at, pressed and given the keyboard's focus."""

import sys
from collections.abc import Callable
from typing import Any, Unpack

from kivy.base import EventLoop

from pinky_console.kit import paint
from pinky_console.kit.actions import Action, run
from pinky_console.kit.layout import Align, Child, Row
from pinky_console.kit.loop import loop
from pinky_console.kit.paint import Rect
from pinky_console.kit.scroll import Scroll
from pinky_console.kit.theme import px
from pinky_console.kit.view import Box, Drawn, View, ancestors, descendants, is_shown

COMMAND = "meta" if sys.platform == "darwin" else "ctrl"
HOLD_SECONDS = 0.8  # Longer than it takes to notice a change and stop a finger.
_HOLD_STEPS = 8


class Control(Row):
    """A row that can be pressed. While a coroutine from `on_press` runs, it is busy.

    A `steady` one ignores presses for a moment after it appears or moves, so that a click
    that was meant for something else cannot land on it.
    """

    cursor = "hand"
    busy = Drawn(False)
    held = Drawn(False)

    def __init__(
        self,
        *children: Child,
        on_press: Action | None = None,
        steady: bool = False,
        tip: str = "",
        gap: float = 8,
        align: Align = "center",
        justify: Align = "start",
        **box: Unpack[Box],
    ) -> None:
        super().__init__(*children, gap=gap, align=align, justify=justify, **box)
        self.action, self.tip = on_press, tip
        self.steady, self._pressed = steady, False
        self._release: Callable[[], None] = lambda: None
        self.while_mounted(self._joined)

    @property
    def ready(self) -> bool:
        return self.mounted and not (self.disabled or self.busy or self.held)

    def press(self) -> None:
        if self.ready and self.action:
            self.busy = True
            run(self.action, finished=self.done)

    def done(self) -> None:
        self.busy = False

    def hold(self) -> None:
        if self.steady and self.mounted:
            self.held, self._pressed = True, False
            self._release()
            self._count_down(_HOLD_STEPS, HOLD_SECONDS / _HOLD_STEPS)

    def focus(self) -> None:
        attention.give(self)

    def focus_changed(self) -> None:
        self.invalidate()

    def place(self, rect: Rect) -> None:
        if abs(rect[0] - self.x) > 1 or abs(rect[1] - self.y) > 1:
            self.hold()
        super().place(rect)

    def own_opacity(self) -> float:
        return 0.45 if self.disabled else 0.6 if self.held else 1

    def paint(self) -> None:
        super().paint()
        if self.ready and attention.hovered is self:
            paint.box("press" if self._pressed else "hover", self.rect, self.radius)
        if attention.focused is self and attention.by_keyboard:
            paint.box("accent", paint.grown(self.rect, px(3)), self.radius + 3, stroke=2)

    def key(self, name: str, modifiers: set[str]) -> bool:
        if attention.focused is self and name in ("enter", "spacebar"):
            self.press()
            return True
        return False

    def on_touch_down(self, touch: Any) -> bool:
        if super().on_touch_down(touch):
            return True
        if not (self.shown and touch.button == "left" and self.collide_point(*touch.pos)):
            return False
        if self.ready:
            touch.grab(self)
            self._pressed = True
            self.repaint()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        pressed, self._pressed = self._pressed, False
        self.repaint()
        if pressed and self.collide_point(*touch.pos):
            self.press()
        return True

    def _count_down(self, steps: int, seconds: float) -> None:
        """A stall uses up one step at most, so the clicks that it queued still find this held."""
        if steps:
            self._release = loop.later(seconds, lambda: self._count_down(steps - 1, seconds))
        else:
            self.held = False

    def _joined(self) -> Callable[[], None]:
        def left() -> None:
            self._release()
            if attention.focused is self:
                attention.give(None)

        self.hold()
        return left


class Attention:
    """Which control the pointer is on, and which has the keyboard."""

    def __init__(self) -> None:
        self.hovered: Control | None = None
        self.focused: Control | None = None
        self.by_keyboard = False
        self.pointer_inside = False
        self.shortcuts: dict[str, Action] = {}  # By the key that is pressed with `COMMAND`.
        self.on_hover: Callable[[Control | None], object] = lambda control: None

    def give(self, control: Control | None, *, by_keyboard: bool = False) -> None:
        before, self.focused, self.by_keyboard = self.focused, control, by_keyboard
        for each in filter(None, (before, control)):
            each.focus_changed()
        # Always on, since SDL drops what is typed while it is off or being restarted.
        window = EventLoop.window
        window._win.show_keyboard(window._system_keyboard, "", "text", False)
        if by_keyboard:
            for each in ancestors(control):
                if isinstance(each, Scroll):
                    each.reveal(control)

    def follow_pointer(self) -> None:
        window = EventLoop.window
        control = next((it for it in ancestors(self._pointed()) if isinstance(it, Control)), None)
        if control is not self.hovered:
            before, self.hovered = self.hovered, control
            for each in filter(None, (before, control)):
                each.repaint()
            window.set_system_cursor(control.cursor if control else "arrow")
            self.on_hover(control)

    def listener(self) -> Control | None:
        """The focused control, unless it is covered, hidden or disabled."""
        path = list(ancestors(self.focused))
        in_sight = top_layer() in path and all(map(is_shown, path))
        return self.focused if in_sight and not path[0].disabled else None

    def key(self, name: str, modifiers: set[str]) -> bool:
        layer = top_layer()
        # With the focus nowhere, the keys scroll what the pointer is on.
        pointed = [it for it in ancestors(self._pointed()) if isinstance(it, Scroll)]
        path = list(ancestors(self.listener())) or [*pointed, layer]
        if any(isinstance(each, View) and each.key(name, modifiers) for each in path):
            return True
        if name == "tab":
            self._step(layer, -1 if "shift" in modifiers else 1)
        elif name in self.shortcuts and modifiers - {"numlock", "capslock"} == {COMMAND}:
            run(self.shortcuts[name])
        else:
            return False
        return True

    def _pointed(self) -> Any:
        return widget_at(*EventLoop.window.mouse_pos) if self.pointer_inside else None

    def _step(self, layer: Any, by: int) -> None:
        stops = [it for it in descendants(layer) if isinstance(it, Control) and not it.disabled]
        if stops:
            at = stops.index(self.focused) if self.focused in stops else -1 if by > 0 else 0
            self.give(stops[(at + by) % len(stops)], by_keyboard=True)


def hold_all(widget: Any) -> None:
    """Make the steady controls in it ignore presses for a moment, as if they had moved."""
    for each in descendants(widget):
        if isinstance(each, Control):
            each.hold()


def top_layer() -> Any:
    """The window's content, or the dialog or menu that covers it."""
    return next((it for it in EventLoop.window.children if not getattr(it, "passive", 0)), None)


def widget_at(x: float, y: float) -> Any:
    def search(widget: Any, x: float, y: float) -> Any:
        if not (is_shown(widget) and widget.collide_point(x, y)):
            return None
        found = (search(child, *widget.to_local(x, y)) for child in widget.children)
        return next(filter(None, found), widget)

    layer = top_layer()
    return layer and search(layer, x, y)


attention = Attention()
