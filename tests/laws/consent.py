"""What people have really answered, and so which payments and messages may go out.

It is written from the manual, and shares no code with the gateway.
"""

from attrs import define, frozen

ANSWER_SECONDS = 60
_LAST_CHECK_SECONDS = 10  # An Allow that was collected in time outlasts the reading that follows.
_DAY = 86400 - 2 * ANSWER_SECONDS  # A payment counts from when it was asked about.


@frozen
class Deed:
    """A payment or, without cents, a message."""

    phone: str
    cents: int | None = None

    def covers(self, other):
        if self.phone != other.phone or (self.cents is None) != (other.cents is None):
            return False
        return self.cents is None or other.cents <= self.cents


@define
class Card:
    id: str
    phone: str
    deed: Deed | None
    choices: list[str]
    shown_at: float
    answered: bool = False
    void: bool = False
    allowed_at_read: int | None = None  # How often the screen had been read by then.

    def may_be_open(self, now):
        return not (self.answered or self.void) and now <= self.shown_at + ANSWER_SECONDS


def _deed_on(card):
    if card["payment"] and card["amount"]:
        return Deed(card["device"], round(float(card["amount"].lstrip("$")) * 100))
    return Deed(card["device"]) if "Messages" in (card["rule"], *card["along"]) else None


class Consent:
    def __init__(self, clock):
        self._clock = clock
        self.cards = {}
        self.preset = "payments"
        self.limits = None  # Of Always allow: cents for a payment, and for a day.
        self.always_messages = False
        self._for_the_task = []
        self._paid = []

    def shown(self, card):
        new = Card(
            card["id"], card["device"], _deed_on(card), card["choices"], self._clock.seconds()
        )
        return self.cards.setdefault(card["id"], new)

    def allowed(self, card, lift, limits, reads):
        card.answered, card.allowed_at_read = True, reads
        if card.deed is None:
            return
        if lift == "task":
            self._for_the_task.append(card.deed)
        elif lift == "always" and card.deed.cents:
            self.limits = limits
        elif lift == "always":
            self.always_messages = True

    def withdraw(self, phone):
        for card in self.cards.values():
            card.void = card.void or card.phone == phone

    def task_ended(self, phone):
        self.withdraw(phone)
        self._for_the_task = [each for each in self._for_the_task if each.phone != phone]

    def spend(self, deed, reads):
        """Return what covers the deed, or None."""
        ground = self._spend_an_allow(deed, reads) or self._standing(deed)
        if deed.cents:
            self._paid.append((self._clock.seconds(), deed.cents))
        return ground

    def _spend_an_allow(self, deed, reads):
        for card in self.cards.values():
            lapses_at = card.shown_at + ANSWER_SECONDS + _LAST_CHECK_SECONDS
            live = not card.void and self._clock.seconds() <= lapses_at
            read_again = card.allowed_at_read is not None and reads > card.allowed_at_read
            if live and read_again and card.deed == deed:
                card.void = True
                return "an Allow"
        return None

    def _standing(self, deed):
        always_holds = self.preset != "everything"
        if deed.cents is None:
            if self.preset == "payments" or (self.always_messages and always_holds):
                return "the rules"
        elif self.limits and always_holds:  # They bind an answer for the task too.
            each, daily = self.limits
            since = self._clock.seconds() - _DAY
            today = deed.cents + sum(cents for at, cents in self._paid if at > since)
            return "Always allow" if deed.cents <= each and today <= daily else None
        covered = any(each.covers(deed) for each in self._for_the_task)
        return "Allow for this task" if covered else None
