"""What the gateway tells its clients as it happens."""

from attrs import frozen

from pinky.model.approvals import State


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


GatewayEvent = StatusChanged | ApprovalOpened | ApprovalChanged
