"""An app for the simulated phone whose one screen has 300 nodes, and changes on a tap."""

from random import Random

from pinky.simulator import SimulatedPhone
from pinky.simulator.apps.app import App
from pinky.simulator.companion.trees import describe
from pinky.simulator.ui.views import FILL, column, picture, row, text
from pinky.simulator.ui.widgets import app_bar, button, page
from tests.benchmarks.shop import phrase, price
from tests.support.loop import reactor

NODES = 300
REFRESH = "Refresh"
_ROWS, _COLUMNS = 18, 3


class Market(App):
    package = "org.example.market"
    name = "Market"
    icon = "shopping"
    color = "#01875F"

    def __init__(self, system):
        super().__init__(system)
        self._random = Random(0)
        self._filler = 0
        self.fill_up(0)

    def fill_up(self, nodes):
        self._filler = nodes
        self._page = self._next = self._new_page()

    def prepare(self):
        """Make the page that the next tap shows, and return its frame."""
        shown = self._page
        self._page = self._next = self._new_page()
        frame, self._page = self.system.frame(), shown
        return frame

    def refresh(self):
        self._page = self._next

    def _new_page(self):
        """Every name and price is new, so that nothing the gateway has kept can help it."""
        rows = [row(*(self._card() for _ in range(_COLUMNS)), gap=4) for _ in range(_ROWS)]
        footnotes = row(*(text(phrase(self._random, 1), 6) for _ in range(self._filler)), gap=2)
        body = column(button(REFRESH, self.refresh, self.color), *rows, footnotes, padding=8, gap=2)
        return page(app_bar(self.name), body)

    def first_page(self):
        return self._page

    def _card(self):
        words = column(text(phrase(self._random, 2), 8), text(price(self._random), 8), width=FILL)
        return row(picture("", 16, 16, fill="#DDE5E0"), words, on_tap=lambda: None, gap=4)


def market_phone(size=None):
    """With `NODES` nodes, or on a smaller screen with as many as fit."""
    phone = SimulatedPhone(reactor)
    market = phone.screen.apps[Market.package] = Market(phone.screen)
    phone.open(market.package)
    if size:
        phone.screen.natural_size = size
        return phone

    def nodes():
        windows = describe(phone.screen, ())["windows"]
        return sum(len(each["nodes"]) for each in windows if each["package"] == market.package)

    market.fill_up(1)
    market.fill_up(1 + NODES - nodes())
    assert nodes() == NODES
    return phone
