"""What the agents' door may know of a task beside its calls. Nothing here changes a task."""

import hashlib
from contextlib import suppress
from copy import copy
from enum import StrEnum
from typing import Protocol
from weakref import WeakKeyDictionary

from attrs import define, evolve, field, frozen
from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout

from pinky.gateway.parts import Parts
from pinky.gateway.steps.pipeline import TOO_SLOW
from pinky.gateway.tenure.leases import Lease
from pinky.model.agents import Agent, Newcomer, Scope
from pinky.model.errors import PinkyError, Refusal
from pinky.model.history import StepRecord
from pinky.model.phones import ImageFormat, PhoneState, Snapshot
from pinky.model.verdicts import Decision
from pinky.policy.catalog import dump_catalog
from pinky.policy.guard import WAY_OUT, Guard
from pinky.policy.presets import built_in
from pinky.policy.rules import Policy
from pinky.policy.rules_file import dump_policy
from pinky.screen import Refs, quote
from pinky.screen.gaps import drawn

# After the agent's last look. Reads keep the phone's helpers running, so they must end.
FOLLOW_SECONDS = 30.0
_LEAST_GAP_SECONDS = 0.5


class Phase(StrEnum):
    WORKING = "working"
    APPROVAL = "approval"
    NEEDS_PERSON = "needs_person"
    TAKEN_OVER = "taken_over"
    PAUSED = "paused"
    LOCKED = "locked"
    OFFLINE = "offline"


_UNSEEN = (Phase.NEEDS_PERSON, Phase.TAKEN_OVER, Phase.PAUSED, Phase.OFFLINE)
_AWAITED = {
    Phase.WORKING: "Waiting for the phone.",
    Phase.NEEDS_PERSON: "Waiting for the person to take the phone.",
    Phase.TAKEN_OVER: "Waiting for the person to hand the phone back.",
    Phase.PAUSED: "Waiting for the person to resume the phone.",
    Phase.LOCKED: "Waiting for the person to unlock the phone.",
    Phase.OFFLINE: "Waiting for the phone to come back.",
}


class Album(Protocol):
    async def latest_picture(
        self, task_id: str, veil: str, after: float
    ) -> tuple[float, bytes] | None: ...


@frozen(kw_only=True)
class Frame:
    """A covered picture, or why there is none."""

    at: float
    snapshot: Snapshot | None = field(repr=False)  # The screen that it is of, if that is known.
    image: bytes | None = field(default=None, repr=False)
    format: ImageFormat = ImageFormat.JPEG
    withheld: str = ""


@frozen(kw_only=True)
class Glance:
    task: str
    phone: str
    phase: Phase
    rule: str  # The one that asks, while an approval is open.
    frame: Frame | None


@define
class _Seat:
    """One task as it is looked on."""

    veil: str = ""
    veil_since: float = 0.0
    unseen: bool = False
    since: float = 0.0  # No frame from before then may be shown.
    frame: Frame | None = None
    refreshing: bool = False


