"""Which agent holds which phone. A lease lasts as long as its task."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import define, evolve, field
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from pinky.gateway.boundaries.stores import History
from pinky.gateway.looking.views import Memory
from pinky.gateway.phones.attached import Phones, listed
from pinky.gateway.signals import Chores, Events, cancel
from pinky.gateway.tenure.conversations import Conversations
from pinky.gateway.tenure.permits import Permits
from pinky.gateway.tenure.queueing import KEPT_SECONDS, Place, Queues
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.events import StatusChanged
from pinky.model.flow_runs import is_stand_in
from pinky.model.history import Outcome, TaskRecord
from pinky.model.phones import Phone, PhoneState, Snapshot
from pinky.model.verdicts import Barrier
from pinky.policy.guard import WAY_OUT
from pinky.policy.redaction.filled import Filled
from pinky.policy.standing import Grant
from pinky.screen import quote

RECONNECT_SECONDS = 60

PAUSED = Barrier(Status.PAUSED, "The person paused this phone. Call phone_handoff to wait for it.")
_CONNECT = "Call phone_connect to start one."
_RELEASED = Barrier(Status.NOT_CONNECTED, f"This agent has no task. {_CONNECT}")
_NO_HANDLE = Barrier(
    Status.NOT_CONNECTED,
    f"There is no task without a handle. If phone_connect gave you one, give it. {_CONNECT}",
)
STOPPED = Barrier(Status.STOPPED, "The person stopped this task. End it here.")
_IN_USE = Barrier(Status.USER_TOOK_OVER, "The person is using the phone.")
_LEFT_OPEN = Barrier(
    Status.BLOCKED_BY_POLICY,
    f"The person left this app open, so its screen is withheld. {WAY_OUT}",
    "Shared mode",
)
_ENDINGS = {
    Outcome.STOPPED: STOPPED,
    Outcome.IDLE: Barrier(Status.NOT_CONNECTED, f"The task ended after sitting idle. {_CONNECT}"),
    Outcome.DISCONNECTED: Barrier(
        Status.DEVICE_OFFLINE,
        f"The task ended because its phone was gone for {RECONNECT_SECONDS} s. {_CONNECT}",
    ),
    Outcome.INTERRUPTED: Barrier(
        Status.NOT_CONNECTED, "The gateway is shutting down. Call phone_connect when it is back."
    ),
}


@define(eq=False)
class Lease:
    agent: Agent
    phone: Phone
    record: TaskRecord
    filled: Filled  # Its phone's, so it outlasts the task.
    memory: Memory = field(factory=Memory)
    grants: list[Grant] = field(factory=list)
    steps: int = 0
    calls: int = 0
    ended: Barrier | None = None
    needs: str = ""  # What the agent has asked a person for.
    held_up: bool = False  # Its last result told it to wait for a person.
    handed_back: str | None = None  # With this note, perhaps empty, and the agent has not heard.
    put_down: bool = False  # It came back by itself, so nobody did anything for the agent.
    yielded: bool = False  # A person is using the shared phone.
    left_open: str = ""  # The app of their own that they put it down in, while that is in front.
    acted_at: float = 0.0  # When it last changed the phone. Infinite while it does.
    idle_timer: IDelayedCall | None = None
    offline_timer: IDelayedCall | None = None

    def veil(self, snapshot: Snapshot) -> Barrier | None:
        """Why the screen of a shared phone is the person's alone, if it is."""
        if self.yielded:
            return _IN_USE
        return _LEFT_OPEN if snapshot.app and snapshot.app.id == self.left_open else None


