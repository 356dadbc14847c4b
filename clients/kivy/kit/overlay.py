"""What floats over the window: dialogs' ground, menus, toasts and tips."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen
from kivy.base import EventLoop

from pinky_console.kit import paint
from pinky_console.kit.actions import Action, run
from pinky_console.kit.control import Control, attention, hold_all
from pinky_console.kit.label import Icon, Label
from pinky_console.kit.layout import Column
from pinky_console.kit.loop import loop
from pinky_console.kit.paint import Rect
from pinky_console.kit.scroll import Scroll
from pinky_console.kit.theme import px
from pinky_console.kit.view import View

_MARGIN = 16
_TOAST_SECONDS = 5
_TIP_SECONDS = 0.6


class Sheet(Column):
    def paint(self) -> None:
        paint.shadow(self.rect)
        super().paint()


class Layer(View):
    """Covers the window, and holds `content` in its middle or next to an `anchor`."""

    passive = False  # Whether the pointer and the keys go through it.

    def __init__(self, content: View, *, anchor: Any = None, dim: bool = False) -> None:
        super().__init__(grow=1, fill="scrim" if dim else None)
        self.content = content
        self.on_close: Callable[[], object] = lambda: None
        self._anchor = anchor and (*anchor.to_window(*anchor.pos), *anchor.size)
        self._interrupted: Control | None = None
        self.add_widget(content)

    def open(self) -> None:
        window = EventLoop.window
        if not self.passive:
            self._interrupted = attention.focused if attention.by_keyboard else None
            attention.give(None)
        self.size = window.size
        window.add_widget(self)

    def close(self) -> None:
        if self.parent:
            self.parent.remove_widget(self)
            if self._interrupted and self._interrupted.mounted:
                attention.give(self._interrupted, by_keyboard=True)
            if not self.passive:
                _hold_window()
            attention.follow_pointer()
            self.on_close()

    def dismiss(self) -> None:
        """On a click beside the content."""
        self.close()

    def arrange(self, inner: Rect) -> None:
        left, bottom, room, headroom = paint.grown(inner, -px(_MARGIN))
        width = int(min(room, self.content.natural_width()))
        height = min(headroom, self.content.height_for(width))
        x, y = self.corner(width, height)
        x = min(max(x, left), left + room - width)
        y = min(max(y, bottom), bottom + headroom - height)
        self.content.place((round(x), round(y), width, height))

    def corner(self, width: float, height: float) -> tuple[float, float]:
        if not self._anchor:
            return (self.width - width) / 2, (self.height - height) * 0.55
        x, y, wide, tall = self._anchor
        below = y - height - px(4)
        left = x if x + width < self.width - px(_MARGIN) else x + wide - width
        return left, below if below >= px(_MARGIN) else y + tall + px(4)

    def key(self, name: str, modifiers: set[str]) -> bool:
        if name == "escape":
            self.close()
        return name == "escape"

    def on_touch_down(self, touch: Any) -> bool:
        if self.passive:
            return False
        if self.content.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not touch.is_mouse_scrolling:
            self.dismiss()
        return True


@frozen
class MenuItem:
    text: str
    action: Action
    icon: str = ""
    danger: bool = False


class _Menu(Layer):
    def key(self, name: str, modifiers: set[str]) -> bool:
        if name in ("up", "down"):
            return attention.key("tab", {"shift"} if name == "up" else set())
        return super().key(name, modifiers)


def open_menu(anchor: Any, items: Sequence[MenuItem | None]) -> None:
    def row(item: MenuItem) -> Control:
        def choose() -> None:
            menu.close()
            run(item.action)

        return Control(
            item.icon and Icon(item.icon, "danger" if item.danger else "muted"),
            Label(item.text, color="danger" if item.danger else "ink", lines=2),
            on_press=choose,
            padding=(10, 7, 18, 7),
            radius=7,
        )

    rows = Scroll([row(item) for item in items if item], gap=0, padding=5, max_height=420)
    menu = _Menu(
        Sheet(rows, fill="surface", border="line", radius=12, max_width=380), anchor=anchor
    )
    menu.open()


class _Note(Layer):
    passive = True


class _Toast(_Note):
    area: Callable[[], View | None] | None = None

    def arrange(self, inner: Rect) -> None:
        if area := _Toast.area and _Toast.area():
            x, y, width, room = paint.grown(area.rect, -px(10))
            self.content.place((x, y, width, min(room, self.content.height_for(int(width)))))
        else:
            super().arrange(inner)

    def corner(self, width: float, height: float) -> tuple[float, float]:
        return (self.width - width) / 2, px(24)

    def on_touch_down(self, touch: Any) -> bool:
        """A click puts it away, and must not answer a card that it hid."""
        if touch.is_mouse_scrolling or not self.content.collide_point(*touch.pos):
            return False
        self.close()
        _hold_window()
        return True


def toast(message: str) -> None:
    """Say something for a few seconds."""
    _close(_Toast)
    words = Label(message, color="ground", lines=14, code=True)
    note = _Toast(Sheet(words, fill="ink", radius=12, padding=(16, 11), max_width=480))
    seconds = _TOAST_SECONDS + min(len(message), 300) / 40
    note.while_mounted(lambda: loop.later(seconds, note.close)).open()


def confine_toasts(area: Callable[[], View | None]) -> Callable[[], None]:
    """Put them at the foot of the view that `area` names, if any, until the result is called."""
    _Toast.area = area
    return lambda: setattr(_Toast, "area", None)


class _Tip(_Note):
    def __init__(self, control: Control) -> None:
        words = Label(control.tip, "caption", "ground", lines=4)
        bubble = Column(words, fill="ink", radius=6, padding=(8, 4), max_width=280, shown=False)
        super().__init__(bubble, anchor=control)
        self.while_mounted(lambda: loop.later(_TIP_SECONDS, self._appear))

    def arrange(self, inner: Rect) -> None:
        if self.content.shown:
            super().arrange(inner)

    def _appear(self) -> None:
        self.content.shown = True


def show_tip(control: Control | None) -> None:
    _close(_Tip)
    if control and control.tip:
        _Tip(control).open()


def close_layers() -> None:
    _close(Layer)


def close_dialogs() -> None:
    for layer in EventLoop.window.children[:]:
        if isinstance(layer, Layer) and not layer.passive:
            layer.close()


def _hold_window() -> None:
    """The second click of a double one must not answer a card."""
    hold_all(EventLoop.window)


def _close(kind: type[Layer]) -> None:
    for layer in EventLoop.window.children[:]:
        if isinstance(layer, kind):
            layer.close()
