"""The window manager: which app is in front, and which windows lie over it."""

from itertools import count

from twisted.internet.interfaces import IReactorTime

from pinky.model.geometry import Rect, Size
from pinky.simulator.apps.app import App
from pinky.simulator.apps.launcher import Launcher
from pinky.simulator.faults import Faults
from pinky.simulator.system import chrome
from pinky.simulator.system.keyboard import Keyboard
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.layout import Placed, lay_out
from pinky.simulator.ui.paint import Frame
from pinky.simulator.ui.views import CENTER, FILL, MUTED, View, column, shape, stack, text
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

PANEL = Size(1080, 2400)
_TOAST_SECONDS = 2


class Screen:
    def __init__(self, clock: IReactorTime, faults: Faults) -> None:
        self.clock = clock
        self.faults = faults
        self.launcher = Launcher(self)
        self.apps: dict[str, App] = {self.launcher.package: self.launcher}
        self.front: App = self.launcher
        self.recents: list[App] = []
        self.rotation = 0  # In quarter turns.
        self.locked = False
        self.awake = True
        self.keyboard = Keyboard()
        self.toasts: list[str] = []
        self._toast_ends = 0.0
        self._reads = count(1)

    @property
    def size(self) -> Size:
        return Size(PANEL.height, PANEL.width) if self.rotation % 2 else PANEL

    @property
    def focused_package(self) -> str:
        return chrome.SYSTEM_UI if self.locked else self.front.package

    @property
    def keyboard_area(self) -> Rect | None:
        if self.locked or not (self.front.editing and self.front.wants_keyboard):
            return None
        area = Rect.of(self.size)
        return Rect(0, area.bottom - px(self._keyboard_dp), area.right, area.bottom)

    @property
    def toast_showing(self) -> bool:
        return bool(self.toasts) and self.clock.seconds() < self._toast_ends

    def launch(self, app: App) -> None:
        if app is not self.front:
            self.front.leave()
            self.front = app
        if app is self.launcher:
            app.restart()
        else:
            self.recents = [app, *(other for other in self.recents if other is not app)]

    def stop(self, app: App) -> None:
        app.restart()
        self.recents = [other for other in self.recents if other is not app]
        if app is self.front:
            self.home()

    def home(self) -> None:
        self.launch(self.launcher)

    def overview(self) -> None:
        self.home()
        self.launcher.go(self.launcher.overview)

    def back(self) -> None:
        if self.keyboard_area:
            self.front.wants_keyboard = False
        elif not self.front.back():
            self.home()

    def lock(self, *, awake: bool) -> None:
        self.locked, self.awake = True, awake
        self.front.wants_keyboard = False

    def toast(self, message: str) -> None:
        self.toasts.append(message)
        self._toast_ends = self.clock.seconds() + _TOAST_SECONDS

    def active_window(self) -> Placed:
        """The window that has the focus, and the only one that a dump shows."""
        if self.locked:
            return self._whole(_decor(chrome.lock_screen()))
        if self.front.dialog:
            return self._dialog_layer(self.front.dialog).children[0]
        return self._app_window()

    def keyboard_window(self) -> Placed | None:
        area, field = self.keyboard_area, self.front.editing
        return lay_out(self.keyboard.view(field), area) if area and field else None

    def frame(self) -> Frame:
        if not self.awake:
            return Frame(self.size, ())
        if self.faults.secure_window and not self.locked:
            return Frame(self.size, (self._whole(chrome.system_bars(dark=True)),))
        dialog = None if self.locked else self.front.dialog
        layers = (
            self._app_window() if dialog else self.active_window(),
            self._dialog_layer(dialog) if dialog else None,
            self.keyboard_window(),
            self._whole(chrome.toast(self.toasts[-1])) if self.toast_showing else None,
            self._whole(chrome.system_bars(self.locked or self.front.dark)),
        )
        return Frame(self.size, tuple(filter(None, layers)))

    @property
    def _keyboard_dp(self) -> int:
        return 210 if self.rotation % 2 else 300

    def _app_window(self) -> Placed:
        app = self.front
        resized = app.resizes and self.keyboard_area
        window = _decor(
            app.view(),
            self._ticker() if self.faults.restless else None,
            inset=self._keyboard_dp - NAVIGATION_BAR if resized else 0,
        )
        return lay_out(window, Rect.of(self.size), None if app.dialog else app.focus)

    def _dialog_layer(self, dialog: View) -> Placed:
        scrim = stack(stack(dialog), fill="#00000070", gravity=CENTER)
        return lay_out(scrim, Rect.of(self.size), self.front.focus)

    def _ticker(self) -> View:
        words = text(f"Syncing item {next(self._reads)}", 12, color=MUTED, id="sync_status")
        return column(shape(height=STATUS_BAR), words, gravity=(0.5, 0))

    def _whole(self, view: View) -> Placed:
        return lay_out(view, Rect.of(self.size))


def _decor(*content: View | None, inset: float = 0) -> View:
    """The frames that Android wraps around every activity."""
    inner = stack(*content, id="android:id/content", width=FILL, height=FILL)
    return stack(column(inner, height=FILL, padding=(0, 0, 0, inset)))
