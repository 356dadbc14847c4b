"""What people can do to the gateway. No agent's door is handed this."""

from collections.abc import Callable, Sequence

from attrs import frozen

from pinky.gateway.approvals import ApprovalCenter
from pinky.gateway.boundaries import PhoneMemory
from pinky.gateway.leases import PAUSED
from pinky.gateway.parts import Parts
from pinky.gateway.pipeline import Pipeline
from pinky.model.events import GatewayEvent, StatusChanged
from pinky.model.history import Outcome, TaskRecord
from pinky.model.phones import Phone

_DRAIN_SECONDS = 10


@frozen
class PhoneStatus:
    phone: Phone
    paused: bool
    task: TaskRecord | None


class Control:
    def __init__(self, parts: Parts, pipeline: Pipeline, memory: PhoneMemory) -> None:
        self._parts = parts
        self._pipeline = pipeline
        self._memory = memory

    @property
    def approvals(self) -> ApprovalCenter:
        return self._parts.approvals

    @property
    def problems(self) -> Sequence[str]:
        return self._parts.phones.problems

    def subscribe(self, listener: Callable[[GatewayEvent], None]) -> Callable[[], None]:
        return self._parts.events.subscribe(listener)

    def phones(self) -> Sequence[PhoneStatus]:
        tasks = {lease.phone.id: lease.record for lease in self._parts.leases.all}
        paused = self._parts.phones.paused
        return [
            PhoneStatus(phone, phone.id in paused, tasks.get(phone.id))
            for phone in self._parts.phones.all
        ]

    def stop(self, *, device: str | None = None, agent_id: str | None = None) -> int:
        """End the tasks on one phone, of one agent, or all. Return how many there were."""
        phone_id = None if device is None else self._parts.phones.named(device).id
        leases = [
            lease
            for lease in self._parts.leases.all
            if phone_id in (None, lease.phone.id) and agent_id in (None, lease.agent.id)
        ]
        for lease in leases:
            self._parts.leases.end(lease, Outcome.STOPPED)
        return len(leases)

    async def pause(self, device: str) -> None:
        """A pause is the phone's, so that neither a new task nor a restart escapes it."""
        phone_id = self._parts.phones.named(device).id
        self._parts.phones.paused.add(phone_id)
        self._pipeline.halt(phone_id, PAUSED)
        self._parts.events.publish(StatusChanged())
        await self._memory.set_paused(phone_id, True)

    async def resume(self, device: str) -> None:
        phone_id = self._parts.phones.named(device).id
        self._parts.phones.paused.discard(phone_id)
        self._parts.events.publish(StatusChanged())
        await self._memory.set_paused(phone_id, False)

    async def open(self) -> None:
        self._parts.phones.paused |= await self._memory.paused_phones()

    async def close(self) -> None:
        """End every task, and let steps that are under way finish their record."""
        self._parts.leases.close()
        await self._parts.chores.drain(self._parts.clock.seconds() + _DRAIN_SECONDS)
