"""Money as a screen shows it."""

from decimal import Decimal

from attrs import frozen


@frozen
class Amount:
    text: str  # As shown.
    value: Decimal | None  # None when it can be read in more than one way.
    currency: str | None  # An ISO code or coin ticker if the screen says which, else its symbol.
    remembered: bool = False  # From an earlier screen, which may have been about something else.

    @property
    def clear(self) -> bool:
        return (
            not self.remembered
            and self.value is not None
            and self.value > 0
            and self.currency is not None
        )

    def within(self, limit: "Amount", *others: "Amount") -> bool:
        """Whether this, with those of `others` in its currency, is surely at most `limit`."""
        if not self.clear or self.currency != limit.currency or limit.value is None:
            return False
        same = (each for each in (self, *others) if each.currency == self.currency)
        return sum(each.value or 0 for each in same) <= limit.value


@frozen
class SeenTotal:
    phone_id: str
    app_id: str
    amount: Amount
    at: float
    paid: bool = False  # A payment of this amount was sent, which need not have been the last step.
