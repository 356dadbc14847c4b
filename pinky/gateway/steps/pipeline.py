"""Joins each call to a step, new or held, and answers it before the client gives up."""

from collections import defaultdict, deque
from collections.abc import Callable

from twisted.internet.defer import CancelledError

from pinky.gateway.approvals.cards import pending, refused, under_way
from pinky.gateway.parts import Parts
from pinky.gateway.signals import Signal
from pinky.gateway.steps.calls import Call
from pinky.gateway.steps.slot import Slot
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tenure.takeovers import HANDED_BACK, PUT_DOWN
from pinky.model.agents import Agent
from pinky.model.approvals import State
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.results import Result
from pinky.model.verdicts import Barrier
from pinky.screen import quote

TOO_SLOW = Barrier(
    Status.DEVICE_OFFLINE, "The phone did not answer in time. Check its connection, and observe."
)
_MOST_UNSAVED = 16
_MOST_TICKETED = 64
_LOST = Result(Status.CANCELLED, "That step ended without being sent. Call again without the id.")
_CANCELLED = Barrier(Status.CANCELLED, "The agent cancelled the call.")
OTHER_CALL = Barrier(
    Status.INVALID_ARGUMENTS,
    "That approval_id belongs to another call. Repeat the first call unchanged, with the id.",
)


class Pipeline:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._slots: defaultdict[str, Slot] = defaultdict(lambda: Slot(Signal(parts.clock)))
        # A result may be asked for again although the history could not take it.
        self._unsaved: deque[Step] = deque(maxlen=_MOST_UNSAVED)
        self._ticketed: deque[Step] = deque(maxlen=_MOST_TICKETED)
        self._running: set[Step] = set()
        self._finished = Signal(parts.clock)
        self._listeners: list[Callable[[str], None]] = []
        parts.leases.watch(lambda lease, why: self.halt(lease.phone.id, why))
        parts.takeovers.watch(
            lambda phone_id: self.halt(phone_id, parts.takeovers.barrier(phone_id))
        )

    def watch(self, listener: Callable[[str], None]) -> None:
        """Hear of each phone that is halted, whether or not it has a step."""
        self._listeners.append(listener)

    def halt(self, phone_id: str, why: Barrier) -> None:
        self._parts.sight.disturb(phone_id)
        for listener in self._listeners:
            listener(phone_id)
        slot = self._slots[phone_id]
        if slot.step:
            slot.step.halt(why)
        slot.changed.fire()

    def holds(self, phone_id: str, approval_id: str | None) -> bool:
        """Whether the step with that id waits for a person."""
        step = self._slots[phone_id].step
        return bool(step and step.held and approval_id in _ids(step))

    async def tasks_in_use(self, deadline: float) -> set[str]:
        """Those whose record may still grow. The last step of one that has ended is waited for."""
        await self._finished.until(
            lambda: not any(it.lease.ended for it in self._running), deadline
        )
        leases = (*self._parts.leases.all, *(step.lease for step in self._running))
        return {lease.record.id for lease in leases}

    async def act(self, agent: Agent, call: Call, script: Script, deadline: float) -> Result:
        if call.approval_id:
            return await self._resume(agent, call, call.approval_id, deadline)
        lease, asked_at = self._parts.leases.find(agent, call.device), self._parts.clock.seconds()
        slot, taken = self._slots[lease.phone.id], self._parts.takeovers.of
        with self._parts.leases.in_use(lease):
            if not await slot.wait_in_line(
                lambda: lease.ended or taken(lease.phone.id) or not slot.step or slot.step.held,
                deadline,
            ):
                if slot.step and slot.step.call.ticket and not slot.step.result:
                    return under_way(slot.step.call.ticket, slot.step.call.tool, other_call=True)
                raise TOO_SLOW.refusal()
            if lease.ended:
                raise lease.ended.refusal()
            if taken(lease.phone.id):
                raise self._parts.takeovers.barrier(lease.phone.id).refusal()
            if lease.handed_back is not None:
                raise (PUT_DOWN if lease.put_down else HANDED_BACK).refusal()
            if slot.step and slot.step.held:
                if slot.step.call.binding != call.binding:
                    return pending(slot.step.held, slot.step.call.tool, other_call=True)
                return await self._wait_for(slot.step, deadline)
            slot.step = Step(self._parts, slot, lease, call, asked_at)
            return await self._wait_for(slot.step, deadline, script)

    async def _run(self, step: Step, script: Script) -> None:
        self._running.add(step)
        try:
            with self._parts.leases.in_use(step.lease):
                await step.run(script)
        except PinkyError:
            self._unsaved.append(step)
            raise
        finally:
            step.release()
            self._running.remove(step)
            self._finished.fire()

    async def _resume(self, agent: Agent, call: Call, approval_id: str, deadline: float) -> Result:
        for step in (
            *(slot.step for slot in self._slots.values()),
            *self._unsaved,
            *self._ticketed,
        ):
            if not step or step.lease.agent.id != agent.id:
                continue
            if approval_id in _ids(step):
                named = self._parts.leases.permits.named
                phone = named(agent, call.device) if call.device else step.lease.phone
                if (phone.id, call.binding) != (step.lease.phone.id, step.call.binding):
                    raise OTHER_CALL.refusal()
                return await self._wait_for(step, deadline)
        stored = await self._parts.history.approved_result(agent.id, approval_id)
        if stored is None:
            raise Refusal(
                Status.NOT_FOUND,
                f"This agent has no approval {quote(approval_id)}. Call again without approval_id.",
            )
        binding, result = stored
        if binding not in (None, call.binding):
            raise OTHER_CALL.refusal()
        return _LOST if result.status is Status.APPROVAL_PENDING else result

    async def _wait_for(self, step: Step, deadline: float, script: Script | None = None) -> Result:
        """With a script, start the step too, now that it has a caller."""
        changed = self._slots[step.lease.phone.id].changed
        step.holding.callers += 1
        try:
            if script:
                self._parts.chores.start(self._run(step, script))
            changed.fire()
            await changed.until(lambda: step.result or _cut_short(step), deadline)
        except CancelledError:
            if step.holding.callers == 1:
                step.halt(_CANCELLED)
            raise
        finally:
            step.holding.callers -= 1
            # Only one that outlasts its call is kept, or batches would crowd it out.
            if step.call.ticket and not step.result and step not in self._ticketed:
                self._ticketed.append(step)
        if step.result:
            return step.result
        if step.approvals and not step.halted:
            last = step.approvals[-1]
            if last.state in (State.DENIED, State.EXPIRED):
                return step.honest(Result.of(refused(last)))
            return pending(last, step.call.tool)
        if step.call.ticket and not step.halted:
            return under_way(step.call.ticket, step.call.tool)
        why = step.halted or TOO_SLOW
        step.halt(why)
        return step.honest(Result.of(why.refusal()))


def _ids(step: Step) -> list[str]:
    return list(filter(None, (step.call.ticket, *(each.card.id for each in step.approvals))))


def _cut_short(step: Step) -> bool:
    """A halted step is worth waiting for only to learn what its input did, if no person cut in."""
    at_once = (Status.STOPPED, Status.USER_TOOK_OVER)
    return step.halted is not None and (not step.sent or step.halted.status in at_once)
