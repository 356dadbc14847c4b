"""A simulated iPhone: its state, and the handles that a test or a demo has on it."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from twisted.internet.protocol import Factory

from pinky.model.geometry import Point, Size
from pinky.simulator.handset import Handset
from pinky.simulator.iphone.apps import AppStore, IosContacts
from pinky.simulator.iphone.coredevice.state import CoreDevice
from pinky.simulator.iphone.faults import IphoneFaults
from pinky.simulator.iphone.gazette import IosGazette
from pinky.simulator.iphone.lockdown.lockdownd import Lockdown
from pinky.simulator.iphone.services.installer import Installer
from pinky.simulator.iphone.services.logs import Logs
from pinky.simulator.iphone.settings import IosSettings, default_settings
from pinky.simulator.iphone.system.geometry import SCALE, to_pixels
from pinky.simulator.iphone.system.input import IosKeys, IosTouchscreen
from pinky.simulator.iphone.system.screen import IosScreen
from pinky.simulator.iphone.wda.runner import Runner
from pinky.simulator.iphone.wda.server import Wda
from pinky.simulator.system.changes import Changes
from pinky.simulator.system.shared import Shared

UDID = "00008110-001A2B3C4D5E6F70"


class SimulatedIphone(Handset):
    """Its own handles and its touch log are in points; `screen` and `touchscreen`, in pixels."""

    product_type = "iPhone14,7"
    model = "iPhone 14"
    scale = SCALE
    screen: IosScreen

    def __init__(
        self,
        reactor: Any,
        udid: str = UDID,
        name: str = "iPhone 14",
        *,
        version: str = "27.2",
        runner: bool = True,
    ) -> None:
        """With `runner`, WebDriverAgent is installed and running."""
        self.udid = udid
        self.version = version
        self.faults = IphoneFaults(reactor)
        self.settings = default_settings(name, version, self.model)
        changes = Changes(reactor, lambda: self.screen.moving)
        shared = Shared(clock=reactor, faults=self.faults, changes=changes, settings=self.settings)
        super().__init__(reactor, udid, name, IosScreen(shared))
        self.keys = IosKeys(self.screen, self.touches)
        self.touchscreen = IosTouchscreen(self.screen, self.keys, self.touches)
        self.store = self._install(AppStore(self.screen))
        self._install_common_apps()
        self.contacts = self._install(IosContacts(self.screen))
        self.settings_app = self._install(IosSettings(self.screen, self.settings))
        self.gazette = self._install(IosGazette(self.screen))

        # What usbmuxd connects to. A factory that builds no protocol refuses the connection.
        self.ports: dict[int, Factory] = {}
        self.pair_record: bytes | None = None  # The plist that usbmuxd keeps for this phone.
        self._on_wifi = False
        self.runner = Runner(installed=runner)
        self.wda = Wda(self)
        self.lockdown = Lockdown(self)
        self.coredevice = CoreDevice()
        self.installer: Installer = Installer(self)
        self.logs: Logs = Logs(self)
        self.location: tuple[float, float] | None = None  # As Instruments simulates it.

    @property
    def version_info(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")))

    @property
    def size(self) -> Size:
        """In points, as the screen is turned now."""
        return Size(self.screen.size.width // SCALE, self.screen.size.height // SCALE)

    def pid(self, bundle_id: str) -> int | None:
        """The process of an app that is running."""
        running = (self.screen.launcher, *self.screen.recents)
        if all(app.package != bundle_id for app in running):
            return None
        return 300 + crc32(bundle_id.encode()) % 9000

    def open(self, package: str, arguments: Sequence[str] = ()) -> None:
        """Only an app that starts afresh takes the arguments."""
        afresh = self.pid(package) is None
        super().open(package)
        if afresh:
            self.screen.arguments[package] = tuple(arguments)

    def alert(self, title: str, message: str, *buttons: str) -> None:
        """iOS asks something, over whatever is in front."""
        with self.screen.acting():
            self.screen.alerts.ask(title, message, buttons or ("OK",))

    @property
    def alert_answers(self) -> list[str]:
        """The button that closed each of those alerts."""
        return self.screen.alerts.answers

    def touch(self, at: Point) -> None:
        """Its owner taps the glass."""
        self.touchscreen.tap_by_hand(to_pixels(at.x, at.y))

    def press(self, button: str) -> None:
        """Its owner presses POWER, VOLUME_UP or VOLUME_DOWN."""
        self.keys.press(button, by_hand=True)

    @property
    def on_wifi(self) -> bool:
        """Whether usbmuxd also finds it on the network, with or without its cable."""
        return self._on_wifi

    @on_wifi.setter
    def on_wifi(self, found: bool) -> None:
        self._on_wifi = found
        self._tell_watchers()


def demo_iphones(reactor: Any) -> list[SimulatedIphone]:
    return [SimulatedIphone(reactor)]
