"""A dialog about something that may end while the person thinks it over."""

from collections.abc import Awaitable, Callable

from pinky.client.person.desk import State
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.kit import Button, Child, Column, Dialog, Label, Row, View, spacer, theme
from pinky_console.kit.control import attention


class Asking(Dialog):
    """Once `obstacle` gives a reason, that takes the place of the form.

    It then stays open at its size, or a click meant for it would land on the mirror beneath.
    The form comes back if the reason goes, as a lost link does.
    `pinned` stays in sight while the rest scrolls.
    """

    def __init__(
        self,
        console: Console,
        title: str,
        *children: Child,
        obstacle: Callable[[State], Child],
        submit: Callable[[], Awaitable[object]],
        confirm: str,
        pinned: View | None = None,
        danger: bool = False,
        steady: bool = True,
        typing: bool = True,
    ) -> None:
        super().__init__(title, children, submit=self._send, confirm=confirm, danger=danger)
        self._console, self._obstacle, self._submit = console, obstacle, submit
        self._title, self._typing, self._sending, self._moot = title, typing, False, False
        self.form.button.steady = steady
        self._heading, *rest = reversed(self.form.children)
        self._parts = self._heading, pinned and Column(pinned, padding=(20, 0)), rest
        self._fields = children
        self.form.show(self._parts)
        self.while_mounted(lambda: console.desk.watch(self._check))

    def open(self) -> None:
        super().open()
        if not self._typing:  # Or the Return that opened it would, repeating, also submit it.
            attention.give(None)

    async def _send(self) -> None:
        self._sending = True  # News of this very answer comes before its reply.
        try:
            await self._submit()
        except PinkyError:
            self._sending = False
            self._check(self._console.desk.state)
            raise

    def _check(self, state: State) -> None:
        if self._sending:
            return
        if not (reason := self._obstacle(state)):
            if self._moot:
                self._ask_again()
            return
        if not self._moot:
            self._moot = True
            self._heading.text = "Nothing left to answer"
            self.form.button.disabled = True
            if self.content.x:  # It has been laid out.
                self.form.fixed_height = self.content.inner[3] / theme.scale
                self.body.grow = 1
            close = Row(spacer(), Button("Close", self.close, steady=True), padding=(20, 4, 20, 0))
            self.form.show(self._heading, self.body, close)
        self.body.show(Label(reason) if isinstance(reason, str) else reason)

    def _ask_again(self) -> None:
        self._moot = self.form.button.disabled = False
        self._heading.text, self.form.fixed_height, self.body.grow = self._title, None, 0
        self.body.show(self._fields)
        self.form.show(self._parts)
