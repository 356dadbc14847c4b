"""An app store with the Play Store's package. Like the real one, it gives its views no ids."""

from functools import partial

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.views import MUTED, WHITE, View, column, icon, row, scroller, text
from pinky.simulator.ui.widgets import app_bar, button, divider, page, titled

_GREEN = "#01875F"
_NO_IDS = ("", "")
_LISTINGS = {
    "Trail Notes": ("hiking", "#3F8F3A", "Maps and a diary for long walks"),
    "Sourdough Timer": ("bread_slice", "#D4863A", "Never miss a fold again"),
    "Night Sky": ("star_shooting", "#3B3F9E", "Point at a star to learn its name"),
}


class Store(App):
    package = "com.android.vending"
    name = "Play Store"
    icon = "shopping"
    color = _GREEN
    activity = ".AssetBrowserActivity"
    preinstalled = True

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.installed: list[str] = []

    def show(self, name: str) -> None:
        self.system.launch(self)
        self.switch_to(partial(self._listing_page, name))

    def first_page(self) -> View:
        rows = (
            row(
                _logo(name, 60),
                titled(name, blurb, _NO_IDS),
                on_tap=partial(self.show, name),
                gap=16,
            )
            for name, (_, _, blurb) in _LISTINGS.items()
        )
        return page(app_bar("Suggested for you"), scroller(self.scroll, *rows, padding=20, gap=20))

    def _listing_page(self, name: str) -> View:
        if name in self.installed:
            action = button(
                "Uninstall", partial(self.installed.remove, name), "#E3F3EC", color=_GREEN
            )
        else:
            action = button("Install", partial(self.installed.append, name), _GREEN)
        facts = (("4.6", "12K reviews"), ("18 MB", "Size"), ("Everyone", "Rating"))
        body = column(
            row(_logo(name, 76), text(name, 26, Weight.MEDIUM), gap=20),
            row(*(titled(*fact, _NO_IDS) for fact in facts)),
            action,
            divider(),
            text("About this app", 18, Weight.MEDIUM),
            text(_LISTINGS[name][2], color=MUTED),
            padding=(24, 8),
            gap=20,
        )
        return page(app_bar("", back=self.back), body)


def _logo(name: str, size: float) -> View:
    glyph, fill, _ = _LISTINGS[name]
    return icon(glyph, size * 0.6, width=size, height=size, radius=size / 4, color=WHITE, fill=fill)
