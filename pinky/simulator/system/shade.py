"""Notifications: the shade that lists them, and the banner that announces one."""

from functools import partial

from attrs import define

from pinky.simulator.apps.app import App, System
from pinky.simulator.system.chrome import DATE, SYSTEM_UI
from pinky.simulator.system.settings import SettingsTable
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.views import (
    FILL,
    INK,
    MUTED,
    WHITE,
    View,
    column,
    icon,
    row,
    scroller,
    stack,
    text,
)
from pinky.simulator.ui.widgets import button, icon_button, page

_GROUP = "android.view.ViewGroup"
_FRAME = "android.widget.FrameLayout"
_LIT = "#C9D8FF"
_TILES = (("Wi-Fi", "wifi", "wifi_on"), ("Bluetooth", "bluetooth", "bluetooth_on"))
_MORE_TILES = (
    ("Airplane mode", "airplane", "airplane_mode_on"),
    ("Do Not Disturb", "minus_circle", "zen_mode"),
)


@define(eq=False)
class Notification:
    app: App
    title: str
    text: str
    expanded: bool = True  # Since Android 12, only an expanded one names its app.


class Shade(App):
    package = SYSTEM_UI
    name = "System UI"
    icon = "android"
    color = INK
    dark = True
    tiles: tuple[tuple[str, str, str], ...] = (
        *_TILES,
        *_MORE_TILES,
        ("Wireless debugging", "bug", "adb_wifi_enabled"),
    )

    def __init__(self, system: System, settings: SettingsTable) -> None:
        super().__init__(system)
        self.is_open = False
        self.notifications: list[Notification] = []  # Newest first.
        self.posted: list[Notification] = []  # Every one so far, oldest first.
        self.heads_up: Notification | None = None
        self._switches = settings["global"]

    def post(self, notification: Notification, *, heads_up: bool) -> None:
        for older in self.notifications:
            older.expanded = False
        self.notifications.insert(0, notification)
        self.posted.append(notification)
        self.system.changes.poke()
        if heads_up and not self.is_open:
            self.heads_up = notification

    def open(self, *, controls: bool = False) -> None:
        self.switch_to(self.controls if controls else self.first_page)
        self.is_open, self.heads_up = True, None
        self.system.changes.poke()

    def close(self) -> None:
        self.is_open = False
        self.system.changes.poke()

    def banner(self) -> View | None:
        return self._row(self.heads_up, expanded=False) if self.heads_up else None

    def first_page(self) -> View:
        rows = [self._row(each, each.expanded) for each in self.notifications]
        clear = button(
            "Clear all", self.notifications.clear, _LIT, id="dismiss_text", color=INK, width=None
        )
        empty = text("No notifications", color=WHITE, id="no_notifications", padding=32)
        return page(
            row(
                text(DATE, 14, color=WHITE, id="date"),
                kind=_GROUP,
                id="split_shade_status_bar",
                padding=(24, 0),
            ),
            row(*(self._tile(*tile) for tile in _TILES), id="quick_qs_panel", padding=16, gap=8),
            scroller(
                self.scroll,
                *rows,
                row(clear, gravity=(1, 0.5), padding=(0, 12)) if rows else empty,
                kind="android.widget.ScrollView",
                id="notification_stack_scroller",
                padding=(16, 8),
                gap=4,
                gravity=(0.5, 0),
            ),
            kind=_FRAME,
            id="notification_panel",
            fill="#15161C",
        )

    def controls(self) -> View:
        """Quick Settings pulled all the way down, or Control Centre."""
        tiles = [self._tile(*tile) for tile in self.tiles]
        rows = (row(*tiles[at : at + 2], gap=8) for at in range(0, len(tiles), 2))
        return page(column(*rows, padding=16, gap=8), id="quick_settings_panel", fill="#15161C")

    def _tile(self, label: str, name: str, setting: str) -> View:
        on = self._switches.get(setting) == "1"
        color = INK if on else WHITE
        return row(
            icon(name, color=color),
            text(label, 15, Weight.MEDIUM, color=color, id="tile_label"),
            kind="android.widget.Switch",
            description=label,
            checked=on,
            on_tap=partial(self._switches.update, {setting: "0" if on else "1"}),
            height=72,
            radius=28,
            padding=(18, 0),
            gap=10,
            fill=_LIT if on else "#30323B",
        )

    def _row(self, notification: Notification, expanded: bool) -> View:
        app = notification.app
        title = text(notification.title, 16, Weight.MEDIUM, id="android:id/title")
        top_line = row(
            text(app.name, 13, color=MUTED, id="android:id/app_name_text") if expanded else title,
            text("•", 13, color=MUTED, id="android:id/time_divider"),
            text("now", 13, color=MUTED, id="android:id/time"),
            kind=_GROUP,
            id="android:id/notification_top_line",
            gap=4,
        )
        words = partial(text, notification.text, 14, color="#45464F")
        body = column(
            title if expanded else None,
            words(id="android:id/big_text", lines=6) if expanded else words(id="android:id/text"),
            id="android:id/notification_main_column",
        )
        content = row(
            icon(
                app.icon,
                20,
                id="android:id/icon",
                width=36,
                height=36,
                radius=18,
                color=WHITE,
                fill=app.color,
            ),
            column(top_line, body, gap=4),
            icon_button(
                "chevron_up" if expanded else "chevron_down",
                "Collapse" if expanded else "Expand",
                partial(setattr, notification, "expanded", not expanded),
                kind="android.widget.Button",
                id="android:id/expand_button",
            ),
            kind=_FRAME,
            id="android:id/status_bar_latest_event_content",
            padding=(16, 16, 4, 16),
            gap=14,
        )
        return stack(
            stack(content, id="expanded", width=FILL),
            id="expandableNotificationRow",
            on_tap=partial(self._follow, notification),
            on_motion=partial(self._swipe_away, notification),
            width=FILL,
            radius=24,
            fill="#EEEFF8",
            shadow=True,
        )

    def _swipe_away(self, notification: Notification, motion: Motion) -> bool:
        gone = motion.sideways and abs(motion.dx) > motion.box.width / 2
        if gone:
            self.notifications.remove(notification)
        return gone

    def _follow(self, notification: Notification) -> None:
        self.notifications = [each for each in self.notifications if each is not notification]
        self.heads_up = None
        self.system.launch(notification.app)
