"""Who has each phone: its agent, or a person who took it over."""

from collections.abc import Callable
from contextlib import suppress

from attrs import define
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from pinky.gateway.boundaries.stores import GatewayMemory
from pinky.gateway.people.logbook import Logbook
from pinky.gateway.phones.attached import Phones
from pinky.gateway.signals import Chores, Events, cancel
from pinky.gateway.tenure.leases import Lease, Leases
from pinky.model.errors import Refusal, Status
from pinky.model.events import StatusChanged
from pinky.model.history import Deed
from pinky.model.phones import Duty
from pinky.model.verdicts import Barrier

LINGER_SECONDS = 600
NOTE_SECONDS = 600  # Yields that follow each other more closely are one entry in the history.
BY_HAND = "a hand on the phone"

TOOK_OVER = Barrier(
    Status.USER_TOOK_OVER, "The person has the phone. Call phone_handoff to wait for it."
)
HANDED_BACK = Barrier(
    Status.USER_TOOK_OVER,
    "The person had the phone and has handed it back, so this call did nothing. "
    "Decide again from the screen as it is now.",
)
YIELDED = Barrier(
    Status.USER_TOOK_OVER,
    "The person is using the phone. It comes back to you by itself once they put it down. "
    "Call phone_handoff to wait for that.",
)
PUT_DOWN = Barrier(
    Status.USER_TOOK_OVER,
    "The person used the phone and has put it down, so this call did nothing. It is yours again, "
    "with no need for phone_handoff. Decide again from the screen as it is now.",
)


@define
class Takeover:
    by: str  # Empty while the agent has only asked for one.
    yielded: bool = False  # In shared mode: it ends once the phone is put down.
    screen_told: bool = False
    lapse: IDelayedCall | None = None


