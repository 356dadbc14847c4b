"""Buttons."""

from typing import Literal, Unpack

from pinky_console.kit.actions import Action
from pinky_console.kit.control import Control
from pinky_console.kit.label import Icon, Label, Spinner
from pinky_console.kit.theme import Style
from pinky_console.kit.view import Box

Kind = Literal["plain", "primary", "danger", "quiet", "link"]

# The fill, the border and the text.
_LOOKS = {
    "plain": ("sunken", "line", "ink"),
    "primary": ("pink", None, "white"),
    "danger": ("sunken", "line", "danger"),
    "quiet": (None, None, "muted"),
    "link": (None, None, "accent"),
}


class Button(Control):
    def __init__(
        self,
        text: str,
        on_press: Action | None = None,
        kind: Kind = "plain",
        *,
        icon: str = "",
        small: bool = False,
        steady: bool = False,
        tip: str = "",
        **box: Unpack[Box],
    ) -> None:
        fill, border, self._ink = _LOOKS[kind]
        look: Box = {"fill": fill, "border": border, "hug": True, "radius": 8 if small else 10}
        look |= {"height": 30 if small else 36, "padding": (10 if small else 14, 0)}
        self._label = Label(text, Style(13 if small else 14, "Medium"), self._ink, lines=1)
        self._icon = Icon(icon, self._ink, 16 if small else 18) if icon else None
        self._waiting = False
        super().__init__(
            self._icon,
            text and self._label,
            on_press=on_press,
            steady=steady,
            tip=tip,
            gap=6,
            justify="center",
            **look | box,
        )
        self.shrinks_across = len(text) > 24  # A short one is never cut to make room for text.

    @property
    def text(self) -> str:
        return self._label.text

    @text.setter
    def text(self, text: str) -> None:
        self._label.text = text

    def press(self) -> None:
        super().press()
        self.set_busy(self.busy)

    def set_busy(self, busy: bool) -> None:
        self.busy = busy
        if busy != self._waiting:
            self._waiting = busy
            self.show(Spinner(self._ink, 16) if busy else self._icon, self.text and self._label)

    def done(self) -> None:
        self.set_busy(False)


class IconButton(Button):
    """`tip` says what it does, when the pointer rests on it."""

    def __init__(
        self,
        icon: str,
        tip: str,
        on_press: Action | None = None,
        kind: Kind = "quiet",
        **box: Unpack[Box],
    ) -> None:
        square: Box = {"width": 32, "height": 32, "padding": 0, "radius": 8}
        super().__init__("", on_press, kind, icon=icon, tip=tip, **square | box)

    def become(self, icon: str, tip: str) -> None:
        if self._icon:
            self._icon.name, self.tip = icon, tip
