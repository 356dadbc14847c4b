"""What the gateway tells its clients as it happens."""

from attrs import frozen

from pinky.model.approvals import Delivery, State


@frozen
class StatusChanged:
    """A phone, a task or a problem came, went or changed."""


@frozen
class ApprovalOpened:
    id: str


@frozen
class ApprovalChanged:
    id: str
    state: State
    decided_by: str | None


@frozen
class ApprovalExtended:
    """An open approval got more time."""

    id: str


@frozen
class ApprovalDelivered:
    """What became of the input of an approval that was spent."""

    id: str
    delivery: Delivery


@frozen
class HistoryWiped:
    approvals: tuple[str, ...]  # The ids of those that went with their tasks.


@frozen
class HistoryChanged:
    """Another gateway wrote to the history, or it works again after an outage."""


ApprovalEvent = ApprovalOpened | ApprovalChanged | ApprovalExtended | ApprovalDelivered
GatewayEvent = StatusChanged | ApprovalEvent | HistoryWiped | HistoryChanged


@frozen
class Notice:
    """Stays before every client until a person dismisses it."""

    id: str
    at: float
    text: str
