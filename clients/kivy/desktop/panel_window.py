"""What the floating panel shows: one card, in a window that is as tall as the card."""

from collections.abc import Callable
from typing import Any

from pinky.client.person.desk import Home
from pinky_console.console import Console
from pinky_console.desktop.native import floating
from pinky_console.desktop.pipe import Message
from pinky_console.desktop.relay import RelayedDesk, unpacked
from pinky_console.home.cards import NeedsCard, card
from pinky_console.kit import (
    Button,
    Column,
    IconButton,
    Label,
    Layer,
    Row,
    Scroll,
    dot,
    loop,
    px,
    theme,
)
from pinky_console.kit.control import attention
from pinky_console.kit.overlay import close_layers
from pinky_console.kit.view import after_layout, lay_out

_MARGIN = 16
_BANNERS = 112  # Kept free above the panel, where many desktops show notifications.


class _RelayedConsole(Console):
    """Showing a phone is the main window's job."""

    def __init__(self, home: Home, send: Callable[[Message], None]) -> None:
        self.relayed = RelayedDesk(loop.reactor, home, send)
        super().__init__(self.relayed, lambda: send({"put_off": True}))
        self._send = send

    def select(self, device: str | None) -> None:
        self._send({"open": device})


class PanelWindow(Column):
    def __init__(self, window: Any, home: Home, send: Callable[[Message], None]) -> None:
        self._window, self._floating = window, floating(window)
        self._console = console = _RelayedConsole(home, send)
        self._id: str | None = None
        self._card: NeedsCard | None = None
        self._clicked = False
        self._area = self._floating.work_area()
        self._frame: tuple[int, ...] = ()
        self._others = Label("", "small", "muted", lines=1, grow=1)
        self._body = Scroll(padding=(8, 0, 8, 8))
        self._seen = Button(
            "Got it", lambda: send({"seen": self._id}), steady=True, hug=False, shown=False
        )
        head = Row(
            dot("warn"),
            Label("Pinky needs you", "strong", lines=1),
            self._others,
            Row(
                IconButton("open_in_app", "Open Pinky", self._open_console),
                IconButton("close", "Hide until the next one", console.quit),
                gap=0,
            ),
            padding=(22, 6, 8, 4),
        )
        super().__init__(head, self._body, gap=0, fill="ground", border="edge", grow=1)
        window.add_widget(self)
        window.bind(focus=self._focus_changed, on_request_close=self._close_requested)
        after_layout.append(self._fit)

    def hear(self, message: Message) -> None:
        if "reply" in message:
            self._console.relayed.answered(message)
        else:
            self._follow(message)

    def _follow(self, message: Message) -> None:
        was_hidden, is_new = self._id is None, message["show"] != self._id
        self._id = message["show"]
        if is_new:
            close_layers()
            self._card, self._clicked = None, False
            self._body.show()
            self._body.scroll_to(0)
        if self._id is None:
            self._window.hide()
            return
        theme.dark = message["dark"]
        self._others.text = f"{message['others']} more waiting" if message["others"] else ""
        self._console.relayed.become(unpacked(message["state"]))
        self._seen.shown = bool(self._console.desk.state.outcomes)
        if is_new:
            self._area = self._floating.work_area()
            self._card = card(self._console, self._id, floating=True)
            self._body.show(self._card, self._seen)
            lay_out()
            if was_hidden:
                self._floating.show()
            self._card.hold()

    def key(self, name: str, modifiers: set[str]) -> bool:
        """Where focus follows the pointer, keys that were meant for another window come here."""
        return not self._clicked or bool(self._card and self._card.key(name, modifiers))

    def on_touch_down(self, touch: Any) -> bool:
        self._clicked |= touch.button == "left"
        return super().on_touch_down(touch)

    def _focus_changed(self, _: object, focused: bool) -> None:
        if self._card and not focused:
            self._clicked = False
            self._card.disarm()
            if not self._dialogs():
                attention.give(None)

    def _close_requested(self, *_: object, **__: object) -> bool:
        self._console.quit()
        return True

    def _open_console(self) -> None:
        phones = self._console.desk.state.phones
        self._console.select(phones[0]["id"] if phones else None)

    def _dialogs(self) -> list[Layer]:
        return [it for it in self._window.children if isinstance(it, Layer) and not it.passive]

    def _fit(self) -> None:
        """To the right of the screen. The window's own units are points on macOS and Windows."""
        if self._card is None:
            return
        window, margin = self._window, px(_MARGIN)
        dialogs = [
            it.content.height_for(min(it.content.natural_width(), window.width - 2 * margin))
            for it in self._dialogs()
        ]
        wanted = max(self.height_for(window.width), max(dialogs, default=0) + 2 * margin)
        left, top, room, headroom = self._area
        width, wanted, margin, banners = (
            round(pixels / window._density)
            for pixels in (window.width, wanted, margin, px(_BANNERS))
        )
        height = min(wanted, headroom - 2 * margin)
        top += min(banners, headroom - height - margin)
        frame = (left + room - width - margin, top, width, height)
        if frame != self._frame:
            self._frame = frame
            attention.pointer_inside = False  # Kivy counts its place from the bottom.
            window.size = frame[2:]
            window._set_window_pos(*frame[:2])  # `left` and `top` each trust a stale other.
            self._card.hold()
