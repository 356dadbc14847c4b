"""Methods for what waits for a person."""

from typing import Any

from pinky.gateway.approvals.center import Approval
from pinky.model.agents import Scope
from pinky.model.clients import Right
from pinky.model.errors import PinkyError
from pinky.model.verdicts import Lift
from pinky.rpc.access import forbidden
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.cards import card_of, may_choose
from pinky.rpc.methods.history import image


def _open(backend: Backend, caller: Caller, id: str) -> Approval:
    """One on another phone than the caller's does not exist for them."""
    for each in backend.control.approvals.waiting:
        if each.card.id == id and caller.person.may(Right.WATCH, each.card.device):
            return each
    raise backend.outcomes.not_open(id, caller.person)


async def waiting(backend: Backend, caller: Caller) -> Any:
    return [
        card_of(each, caller.person)
        for each in backend.control.approvals.waiting
        if caller.person.may(Right.WATCH, each.card.device)
    ]


async def recent(backend: Backend, caller: Caller) -> Any:
    return backend.outcomes.recent(caller.person)


async def screenshot(backend: Backend, caller: Caller, id: str) -> Any:
    webp = _open(backend, caller, id).webp
    if webp is None:
        raise PinkyError("There is no screenshot for this approval.")
    return image(webp)


async def allow(
    backend: Backend,
    caller: Caller,
    id: str,
    lift: str = "once",
    each: str | None = None,
    daily: str | None = None,
    scope: str | None = None,
    note: str = "",
) -> Any:
    if not may_choose(caller.person, _open(backend, caller, id), Lift(lift)):
        raise forbidden(caller.person, Right.GOVERN)
    chosen = None if scope is None else Scope.parse(scope)
    kept = await backend.control.answers.allow(
        id, caller.name, Lift(lift), (each, daily), chosen, note.strip()
    )
    return {"id": id, "state": "allowed", "lift": kept}


async def deny(backend: Backend, caller: Caller, id: str, note: str = "") -> Any:
    backend.control.approvals.deny(_open(backend, caller, id).card.id, caller.name, note.strip())
    return {"id": id, "state": "denied"}
