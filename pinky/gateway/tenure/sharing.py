"""Shared mode: a task gives way to a person, and has the phone back once they put it down."""

from functools import partial

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.phones.attached import Phones
from pinky.gateway.signals import Events
from pinky.gateway.tenure.leases import Lease, Leases
from pinky.gateway.tenure.lull import Lull
from pinky.gateway.tenure.signs import Signs
from pinky.gateway.tenure.takeovers import Takeovers
from pinky.model.events import StatusChanged
from pinky.model.phones import Feature, Presence, Snapshot


class Sharing:
    """Each task on a shared phone has at most one watch: for a hand, or for its going."""

    def __init__(
        self,
        clock: IReactorTime,
        quiet_seconds: float,
        phones: Phones,
        leases: Leases,
        takeovers: Takeovers,
        events: Events,
    ) -> None:
        self._clock = clock
        self._quiet_seconds = quiet_seconds
        self._phones = phones
        self._leases = leases
        self._takeovers = takeovers
        self._watches: dict[Lease, Lull | Signs] = {}
        self._fingers: set[tuple[str, int]] = set()  # Down on a mirror: the phone, and which.
        takeovers.watch_use(self._stir)
        phones.watch_screens(self._saw)
        events.subscribe(lambda event: self._review() if event == StatusChanged() else None)

    def finger(self, phone_id: str, pointer: int, *, down: bool) -> None:
        (self._fingers.add if down else self._fingers.discard)((phone_id, pointer))

    def fingers_lifted(self, phone_id: str) -> None:
        self._fingers = {each for each in self._fingers if each[0] != phone_id}

    def _stir(self, phone_id: str) -> None:
        lease = self._leases.on(phone_id)
        if lease and isinstance(lull := self._watches.get(lease), Lull):
            lull.stir()

    def _saw(self, phone_id: str, snapshot: Snapshot) -> None:
        if not (lease := self._leases.on(phone_id)):
            return
        if isinstance(signs := self._watches.get(lease), Signs):
            signs.saw(snapshot)
        if snapshot.app and snapshot.app.id != lease.left_open and not snapshot.locked:
            lease.left_open = ""

    def _wanted(self, lease: Lease) -> type[Lull | Signs] | None:
        phone = lease.phone
        if lease.ended or not self._phones.preferences(phone.id).shared:
            return None
        if takeover := self._takeovers.of(phone.id):
            return Lull if takeover.yielded else None
        unfelt = Feature.TOUCHES in phone.lacks and phone.id not in self._phones.paused
        return Signs if unfelt else None

    def _review(self) -> None:
        for lease, watch in list(self._watches.items()):
            if type(watch) is not self._wanted(lease):
                self._watches.pop(lease).stop()
        for lease in self._leases.all:
            wanted = None if lease in self._watches else self._wanted(lease)
            if wanted is Lull:
                self._watches[lease] = self._lull(lease)
            elif wanted is Signs:
                self._watches[lease] = Signs(self._clock, self._phones, self._takeovers, lease)

    def _lull(self, lease: Lease) -> Lull:
        told = lease.memory.told
        return Lull(
            self._clock,
            self._quiet_seconds,
            told.app_id if told and not told.barrier else None,
            partial(self._look, lease.phone.id),
            partial(self._takeovers.put_down, lease),
        )

    async def _look(self, phone_id: str) -> Presence:
        found = await self._phones.driver(phone_id).presence()
        # So that clients offer Unlock. Not yet during a call, which turns the screen off.
        if not (found.locked and found.in_use):
            self._phones.saw_lock(phone_id, found.locked)
        held = any(each == phone_id for each, _ in self._fingers)
        return evolve(found, in_use=found.in_use or held)
