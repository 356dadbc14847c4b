"""Dinely, a food delivery app: a menu, past orders, a cart and a payment."""

from collections import Counter
from functools import partial

from attrs import evolve

from pinky.simulator.apps.app import App, System
from pinky.simulator.apps.dinely_menu import (
    DELIVERY_FEE,
    MENU,
    NEW_DISHES,
    PAST_ORDERS,
    RESTAURANT,
    Dish,
    Order,
)
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import (
    INK,
    MUTED,
    WHITE,
    View,
    column,
    icon,
    picture,
    row,
    scroller,
    text,
)
from pinky.simulator.ui.widgets import (
    NAVIGATION_BAR,
    app_bar,
    badge,
    bill_line,
    bottom_tabs,
    button,
    card,
    divider,
    dollars,
    icon_button,
    outcome,
    page,
    text_field,
    titled,
)

_ORANGE = "#E8501E"
_TINT = "#FDEBE3"
_GREEN = "#1E9E5A"
_PAPER = "#FAF7F4"
_ADDRESS = "12 Alder Street"
_ARRIVAL = "Delivery in 25–35 min"


class Dinely(App):
    package = "com.dinely.app"
    name = "Dinely"
    icon = "silverware_fork_knife"
    color = _ORANGE
    resizes = False

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.cart: Counter[Dish] = Counter()
        self.orders: list[Order] = []  # Those placed since the phone started.
        self.note = TextField("Note for the restaurant")
        self.menu = list(MENU)
        self.bare_buttons = False  # They say Add and Reorder, and not of what.
        self._delivery_fee = DELIVERY_FEE
        self._rearranged = False

    @property
    def total(self) -> int:
        return self._subtotal + self._delivery_fee

    def set_delivery_fee(self, cents: int) -> None:
        self._delivery_fee = cents

    def rearrange(self) -> None:
        """As an update might: more dishes come first, and every button is somewhere else."""
        self.menu = [*NEW_DISHES, *reversed(self.menu)]
        self._rearranged = True

    def sell_out(self, name: str) -> None:
        """The dish can no longer be added or reordered. Others with names like it can."""
        [gone] = [dish for dish in self.menu if dish.name == name]
        place = self.menu.index(gone)
        self.menu[place : place + 1] = [
            evolve(gone, name=like) for like in (f"{name} XL", f"Spicy {name.lower()}")
        ]

    def leave(self) -> None:
        self.restart()  # As with android:clearTaskOnLaunch. The cart is kept.

    def first_page(self) -> View:
        address = row(
            badge("map_marker", _ORANGE, _TINT, 40),
            column(text("Deliver to", 12, color=MUTED), text(_ADDRESS, 16, Weight.MEDIUM)),
            text("Dinely", 24, Weight.BOLD, color=_ORANGE, id="logo"),
            id="toolbar",
            height=64,
            padding=(16, 0),
            gap=12,
        )
        banner = row(
            column(
                text(RESTAURANT, 22, Weight.BOLD, lines=2, id="restaurant_name"),
                row(icon("star", 16, color=_ORANGE), text("4.8 · 25–35 min", 14), gap=4),
                gap=6,
            ),
            picture("rice_bowl", 140, 140),
            id="restaurant_banner",
            fill="#FFD9B8",
            radius=24,
            padding=(20, 6, 12, 6),
        )
        dishes = map(self._menu_row, self.menu)
        return self._tabbed("Home", address, "menu", banner, _heading("Popular now"), *dishes)

    def _orders_page(self) -> View:
        return self._tabbed(
            "Orders",
            app_bar("Your orders"),
            "order_list",
            _heading("Past orders"),
            *self._arranged(*(self._past_order(when, dish) for when, dish in PAST_ORDERS)),
            _heading("On the way") if self.orders else None,
            *map(_order_card, reversed(self.orders)),
        )

    def _account_page(self) -> View:
        details = card(
            _detail("map_marker", "Address", _ADDRESS),
            divider(),
            _detail("credit_card", "Card", "Ending in 4242"),
            divider(),
            _detail("email", "Receipts", "sam@example.com"),
        )
        return self._tabbed("Account", app_bar("Account"), "account", details)

    def _cart_page(self) -> View:
        bar = app_bar("Your cart", back=self.back)
        if not self.cart:
            empty = outcome("cart_outline", _ORANGE, "Your cart is empty", "Pick a dish to begin.")
            return page(bar, empty, fill=_PAPER)
        left = self.system.faults.countdown
        held = None if left is None else f"Price held for {left // 60}:{left % 60:02}"
        body = scroller(
            self.scroll,
            card(_detail("moped", _ARRIVAL, _ADDRESS)),
            card(text(RESTAURANT, 14, Weight.MEDIUM, color=MUTED), *map(self._line, self.cart)),
            text_field(self.note, id="note"),
            card(
                bill_line("Subtotal", self._subtotal),
                bill_line("Delivery fee", self._delivery_fee),
                divider(),
                bill_line("Total", self.total, Weight.BOLD),
                id="summary",
            ),
            text(held, 14, Weight.MEDIUM, color=_ORANGE, id="price_timer") if held else None,
            id="cart_list",
            description="Cart",
            padding=(16, 8),
            gap=14,
        )
        means = row(icon("credit_card", 20, color=MUTED), text("Card ending in 4242", 14), gap=8)
        pay = button(f"Place order · {dollars(self.total)}", self._place, _ORANGE, id="place_order")
        footer = column(
            *self._arranged(means, pay),
            fill=WHITE,
            shadow=True,
            gap=12,
            padding=(16, 14, 16, NAVIGATION_BAR + 10),
        )
        return page(bar, body, footer=footer, fill=_PAPER)

    def _receipt_page(self, order: Order) -> View:
        placed = outcome("check_bold", _GREEN, "Order placed", f"{RESTAURANT} is cooking.")
        arrival = card(_detail("map_marker", _ARRIVAL, _ADDRESS))
        return self._tabbed("Home", None, "receipt", placed, _order_card(order), arrival)

    def _tabbed(self, tab: str, bar: View | None, list_id: str, *content: View | None) -> View:
        tabs = [
            ("Home", "home_variant", partial(self.switch_to, self.first_page)),
            ("Orders", "receipt_text", partial(self.switch_to, self._orders_page)),
            ("Account", "account", partial(self.switch_to, self._account_page)),
        ]
        label = f"Cart · {self.cart.total()}"
        cart = button(label, partial(self.go, self._cart_page), INK, id="open_cart", shadow=True)
        return page(
            bar,
            *self._arranged(
                scroller(self.scroll, *content, id=list_id, padding=(16, 8, 16, 16), gap=12),
                column(cart, padding=(16, 8, 16, 12)) if self.cart else None,
            ),
            footer=bottom_tabs(tabs[1:] + tabs[:1] if self._rearranged else tabs, tab, _ORANGE),
            fill=_PAPER,
        )

    def _arranged(self, *views: View | None) -> tuple[View | None, ...]:
        return views[::-1] if self._rearranged else views

    def _menu_row(self, dish: Dish) -> View:
        add = partial(self._add, dish)
        label = "Add" if self.bare_buttons else f"Add {dish.name}"
        parts = self._arranged(
            picture(dish.art, 80, 80, radius=14, id="photo"),
            column(
                titled(dish.name, dish.blurb),
                text(dollars(dish.price), 15, Weight.BOLD, id="price"),
                gap=6,
            ),
            icon_button("plus", label, add, id="add", color=_ORANGE, fill=_TINT),
        )
        return card(row(*parts, gap=12), padding=10)

    def _past_order(self, when: str, dish: Dish) -> View:
        reorder = partial(self._reorder, dish)
        title = dish.name if self.bare_buttons else RESTAURANT
        label = "Reorder" if self.bare_buttons else f"Reorder · {dish.name}"
        return card(
            row(
                picture(dish.art, 72, 72, radius=14, id="photo"),
                column(
                    titled(title, f"{when} · Delivered"),
                    text(f"1 item · {dollars(dish.price + DELIVERY_FEE)}", 14, color=MUTED),
                    gap=2,
                ),
                gap=14,
            ),
            button(label, reorder, _TINT, color=_ORANGE, height=48, id="reorder")
            if dish in self.menu
            else None,
        )

    def _line(self, dish: Dish) -> View:
        portions, remove = self.cart[dish], partial(self.cart.pop, dish, None)
        return row(
            picture(dish.art, 60, 60, radius=12, id="photo"),
            titled(dish.name, f"{portions} × {dollars(dish.price)}"),
            icon_button("trash_can_outline", "Remove", remove, id="remove", color=MUTED),
            id="line_item",
            gap=12,
        )

    @property
    def _subtotal(self) -> int:
        return sum(dish.price for dish in self.cart.elements())

    def _add(self, dish: Dish) -> None:
        self.cart[dish] += 1
        self.toast("Added to cart")

    def _reorder(self, dish: Dish) -> None:
        self.cart.clear()
        self._add(dish)

    def _place(self) -> None:
        if not self.cart:
            return  # A second tap that came before the first took effect.
        items = tuple(dish.name for dish in self.cart.elements())
        order = Order(items=items, total=self.total, note=self.note.text)
        self.orders.append(order)
        self.cart.clear()
        self.note.clear()
        self.switch_to(partial(self._receipt_page, order))


def _heading(words: str) -> View:
    return text(words, 18, Weight.BOLD, padding=(2, 6, 0, 0))


def _detail(name: str, title: str, subtitle: str) -> View:
    return row(badge(name, _ORANGE, _TINT), titled(title, subtitle), gap=14)


def _order_card(order: Order) -> View:
    first = order.items[0].casefold()
    art = next((it for it in (*MENU, *NEW_DISHES) if it.name.casefold() in first), MENU[0]).art
    summary = titled(", ".join(order.items), f"{dollars(order.total)} · Being prepared")
    return card(row(picture(art, 60, 60, radius=12, id="photo"), summary, gap=14))