class Leases:
    def __init__(
        self,
        clock: IReactorTime,
        phones: Phones,
        history: History,
        events: Events,
        chores: Chores,
        idle_timeout: float,
        default_phone: str = "",
    ) -> None:
        self._clock = clock
        self._phones = phones
        self._history = history
        self._events = events
        self._chores = chores
        self._idle_timeout = idle_timeout
        self._held: dict[str, Lease] = {}
        self._filled: defaultdict[str, Filled] = defaultdict(Filled)
        self.conversations = Conversations()
        self.permits = Permits(phones, default_phone)
        self.queues = Queues(clock, events)
        self._listeners: list[Callable[[Lease, Barrier], None]] = []
        self._closed = False
        phones.watch(self._phone_changed)

    def watch(self, listener: Callable[[Lease, Barrier], None]) -> None:
        """Hear, at once, of each lease that ends."""
        self._listeners.append(listener)

    @property
    def all(self) -> Sequence[Lease]:
        return list(self._held.values())

    def on(self, phone_id: str) -> Lease | None:
        return self._held.get(phone_id)

    def filled_on(self, phone_id: str) -> Filled:
        return self._filled[phone_id]

    def need(self, lease: Lease, reason: str) -> None:
        lease.needs = reason
        self._events.publish(StatusChanged())

    async def acquire(self, agent: Agent, device: str | None, task: str, wait: float = 0) -> Lease:
        """Asking again for the same task continues it, since clients resend calls."""
        if self._closed:
            raise _ENDINGS[Outcome.INTERRUPTED].refusal()
        phone = self.permits.named(agent, device) if device else self.choose(agent)
        if place := await self._queue(agent, phone, task, wait):
            agent, phone = place.agent, self._phones.get(phone.id)  # Either may have changed.
        if not self._has_turn(agent, phone.id):
            raise self._held_up_by(phone, place)
        if place:
            self.queues.leave(place)
        self._phones.driver(phone.id)
        held = self._held.get(phone.id)
        if phone.id in self._phones.paused:
            raise PAUSED.refusal()
        if held and held.record.task == task:
            return held
        if held:
            self.end(held, Outcome.REPLACED)
        self._phones.locked.discard(phone.id)  # What an earlier task saw would send for a person.
        record = TaskRecord(
            id=f"task_{secrets.token_hex(6)}",
            task=task,
            agent_id=agent.id,
            agent=agent.name,
            device=phone.id,
            device_name=phone.name,
            started_at=self._clock.seconds(),
        )
        filled = self._filled[phone.id]
        agent = self.permits.as_now(agent)
        lease = self._held[phone.id] = Lease(agent, phone, record, filled, Memory(filled))
        self._events.publish(StatusChanged())
        with self.in_use(lease):
            try:
                await self._history.save_task(record)
            except BaseException:
                self.end(lease, Outcome.FAILED)
                raise
        return lease

    def find(self, agent: Agent, device: str | None) -> Lease:
        self.check_handle(agent)
        phone_id = self.permits.named(agent, device).id if device else None
        own = [each for each in self._of(agent) if phone_id in (None, each.phone.id)]
        if len(own) > 1:
            held = listed([each.phone for each in own])
            raise Refusal(
                Status.INVALID_ARGUMENTS,
                f"This agent holds several phones. Give device: {held}.",
            )
        if own:
            return own[0]
        ending = self.conversations.ending(agent, phone_id) or _RELEASED
        handled = any(each.agent.id == agent.id and each.agent.handle for each in self.all)
        forgotten = ending is _RELEASED and handled and not agent.handle
        raise (_NO_HANDLE if forgotten else ending).refusal()

    def check_handle(self, agent: Agent) -> None:
        if not self._of(agent):
            self.conversations.check(agent)

    def has_claim(self, agent: Agent) -> bool:
        """Whether it holds a phone, or waits for one."""
        return any(it.agent.conversation == agent.conversation for it in self.claims)

    @property
    def claims(self) -> Sequence[Lease | Place]:
        return [*self.all, *self.queues.all]

    def check(self, lease: Lease) -> None:
        """Refuse unless the lease may be used this instant."""
        if lease.ended:
            raise lease.ended.refusal()
        if lease.phone.id in self._phones.paused:
            raise PAUSED.refusal()

    @contextmanager
    def in_use(self, lease: Lease) -> Iterator[None]:
        """The idle time runs only between uses."""
        lease.calls += 1
        cancel(lease.idle_timer)
        try:
            yield
        finally:
            lease.calls -= 1
            if not lease.calls and not lease.ended:
                lease.idle_timer = self._clock.callLater(
                    self._idle_timeout, self.end, lease, Outcome.IDLE
                )

    def end(self, lease: Lease, outcome: Outcome, summary: str = "") -> None:
        """Takes effect before it returns, whatever state the history is in."""
        if lease.ended:
            return
        lease.ended = _ENDINGS.get(outcome, _RELEASED)
        lease.record = evolve(
            lease.record, outcome=outcome, summary=summary, ended_at=self._clock.seconds()
        )
        del self._held[lease.phone.id]
        self.conversations.ended(lease.agent, lease.phone.id, lease.ended)
        self.queues.move_up()
        cancel(lease.idle_timer)
        cancel(lease.offline_timer)
        self._chores.start(self._history.save_task(lease.record))
        for listener in self._listeners:
            listener(lease, lease.ended)
        self._events.publish(StatusChanged())

    def close(self) -> None:
        self._closed = True
        self.queues.close(_ENDINGS[Outcome.INTERRUPTED])
        for lease in self.all:
            self.end(lease, Outcome.INTERRUPTED)

    def _of(self, agent: Agent) -> list[Lease]:
        return [lease for lease in self.all if lease.agent.conversation == agent.conversation]

    async def _queue(self, agent: Agent, phone: Phone, task: str, wait: float) -> Place | None:
        place = self.queues.place_of(agent, phone.id)
        if place is None:
            self._phones.driver(phone.id)  # Nobody starts to wait for a phone that is gone.
            if not wait or self._has_turn(agent, phone.id):
                return None
            place = self.queues.join(agent, phone.id, task)
        place.task = task
        await self.queues.wait(place, lambda: self._has_turn(agent, phone.id), wait)
        return place

    def _has_turn(self, agent: Agent, phone_id: str) -> bool:
        first = self.on(phone_id) or next(iter(self.queues.on(phone_id)), None)
        return first is None or first.agent.conversation == agent.conversation

    def _held_up_by(self, phone: Phone, place: Place | None) -> Refusal:
        held, queue = self.on(phone.id), self.queues.on(phone.id)
        why = (
            f"held for the task {quote(held.record.task)}"
            if held
            else "kept for the next in its queue"
        )
        if held and is_stand_in(held.agent.id):  # Its task has the person's values.
            why = "held for a flow that a person started"
        advice = (
            f"You are number {queue.index(place) + 1} in its queue. Repeat this call within "
            f"{KEPT_SECONDS} s to keep that place."
            if place in queue
            else "Give wait_ms to queue for it, or ask the person to stop that task."
        )
        return Refusal(Status.LEASE_HELD, f"{quote(phone.name)} is {why}. {advice}")

    def choose(self, agent: Agent) -> Phone:
        """Never guess between two phones that could both be used."""
        known = self.permits.phones_of(agent)
        ready = [phone for phone in known if phone.state is PhoneState.READY]
        own = [lease.phone for lease in self._of(agent)]
        candidates = own or self.permits.default_for(agent) or ready or known[:1]
        if not candidates:
            raise self._phones.none_attached()
        if len(candidates) > 1:
            raise Refusal(
                Status.INVALID_ARGUMENTS,
                f"Several phones are attached. Give device: {listed(ready or own)}.",
            )
        return candidates[0]

    def _phone_changed(self, phone: Phone) -> None:
        lease = self._held.get(phone.id)
        if lease is None:
            return
        lease.phone = phone
        if phone.state is PhoneState.READY:
            cancel(lease.offline_timer)
            lease.offline_timer = None
        elif lease.offline_timer is None:
            lease.offline_timer = self._clock.callLater(
                RECONNECT_SECONDS, self.end, lease, Outcome.DISCONNECTED
            )