class Takeovers:
    """A takeover lasts until the person hands the phone back or, if it is a yield, puts it down.

    With no task it lingers, over a restart too. Else an agent would only have to release and
    connect again, or have its shell press Stop, which takes no passphrase.
    """

    def __init__(
        self,
        clock: IReactorTime,
        memory: GatewayMemory,
        phones: Phones,
        leases: Leases,
        events: Events,
        logbook: Logbook,
        chores: Chores,
    ) -> None:
        self._clock = clock
        self._memory = memory
        self._phones = phones
        self._leases = leases
        self._events = events
        self._logbook = logbook
        self._chores = chores
        self._looking: set[str] = set()
        # By phone: the agent whose task ended before it heard of the hand-back, and the note.
        self._untold: dict[str, tuple[str, str | None]] = {}
        self._left_open: dict[str, str] = {}  # By phone: the last task's, for the next.
        self._current: dict[str, Takeover] = {}
        self._listeners: list[Callable[[str], None]] = []
        self._use_listeners: list[Callable[[str], None]] = []
        self._last_use: dict[str, tuple[str, float]] = {}  # By phone: in which task, and when.
        phones.watch_touches(self._touched)
        leases.watch(self._task_ended)
        events.subscribe(lambda event: self._review() if event == StatusChanged() else None)

    async def open(self) -> None:
        yielded = await self._memory.yielded()
        for phone_id, by in (await self._memory.taken_over()).items():
            self._current[phone_id] = Takeover(by=by, yielded=phone_id in yielded, screen_told=True)
        self._review()

    def watch(self, listener: Callable[[str], None]) -> None:
        """Hear, at once, of each phone that is taken over."""
        self._listeners.append(listener)

    def watch_use(self, listener: Callable[[str], None]) -> None:
        """Hear of each further touch on a phone that was yielded."""
        self._use_listeners.append(listener)

    def of(self, phone_id: str) -> Takeover | None:
        return self._current.get(phone_id)

    def barrier(self, phone_id: str) -> Barrier:
        takeover = self.of(phone_id)
        return YIELDED if takeover and takeover.yielded else TOOK_OVER

    def check(self, lease: Lease) -> None:
        """Refuse unless the lease may be used this instant."""
        self._leases.check(lease)
        if lease.phone.id in self._current:
            raise self.barrier(lease.phone.id).refusal()

    def begin(self, phone_id: str, by: str) -> None:
        takeover = self._current.setdefault(phone_id, Takeover(by=""))
        cancel(takeover.lapse)
        if not takeover.by or takeover.yielded:
            takeover.by, takeover.yielded = by, False
            self._chores.start(self._memory.set_taken_over(phone_id, by))
            self._logbook.note(self._phones.get(phone_id), Deed.TOOK_OVER, by)
            self._announce(phone_id)
        else:
            self._review()

    def ask(self, phone_id: str) -> None:
        """The agent gives the phone up, though nobody has taken it yet."""
        self._keep(phone_id, self._current.setdefault(phone_id, Takeover(by="", screen_told=True)))
        self._announce(phone_id)

    def used(self, phone_id: str, by: str, *, keep: bool = False) -> None:
        """A person's input takes a phone over only from a task. `keep` rules out a yield."""
        lease, takeover = self._leases.on(phone_id), self.of(phone_id)
        may_yield = self._phones.preferences(phone_id).shared and not keep
        if may_yield and takeover and takeover.yielded:
            for listener in self._use_listeners:
                listener(phone_id)
            if not lease:  # It lingers from this touch on.
                cancel(takeover.lapse)
                self._review()
        elif may_yield and lease and not takeover:
            self._yield(lease, by)
        elif lease or takeover:
            self.begin(phone_id, by)

    def put_down(self, lease: Lease, left_open: str) -> None:
        lease.left_open = left_open
        lease.put_down = lease.put_down or lease.handed_back is None
        lease.handed_back = lease.handed_back or ""
        self._last_use[lease.phone.id] = lease.record.id, self._clock.seconds()
        self._leases.need(lease, "")
        self.end(lease.phone.id)

    def hand_back(self, phone_id: str, by: str, note: str) -> None:
        taken = phone_id in self._current
        if (lease := self._leases.on(phone_id)) and (taken or note):
            lease.handed_back = "\n".join(filter(None, (lease.handed_back, note)))
            lease.put_down, lease.left_open = False, ""
            self._leases.need(lease, "")
        elif note and phone_id in self._untold:
            self._untold[phone_id] = self._untold[phone_id][0], note
        if taken or note:
            self._left_open.pop(phone_id, None)
            self._logbook.note(self._phones.get(phone_id), Deed.HANDED_BACK, by, note)
        self.end(phone_id)

    def end(self, phone_id: str) -> None:
        if takeover := self._current.pop(phone_id, None):
            cancel(takeover.lapse)
            if takeover.yielded and (lease := self._leases.on(phone_id)):
                # Toasts and notifications would tell what the person did.
                lease.memory.alerts_told_until = self._clock.seconds()
            if takeover.by:
                self._chores.start(self._memory.set_taken_over(phone_id, ""))
            self._events.publish(StatusChanged())

    def close(self) -> None:
        """They stay in the memory, for the next start."""
        while self._current:
            cancel(self._current.popitem()[1].lapse)

    def _yield(self, lease: Lease, by: str) -> None:
        phone_id = lease.phone.id
        self._current[phone_id] = Takeover(by=by, yielded=True, screen_told=True)
        lease.yielded = True  # Before its step is halted.
        self._chores.start(self._memory.set_taken_over(phone_id, by, yielded=True))
        task, at = self._last_use.get(phone_id, ("", 0.0))
        if task != lease.record.id or self._clock.seconds() - at >= NOTE_SECONDS:
            self._logbook.note(lease.phone, Deed.USED, by)
        self._announce(phone_id)

    def _keep(self, phone_id: str, takeover: Takeover) -> None:
        if takeover.yielded:
            takeover.yielded = False
            self._chores.start(self._memory.set_taken_over(phone_id, takeover.by))
            self._logbook.note(self._phones.get(phone_id), Deed.TOOK_OVER, takeover.by)

    def _announce(self, phone_id: str) -> None:
        for listener in self._listeners:
            listener(phone_id)
        self._events.publish(StatusChanged())

    def _touched(self, phone_id: str) -> None:
        if phone_id not in self._phones.locked:
            self.used(phone_id, BY_HAND)
        elif phone_id not in self._looking:
            self._chores.start(self._look_at_the_lock(phone_id))

    async def _look_at_the_lock(self, phone_id: str) -> None:
        """Unlocking is what the agent waits for, but a touch after that takes the phone."""
        self._looking.add(phone_id)
        try:
            with suppress(Refusal):
                self._phones.saw_lock(phone_id, await self._phones.driver(phone_id).is_locked())
        finally:
            self._looking.discard(phone_id)

    def _task_ended(self, lease: Lease, why: Barrier) -> None:
        takeover = self.of(lease.phone.id)
        self._untold[lease.phone.id] = lease.agent.id, lease.handed_back
        self._left_open[lease.phone.id] = lease.left_open
        if takeover and not takeover.by:
            self.end(lease.phone.id)

    def _review(self) -> None:
        """Keep each takeover's timer, and each driver's duty, in line with how things stand."""
        for phone_id, takeover in self._current.items():
            if not self._phones.preferences(phone_id).shared:
                self._keep(phone_id, takeover)
            if self._leases.on(phone_id):
                cancel(takeover.lapse)
            elif not (takeover.lapse and takeover.lapse.active()):
                takeover.lapse = self._clock.callLater(LINGER_SECONDS, self.end, phone_id)
        for lease in self._leases.all:
            lease.yielded = self.barrier(lease.phone.id) is YIELDED
            lease.left_open = self._left_open.pop(lease.phone.id, lease.left_open)
            agent_id, note = self._untold.pop(lease.phone.id, ("", None))
            if note and agent_id == lease.agent.id:
                lease.handed_back = note
        for phone in self._phones.all:
            if driver := self._phones.any_driver(phone.id):
                driver.engage(self._duty(phone.id))

    def _duty(self, phone_id: str) -> Duty:
        if not self._leases.on(phone_id):
            return Duty.NONE
        held = phone_id in self._current or phone_id in self._phones.paused
        return Duty.WAITING if held else Duty.WORKING
