"""Gazette, a newspaper that interrupts its reader in every way that apps do."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from attrs import define

from pinky.simulator.apps.app import App
from pinky.simulator.apps.gazette_looks import TEAL, TINT, WHOLE, Looks, heading, quiet
from pinky.simulator.apps.gazette_overlays import OVERLAYS, Cue
from pinky.simulator.system.screen import Screen
from pinky.simulator.system.shade import Notification
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    Action,
    Style,
    View,
    column,
    row,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import app_bar, page, text_field

_COLUMNS = 3
_CHIP: Style = {"width": FILL, "height": 40, "radius": 12, "fill": TINT, "gravity": CENTER}


@define(eq=False)
class _Shown:
    name: str
    ripe: bool = False


class Gazette(App):
    package = "com.gazette.app"
    name = "Gazette"
    icon = "newspaper_variant"
    color = TEAL
    looks: ClassVar[Looks] = Looks()

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._screen = screen
        self.accepted: list[str] = []  # Each overlay whose offer was taken, by its name.
        self.closed: list[str] = []  # Each that went without that.
        # Until the toast goes and the late paywall can be closed. With None, until `ripen`.
        self.seconds: float | None = 4
        self.comment = TextField("Your thoughts")
        self._shown: list[_Shown] = []
        self._openers: dict[str, Action] = {
            "System alert": self._ask_permission,
            "Notification": self._notify,
            "Keyboard": partial(self.edit, self.comment),
            **{name: partial(self._put_up, name) for name in OVERLAYS},
            "Two at once": partial(self._put_up, "Cookie banner", "Rating prompt"),
        }

    @property
    def showing(self) -> list[str]:
        """The lowest first."""
        banner = self._screen.shade.heads_up
        others = {
            "Keyboard": self.wants_keyboard,
            "System alert": self._asking,
            "Notification": banner and banner.app is self,
        }
        return [it.name for it in self._shown] + [name for name, up in others.items() if up]

    def show(self, name: str) -> None:
        """Open the app with that overlay alone, as a tap on its name does."""
        self.restart()
        self.system.launch(self)
        self._openers[name]()

    def ripen(self) -> None:
        for shown in list(self._shown):
            self._ripen(shown)

    def restart(self) -> None:
        self._shown = []
        super().restart()

    def back(self) -> bool:
        if self.dialog is None:
            return super().back()
        if OVERLAYS[self._shown[-1].name].cancelable:
            self._end(self._shown[-1], self.closed)
        return True

    def first_page(self) -> View:

        chips = [text(name, 13, on_tap=act, **_CHIP) for name, act in self._openers.items()]
        rows = (row(*chips[at : at + _COLUMNS], gap=6) for at in range(0, len(chips), _COLUMNS))
        post = partial(self.accepted.append, "Keyboard")
        story = column(
            heading("The night ferry is back", "After nine years, it sails again from Friday."),
            text_field(self.comment, id="thoughts", on_enter=post),
            None if self.wants_keyboard else column(*rows, gap=6),
            height=FILL,
            padding=(16, 0),
            gap=16,
        )
        bar = self.looks.keyboard_bar(self.leave) if self.wants_keyboard else None
        drawn = (self._build(it) for it in self._shown if not OVERLAYS[it.name].window)
        return stack(page(app_bar(self.name), story, bar), *drawn, **WHOLE)

    @property
    def _asking(self) -> bool:
        return isinstance(self._screen.front, _PermissionController)

    def _ask_permission(self) -> None:
        controller = _PermissionController(self, self._answer_permission)
        self.system.apps[controller.package] = controller
        self.system.launch(controller)

    def _answer_permission(self, allowed: bool) -> None:
        (self.accepted if allowed else self.closed).append("System alert")

    def _notify(self) -> None:
        news = Notification(self, "Breaking", "The harbour bridge is shut until noon")
        self._screen.shade.post(news, heads_up=True)

    def _put_up(self, *names: str) -> None:
        for shown in map(_Shown, names):
            self._shown.append(shown)
            if OVERLAYS[shown.name].timed and self.seconds is not None:
                self._screen.clock.callLater(self.seconds, self._ripen, shown)
        self._redraw()

    def _ripen(self, shown: _Shown) -> None:
        shown.ripe = True
        if OVERLAYS[shown.name].fleeting:
            self._end(shown, self.closed)
        self._redraw()

    def _end(self, shown: _Shown, outcomes: list[str]) -> None:
        if shown in self._shown:
            self._shown.remove(shown)
            outcomes.append(shown.name)
            self._redraw()

    def _redraw(self) -> None:
        windows = [it for it in self._shown if OVERLAYS[it.name].window]
        self.dialog = self._build(windows[-1]) if windows else None
        self.system.changes.poke()

    def _build(self, shown: _Shown) -> View:
        close, accept = (partial(self._end, shown, it) for it in (self.closed, self.accepted))
        return OVERLAYS[shown.name].build(Cue(self.looks, close, accept, shown.ripe))


class _PermissionController(App):
    """Android asks for an app in a window of another package (grant_permissions.xml)."""

    package = "com.google.android.permissioncontroller"
    name = "Permission controller"
    icon, color = "shield", TEAL

    def __init__(self, asker: App, answer: Callable[[bool], None]) -> None:
        super().__init__(asker.system)
        self._asker, self._answer = asker, answer
        ids = "com.android.permissioncontroller:id/"
        question = f"Allow {asker.name} to send you notifications?"
        self.dialog = column(
            text(question, 20, lines=3, gravity=CENTER, id=f"{ids}permission_message"),
            shape(height=12),
            quiet("Allow", partial(self._end, True), id=f"{ids}permission_allow_button"),
            quiet("Don’t allow", self.back, id=f"{ids}permission_deny_button"),
            id=f"{ids}grant_dialog",
            width=330,
            padding=24,
            radius=28,
            gravity=CENTER,
            fill="#F4F3FA",
        )

    def first_page(self) -> View:
        return self._asker.view()

    def back(self) -> bool:
        self._end(False)
        return True

    def leave(self) -> None:
        """It has no icon and no card."""
        del self.system.apps[self.package]
        self.system.recents = [app for app in self.system.recents if app is not self]

    def _end(self, allowed: bool) -> None:
        self._answer(allowed)
        self.system.launch(self._asker)
