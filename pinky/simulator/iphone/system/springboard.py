"""SpringBoard's own screens: home, the Notification Center and system alerts."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from pinky.simulator.apps.app import App, System
from pinky.simulator.apps.launcher import Launcher
from pinky.simulator.iphone.system import bundles, chrome
from pinky.simulator.iphone.system.chrome import GREY, XCUI
from pinky.simulator.iphone.system.lock_screen import clock
from pinky.simulator.system.shade import Notification, Shade
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    WHITE,
    View,
    column,
    icon,
    row,
    scroller,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import page

_DOCKED = (bundles.CONTACTS, bundles.SAFARI, "com.chatter.app")


class HomeScreen(Launcher):
    package = bundles.SPRINGBOARD
    name = "SpringBoard"

    def first_page(self) -> View:
        apps = [app for app in self.system.apps.values() if app is not self]
        icons = [self._shortcut(app) for app in apps if app.package not in _DOCKED]
        columns = 8 if self.system.rotation % 2 else 4
        icons += [shape(FILL)] * (-len(icons) % columns)
        rows = (row(*icons[start : start + columns]) for start in range(0, len(icons), columns))
        dock = row(
            *(self._shortcut(app) for app in apps if app.package in _DOCKED),
            description="Dock",
            height=104,
            radius=36,
            fill="#FFFFFF40",
            padding=(40, 0),
        )
        return page(
            column(*rows, id="Home screen icons", height=FILL, padding=(18, 26), gap=20),
            stack(dock, width=FILL, padding=(14, 4)),
            art="wallpaper",
        )

    def _task(self, app: App) -> View:
        return evolve(super()._task(app), id=f"card:{app.package}:sceneID:{app.package}-default")

    def _shortcut(self, app: App) -> View:
        named = app.package not in _DOCKED
        return column(
            _app_icon(app, 68),
            text(app.name, 13.5, Weight.MEDIUM, kind="", color=WHITE) if named else None,
            kind=XCUI + "Icon",
            description=app.name,
            on_tap=partial(self.system.launch, app),
            gap=5,
            gravity=CENTER,
        )


class NotificationCenter(Shade):
    package = bundles.SPRINGBOARD
    name = "SpringBoard"
    tiles = Shade.tiles[:-1]

    def first_page(self) -> View:
        rows = [self._row(each, expanded=True) for each in self.notifications]
        clear = icon(
            "close_circle",
            30,
            color=WHITE,
            description="Clear",
            on_tap=self.notifications.clear,
        )
        title = text("Notification Center", 24, color=WHITE, width=FILL)
        empty = text("No Older Notifications", 17, color=WHITE, padding=32)
        return page(
            clock(),
            row(title, clear, padding=(22, 8)) if rows else None,
            scroller(
                self.scroll,
                *rows or [empty],
                kind=XCUI + "ScrollView",
                padding=(12, 4),
                gap=8,
                gravity=(0.5, 0),
            ),
            id="SBCoverSheetWindow",
            art="wallpaper",
        )

    def _row(self, notification: Notification, expanded: bool) -> View:
        app = notification.app
        title = text(notification.title, 17, Weight.BOLD, id="NotificationTitle", width=FILL)
        words = column(
            row(title, text("now", 14, color=GREY, id="NotificationDate")),
            text(notification.text, 17, id="NotificationBody", lines=4 if expanded else 2),
        )
        return row(
            _app_icon(app, 44),
            words,
            kind=XCUI + "Other",
            id="NotificationShortLookView",
            description=f"{app.name.upper()}, now, {notification.title}, {notification.text}",
            on_tap=partial(self._follow, notification),
            on_motion=partial(self._swipe_away, notification),
            padding=14,
            gap=12,
            radius=26,
            fill="#F3F0F5",
            shadow=True,
        )


class Alerts(App):
    """What iOS asks over any app, one question at a time."""

    package = bundles.SPRINGBOARD
    name = "SpringBoard"
    icon = color = ""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.waiting: list[View] = []
        self.answers: list[str] = []

    def ask(self, title: str, message: str, buttons: Sequence[str]) -> None:
        actions = [(label, partial(self._answer, label)) for label in buttons]
        self.waiting.append(chrome.alert(title, message, actions))

    def first_page(self) -> View:
        return stack(*self.waiting[:1], width=FILL, height=FILL, fill="#00000050", gravity=CENTER)

    def _answer(self, label: str) -> None:
        self.answers.append(label)
        del self.waiting[:1]


def _app_icon(app: App, size: float) -> View:
    style = {"width": size, "height": size, "radius": size * 0.23}
    return icon(app.icon, size * 0.58, kind="", color=WHITE, fill=app.color, **style)
