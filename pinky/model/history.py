"""The records that a task leaves. Times are seconds since the epoch."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.approvals import State
from pinky.model.errors import Status
from pinky.model.verdicts import Judgement, Lift


class Outcome(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    STOPPED = "stopped"
    REPLACED = "replaced"
    IDLE = "idle"
    DISCONNECTED = "disconnected"
    INTERRUPTED = "interrupted"


class Deed(StrEnum):
    TOOK_OVER = "took_over"
    HANDED_BACK = "handed_back"
    USED = "used"  # A shared phone, whose task gave way.
    UNLOCKED = "unlocked"
    FAILED_TO_UNLOCK = "failed_to_unlock"
    SAVED_PIN = "saved_pin"
    FORGOT_PIN = "forgot_pin"
    ADDED = "added"
    REMOVED = "removed"
    CONNECTED = "connected"
    DISCONNECTED = "disconnected"
    SENT_FILE = "sent_file"
    INSTALLED_APP = "installed_app"
    FAILED_TO_SEND = "failed_to_send"


class Moment(StrEnum):
    BEFORE = "before"
    AFTER = "after"


@frozen(kw_only=True)
class TaskRecord:
    id: str
    task: str
    agent_id: str
    agent: str
    device: str
    device_name: str
    started_at: float
    ended_at: float | None = None
    outcome: Outcome = Outcome.RUNNING
    summary: str = ""


@frozen(kw_only=True)
class Happening:
    """Something that a person did with a phone."""

    id: str
    at: float
    device: str
    device_name: str
    kind: Deed
    who: str
    detail: str


@frozen(kw_only=True)
class StepRecord:
    id: str
    task_id: str
    number: int
    tool: str
    arguments: str = field(repr=False)  # JSON.
    intent: str
    description: str
    standing: str  # The earlier answer on which it ran without asking, if any.
    judgements: tuple[Judgement, ...]
    status: Status
    result: str = field(repr=False)  # What follows the status in the agent's result.
    started_at: float
    ended_at: float | None
    touch: str = "null"  # JSON: where its first input went, on the screen from before it.
    target: str = field(default="null", repr=False)  # JSON: what it did, as a flow would say it.


@frozen(kw_only=True)
class ApprovalRecord:
    id: str
    step_id: str
    binding: str  # A digest of the one call it covers.
    rule: str
    amount: str | None
    state: State
    lift: Lift
    decided_by: str | None
    note: str
    opened_at: float
    decided_at: float | None
