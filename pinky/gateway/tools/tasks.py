"""The tools that send no input: connect, release, observe and apps."""

from typing import TypeVar

from attrs import evolve

from pinky.gateway.looking.views import View
from pinky.gateway.parts import Parts
from pinky.gateway.phones.attached import listed
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.calling import Arguments, Calling
from pinky.gateway.tools.picturing import marking_of, note_on
from pinky.gateway.tools.vigil import Vigil
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.history import Outcome
from pinky.model.phones import ImageFormat, PhoneState
from pinky.model.results import Result
from pinky.screen import quote
from pinky.screen.marks import Marking

T = TypeVar("T")

_READING_SHARE = 1 / 3  # Of the call's time. It is not spent in a queue.


async def connect(calling: Calling) -> Result:
    parts, agent, arguments = calling.parts, calling.agent, calling.arguments
    if arguments.get("handle", "").strip():
        parts.leases.check_handle(agent)
    try:
        result = await _connect(parts, agent, arguments, calling.deadline)
    except Refusal as refusal:
        result = Result.of(refusal)
    # A refused call may have left a lease or a place in a queue, which only the handle finds.
    if not (agent.handle and parts.leases.has_claim(agent)):
        return result
    parts.leases.conversations.begin(agent)
    told = f"handle: {agent.handle} · Give it with every call from now on, phone_connect too."
    return evolve(result, detail=f"{result.detail}\n{told}")


async def _connect(parts: Parts, agent: Agent, arguments: Arguments, deadline: float) -> Result:
    # An admission may have used up the time, and still the agent is to get its place.
    spare = max(0.001, deadline - parts.timeouts.call * _READING_SHARE - parts.clock.seconds())
    wait = min(arguments.get("wait_ms", 0) / 1000, spare)
    lease = await parts.leases.acquire(agent, arguments.get("device"), arguments["task"], wait)
    with parts.leases.in_use(lease):
        try:
            view = await _read(parts, lease)
        except Exception:
            # An agent that never got the phone must not hold it, unless it is to wait for it.
            if lease.memory.told is None and not parts.takeovers.of(lease.phone.id):
                parts.leases.end(lease, Outcome.FAILED)
            raise
    first, newline, rest = lease.memory.tell(view, whole=True).partition("\n")
    size, dot, more = first.partition(" · ")
    name = quote(lease.phone.name)[1:-1]
    status = Status.DEVICE_LOCKED if view.snapshot.locked else Status.SETTLED
    others = "" if arguments.get("device") else _other_phones(parts, lease)
    return Result(status, f"{size} · {name}{dot}{more}{newline}{rest}{others}")


def _other_phones(parts: Parts, lease: Lease) -> str:
    """An agent that was given the default phone would not learn of them otherwise."""
    others = [
        phone
        for phone in parts.leases.permits.phones_of(lease.agent)
        if phone.state is PhoneState.READY and phone.id != lease.phone.id
    ]
    return f"\nother phones, as device: {listed(others)}" if others else ""


async def release(parts: Parts, agent: Agent, arguments: Arguments) -> Result:
    if left := _leave_queue(parts, agent, arguments.get("device")):
        return left
    lease = parts.leases.find(agent, arguments.get("device"))
    parts.leases.end(lease, Outcome(arguments.get("outcome", "done")), arguments.get("summary", ""))
    return Result(Status.SETTLED, f"The task ended, and {quote(lease.phone.name)} is free.")


async def observe(parts: Parts, agent: Agent, arguments: Arguments) -> Result:
    lease = parts.leases.find(agent, arguments.get("device"))
    with parts.leases.in_use(lease):
        await _wait(parts, lease, arguments.get("wait_ms", 0) / 1000)
        view = await _read(parts, lease)
        jpeg, note, offset = None, "", arguments.get("offset", 0)
        if (arguments.get("screenshot") or arguments.get("refs")) and not view.barrier:
            try:
                shot = _answered(await Vigil(parts, lease).photograph(view, _latest(parts)))
                view = shot.after
                marking = marking_of(shot, offset) if arguments.get("refs") else Marking()
                jpeg = await parts.sight.develop(shot, ImageFormat.JPEG, marking.marks)
                note = note_on(marking)
            except Refusal as refusal:
                note = f"\nno screenshot: {refusal}"
        parts.takeovers.check(lease)
    text = lease.memory.tell(view, whole=True, offset=offset)
    view.open_screen()
    return Result(Status.SETTLED, text + note, jpeg)


async def apps(parts: Parts, agent: Agent, arguments: Arguments) -> Result:
    lease = parts.leases.find(agent, arguments.get("device"))
    with parts.leases.in_use(lease):
        parts.takeovers.check(lease)
        installed = await parts.phones.driver(lease.phone.id).apps()
    query = arguments.get("query", "").strip().casefold()
    lines = sorted(
        f"{quote(app.name)} {quote(app.id)[1:-1]}"
        for app in installed
        if query in " ".join((*app.names, app.id)).casefold()
        and not parts.rulebook.guard.app_barrier(app, lease.agent.scope)
    )
    return Result(Status.SETTLED, "\n".join([f"apps: {len(lines)}", *lines]))


def _leave_queue(parts: Parts, agent: Agent, device: str | None) -> Result | None:
    """With no device named, a release is for the lease, if there is one."""
    leases = parts.leases
    phone_id = leases.permits.named(agent, device).id if device else None
    places = [
        place
        for place in leases.queues.all
        if place.agent.conversation == agent.conversation and phone_id in (None, place.phone_id)
    ]
    holds = any(lease.agent.conversation == agent.conversation for lease in leases.all)
    if not places or (holds and not device):
        return None
    for place in places:
        leases.queues.leave(place)
    return Result(Status.SETTLED, "This task no longer waits for a phone.")


async def _read(parts: Parts, lease: Lease) -> View:
    return _answered(await Vigil(parts, lease).read(_latest(parts)))


def _latest(parts: Parts) -> float:
    return parts.clock.seconds() + parts.timeouts.call


def _answered(seen: T | None) -> T:
    if seen is None:
        raise Refusal(Status.SCREEN_UNREADABLE, "The phone did not answer in time.")
    return seen


async def _wait(parts: Parts, lease: Lease, seconds: float) -> None:
    """Stop ends the wait early, and so does a pause or a takeover that begins or ends."""
    if not seconds:
        return

    def holds() -> tuple[bool, bool]:
        return lease.phone.id in parts.phones.paused, parts.takeovers.of(lease.phone.id) is None

    before = holds()
    await parts.until(lambda: lease.ended or holds() != before, parts.clock.seconds() + seconds)
