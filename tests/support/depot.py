"""An app for the simulated phone whose screens take their time."""

from functools import partial

from pinky.simulator.apps.app import App
from pinky.simulator.ui.views import column, row, text
from pinky.simulator.ui.widgets import app_bar, button, page

DONE = "12 parcels"
BUTTONS = 6  # Of each kind. They do the same, but each is a move of its own to learn.
_TICK = 0.04


class Depot(App):
    """Count runs up to its result. Load stands still, and then shows it."""

    package = "org.example.depot"
    name = "Depot"
    icon = "shopping"
    color = "#01875F"

    def __init__(self, system, clock, seconds):
        super().__init__(system)
        self._clock, self.seconds = clock, seconds

    @classmethod
    def open_on(cls, phone, clock, seconds):
        depot = phone.screen.apps[cls.package] = cls(phone.screen, clock, seconds)
        phone.open(cls.package)
        return depot

    def first_page(self):
        rows = (
            row(
                button(f"Count {number}", self._count, self.color),
                button(f"Load {number}", self._load, self.color),
                gap=8,
            )
            for number in range(BUTTONS)
        )
        return page(app_bar(self.name), column(*rows, padding=8, gap=8))

    def _count(self):
        for tick in range(round(self.seconds / _TICK)):
            self._show_after(tick * _TICK, text(f"Counting {tick}", 16))
        self._finish()

    def _load(self):
        self._show_after(0, text("Loading", 16))
        self._finish()

    def _finish(self):
        self._show_after(self.seconds, text(DONE, 16), button("Again", self.restart, self.color))

    def _show_after(self, seconds, *views):
        show = partial(self.switch_to, lambda: page(app_bar(self.name), column(*views, padding=8)))
        if seconds:
            self._clock.callLater(seconds, show)
        else:
            show()
