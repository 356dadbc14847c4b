"""A simulated Android phone: its state, and the handles that a test or a demo has on it."""

from collections.abc import Callable
from itertools import count
from typing import Any

from pinky.model.geometry import Point, Size
from pinky.simulator.adb.streams import Service
from pinky.simulator.apps.contacts import Contacts
from pinky.simulator.apps.gazette import Gazette
from pinky.simulator.apps.settings import Settings
from pinky.simulator.apps.store import Store
from pinky.simulator.companion.state import Companion
from pinky.simulator.faults import Faults
from pinky.simulator.handset import Handset
from pinky.simulator.scrcpy.state import Scrcpy
from pinky.simulator.system.changes import Changes
from pinky.simulator.system.display import Display
from pinky.simulator.system.input_devices import InputDevices
from pinky.simulator.system.logs import Logs
from pinky.simulator.system.screen import Screen
from pinky.simulator.system.settings import default_settings, system_properties
from pinky.simulator.system.shared import Shared
from pinky.simulator.system.switches import Switches

SERIAL = "SIM1"
_UPTIME_AT_START = 5230


class SimulatedPhone(Handset):
    def __init__(self, reactor: Any, serial: str = SERIAL, name: str = "Pixel 9") -> None:
        self.faults = Faults(reactor)
        self.settings = default_settings(serial, name)
        changes = Changes(reactor, self._moving)
        shared = Shared(clock=reactor, faults=self.faults, changes=changes, settings=self.settings)
        super().__init__(reactor, serial, name, Screen(shared))
        self.commands: list[tuple[str, ...]] = []
        self.files: dict[str, bytes] = {}
        self.sockets: dict[str, Callable[[], Service | None]] = {}  # Abstract ones, by name.
        self.properties = system_properties(serial, name)
        self.on_a_call = False
        self.plays_video = False  # An app holds the screen on.
        self.switches = Switches()
        self.logs = Logs(reactor)

        self.displays = {0: Display(self.screen, self.touches)}
        self._display_ids = count(2)
        self.keys = self.displays[0].keys
        self.touchscreen = self.displays[0].touchscreen
        self.input_devices = InputDevices()
        self.booted: float = reactor.seconds() - _UPTIME_AT_START
        self.store = self._install(Store(self.screen))
        self._install_common_apps()
        self.contacts = self._install(Contacts(self.screen))
        self.settings_app = self._install(Settings(self.screen, self.settings))
        self.gazette = self._install(Gazette(self.screen))
        self.scrcpy = Scrcpy(self)
        self.companion = Companion(self)

    def touch(self, at: Point) -> None:
        """Its owner taps the glass."""
        self.input_devices.touch(at, self.screen.rotation)
        self.touchscreen.tap_by_hand(at)

    def press(self, button: str) -> None:
        """Its owner presses POWER, VOLUME_UP or VOLUME_DOWN."""
        self.input_devices.press(button)
        self.keys.press(button, by_hand=True)

    def new_display(self, size: Size) -> Display:
        screen = Screen(self.screen.shared, next(self._display_ids), size, self.screen)
        self.displays[screen.display_id] = Display(screen, self.touches)
        self.screen.secondaries.append(screen)
        self.changes.poke()
        return self.displays[screen.display_id]

    def remove_display(self, id: int, keep_apps: bool = False) -> None:
        """Its apps are closed, or with `keep_apps` come to the front of the main display."""
        if id == 0:
            raise ValueError("Only a virtual display can be removed.")
        display = self.displays.pop(id)
        self.screen.secondaries.remove(display.screen)
        display.touchscreen.cancel()
        for app in display.screen.recents[::-1]:
            (self.screen.launch if keep_apps else self.screen.stop)(app)
        self.changes.poke()

    @property
    def auto_confirm_pin(self) -> bool:
        return self.screen.keyguard.auto_confirm

    @auto_confirm_pin.setter
    def auto_confirm_pin(self, on: bool) -> None:
        self.screen.keyguard.auto_confirm = on

    def follow_rotation(self) -> None:
        """Turn as the settings say. The phone itself is held upright."""
        system = self.settings["system"]
        locked = system.get("accelerometer_rotation") != "1"
        turns = locked and self.foreground not in self.switches.upright
        with self.screen.acting():
            self.screen.rotation = int(system.get("user_rotation", "0")) if turns else 0

    def follow_night_mode(self) -> None:
        with self.screen.acting():
            self.screen.night = self.switches.night == "yes"

    def _moving(self) -> bool:
        return any(display.screen.moving for display in self.displays.values())


def demo_phones(reactor: Any) -> list[SimulatedPhone]:
    return [SimulatedPhone(reactor)]
