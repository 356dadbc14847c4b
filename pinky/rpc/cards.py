"""Approvals as a person's client is shown them, while they are open and once they have closed."""

from collections.abc import Sequence
from typing import Any

from attrs import asdict, define

from pinky.gateway.approvals.center import Approval
from pinky.model.approvals import Delivery, NotOpen, State
from pinky.model.clients import Person, Right
from pinky.model.verdicts import Lift

Json = dict[str, Any]

_KEPT = 200  # More than are listed, since a person may see only some.
_LISTED = 50
_ENDINGS = {State.EXPIRED: "ran out of time", State.WITHDRAWN: "was withdrawn"}


def card_of(approval: Approval, person: Person) -> Json:
    return {
        **_facts(approval),
        "choices": [lift for lift in approval.offer.choices if may_choose(person, approval, lift)],
        "has_screenshot": approval.webp is not None,
        **time_of(approval),
    }


def time_of(approval: Approval) -> Json:
    return {"timeout": approval.timeout, "seconds_left": round(approval.seconds_left, 1)}


def may_choose(person: Person, approval: Approval, lift: Lift) -> bool:
    """Always allow changes the rules, which hold for every phone."""
    return person.may(Right.GOVERN if lift is Lift.ALWAYS else Right.ANSWER, approval.card.device)


def _facts(approval: Approval) -> Json:
    amount = approval.offer.amount
    return {**asdict(approval.card), "currency": amount and amount.currency}


@define
class Outcome:
    facts: Json
    state: State
    decided_by: str | None
    closed_at: float
    delivery: Delivery | None = None

    def is_for(self, person: Person) -> bool:
        return person.may(Right.WATCH, self.facts["device"])


class Outcomes:
    """The latest approvals that closed, without their screenshots."""

    def __init__(self) -> None:
        self._closed: dict[str, Outcome] = {}  # The oldest first.

    def add(self, approval: Approval, now: float) -> None:
        outcome = Outcome(_facts(approval), approval.state, approval.decided_by, now)
        self._closed[approval.card.id] = outcome
        if len(self._closed) > _KEPT:
            del self._closed[next(iter(self._closed))]

    def forget(self, approval_ids: Sequence[str]) -> Sequence[Outcome]:
        return [gone for each in approval_ids if (gone := self._closed.pop(each, None))]

    def get(self, approval_id: str) -> Outcome | None:
        return self._closed.get(approval_id)

    def recent(self, person: Person) -> Sequence[Json]:
        """The newest first."""
        seen = [each for each in reversed(self._closed.values()) if each.is_for(person)]
        return [
            {**each.facts, **asdict(each, filter=lambda field, _: field.name != "facts")}
            for each in seen[:_LISTED]
        ]

    def not_open(self, approval_id: str, person: Person) -> NotOpen:
        outcome = self.get(approval_id)
        if not (outcome and outcome.is_for(person)):
            why = "it was answered, ran out of time or never existed"
        elif outcome.decided_by:
            answer = "denied" if outcome.state is State.DENIED else "allowed"
            why = f"{outcome.decided_by} {answer} it first"
        else:
            why = f"it {_ENDINGS[outcome.state]}"
        return NotOpen(
            f"The approval {approval_id!r} is not open: {why}. "
            "`pinky approvals list` shows the open ones."
        )
