"""What a simulated phone is on either platform, with the handles that a test has on it."""

from collections.abc import Callable
from typing import Any, TypeVar

from pinky.simulator.apps.app import App
from pinky.simulator.apps.chatter import Chatter
from pinky.simulator.apps.clock import Clock
from pinky.simulator.apps.daybook import Daybook
from pinky.simulator.apps.dinely import Dinely
from pinky.simulator.apps.encore import Encore
from pinky.simulator.apps.game import Game
from pinky.simulator.apps.northbank import Northbank
from pinky.simulator.apps.orbit import Orbit
from pinky.simulator.system.screen import Screen
from pinky.simulator.system.shade import Notification
from pinky.simulator.touches import Touch
from pinky.simulator.ui.paint import png
from pinky.threads import Threads

AnApp = TypeVar("AnApp", bound=App)
_RENDER_DEADLINE = 20


class Handset:
    """Use it only from the reactor's thread."""

    def __init__(self, reactor: Any, serial: str, name: str, screen: Screen) -> None:
        self.reactor = reactor
        self.serial = serial
        self.name = name
        self.screen = screen
        self.changes, self.shade, self.browser = screen.changes, screen.shade, screen.browser
        self.touches: list[Touch] = []
        self.painter = Threads(reactor, "The simulated phone's painter", 1)
        self._plugged = True
        self._authorized = True
        self._watchers: list[Callable[[], None]] = []

    @property
    def foreground(self) -> str:
        """The package of the app in front, or behind the lock screen."""
        return self.screen.front.package

    @property
    def toasts(self) -> list[str]:
        """Every toast shown so far."""
        return self.screen.toasts

    def activations(self, label_prefix: str) -> int:
        """How many inputs landed on, or activated, a control whose label starts so."""
        targets = (touch.target for touch in self.touches if touch.target)
        return sum(target.startswith(label_prefix) for target in targets)

    def open(self, package: str) -> None:
        with self.screen.acting():
            self.screen.launch(self.screen.apps[package])

    def notify(self, package: str, title: str, text: str, heads_up: bool = False) -> None:
        notification = Notification(self.screen.apps[package], title, text)
        self.shade.post(notification, heads_up=heads_up)

    def receive_message(self, sender: str, text: str, heads_up: bool = False) -> None:
        """It arrives in Chatter, which posts a notification."""
        self.chatter.receive(sender, text)
        self.notify(self.chatter.package, sender, text, heads_up)

    def copy(self, text: str) -> None:
        self.screen.clipboard = text

    def lock(self, *, screen_off: bool = False) -> None:
        self.screen.lock(awake=not screen_off)

    def unlock(self) -> None:
        self.screen.wake()
        self.screen.keyguard.unlock()

    def occlude_lock_screen(self, package: str) -> None:
        """Show an app over the lock screen, as a call or an alarm does."""
        self.lock()
        self.open(package)
        self.screen.keyguard.occluded = True

    @property
    def pin(self) -> str | None:
        """A PIN or a password. With none, a swipe unlocks the phone."""
        return self.screen.keyguard.pin

    @pin.setter
    def pin(self, pin: str | None) -> None:
        self.screen.keyguard.pin = pin

    @property
    def wrong_pins(self) -> int:
        return self.screen.keyguard.wrong_pins

    def rotate(self) -> None:
        """Turn from portrait to landscape, or back."""
        self.screen.rotation = 1 - self.screen.rotation
        self.changes.poke()

    async def screenshot(self) -> bytes:
        """The screen as it is at the call, as a PNG."""
        frame = self.screen.frame()
        return await self.painter.run(lambda: png(frame), _RENDER_DEADLINE)

    @property
    def plugged(self) -> bool:
        return self._plugged

    def plug(self) -> None:
        self._set_link(plugged=True, authorized=self._authorized)

    def unplug(self) -> None:
        self._set_link(plugged=False, authorized=self._authorized)

    @property
    def authorized(self) -> bool:
        """Whether its owner has allowed USB debugging from this computer, or trusts it."""
        return self._authorized

    @authorized.setter
    def authorized(self, allowed: bool) -> None:
        self._set_link(plugged=self._plugged, authorized=allowed)

    def watch(self, changed: Callable[[], None]) -> None:
        """Hear when `plugged` or `authorized` changes."""
        self._watchers.append(changed)

    def unwatch(self, changed: Callable[[], None]) -> None:
        self._watchers.remove(changed)

    def _set_link(self, *, plugged: bool, authorized: bool) -> None:
        if (plugged, authorized) != (self._plugged, self._authorized):
            self._plugged, self._authorized = plugged, authorized
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for changed in list(self._watchers):
            changed()

    def _install_common_apps(self) -> None:
        self.game = self._install(Game(self.screen))
        self.encore = self._install(Encore(self.screen))
        self.dinely = self._install(Dinely(self.screen))
        self.chatter = self._install(Chatter(self.screen))
        self.northbank = self._install(Northbank(self.screen))
        self.orbit = self._install(Orbit(self.screen, self.receive_message))
        self.daybook = self._install(Daybook(self.screen))
        ios = self.screen.launcher.package.startswith("com.apple.")
        self.clock_app = self._install(Clock(self.screen, ios=ios))

    def _install(self, app: AnApp) -> AnApp:
        self.screen.apps[app.package] = app
        return app
