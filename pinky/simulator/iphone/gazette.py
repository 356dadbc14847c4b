"""Gazette on iOS, whose overlays have the types and names that XCTest gives UIKit's."""

from functools import partial
from typing import ClassVar

from pinky.simulator.apps.gazette import Gazette
from pinky.simulator.apps.gazette_looks import WHOLE, Choices, Looks, at_the_bottom
from pinky.simulator.iphone.system import chrome
from pinky.simulator.iphone.system.chrome import BLUE, XCUI
from pinky.simulator.iphone.system.screen import IosScreen
from pinky.simulator.ui.views import WHITE, Action, Style, View, column, row, stack
from pinky.simulator.ui.widgets import button


class _UiKit(Looks):
    close_id = "xmark"
    sheet_id = ""
    grabber: ClassVar[Style] = {"kind": XCUI + "Button", "description": "Sheet Grabber"}
    outside: ClassVar[Style] = {
        "kind": XCUI + "Other",
        "id": "PopoverDismissRegion",
        "description": "dismiss popup",
    }

    def alert(self, title: str, message: str, choices: Choices) -> View:
        return chrome.alert(title, message, choices)

    def action_sheet(self, close: Action, choices: Choices) -> View:
        groups = (
            column(*self._items(each), radius=14, fill=WHITE)
            for each in (choices, [("Cancel", close)])
        )
        return at_the_bottom(column(*groups, kind=XCUI + "Sheet", gap=8), padding=(8, 36))

    def popover(self, close: Action, choices: Choices) -> View:
        menu = column(
            *self._items(choices), kind=XCUI + "Popover", width=220, radius=14, fill=WHITE
        )
        return stack(self.backdrop(close), menu, gravity=(0.9, 0.15), **WHOLE)

    def keyboard_bar(self, hide: Action) -> View:
        done = button("Done", hide, "", color=BLUE, width=None, height=44)
        return row(done, kind=XCUI + "Toolbar", fill="#F0F0F2", gravity=(1, 0.5))

    def _items(self, choices: Choices) -> list[View]:
        return [button(label, action, "", color=BLUE) for label, action in choices]


class IosGazette(Gazette):
    looks = _UiKit()

    def __init__(self, screen: IosScreen) -> None:
        super().__init__(screen)
        self._alerts = screen.alerts
        self._question: View | None = None

    @property
    def _asking(self) -> bool:
        return any(each is self._question for each in self._alerts.waiting)

    def _ask_permission(self) -> None:
        self._question = chrome.alert(
            f"“{self.name}” Would Like to Send You Notifications",
            "They may include alerts and sounds.",
            [("Don’t Allow", partial(self._reply, False)), ("Allow", partial(self._reply, True))],
        )
        self._alerts.waiting.append(self._question)
        self.system.changes.poke()

    def _reply(self, allowed: bool) -> None:
        del self._alerts.waiting[:1]
        self._answer_permission(allowed)
