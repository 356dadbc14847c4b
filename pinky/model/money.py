"""Money as a screen shows it."""

from decimal import Decimal

from attrs import frozen


@frozen
class Amount:
    text: str  # As shown.
    value: Decimal | None  # None when it can be read in more than one way.
    currency: str | None  # An ISO code or coin ticker if the screen says which, else its symbol.
