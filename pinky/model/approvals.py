"""An approval as people see it, and the states it moves through."""

from enum import Enum, StrEnum, auto

from attrs import frozen

from pinky.model.errors import PinkyError
from pinky.model.geometry import Rect, Size


class State(StrEnum):
    OPEN = "open"
    ALLOWED = "allowed"
    SPENT = "spent"
    DENIED = "denied"
    EXPIRED = "expired"
    STALE = "stale"
    WITHDRAWN = "withdrawn"


class Event(Enum):
    ALLOW = auto()
    DENY = auto()
    SPEND = auto()
    TIMEOUT = auto()
    SCREEN_CHANGED = auto()
    WITHDRAW = auto()


TRANSITIONS = {
    (State.OPEN, Event.ALLOW): State.ALLOWED,
    (State.OPEN, Event.DENY): State.DENIED,
    (State.OPEN, Event.TIMEOUT): State.EXPIRED,
    (State.OPEN, Event.WITHDRAW): State.WITHDRAWN,
    (State.ALLOWED, Event.SPEND): State.SPENT,  # Nothing is sent without passing here.
    (State.ALLOWED, Event.TIMEOUT): State.EXPIRED,
    (State.ALLOWED, Event.SCREEN_CHANGED): State.STALE,
    (State.ALLOWED, Event.WITHDRAW): State.WITHDRAWN,
}


class NotOpen(PinkyError):
    """An answer came for an approval that no longer takes one."""


@frozen(kw_only=True)
class Card:
    """Everything a person is shown to decide. Only `task` and `intent` are the agent's words."""

    id: str
    rule: str
    device: str
    device_name: str
    agent: str
    task: str
    intent: str
    app: str
    action: str
    payment: bool
    amount: str | None
    screen: Size  # Of the screenshot, in whose pixels `target` is.
    target: Rect | None
