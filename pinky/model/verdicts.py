"""What policy says about one input."""

from enum import StrEnum

from attrs import frozen

from pinky.model.effects import Effect
from pinky.model.errors import Refusal, Status


class Decision(StrEnum):
    """From the mildest to the strictest."""

    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"


@frozen
class Barrier:
    """Why something is out of an agent's reach, and what it can do instead."""

    status: Status
    message: str
    rule: str | None = None

    def refusal(self) -> Refusal:
        return Refusal(self.status, str(self))

    def __str__(self) -> str:
        return f"rule: {self.rule} · {self.message}" if self.rule else self.message


@frozen(kw_only=True)
class Verdict:
    effect: Effect
    decision: Decision = Decision.ALLOW
    rule: str | None = None
    barrier: Barrier | None = None  # Set exactly when the decision is to deny.

    @classmethod
    def denying(cls, effect: Effect, barrier: Barrier) -> "Verdict":
        return cls(effect=effect, decision=Decision.DENY, rule=barrier.rule, barrier=barrier)
