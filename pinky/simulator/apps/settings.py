"""Settings. Its switches are the values that the `settings` command reads and writes."""

from functools import partial

from attrs import frozen

from pinky.simulator.apps.app import App, System
from pinky.simulator.system.settings import SettingsTable
from pinky.simulator.ui.views import FILL, Action, View, icon, row, scroller, text
from pinky.simulator.ui.widgets import badge, icon_button, page, switch, titled

_ACCENT = "#41599E"
_PAPER = "#F1F0F8"
_IDS = ("android:id/title", "android:id/summary")


@frozen
class _Switch:
    title: str
    summary: str
    key: str  # "namespace/name"
    on: str = "1"


@frozen
class _Fact:
    title: str
    value: str = ""
    key: str = ""  # A setting to show instead of the value.


@frozen
class _Choice:
    title: str
    key: str  # The setting that takes the title as its value.


@frozen
class _Section:
    title: str
    summary: str
    icon: str
    tint: str
    entries: tuple["_Section | _Switch | _Fact | _Choice", ...]


_DEVELOPER = _Section(
    "Developer options",
    "Debugging, drawing",
    "code_braces",
    "#DADCE6",
    (
        _Switch(
            "Stay awake", "Never sleep while charging", "global/stay_on_while_plugged_in", "15"
        ),
        _Switch("USB debugging", "Debug mode when USB is connected", "global/adb_enabled"),
        _Switch(
            "Wireless debugging", "Debug mode when Wi-Fi is connected", "global/adb_wifi_enabled"
        ),
    ),
)
_SCREEN_LOCK = _Section(
    "Screen lock",
    "How you unlock this phone",
    "lock",
    "#C9D8FF",
    tuple(_Choice(title, "secure/screen_lock") for title in ("None", "Swipe", "Pattern", "PIN")),
)
_SECTIONS = (
    _Section(
        "Network & internet",
        "Mobile, Wi-Fi, hotspot",
        "wifi",
        "#B8E2FF",
        (
            _Switch("Wi-Fi", "Alder Street", "global/wifi_on"),
            _Switch("Mobile data", "Use the mobile network", "global/mobile_data"),
            _Switch("Airplane mode", "", "global/airplane_mode_on"),
        ),
    ),
    _Section(
        "Connected devices",
        "Bluetooth, pairing",
        "devices",
        "#B8E2FF",
        (_Switch("Use Bluetooth", "", "global/bluetooth_on"),),
    ),
    _Section(
        "Sound & vibration",
        "Volume, haptics",
        "volume_high",
        "#FFD0E6",
        (
            _Switch("Vibrate for calls", "", "system/vibrate_when_ringing"),
            _Switch("Tap & click sounds", "", "system/sound_effects_enabled"),
        ),
    ),
    _Section(
        "Display & touch",
        "Brightness, rotation",
        "brightness_6",
        "#FFD9B5",
        (
            _Switch("Adaptive brightness", "", "system/screen_brightness_mode"),
            _Switch("Night Light", "Tints the screen amber", "secure/night_display_activated"),
            _Switch("Auto-rotate screen", "", "system/accelerometer_rotation"),
        ),
    ),
    _Section(
        "Battery",
        "Charging",
        "battery_80",
        "#BDEBC4",
        (
            _Switch("Battery Saver", "", "global/low_power"),
            _Switch("Battery percentage", "", "system/status_bar_show_battery_percent"),
        ),
    ),
    _Section(
        "Security & privacy",
        "Device lock, lock screen",
        "shield_check",
        "#C9D8FF",
        (
            _SCREEN_LOCK,
            _Switch("Notifications on lock screen", "", "secure/lock_screen_show_notifications"),
        ),
    ),
    _Section(
        "System",
        "Languages, time",
        "information_outline",
        "#DADCE6",
        (
            _Fact("Languages", "English (United States)"),
            _Switch("Set time automatically", "", "global/auto_time"),
            _DEVELOPER,
        ),
    ),
    _Section(
        "About phone",
        "Name, Android version",
        "cellphone",
        "#DADCE6",
        (
            _Fact("Device name", key="global/device_name"),
            _Fact("Android version", "15"),
        ),
    ),
    _Section(
        "Accessibility",
        "Display, interaction, audio",
        "human",
        "#FFD0E6",
        (
            _Switch("TalkBack", "Speak items on screen", "secure/accessibility_enabled"),
            _Switch("Color inversion", "", "secure/accessibility_display_inversion_enabled"),
        ),
    ),
)


class Settings(App):
    package = "com.android.settings"
    name = "Settings"
    icon = "cog"
    color = "#5A6B8C"
    activity = ".Settings"
    preinstalled = True

    def __init__(self, system: System, values: SettingsTable) -> None:
        super().__init__(system)
        self._values = values

    def show(self, title: str) -> None:
        sections = (*_SECTIONS, _DEVELOPER, _SCREEN_LOCK)
        section = next(each for each in sections if each.title == title)
        self.system.launch(self)
        self.switch_to(partial(self._section_page, section))

    def first_page(self) -> View:
        return self._list("Settings", None, *map(self._entry, _SECTIONS))

    def _section_page(self, section: _Section) -> View:
        return self._list(section.title, self.back, *map(self._entry, section.entries))

    def _list(self, title: str, up: Action | None, *entries: View) -> View:
        bar = row(
            icon_button("arrow_left", "Navigate up", up) if up else None,
            kind="android.view.ViewGroup",
            id="action_bar",
            height=56 if up else 24,
            padding=(6, 0),
        )
        heading = text(title, 34, width=FILL, padding=(8, 8, 8, 20))
        content = scroller(
            self.scroll, heading, *entries, id="recycler_view", padding=(16, 0), gap=4
        )
        return page(bar, content, fill=_PAPER)

    def _entry(self, entry: _Section | _Switch | _Fact | _Choice) -> View:
        line = partial(row, height=76, padding=(18, 0), gap=16, radius=18, fill="#FDFCFF")
        if isinstance(entry, _Fact):
            return line(titled(entry.title, entry.value or self._get(entry.key), _IDS))
        if isinstance(entry, _Choice):
            current = "Current screen lock" if self._get(entry.key) == entry.title else ""
            choose = partial(self._put, entry.key, entry.title)
            return line(titled(entry.title, current, _IDS), on_tap=choose)
        words = titled(entry.title, entry.summary, _IDS)
        if isinstance(entry, _Switch):
            on = self._get(entry.key) not in ("", "0")
            knob = row(switch(on, _ACCENT), id="android:id/widget_frame", width=None)
            return line(words, knob, on_tap=partial(self._put, entry.key, "0" if on else entry.on))
        return line(
            badge(entry.icon, "#26304D", entry.tint),
            words,
            icon("chevron_right", kind="", color="#9A9AA6"),
            on_tap=partial(self.go, partial(self._section_page, entry)),
        )

    def _get(self, key: str) -> str:
        namespace, name = key.split("/")
        return self._values[namespace].get(name, "")

    def _put(self, key: str, value: str) -> None:
        namespace, name = key.split("/")
        self._values[namespace][name] = value
