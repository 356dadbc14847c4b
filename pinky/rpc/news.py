"""Turns the gateway's events into what each person is told."""

from collections.abc import Callable
from typing import Any

from attrs import asdict, frozen
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.approvals.center import Approval
from pinky.history.exports import exported_step
from pinky.model.clients import Person, Right
from pinky.model.events import (
    ApprovalChanged,
    ApprovalDelivered,
    ApprovalExtended,
    ApprovalOpened,
    GatewayEvent,
    HistoryChanged,
    HistoryWiped,
)
from pinky.model.flow_runs import FlowProgress
from pinky.model.progress import PhoneTouched, Progress
from pinky.rpc.backend import Backend
from pinky.rpc.cards import card_of, time_of
from pinky.rpc.methods.phones import status_of


@frozen
class Item:
    """One with a `device` is of an approval, and so only for unlocked connections."""

    name: str
    device: str | None
    params: Callable[[Person], object]

    def is_for(self, person: Person, unlocked: bool) -> bool:
        return self.device is None or (unlocked and person.may(Right.WATCH, self.device))


class News:
    def __init__(self, clock: IReactorTime, backend: Backend) -> None:
        self._clock = clock
        self._backend = backend
        self._open: dict[str, Approval] = {}

    def take_in(self, event: GatewayEvent) -> Item | None:
        """Call it once for each event, in order, since it keeps the outcomes."""
        match event:
            case ApprovalOpened(id):
                approval = self._open[id] = self._backend.control.approvals.find(id)
                return Item(
                    "approval.opened", approval.card.device, lambda it: card_of(approval, it)
                )
            case ApprovalExtended(id):
                time = {"id": id, **time_of(self._open[id])}
                return Item("approval.extended", self._open[id].card.device, lambda _: time)
            case ApprovalChanged(id, state, decided_by):
                if closed := self._open.pop(id, None):
                    self._backend.outcomes.add(closed, self._clock.seconds())
                return self._follow_up("approval.changed", id, state=state, decided_by=decided_by)
            case ApprovalDelivered(id, delivery):
                return self._follow_up("approval.delivered", id, delivery=delivery)
            case HistoryChanged():
                return Item("history.changed", None, lambda _: {})
            case HistoryWiped(approvals):
                gone = self._backend.outcomes.forget(approvals)
                return Item(
                    "history.wiped",
                    None,
                    lambda it: {"approvals": [one.facts["id"] for one in gone if one.is_for(it)]},
                )
        return None

    def for_person(self, item: Item | None, person: Person, unlocked: bool) -> list[object]:
        told: list[tuple[str, object]] = [("status.changed", status_of(self._backend, person))]
        if item and item.is_for(person, unlocked):
            told.insert(0, (item.name, item.params(person)))
        return [_notification(name, value) for name, value in told]

    def _follow_up(self, name: str, id: str, **changes: Any) -> Item | None:
        outcome = self._backend.outcomes.get(id)
        if outcome is None:
            return None
        for field, value in changes.items():
            setattr(outcome, field, value)
        return Item(name, outcome.facts["device"], lambda _: {"id": id, **changes})


def progress_message(progress: Progress) -> object:
    if isinstance(progress, PhoneTouched):
        return _notification("phone.touched", asdict(progress))
    if isinstance(progress, FlowProgress):
        return _notification("flow.changed", asdict(progress))
    step = exported_step(
        asdict(progress.step, recurse=False), map(asdict, progress.approvals), progress.screenshots
    )
    return _notification(
        "step.changed", {"device": progress.device, "task": progress.step.task_id, "step": step}
    )


def _notification(name: str, params: object) -> object:
    return {"jsonrpc": "2.0", "method": name, "params": params}
