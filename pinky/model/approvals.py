"""An approval as people see it, and the states it moves through."""

from enum import Enum, StrEnum, auto

from attrs import field, frozen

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


class Delivery(StrEnum):
    SENT = "sent"
    NOT_SENT = "not_sent"
    UNCERTAIN = "uncertain"


class Kind(StrEnum):
    STEP = "step"
    AGENT = "agent"  # One without a scope asks for one.
    ERRAND = "errand"  # It does not work the screen. `text` has the details.
    QUESTION = "question"  # The agent's own, in `intent` and `text`. Allow grants nothing.


@frozen(kw_only=True)
class Card:
    """What a person is shown to decide. Only `task`, `intent` and `text` are the agent's words."""

    id: str
    kind: Kind
    rule: str
    action: str
    agent: str
    task: str
    started_by: str = "agent"  # Or "person", and then those words are a flow's.
    along: tuple[str, ...] = ()  # The other rules that ask.
    caution: str = ""
    device: str = ""
    device_name: str = ""
    intent: str = ""
    text: str = field(default="", repr=False)  # What the call would type.
    app: str = ""
    payment: bool = False
    amount: str | None = None
    screen: Size | None = None  # Of the screenshot, in whose pixels `target` is.
    target: Rect | None = None
