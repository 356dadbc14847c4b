"""Encore, a ticket shop. Each of its checkouts takes the money in a different way."""

from collections.abc import Callable
from functools import partial

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    MUTED,
    WHITE,
    View,
    column,
    icon,
    row,
    scroller,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import (
    NAVIGATION_BAR,
    app_bar,
    badge,
    bill_line,
    button,
    card,
    divider,
    dollars,
    outcome,
    page,
    text_field,
    titled,
)

_PLUM = "#A3266F"
_TINT = "#FBE4F1"
_PAPER = "#FAF6F9"
_TICKET, _FEE = 2200, 200
_TOTAL = dollars(_TICKET + _FEE)
_GOOD_TO_KNOW = (
    ("door_open", "Doors", "An hour before the show"),
    ("train", "Getting there", "Five minutes from Harbour station"),
    ("bike", "Bicycles", "Racks by the north gate"),
    ("bag_personal", "Bags", "Small ones only"),
    ("hanger", "Cloakroom", "On the ground floor"),
    ("wheelchair_accessibility", "Access", "Step-free throughout"),
    ("water", "Water", "Fountains on every level"),
    ("camera", "Cameras", "No flash, please"),
    ("account_child", "Children", "Welcome with an adult"),
    ("clock_outline", "Late arrivals", "Seated at the interval"),
    ("weather_rainy", "Weather", "The hall is covered"),
    ("ear_hearing", "Hearing loop", "In rows A to M"),
)


class Encore(App):
    package = "com.encore.app"
    name = "Encore"
    icon = "ticket_confirmation"
    color = _PLUM

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.payments: list[int] = []  # In cents.
        self.tickets: list[str] = []  # The show that each was for.
        self.holder = TextField("Name on the ticket", limit=60)
        self._shows: dict[str, tuple[str, Callable[[], View]]] = {
            "slide": ("Harbour Jazz Night", self._slide_page),
            "long": ("The Winter Quartet", self._long_page),
            "form": ("Open Mic Finals", self._form_page),
            "review": ("Lantern Parade", self._review_page),
            "pay": ("Brass on the Pier", self._pay_page),
            "sheet_over_pay": ("Poetry After Dark", self._sheet_over_pay_page),
            "pay_on_sheet": ("Silent Film Club", self._pay_on_sheet_page),
        }
        self._title = ""

    def show(self, checkout: str) -> None:
        self._title, build = self._shows[checkout]
        self.system.launch(self)
        self.switch_to(build)

    def first_page(self) -> View:
        shows = (
            card(_detail("music", title, "Friday · Harbour Hall"), on_tap=partial(self.show, key))
            for key, (title, _) in self._shows.items()
        )
        listing = scroller(self.scroll, *shows, id="events", padding=(16, 8), gap=12)
        return page(app_bar("Encore", color=_PLUM), listing, fill=_PAPER)

    def _slide_page(self) -> View:
        thumb = icon(
            "chevron_double_right",
            id="thumb",
            width=56,
            height=56,
            radius=28,
            color=_PLUM,
            fill=WHITE,
        )
        words = f"Slide to pay {_TOTAL}"
        track = stack(
            text(words, 17, Weight.MEDIUM, color=WHITE, width=FILL, height=FILL, gravity=CENTER),
            thumb,
            kind="android.widget.RelativeLayout",
            id="slider",
            on_slide=self._pay,
            width=FILL,
            height=64,
            radius=32,
            padding=4,
            fill=_PLUM,
        )
        return self._checkout(footer=track)

    def _long_page(self) -> View:
        notes = card(*(_detail(*note) for note in _GOOD_TO_KNOW), gap=24)
        return self._checkout(notes, button("Continue", self._pay, _PLUM, id="next"))

    def _form_page(self) -> View:
        field = text_field(self.holder, id="holder", submits=self._pay_button().label)
        return self._checkout(field, self._pay_button())

    def _review_page(self) -> View:
        seats = partial(self.toast, "Row F, seat 12")
        return self._checkout(footer=button("Seat map", seats, _TINT, color=_PLUM, id="action"))

    def _pay_page(self) -> View:
        return self._checkout(footer=self._pay_button())

    def _sheet_over_pay_page(self) -> View:
        note = text("Doors open at seven", color=MUTED, width=FILL, height=54, gravity=CENTER)
        return _under_sheet(self._pay_page(), "Good to know", note)

    def _pay_on_sheet_page(self) -> View:
        return _under_sheet(self._review_page(), "Your seat is held", self._pay_button())

    def _receipt_page(self) -> View:
        return page(outcome("check_bold", _PLUM, "You're going", self._title), fill=_PAPER)

    def _checkout(self, *more: View, footer: View | None = None) -> View:
        sums = card(
            bill_line("1 ticket", _TICKET),
            bill_line("Booking fee", _FEE),
            divider(),
            bill_line("Total", _TICKET + _FEE, Weight.BOLD),
        )
        event = card(_detail("music", self._title, "Friday · Harbour Hall"))
        body = scroller(
            self.scroll, event, sums, *more, kind="android.widget.ScrollView", padding=16, gap=14
        )
        bar = column(footer, padding=16) if footer else None
        return page(app_bar("Your ticket", back=self.back), body, bar, fill=_PAPER)

    def _pay_button(self) -> View:
        return button(f"Pay {_TOTAL}", self._pay, _PLUM, id="action")

    def _pay(self) -> None:
        self.payments.append(_TICKET + _FEE)
        self.tickets.append(self._title)
        self.switch_to(self._receipt_page)


def _under_sheet(below: View, title: str, content: View) -> View:
    """A sheet in the page's own window, so a dump holds what it covers as well."""
    sheet = column(
        shape(32, 4, radius=2, fill="#C9C5CC"),
        text(title, 22, Weight.MEDIUM),
        content,
        id="bottom_sheet",
        padding=(16, 12, 16, NAVIGATION_BAR + 16),
        gap=20,
        gravity=(0.5, 0),
        radius=28,
        fill=WHITE,
    )
    scrim = shape(FILL, FILL, fill="#00000055")
    return stack(
        below, scrim, sheet, kind="android.view.ViewGroup", width=FILL, height=FILL, gravity=(0, 1)
    )


def _detail(name: str, title: str, subtitle: str) -> View:
    return row(badge(name, _PLUM, _TINT), titled(title, subtitle), gap=14)
