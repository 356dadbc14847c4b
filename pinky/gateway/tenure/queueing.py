"""Who waits for each held phone, in order of arrival."""

from collections.abc import Callable, Sequence

from attrs import define, frozen
from twisted.internet.defer import CancelledError
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from pinky.gateway.signals import Events, Signal, cancel
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.events import StatusChanged
from pinky.model.verdicts import Barrier

KEPT_SECONDS = 20  # Between two calls of one waiter.
MOST_WAITERS = 32

_DISMISSAL_SECONDS = 60


@frozen
class Waiter:
    """As people see it."""

    agent: str
    task: str


@define(eq=False)
class Place:
    agent: Agent
    phone_id: str
    task: str
    calls: int = 0
    dismissed: Barrier | None = None  # It is out of the queue, and has yet to hear so.
    lapse: IDelayedCall | None = None


class Queues:
    def __init__(self, clock: IReactorTime, events: Events) -> None:
        self._clock = clock
        self._events = events
        self._places: list[Place] = []
        self._moved = Signal(clock)

    @property
    def all(self) -> Sequence[Place]:
        return [place for place in self._places if not place.dismissed]

    def on(self, phone_id: str) -> Sequence[Place]:
        return [place for place in self.all if place.phone_id == phone_id]

    def place_of(self, agent: Agent, phone_id: str) -> Place | None:
        wanted = agent.conversation, phone_id
        own = (it for it in self._places if (it.agent.conversation, it.phone_id) == wanted)
        return next(own, None)

    def join(self, agent: Agent, phone_id: str, task: str) -> Place:
        if len(self.on(phone_id)) >= MOST_WAITERS:
            message = f"{MOST_WAITERS} tasks wait for that phone already. Try again later."
            raise Refusal(Status.LEASE_HELD, message)
        self._places.append(place := Place(agent, phone_id, task))
        self._events.publish(StatusChanged())
        return place

    async def wait(self, place: Place, turn: Callable[[], object], seconds: float) -> None:
        """Until its turn or the time is up. It then keeps its place for a while."""
        place.calls += 1
        cancel(place.lapse)
        try:
            await self._moved.until(
                lambda: place not in self.all or turn(), self._clock.seconds() + seconds
            )
        except CancelledError:
            if place.calls == 1:
                self.leave(place)
            raise
        finally:
            place.calls -= 1
        if place.dismissed:
            self.leave(place)
            raise place.dismissed.refusal()
        if not place.calls and place in self._places:
            place.lapse = self._clock.callLater(KEPT_SECONDS, self.leave, place)

    def leave(self, place: Place) -> None:
        if place in self._places:
            cancel(place.lapse)
            self._places.remove(place)
            self.move_up()
            self._events.publish(StatusChanged())

    def dismiss(self, why: Barrier, chosen: Callable[[Place], bool]) -> None:
        """One that is between two calls hears it with the next."""
        for place in filter(chosen, self.all):
            place.dismissed = why
            cancel(place.lapse)
            place.lapse = self._clock.callLater(_DISMISSAL_SECONDS, self.leave, place)
            self.move_up()
            self._events.publish(StatusChanged())

    def close(self, why: Barrier) -> None:
        places, self._places = self._places, []
        for place in places:
            place.dismissed = why
            cancel(place.lapse)
        self._moved.fire()

    def move_up(self) -> None:
        """Not at once: whatever freed the phone, such as a Stop, must be over first."""
        if self._places:
            self._clock.callLater(0, self._moved.fire)
