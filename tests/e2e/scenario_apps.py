"""Apps that only the scenarios need. Install one with `install`."""

from functools import partial

from pinky.simulator.apps.app import App
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import column, row
from pinky.simulator.ui.widgets import app_bar, button, card, page, text_field, titled


def install(phone, kind):
    app = phone.screen.apps[kind.package] = kind(phone.screen)
    return app


def _page(title, *content, back=None):
    return page(app_bar(title, back=back), column(*content, padding=20, gap=16))


class Airline(App):
    package, name, icon, color = "com.skylark.app", "Skylark", "airplane", "#28598A"
    cancelled = False

    def first_page(self):
        trip = row(titled("Lisbon", "Friday"), on_tap=partial(self.go, self._boarding_pass))
        return _page("Trips", trip)

    def _boarding_pass(self):
        cancel = button("Cancel booking", partial(setattr, self, "cancelled", True), self.color)
        ticket = card(titled("Gate B42", "Boarding 14:05"), titled("Seat 17A"))
        return _page("Boarding pass", ticket, cancel, back=self.back)


class Calendar(App):
    package, name, icon, color = "com.example.calendar", "Calendar", "calendar", "#3559C7"

    def __init__(self, system):
        super().__init__(system)
        self.events, self._title = [], TextField("Event title")

    def first_page(self):
        new = button("New event", partial(self.go, self._form), self.color)
        return _page("Friday", *map(titled, self.events), new)

    def _form(self):
        save = button("Save", self._save, self.color)
        return _page("New event", text_field(self._title), save, back=self.back)

    def _save(self):
        self.events.append(self._title.text)
        self.restart()


class Dashboards(App):
    package, name, icon, color = "com.tillpoint.app", "Tillpoint", "chart_bar", "#2F7D5B"
    SALES = (("Harbour Street", "$1,240.50"), ("Old Town", "$980.00"), ("Airport", "$2,310.25"))

    def first_page(self):
        stores = (
            row(titled(store), on_tap=partial(self.go, partial(self._dashboard, store, sales)))
            for store, sales in self.SALES
        )
        return _page("Stores", *stores)

    def _dashboard(self, store, sales):
        return _page(store, card(titled("Sales yesterday", sales)), back=self.back)
