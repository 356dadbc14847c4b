"""What an agent must hear besides its call's own result: of the person, and of fallbacks."""

from contextlib import suppress

from attrs import evolve

from pinky.gateway.parts import Parts
from pinky.gateway.tenure.leases import Lease
from pinky.model.errors import Refusal, Status
from pinky.model.phones import PhoneState
from pinky.model.results import Result
from pinky.screen import quote

_IN_BACKGROUND = (
    "This task runs on a display of its own, which starts empty. Open apps with phone_launch."
)


async def with_screen(parts: Parts, lease: Lease, result: Result) -> Result:
    """Once for each takeover, so that the agent cannot watch the person."""
    takeover = parts.takeovers.of(lease.phone.id)
    if takeover and takeover.screen_told:
        return result
    if takeover:
        takeover.screen_told = True
    with suppress(Refusal), parts.leases.in_use(lease):
        parts.leases.check(lease)
        view = await parts.sight.read(lease)
        parts.leases.check(lease)
        if lease.yielded:  # Since the read began.
            return result
        return evolve(result, detail=f"{result.detail}\n{lease.memory.tell(view, whole=True)}")
    return result


def with_news(parts: Parts, lease: Lease, result: Result, *, looked: bool) -> Result:
    """The agent has `looked` when its call was for the whole screen, or was taken over."""
    phone = parts.phones.get(lease.phone.id)
    held = parts.takeovers.of(phone.id) or phone.id in parts.phones.paused | parts.phones.locked
    lease.held_up = bool(held) or phone.state is not PhoneState.READY
    if lease.needs and result.status is Status.SETTLED:
        parts.leases.need(lease, "")
    lines = []
    if looked and lease.handed_back is not None and not parts.takeovers.of(phone.id):
        note, lease.handed_back, lease.put_down = lease.handed_back, None, False
        lines += [f"the person's note: {quote(note)}"] if note else []
    if result.status in (Status.SETTLED, Status.STALE):
        notes = [*phone.fallbacks, *[_IN_BACKGROUND] * phone.in_background]
        lines += [f"note: {each}" for each in notes if each not in lease.memory.notes]
        lease.memory.notes = notes
    return evolve(result, detail="\n".join([result.detail, *lines]))
