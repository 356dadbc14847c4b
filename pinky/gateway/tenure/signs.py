"""Infers a person's hand, on a shared phone that reports no touches."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from pinky.gateway.phones.attached import Phones
from pinky.gateway.signals import report
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tenure.takeovers import Takeovers
from pinky.model.errors import Refusal
from pinky.model.phones import Presence, Snapshot
from pinky.screen.moved import moved_on

BY_SIGNS = "someone at the phone"
LOOK_SECONDS = 1.0
EFFECT_SECONDS = 3.0  # What changes this soon after an input is put down to that input.


class Signs:
    """For one stretch in which the task has the phone."""

    def __init__(
        self, clock: IReactorTime, phones: Phones, takeovers: Takeovers, lease: Lease
    ) -> None:
        self._clock = clock
        self._phones = phones
        self._takeovers = takeovers
        self._lease = lease
        self._last: Snapshot | None = None
        self._last_at = 0.0
        self._loop = LoopingCall(lambda: Deferred.fromCoroutine(self._glance()))
        self._loop.clock = clock
        self._loop.start(LOOK_SECONDS, now=False).addErrback(report)

    def saw(self, snapshot: Snapshot) -> None:
        now, acted_at = self._clock.seconds(), self._lease.acted_at
        last, explained = self._last, self._last_at < acted_at or now < acted_at + EFFECT_SECONDS
        if snapshot.app or snapshot.locked or explained:  # A failed read is nothing to go by.
            self._last, self._last_at = snapshot, now
        if last and not explained and moved_on(last, snapshot):
            self._takeovers.used(self._lease.phone.id, BY_SIGNS)

    def stop(self) -> None:
        if self._loop.running:
            self._loop.stop()

    async def _glance(self) -> None:
        """While the task reads nothing, ask which app is in front."""
        last, lease = self._last, self._lease
        settling = lease.calls and self._last_at < lease.acted_at
        if last is None or settling or 0 <= self._clock.seconds() - self._last_at < LOOK_SECONDS:
            return
        try:
            found = await self._phones.driver(lease.phone.id).presence()
        except Refusal:
            return
        same = found.locked == last.locked and (found.locked or _same_app(found, last))
        if not same and self._last is last and self._loop.running:
            self.saw(Snapshot(size=last.size, app=found.app, tree=None, locked=found.locked))


def _same_app(found: Presence, last: Snapshot) -> bool:
    return (found.app and found.app.id) == (last.app and last.app.id)
