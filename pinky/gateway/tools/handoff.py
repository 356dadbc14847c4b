"""Waiting for a person: to hand the phone back, to unlock it, or to set it up."""

from contextlib import nullcontext, suppress

from pinky.gateway.parts import Parts
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.calling import Arguments
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.phones import Phone, PhoneState
from pinky.model.results import Result
from pinky.screen import quote

_WAITING_SHARE = 0.75  # Of the call's time. The rest is for reading the screen.
_LOOK_AT_THE_LOCK_SECONDS = 1.0
_ID = "handoff"


async def handoff(parts: Parts, agent: Agent, arguments: Arguments) -> Result:
    """With an id it only waits, so that a repeated call never gives the phone away again."""
    deadline = parts.clock.seconds() + parts.timeouts.call * _WAITING_SHARE
    phone, lease = _subject(parts, agent, arguments.get("device"))
    with parts.leases.in_use(lease) if lease else nullcontext():
        if lease:
            await _look_at_the_lock(parts, lease)
            _ask(parts, lease, arguments["reason"], only_wait="approval_id" in arguments)
        if awaited := await _wait(parts, phone.id, lease, deadline):
            return Result(
                Status.APPROVAL_PENDING,
                f"approval_id: {_ID}\n{awaited} Repeat this call with this approval_id.",
            )
        if lease is None:
            return Result(Status.SETTLED, f"{quote(phone.name)} is ready. Call phone_connect.")
        view = await parts.sight.read(lease)
        parts.takeovers.check(lease)
    return Result(Status.SETTLED, lease.memory.tell(view, whole=True))


def _subject(parts: Parts, agent: Agent, device: str | None) -> tuple[Phone, Lease | None]:
    """A phone that is paused or not set up gives no lease, but can be waited for."""
    try:
        lease = parts.leases.find(agent, device)
    except Refusal as refusal:
        phone = parts.leases.permits.named(agent, device) if device else parts.leases.choose(agent)
        if refusal.status is Status.STOPPED or parts.leases.on(phone.id):
            raise
        return phone, None
    return lease.phone, lease


def _ask(parts: Parts, lease: Lease, reason: str, *, only_wait: bool) -> None:
    waits = only_wait or lease.held_up
    if lease.yielded and waits:
        return  # The person has nothing to do but put the phone down, so nobody is called.
    if _awaited(parts, lease.phone.id, lease) and not lease.yielded:
        parts.leases.need(lease, reason)
    elif lease.yielded or not (waits or (lease.handed_back is not None and not lease.put_down)):
        parts.leases.need(lease, reason)
        parts.takeovers.ask(lease.phone.id)


def _awaited(parts: Parts, phone_id: str, lease: Lease | None) -> str:
    phone = parts.phones.get(phone_id)
    if takeover := parts.takeovers.of(phone_id):
        if takeover.yielded:
            return "The person is still using the phone. It comes back once they put it down."
        return "The person has not handed the phone back yet."
    if phone_id in parts.phones.paused:
        return "The phone is still paused."
    if phone.state is not PhoneState.READY:
        return f"The phone is not ready yet. {phone.advice}"
    return "The phone is still locked." if lease and phone_id in parts.phones.locked else ""


async def _wait(parts: Parts, phone_id: str, lease: Lease | None, deadline: float) -> str:
    """What is still awaited at the deadline, if anything."""
    while True:
        await parts.until(
            lambda: (lease and lease.ended) or not _awaited(parts, phone_id, lease),
            min(deadline, parts.clock.seconds() + _LOOK_AT_THE_LOCK_SECONDS),
        )
        if lease and lease.ended:
            raise lease.ended.refusal()
        awaited = _awaited(parts, phone_id, lease)
        if not awaited or parts.clock.seconds() >= deadline:
            return awaited
        if lease and phone_id in parts.phones.locked:
            await _look_at_the_lock(parts, lease)


async def _look_at_the_lock(parts: Parts, lease: Lease) -> None:
    with suppress(Refusal):
        parts.takeovers.check(lease)
        locked = await parts.phones.driver(lease.phone.id).is_locked()
        parts.phones.saw_lock(lease.phone.id, locked)
