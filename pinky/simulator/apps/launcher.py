"""The home screen and the list of recent apps."""

from functools import partial

from pinky.simulator.apps.app import App
from pinky.simulator.system.chrome import DATE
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
from pinky.simulator.ui.widgets import page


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
        columns = 5 if self.system.rotation % 2 else 3
        icons[:0] = [shape(FILL)] * (-len(icons) % columns)  # The grid fills from the bottom.
        rows = (icons[start : start + columns] for start in range(0, len(icons), columns))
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
        tasks = [self._task(app) for app in self.system.recents]
        tasks += [shape(FILL)] * (len(tasks) % 2)
        rows = [row(*tasks[at : at + 2], gap=20) for at in range(0, len(tasks), 2)]
        empty = text("No recent items", color=WHITE, width=FILL, height=200, gravity=CENTER)
        panel = scroller(
            self.scroll,
            *rows or [empty],
            kind="android.widget.ListView",
            id="overview_panel",
            padding=(32, 16),
            gap=16,
        )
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

    def _task(self, app: App) -> View:
        """The card's description is all that names the app: the rest is pixels."""
        plain = "android.view.View"
        return column(
            icon(
                app.icon,
                20,
                kind=plain,
                id="icon",
                width=36,
                height=36,
                radius=18,
                color=WHITE,
                fill=app.color,
            ),
            View(
                kind=plain,
                id="snapshot",
                image=self.system.thumbnail(app),
                width=FILL,
                height=186 if self.system.rotation % 2 else 364,
                radius=18,
            ),
            kind="android.widget.FrameLayout",
            id="task",
            description=app.name,
            on_tap=partial(self.system.launch, app),
            gap=8,
            gravity=(0.5, 0),
        )
