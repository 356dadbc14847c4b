"""The apps that a person has limited a phone's task to."""

from twisted.internet.interfaces import IReactorTime

from pinky.gateway.boundaries.stores import GatewayMemory
from pinky.gateway.signals import Chores, Events
from pinky.gateway.tenure.leases import Lease, Leases
from pinky.model.events import StatusChanged
from pinky.model.verdicts import Barrier

LINGER_SECONDS = 600


class TaskApps:
    """A list is for the running task or else the next.

    It lingers after that task, or an agent would only have to release and connect again.
    """

    def __init__(
        self,
        clock: IReactorTime,
        memory: GatewayMemory,
        leases: Leases,
        events: Events,
        chores: Chores,
    ) -> None:
        self._clock = clock
        self._memory = memory
        self._leases = leases
        self._events = events
        self._chores = chores
        self._lists: dict[str, tuple[tuple[str, ...], float | None]] = {}  # With when it lapses.
        leases.watch(self._task_ended)

    async def open(self) -> None:
        self._lists = await self._memory.task_apps()

    def on(self, phone_id: str) -> tuple[str, ...] | None:
        if phone_id not in self._lists:
            return None
        apps, lapses_at = self._lists[phone_id]
        starts = [each.record.started_at for each in self._leases.all if each.phone.id == phone_id]
        return (
            apps if lapses_at is None or min([*starts, self._clock.seconds()]) < lapses_at else None
        )

    async def set(
        self, phone_id: str, apps: tuple[str, ...], lapses_at: float | None = None
    ) -> None:
        """No apps lifts the limit."""
        if apps:
            self._lists[phone_id] = apps, lapses_at
        else:
            self._lists.pop(phone_id, None)
        self._events.publish(StatusChanged())
        await self._memory.set_task_apps(phone_id, apps, lapses_at)

    def _task_ended(self, lease: Lease, why: Barrier) -> None:
        apps, lapses_at = self._lists.get(lease.phone.id, ((), None))
        if apps and (lapses_at is None or lease.record.started_at < lapses_at):
            self._chores.start(
                self.set(lease.phone.id, apps, self._clock.seconds() + LINGER_SECONDS)
            )
