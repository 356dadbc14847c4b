"""The activity manager: which app is in front on a display, and who takes its keys."""

from abc import ABC, abstractmethod
from typing import ClassVar
from urllib.parse import urlsplit

from pinky.simulator.apps.app import App
from pinky.simulator.apps.browser import Browser
from pinky.simulator.apps.launcher import Launcher
from pinky.simulator.system.keyguard import Keyguard
from pinky.simulator.system.shade import Shade
from pinky.simulator.system.shared import Shared, Toast
from pinky.simulator.ui.paint import Frame
from pinky.simulator.ui.views import Action, View, stack
from pinky.simulator.ui.widgets import alert

_TOAST_SECONDS = 2


class _Nothing(App):
    """In front on a virtual display that has no app."""

    package = name = icon = color = ""

    def first_page(self) -> View:
        return stack()


class Tasks(ABC):
    browser_type: ClassVar[type[Browser]] = Browser
    shade_type: ClassVar[type[Shade]] = Shade
    keyguard_type: ClassVar[type[Keyguard]] = Keyguard
    launcher_type: ClassVar[type[Launcher]] = Launcher

    def __init__(self, shared: Shared, display_id: int = 0, main: "Tasks | None" = None) -> None:
        self.shared = shared
        self.clock, self.faults, self.changes = shared.clock, shared.faults, shared.changes
        self.apps, self.toast_log = shared.apps, shared.toast_log
        self.display_id = display_id
        self.main: Tasks = main or self
        # The phone has one of each, and a virtual display shows neither shade nor lock.
        self.browser: Browser = main.browser if main else self.browser_type(self)
        self.shade: Shade = main.shade if main else self.shade_type(self, shared.settings)
        self.keyguard: Keyguard = main.keyguard if main else self.keyguard_type(self, shared.clock)
        self.launcher: App = _Nothing(self) if main else self.launcher_type(self)
        if not main:
            self.apps.update({app.package: app for app in (self.launcher, self.browser)})
        self.front: App = self.launcher
        self.recents: list[App] = []  # The apps on this display, topmost first.
        self.rotation = 0  # In quarter turns.
        self.awake = True
        self.panel_on = True  # While off, the phone is dark but runs and is captured as before.
        self._toast = ""
        self._toast_ends = 0.0

    @abstractmethod
    def thumbnail(self, app: App) -> Frame: ...

    @property
    @abstractmethod
    def keyboard_showing(self) -> bool: ...

    @property
    def virtual(self) -> bool:
        return self.main is not self

    @property
    def empty(self) -> bool:
        return self.virtual and self.front is self.launcher

    @property
    def frozen(self) -> bool:
        return self.virtual and self.faults.freeze_when_locked and self.main.locked

    @property
    def locked(self) -> bool:
        return not self.virtual and self.keyguard.showing

    @property
    def occluded(self) -> bool:
        """The phone is locked, but an app lies over the lock screen."""
        return self.locked and self.keyguard.occluded

    @property
    def focused(self) -> App:
        """Who takes the keys."""
        if self.locked:
            return self.front if self.occluded else self.keyguard
        return self.shade if self.shade.is_open and not self.virtual else self.front

    @property
    def focused_package(self) -> str:
        return self.focused.package

    @property
    def on_home_screen(self) -> bool:
        return self.focused is self.main.launcher and self.focused.on_first_page

    @property
    def clipboard(self) -> str:
        return self.shared.clipboard

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self.shared.clipboard = text
        self.changes.poke()

    @property
    def toasts(self) -> list[str]:
        return [toast.text for toast in self.toast_log]

    @property
    def toast_showing(self) -> str:
        return self._toast if self.clock.seconds() < self._toast_ends else ""

    def toast(self, message: str, package: str = "") -> None:
        self.toast_log.append(Toast(package or self.front.package, message, self.display_id))
        self._toast, self._toast_ends = message, self.clock.seconds() + _TOAST_SECONDS
        self.changes.poke()

    def question(self, title: str, message: str, verb: str, yes: Action, no: Action) -> View:
        return alert(title, message, verb, yes, no)

    def display_for(self, app: App) -> "Tasks":
        """Where an app opens when it is asked to open here."""
        refuses = app is self.main.launcher or app.package in self.faults.refuse_second_display
        return self.main if refuses else self

    def launch(self, app: App) -> None:
        """An app that is on another display moves here, with its state."""
        self.display_for(app)._bring_to_front(app)

    def open_link(self, url: str) -> None:
        host = urlsplit(url).hostname
        if owner := next((app for app in self.apps.values() if app.site == host), None):
            self.launch(owner)
        else:
            self.launch(self.browser)
            self.browser.visit(url)

    def stop(self, app: App) -> None:
        """Force-stop an app, on whichever display it is."""
        app.restart()
        self._evict(app)

    def dismiss(self, app: App) -> None:
        """Take an app off this display."""
        self.recents = [other for other in self.recents if other is not app]
        if app is self.front:
            beneath = self.recents[0] if self.virtual and self.recents else self.launcher
            self._bring_to_front(beneath)

    def home(self) -> None:
        if not self.virtual:
            self.launch(self.launcher)

    def overview(self) -> None:
        self.home()
        if isinstance(self.launcher, Launcher):
            self.launcher.go(self.launcher.overview)

    def switch_app(self, *, older: bool) -> None:
        """Go along the recent apps, which keep their order meanwhile."""
        order = self.recents
        index = (order.index(self.front) if self.front in order else -1) + (1 if older else -1)
        if 0 <= index < len(order):
            self.launch(order[index])
            self.recents = order

    def back(self) -> None:
        focused = self.focused
        if focused is self.shade:
            self.shade.close()
        elif self.keyboard_showing:
            focused.wants_keyboard = False
        elif focused.back() or focused is self.keyguard:
            pass
        elif self.virtual:
            self._evict(focused)
        else:
            self.home()
        self.changes.poke()

    def lock(self, *, awake: bool) -> None:
        """Lock the phone, from any display."""
        self.main.awake = awake
        self.main.front.wants_keyboard = False
        self.keyguard.show()
        self.shade.close()
        self.changes.poke()

    def dismiss_keyguard(self) -> None:
        if self.main.awake:
            self.keyguard.dismiss()

    def wake(self) -> None:
        if not self.main.awake:
            self.main.awake = self.main.panel_on = True
        self.changes.poke()

    def _evict(self, app: App) -> None:
        app.system.dismiss(app)
        app.system = self.main
        self.changes.poke()

    def _bring_to_front(self, app: App) -> None:
        if app.system is not self:
            self._evict(app)
            app.system = self
        if not self.virtual:
            self.shade.close()
        if app is not self.front:
            self.front.leave()
            self.front = app
            if not self.virtual:
                self.keyguard.occluded = False
        if app is self.launcher:
            app.restart()
        else:
            self.recents = [app, *(other for other in self.recents if other is not app)]
        self.changes.poke()
