"""The home screen and the list of recent apps."""

from functools import partial

from pinky.simulator.apps.app import App
from pinky.simulator.system.chrome import DATE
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
    text,
)
from pinky.simulator.ui.widgets import badge, card, page

_COLUMNS = 3


class Launcher(App):
    package = "com.google.android.apps.nexuslauncher"
    name = "Pixel Launcher"
    icon = "home"
    color = "#4F3075"
    activity = ".NexusLauncherActivity"
    preinstalled = True
    dark = True

    def first_page(self) -> View:
        icons = [self._shortcut(app) for app in self.system.apps.values() if app is not self]
        icons += [shape(FILL)] * (-len(icons) % _COLUMNS)
        rows = (icons[start : start + _COLUMNS] for start in range(0, len(icons), _COLUMNS))
        glance = column(
            text(DATE, 26, color=WHITE, id="date"),
            row(
                icon("weather_partly_cloudy", 20, color="#FFD98A"),
                text("68°F · Partly cloudy", color=WHITE, id="subtitle_text"),
                gap=8,
            ),
            id="bc_smartspace_view",
            padding=(28, 28, 28, 0),
            gap=4,
        )
        workspace = column(
            *(row(*line, kind="android.view.ViewGroup") for line in rows),
            kind="android.widget.ScrollView",
            id="workspace",
            height=FILL,
            padding=(20, 0, 20, 24),
            gravity=(0, 1),
        )
        return page(glance, workspace, id="launcher", art="wallpaper")

    def overview(self) -> View:
        tasks = [
            card(
                row(badge(app.icon, WHITE, app.color), text(app.name, 18, Weight.MEDIUM), gap=14),
                icon(app.icon, 56, width=FILL, height=110, radius=14, color=WHITE, fill=app.color),
                kind="android.widget.FrameLayout",
                id="task",
                description=app.name,
                on_tap=partial(self.system.launch, app),
            )
            for app in self.system.recents
        ]
        empty = text("No recent items", color=WHITE, width=FILL, height=200, gravity=CENTER)
        panel = scroller(self.scroll, *tasks or [empty], id="overview_panel", padding=32, gap=16)
        return page(panel, id="launcher", art="wallpaper")

    def leave(self) -> None:
        self.restart()

    def _shortcut(self, app: App) -> View:
        # A real shortcut is one text view that draws its own icon.
        return column(
            icon(
                app.icon, 34, kind="", width=64, height=64, radius=32, color=WHITE, fill=app.color
            ),
            text(app.name, 14, kind="", color=WHITE),
            kind="android.widget.TextView",
            text=app.name,
            color="#00000000",
            description=app.name,
            on_tap=partial(self.system.launch, app),
            height=112,
            gap=8,
            radius=20,
            gravity=CENTER,
        )
