"""A step's approvals: it opens each, waits for an answer and a caller, and spends it."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from pinky.gateway.approvals import cards
from pinky.gateway.approvals.center import Approval, Offer
from pinky.gateway.parts import Parts
from pinky.gateway.signals import Signal
from pinky.model.approvals import Card, Delivery, Event, State
from pinky.model.errors import Refusal, Status
from pinky.model.events import ApprovalDelivered


class Holding:
    def __init__(self, parts: Parts, changed: Signal) -> None:
        self.approvals: list[Approval] = []
        self.callers = 0
        self._parts = parts
        self._changed = changed

    @property
    def held(self) -> Approval | None:
        """The approval that the step is waiting on, if any."""
        return self.approvals[-1] if self.approvals and self.approvals[-1].live else None

    def withdraw(self) -> None:
        if self.held:
            self.held.advance(Event.WITHDRAW)

    async def until_allowed(
        self,
        card: Card,
        webp: bytes | None,
        offer: Offer,
        record: Callable[[], Awaitable[None]],
        check_wanted: Callable[[], None],
    ) -> Approval:
        changed = self._changed
        check_wanted()
        approval = self._parts.approvals.open(card, webp, offer, changed.fire)
        self.approvals.append(approval)
        changed.fire()
        await record()
        await changed.until(lambda: approval.state is not State.OPEN)
        if approval.live and not self.callers:
            await record()
            await changed.until(lambda: self.callers or not approval.live)
        approval.stop_clock()
        check_wanted()
        if not approval.live:
            raise cards.refused(approval)
        return approval

    @contextmanager
    def delivering(self, approval: Approval | None) -> Iterator[None]:
        """Spend the approval, and tell its clients what became of the input."""
        if approval:
            approval.advance(Event.SPEND)
        delivery = Delivery.UNCERTAIN
        try:
            yield
            delivery = Delivery.SENT
        except Refusal as refusal:
            if refusal.status is not Status.UNCERTAIN:
                delivery = Delivery.NOT_SENT
            raise
        finally:
            if approval:
                self._parts.events.publish(ApprovalDelivered(approval.card.id, delivery))
