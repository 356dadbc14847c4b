"""The window manager: which app is in front, and which windows lie over it."""

from functools import partial
from itertools import count
from urllib.parse import urlsplit

from twisted.internet.interfaces import IReactorTime

from pinky.model.geometry import Rect, Size
from pinky.simulator.apps.app import App
from pinky.simulator.apps.browser import Browser
from pinky.simulator.apps.launcher import Launcher
from pinky.simulator.faults import Faults
from pinky.simulator.system import chrome
from pinky.simulator.system.keyboard import Keyboard
from pinky.simulator.system.settings import SettingsTable
from pinky.simulator.system.shade import Shade
from pinky.simulator.ui.fonts import px
from pinky.simulator.ui.layout import Placed, lay_out
from pinky.simulator.ui.paint import Frame
from pinky.simulator.ui.views import CENTER, FILL, MUTED, View, column, shape, stack, text
from pinky.simulator.ui.widgets import NAVIGATION_BAR, STATUS_BAR

PANEL = Size(1080, 2400)
_TOAST_SECONDS = 2


class Screen:
    def __init__(self, clock: IReactorTime, faults: Faults, settings: SettingsTable) -> None:
        self.clock = clock
        self.faults = faults
        self.launcher = Launcher(self)
        self.browser = Browser(self)
        self.shade = Shade(self, settings)
        self.apps: dict[str, App] = {app.package: app for app in (self.launcher, self.browser)}
        self.front: App = self.launcher
        self.recents: list[App] = []
        self.rotation = 0  # In quarter turns.
        self.locked = False
        self.awake = True
        self.keyboard = Keyboard()
        self.clipboard = ""
        self.toasts: list[str] = []
        self._toast_ends = 0.0
        self._reads = count(1)

    @property
    def size(self) -> Size:
        return Size(PANEL.height, PANEL.width) if self.rotation % 2 else PANEL

    @property
    def focused(self) -> App:
        """Who takes the keys, unless the phone is locked."""
        return self.shade if self.shade.is_open else self.front

    @property
    def on_home_screen(self) -> bool:
        return self.focused is self.launcher and self.launcher.on_first_page

    @property
    def focused_package(self) -> str:
        return chrome.SYSTEM_UI if self.locked else self.focused.package

    @property
    def keyboard_area(self) -> Rect | None:
        if self.locked or not (self.focused.editing and self.front.wants_keyboard):
            return None
        area = Rect.of(self.size)
        return Rect(0, area.bottom - px(self._keyboard_dp), area.right, area.bottom)

    @property
    def toast_showing(self) -> bool:
        return bool(self.toasts) and self.clock.seconds() < self._toast_ends

    def launch(self, app: App) -> None:
        self.shade.close()
        if app is not self.front:
            self.front.leave()
            self.front = app
        if app is self.launcher:
            app.restart()
        else:
            self.recents = [app, *(other for other in self.recents if other is not app)]

    def open_link(self, url: str) -> None:
        host = urlsplit(url).hostname
        if owner := next((app for app in self.apps.values() if app.site == host), None):
            self.launch(owner)
        else:
            self.browser.visit(url)

    def thumbnail(self, app: App) -> Frame:
        return Frame(self.size, (self._whole(_decor(app.view())),))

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
        if self.shade.is_open:
            self.shade.close()
        elif self.keyboard_area:
            self.front.wants_keyboard = False
        elif not self.front.back():
            self.home()

    def lock(self, *, awake: bool) -> None:
        self.locked, self.awake = True, awake
        self.shade.close()
        self.front.wants_keyboard = False

    def toast(self, message: str) -> None:
        self.toasts.append(message)
        self._toast_ends = self.clock.seconds() + _TOAST_SECONDS

    def active_window(self) -> Placed:
        """The window that has the focus, and the only one that a dump shows."""
        if self.locked:
            return self._whole(_decor(chrome.lock_screen()))
        if self.shade.is_open:
            root = stack(self.shade.view(), id="legacy_window_root")
            return lay_out(root, Rect.of(self.size), self.shade.focus)
        if self.front.dialog:
            return self._dialog_layer(self.front.dialog).children[0]
        return self._app_window()

    def keyboard_window(self) -> Placed | None:
        area, field = self.keyboard_area, self.front.editing
        return lay_out(self.keyboard.view(field), area) if area and field else None

    def banner_window(self) -> Placed | None:
        banner = None if self.locked else self.shade.banner()
        if banner is None:
            return None
        return self._whole(stack(banner, padding=(16, STATUS_BAR + 4, 16, 0))).children[0]

    def text_menu_window(self) -> Placed | None:
        field = self.focused.editing
        if self.locked or not (field and self.front.text_menu and self.clipboard):
            return None
        controls = self.active_window().controls()
        anchor = next((each.bounds for each in controls if each.focused), None)
        if anchor is None:
            return None
        menu = chrome.text_menu(partial(field.insert, self.clipboard), field.select_all)
        left, bottom = anchor.left, anchor.top - px(4)
        return lay_out(menu, Rect(left, bottom - px(44), left + px(180), bottom))

    def frame(self) -> Frame:
        if not self.awake:
            return Frame(self.size, ())
        covered = self.locked or self.shade.is_open
        if self.faults.secure_window and not covered:
            return Frame(self.size, (self._whole(chrome.system_bars(dark=True)),))
        dialog = None if covered else self.front.dialog
        layers = (
            self._app_window() if dialog else self.active_window(),
            self._dialog_layer(dialog) if dialog else None,
            self.text_menu_window(),
            self.keyboard_window(),
            self.banner_window(),
            self._whole(chrome.toast(self.toasts[-1])) if self.toast_showing else None,
            self._whole(chrome.system_bars(self.locked or self.focused.dark)),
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