class Onlooker:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        # A step keeps its lease, and so its seat, after the task has ended.
        self._seats: WeakKeyDictionary[Lease, _Seat] = WeakKeyDictionary()
        self._rules: tuple[Guard, bytes] | None = None
        parts.events.subscribe(lambda _: self._review())

    def veil(self, scope: Scope) -> str:
        """Equal at two times only if the same is hidden from an agent at both."""
        guard = self._parts.rulebook.guard
        if self._rules is None or self._rules[0] != guard:
            self._rules = guard, _what_hides(guard)
        apps = scope.apps and sorted(map(str.casefold, scope.apps))
        return hashlib.sha256(self._rules[1] + ascii(apps).encode()).hexdigest()

    def veil_of_step(self, step: StepRecord) -> str:
        """Empty unless one veil has held since the step began."""
        for lease in list(self._seats):
            if lease.record.id == step.task_id:
                seat = self._seat(lease)
                return seat.veil if seat.veil_since <= step.started_at else ""
        return ""

    def awaited(self, agent: Agent | Newcomer, device: str | None, handle: str) -> str:
        """What a call that is taking long waits for."""
        if isinstance(agent, Newcomer):
            return "Waiting for the person to approve this agent."
        try:
            lease = self._parts.leases.find(evolve(agent, handle=handle), device)
        except Refusal:
            return "Waiting for a phone."
        phase = self._phase(lease)
        if phase is Phase.APPROVAL:
            return f"Waiting for the person's approval: {quote(self._asking(lease))}."
        return _AWAITED[phase]

    def tasks(self, agent_id: str) -> list[tuple[str, str, str]]:
        """The id, words and handle of each that runs, the one last told its screen first."""
        told = [each for each in self._leases(agent_id) if each.memory.told]
        told.sort(key=_told_at, reverse=True)
        return [(each.record.id, each.record.task, each.agent.handle) for each in told]

    async def glance(self, agent: Agent, task_id: str, album: Album) -> Glance | None:
        """None unless that is a task of this agent's, and still runs."""
        lease = next((each for each in self._leases(agent.id) if each.record.id == task_id), None)
        if lease is None:
            return None
        seat = self._seat(lease)
        if not (seat.unseen or seat.refreshing):
            seat.refreshing = True
            try:
                await self._refresh(lease, seat, album)
            finally:
                seat.refreshing = False
        if lease.ended:
            return None
        phase, frame = self._phase(lease), self._seat(lease).frame
        return Glance(
            task=lease.record.task,
            phone=lease.phone.name,
            phase=phase,
            rule=self._asking(lease),
            frame=None if seat.unseen or phase is Phase.LOCKED else frame,
        )

    async def _refresh(self, lease: Lease, seat: _Seat, album: Album) -> None:
        """Steps photograph the screen anyway, so the phone is asked only for what they lack."""
        with suppress(PinkyError):
            after = seat.frame.at if seat.frame else seat.since
            if kept := await album.latest_picture(lease.record.id, seat.veil, after):
                at, webp = kept
                told = lease.memory.told
                snapshot = told.snapshot if told and told.read_at <= at else None
                self._keep(
                    lease, Frame(at=at, snapshot=snapshot, image=webp, format=ImageFormat.WEBP)
                )
        told = lease.memory.told
        if told and told.barrier and not (seat.frame and seat.frame.at >= told.read_at):
            why = told.barrier.message
            self._keep(lease, Frame(at=told.read_at, snapshot=told.snapshot, withheld=why))
        if not self._busy(lease) and self._outdated(lease, seat.frame):
            clock = self._parts.clock
            at = clock.seconds()
            looking = Deferred.fromCoroutine(self._look(lease, at))
            try:
                await looking.addTimeout(self._parts.timeouts.call / 2, clock)
            except DeferredTimeout:
                self._keep(lease, Frame(at=at, snapshot=None, withheld=TOO_SLOW.message))

    def _outdated(self, lease: Lease, frame: Frame | None) -> bool:
        told, now = lease.memory.told, self._parts.clock.seconds()
        if frame is None or told is None:
            return told is not None
        if told.read_at > frame.at and (told.snapshot != frame.snapshot or drawn(told.snapshot)):
            return True
        driver = self._parts.phones.any_driver(lease.phone.id)
        return bool(
            now - told.read_at < FOLLOW_SECONDS
            and now - frame.at >= _LEAST_GAP_SECONDS
            and driver
            and frame.snapshot
            and driver.changed_since(frame.snapshot)
            and not drawn(frame.snapshot)  # Each read would take OCR's time from the steps.
        )

    async def _look(self, lease: Lease, at: float) -> None:
        """As phone_observe does, but with refs of its own, and telling the agent nothing."""
        sight, snapshot = self._parts.sight, None
        double = copy(lease)
        double.memory = evolve(lease.memory, refs=Refs())
        try:
            self._parts.takeovers.check(lease)
            view = await sight.read(double)
            snapshot = view.snapshot
            if view.barrier:
                raise Refusal(view.barrier.status, view.barrier.message)
            if self._busy(lease):
                return
            self._parts.takeovers.check(lease)
            shot = await sight.photograph(double, view)
            jpeg = await sight.develop(shot, ImageFormat.JPEG)
        except PinkyError as error:
            self._keep(lease, Frame(at=at, snapshot=snapshot, withheld=str(error)))
        else:
            self._keep(lease, Frame(at=at, snapshot=snapshot, image=jpeg))

    def _keep(self, lease: Lease, frame: Frame) -> None:
        seat = self._seat(lease)
        if frame.at >= seat.since and not (seat.unseen or lease.ended):
            # A person reads this, and the way out is advice for the agent.
            seat.frame = evolve(frame, withheld=frame.withheld.removesuffix(WAY_OUT).strip())

    def _review(self) -> None:
        for lease in self._parts.leases.all:
            self._seat(lease)

    def _seat(self, lease: Lease) -> _Seat:
        """Brought up to date: a frame outlives neither its veil nor a person's cutting in."""
        seat = self._seats.setdefault(lease, _Seat())
        veil, unseen = self.veil(lease.agent.scope), self._phase(lease) in _UNSEEN
        if (veil, unseen) != (seat.veil, seat.unseen):
            seat.since, seat.frame = self._parts.clock.seconds(), None
            if veil != seat.veil:
                seat.veil_since = seat.since
            seat.veil, seat.unseen = veil, unseen
        return seat

    def _leases(self, agent_id: str) -> list[Lease]:
        return [each for each in self._parts.leases.all if each.agent.id == agent_id]

    def _busy(self, lease: Lease) -> bool:
        return lease.calls > 0 and not self._asking(lease)

    def _asking(self, lease: Lease) -> str:
        cards = (each.card for each in self._parts.approvals.waiting)
        return next((card.rule for card in cards if card.device == lease.phone.id), "")

    def _phase(self, lease: Lease) -> Phase:
        phones, phone_id = self._parts.phones, lease.phone.id
        if takeover := self._parts.takeovers.of(phone_id):
            return Phase.TAKEN_OVER if takeover.by else Phase.NEEDS_PERSON
        if phone_id in phones.paused:
            return Phase.PAUSED
        if phones.get(phone_id).state is not PhoneState.READY:
            return Phase.OFFLINE
        if self._asking(lease):
            return Phase.APPROVAL
        return Phase.LOCKED if phone_id in phones.locked else Phase.WORKING


def _told_at(lease: Lease) -> float:
    return lease.memory.told.read_at if lease.memory.told else 0.0


def _what_hides(guard: Guard) -> bytes:
    """Of all the rules, only these decide what an agent sees."""
    policy = guard.policy
    denials = (
        rule for rule in (*built_in(policy), *policy.rules) if rule.decision is Decision.DENY
    )
    hiding = Policy(mask_codes=policy.mask_codes, rules=tuple(denials))
    return dump_policy(hiding) + dump_catalog(guard.catalog)
