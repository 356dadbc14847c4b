"""What waits for a person just now."""

from attrs import frozen

from pinky.gateway.people.control import Control
from pinky.notify import messages
from pinky.notify.messages import Message


@frozen(kw_only=True)
class Need:
    id: str
    message: Message
    phone: str  # Empty for a new agent's request.
    opened_at: float = 0
    timeout: float | None = None  # Only an approval has one.


def needs_of(control: Control) -> list[Need]:
    """A locked phone and the handoff that follows are one need, so they make one message."""
    cards = [
        Need(
            id=approval.card.id,
            message=messages.OF_CARD[approval.card.kind],
            phone=approval.card.device,
            opened_at=approval.opened_at,
            timeout=approval.timeout,
        )
        for approval in control.approvals.waiting
    ]
    phones = [
        Need(
            id=status.task.id,
            message=messages.LOCKED if status.locked else messages.HANDOFF,
            phone=status.phone.id,
        )
        for status in control.phones()
        if status.task and (status.locked or status.needs)
    ]
    return cards + phones
