"""Northbank, a bank: a balance, a statement and a transfer."""

import re
from decimal import Decimal
from functools import partial

from attrs import frozen

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import INK, MUTED, WHITE, View, column, row, scroller, text
from pinky.simulator.ui.widgets import (
    app_bar,
    badge,
    button,
    card,
    dollars,
    error_text,
    outcome,
    page,
    text_field,
    titled,
)

_PINE = "#0F4C47"
_MINT = "#BFF0DC"
_GREEN = "#17855A"
_PAPER = "#F3F7F6"
_STATEMENT = (
    ("coffee", "Corner Roasters", "Today", -450),
    ("basket", "Fieldhouse Market", "Yesterday", -6218),
    ("briefcase", "Salary", "Jun 1", 312000),
    ("home_city", "Rent", "Jun 1", -145000),
    ("train", "Transit pass", "May 30", -8900),
)


@frozen
class Transfer:
    recipient: str
    cents: int


class Northbank(App):
    package = "com.northbank.mobile"
    name = "Northbank"
    icon = "bank"
    color = "#12756B"
    site = "northbank.example"

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.balance = 482_055  # In cents.
        self.transfers: list[Transfer] = []
        self._recipient = TextField("Recipient", limit=60)
        self._amount = TextField("Amount", accepts="0123456789.", limit=12)
        self._problem = ""

    def first_page(self) -> View:
        account = card(
            text("Everyday account ··7031", 14, color=_MINT, id="account_name"),
            text(dollars(self.balance), 40, Weight.BOLD, color=WHITE, id="balance"),
            text("Available balance", 14, color=_MINT, padding=(0, 0, 0, 14)),
            button("New transfer", self._begin, _MINT, color=_PINE, height=48, id="new_transfer"),
            fill=_PINE,
            radius=26,
            padding=22,
            gap=4,
        )
        sent = [("send", each.recipient, "Today", -each.cents) for each in reversed(self.transfers)]
        return page(
            app_bar("Northbank", color=_PINE),
            scroller(
                self.scroll,
                account,
                text("Recent activity", 18, Weight.BOLD, padding=(2, 8, 0, 0)),
                card(*(_entry(*entry) for entry in (*sent, *_STATEMENT)), gap=20),
                id="overview",
                padding=(16, 8),
                gap=14,
            ),
            fill=_PAPER,
        )

    def _transfer_page(self) -> View:
        source = titled("Everyday account", f"{dollars(self.balance)} available")
        form = scroller(
            self.scroll,
            card(row(badge("bank", _PINE, _MINT), source, gap=14)),
            text_field(self._recipient, id="recipient"),
            text_field(self._amount, id="amount"),
            error_text(self._problem),
            text("Transfers arrive at once and cannot be undone.", 14, color=MUTED, lines=2),
            button("Transfer", self._transfer, _PINE, id="confirm_transfer"),
            kind="android.widget.ScrollView",
            padding=(16, 8),
            gap=16,
        )
        return page(app_bar("Send money", back=self.back), form, fill=_PAPER)

    def _done_page(self, transfer: Transfer) -> View:
        detail = f"{dollars(transfer.cents)} to {transfer.recipient}"
        done = button("Done", self.restart, _PINE, id="done")
        body = column(outcome("check_bold", _GREEN, "Transfer sent", detail), done, padding=16)
        return page(body, fill=_PAPER)

    def _begin(self) -> None:
        self._recipient.clear()
        self._amount.clear()
        self._problem = ""
        self.go(self._transfer_page)

    def _transfer(self) -> None:
        recipient, amount = self._recipient.text.strip(), self._amount.text
        cents = int(Decimal(amount) * 100) if re.fullmatch(r"\d+(\.\d{0,2})?", amount) else 0
        if not recipient or not cents:
            self._problem = "Enter a recipient and an amount."
        elif cents > self.balance:
            self._problem = "That is more than your balance."
        else:
            self.balance -= cents
            self.transfers.append(Transfer(recipient, cents))
            self.switch_to(partial(self._done_page, self.transfers[-1]))


def _entry(name: str, payee: str, when: str, cents: int) -> View:
    sign, color = ("+", _GREEN) if cents > 0 else ("−", INK)
    amount = text(sign + dollars(abs(cents)), 16, Weight.MEDIUM, color=color, id="entry_amount")
    return row(badge(name, _PINE, "#E2F1EC"), titled(payee, when), amount, gap=14)
