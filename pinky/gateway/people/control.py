"""What people can do to the gateway. No agent's door is handed this."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from attrs import frozen

from pinky.gateway.approvals.admissions import Admissions
from pinky.gateway.approvals.answers import Answers
from pinky.gateway.approvals.center import ApprovalCenter
from pinky.gateway.parts import Parts
from pinky.gateway.people.deliveries import Deliveries
from pinky.gateway.people.flow_runs import FlowRuns
from pinky.gateway.people.handling import Handling
from pinky.gateway.people.inspector import Inspector
from pinky.gateway.phones.setup import Setup
from pinky.gateway.problems import Problems
from pinky.gateway.recording.recorder import Recorder
from pinky.gateway.rules.credentials import Credentials
from pinky.gateway.rules.rulebook import Rulebook
from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tenure.leases import PAUSED, STOPPED
from pinky.gateway.tenure.queueing import Waiter
from pinky.model.agents import Mode
from pinky.model.errors import Refusal, Status
from pinky.model.events import GatewayEvent, HistoryWiped, StatusChanged
from pinky.model.history import Outcome, TaskRecord
from pinky.model.phones import App, Phone, Preferences
from pinky.model.progress import Progress
from pinky.model.verdicts import Question

_DRAIN_SECONDS = 10


@frozen(kw_only=True)
class PhoneStatus:
    phone: Phone
    paused: bool
    mode: Mode
    task: TaskRecord | None
    queue: tuple[Waiter, ...]  # The next first.
    task_apps: tuple[str, ...] | None
    preferences: Preferences
    locked: bool  # When a task last looked.
    handed_over: bool  # Its agent waits until a person hands it back.
    taken_over_by: str  # Empty when nobody has, though the agent may have asked.
    yielded: bool  # That takeover ends by itself, once the phone is put down.
    needs: str  # What its agent has asked a person for.


class Control:
    def __init__(
        self,
        parts: Parts,
        pipeline: Pipeline,
        admissions: Admissions,
        handling: Handling,
        setup: Setup,
    ) -> None:
        self._parts = parts
        self._pipeline = pipeline
        self._admissions = admissions
        self.handling = handling
        self.setup = setup
        self.recorder = Recorder(parts)
        self.inspector = Inspector(parts)
        self.flow_runs = FlowRuns(parts, pipeline)
        self.deliveries = Deliveries(parts)
        self.answers = Answers(parts, admissions)
        self.troubles = Problems(parts.events)  # Unlike the phones' problems, no agent hears these.

    @property
    def approvals(self) -> ApprovalCenter:
        return self._parts.approvals

    @property
    def credentials(self) -> Credentials:
        return self._parts.credentials

    @property
    def problems(self) -> Sequence[str]:
        return [*self._parts.phones.problems, *self.rulebook.problems, *self.troubles.all]

    @property
    def rulebook(self) -> Rulebook:
        return self._parts.rulebook

    def phone(self, device: str) -> Phone:
        return self._parts.phones.named(device)

    def own_phone(self, device: str, own: Collection[str], *, even_absent: bool) -> Phone:
        """An error tells of no phone but those with these ids."""
        phones = self._parts.phones
        mine = [it for it in (phones.kept if even_absent else phones.all) if it.id in own]
        if not mine:
            message = "None of your phones is attached. Check its cable, or Wireless debugging."
            raise Refusal(Status.DEVICE_OFFLINE, message)
        return phones.named(device, mine)

    def phone_ids(self, devices: Sequence[str]) -> tuple[str, ...]:
        """Also of phones that Pinky only remembers."""
        phones = self._parts.phones
        return tuple(dict.fromkeys(phones.named(it, phones.remembered).id for it in devices))

    def limit_agent(self, agent_id: str, phone_ids: tuple[str, ...] | None) -> None:
        """None lets it use every phone."""
        self._parts.leases.permits.change(agent_id, phone_ids)
        if phone_ids is not None:
            self._stop(lambda agent, phone: agent == agent_id and phone not in phone_ids)

    def spent_today(self) -> Sequence[Question]:
        return [each for each in self._parts.ledger.recent() if each.pays]

    async def installed_apps(self) -> Sequence[App]:
        """On every phone that answers."""
        apps: list[App] = []
        for phone in self._parts.phones.all:
            with suppress(Refusal):
                apps += await self._parts.phones.driver(phone.id).apps()
        return list(dict.fromkeys(apps))

    async def limit_task(self, device: str, apps: tuple[str, ...]) -> None:
        await self._parts.task_apps.set(self.phone(device).id, apps)

    def subscribe(self, listener: Callable[[GatewayEvent], None]) -> Callable[[], None]:
        return self._parts.events.subscribe(listener)

    def follow(self, listener: Callable[[Progress], None]) -> Callable[[], None]:
        return self._parts.progress.subscribe(listener)

    async def tasks_in_use(self) -> Collection[str]:
        """The ids of those whose record must not be wiped."""
        deadline = self._parts.clock.seconds() + _DRAIN_SECONDS
        await self.recorder.until_closed(deadline)
        return await self._pipeline.tasks_in_use(deadline) | self.recorder.closing

    def tell_wiped(self, approvals: Sequence[str]) -> None:
        self._parts.events.publish(HistoryWiped(tuple(approvals)))

    def phones(self) -> Sequence[PhoneStatus]:
        return [self._status_of(phone) for phone in self._parts.phones.all]

    def absent_phones(self) -> Sequence[PhoneStatus]:
        """Those that were removed, or have not been attached since the gateway started."""
        listed = self._parts.phones.all
        return [
            self._status_of(each) for each in self._parts.phones.remembered if each not in listed
        ]

    def _status_of(self, phone: Phone) -> PhoneStatus:
        parts = self._parts
        lease, takeover = parts.leases.on(phone.id), parts.takeovers.of(phone.id)
        return PhoneStatus(
            phone=phone,
            paused=phone.id in parts.phones.paused,
            mode=max(self.rulebook.guard.policy.modes_of(phone), key=lambda mode: mode.strictness),
            task=lease.record if lease else None,
            queue=tuple(Waiter(it.agent.name, it.task) for it in parts.leases.queues.on(phone.id)),
            task_apps=parts.task_apps.on(phone.id),
            preferences=parts.phones.preferences(phone.id),
            locked=lease is not None and phone.id in parts.phones.locked,
            handed_over=takeover is not None,
            taken_over_by=takeover.by if takeover else "",
            yielded=bool(takeover and takeover.yielded),
            needs=lease.needs if lease else "",
        )

    def stop(self, *, device: str | None = None, agent_id: str | None = None) -> int:
        """End the tasks on one phone, of one agent, or all. Return how many there were."""
        phone_id = None if device is None else self.phone(device).id
        count = self._stop(
            lambda agent, phone: agent_id in (None, agent) and phone_id in (None, phone)
        )
        if device is None:
            self._admissions.withdraw(agent_id)
        return count

    def stop_on(self, phone_ids: Collection[str]) -> int:
        return self._stop(lambda agent, phone: phone in phone_ids)

    def _stop(self, chosen: Callable[[str, str], bool]) -> int:
        """By the ids of agent and phone. Waiters go too, or the next would start at once."""
        leases = self._parts.leases
        leases.queues.dismiss(STOPPED, lambda place: chosen(place.agent.id, place.phone_id))
        stopped = [lease for lease in leases.all if chosen(lease.agent.id, lease.phone.id)]
        for lease in stopped:
            leases.end(lease, Outcome.STOPPED)
        return len(stopped)

    async def pause(self, device: str) -> None:
        """A pause is the phone's, so that neither a new task nor a restart escapes it."""
        phone_id = self.phone(device).id
        self._parts.phones.paused.add(phone_id)
        self._pipeline.halt(phone_id, PAUSED)
        self._parts.events.publish(StatusChanged())
        await self._parts.memory.set_paused(phone_id, True)

    async def resume(self, device: str, by: str, note: str = "") -> None:
        """End a pause and a takeover alike. The agent gets the note before it can act."""
        phone_id = self.phone(device).id
        if driver := self._parts.phones.any_driver(phone_id):
            driver.mirror.lift_fingers()
        self._parts.takeovers.hand_back(phone_id, by, note.strip())
        self._parts.phones.paused.discard(phone_id)
        self._parts.events.publish(StatusChanged())
        await self._parts.memory.set_paused(phone_id, False)

    async def open(self) -> None:
        await self._parts.phones.open()
        self._parts.phones.paused |= await self._parts.memory.paused_phones()
        await self._parts.takeovers.open()
        await self._parts.task_apps.open()
        await self._parts.ledger.open()
        await self._parts.totals.open()
        await self.rulebook.open()

    async def close(self) -> None:
        """End every task, and let steps that are under way finish their record."""
        self._parts.leases.close()
        self._parts.takeovers.close()
        self._admissions.withdraw()
        await self.rulebook.close()
        await self._parts.chores.drain(self._parts.clock.seconds() + _DRAIN_SECONDS)
