"""One connection's input to phones: its order, its fingers, and the phones it has taken over."""

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import define, field
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.gateway.boundaries.drivers import Mirror
from pinky.gateway.people.control import Control
from pinky.model.errors import PinkyError, Refusal
from pinky.model.phones import PhoneState
from pinky.model.steering import Finger, Phase, Steering

MOST_WAITING = 200

Work = Callable[[], Awaitable[Any]]
Touching = dict[str, "Hand"]  # By phone, across connections: whose finger went down last.


@define(eq=False)
class _Turn:
    work: Work
    finger: Finger | None
    done: Deferred[Any] = field(factory=Deferred)


class Hand:
    """On one phone. Its inputs go one at a time."""

    def __init__(self, control: Control, phone_id: str, by: str, touching: Touching) -> None:
        self.granted = False  # A person proved themselves to take the phone over.
        self.handed_over = False
        self._handling = control.handling
        self._phone_id = phone_id
        self._by = by
        self._touching = touching
        self._down: set[int] = set()  # Once everything that waits has been sent.
        self._waiting: deque[_Turn] = deque()
        self._busy = False
        self._touched: Mirror | None = None  # Where a finger may be down.
        self._lifts = 0

    async def steer(self, input: Steering) -> None:
        if not isinstance(input, Finger):
            await self.in_turn(partial(self._handling.steer, self._phone_id, input, self._by))
            return
        if input.phase is Phase.DOWN:
            if (other := self._touching.get(self._phone_id, self)) is not self:
                other.lift()  # Both number their fingers from 0.
            self._touching[self._phone_id] = self
            self._down.add(input.pointer)
        elif input.pointer not in self._down:
            return  # The rest of a gesture that was broken off must not take the phone back.
        elif input.phase is Phase.UP:
            self._down.remove(input.pointer)
        else:
            self._skip_move(input.pointer)
        await self.in_turn(partial(self._touch, input), input)

    async def in_turn(self, work: Work, finger: Finger | None = None) -> Any:
        if len(self._waiting) >= MOST_WAITING:
            self.lift()
            raise PinkyError(
                f"The limit is {MOST_WAITING} inputs waiting for one phone. Let it catch up."
            )
        self._waiting.append(turn := _Turn(work, finger))
        if not self._busy:
            Deferred.fromCoroutine(self._work_through())
        return await turn.done

    def lift(self) -> None:
        """Break off the gesture, without a click."""
        self._lifts += 1
        self._down.clear()
        touched, self._touched = self._touched, None
        if touched:
            touched.lift_fingers()
            self._handling.fingers_lifted(self._phone_id)
        self._drop([turn for turn in self._waiting if turn.finger], "The gesture was broken off.")

    def let_go(self, why: str) -> None:
        self._drop(list(self._waiting), why)
        self.lift()
        if self._touching.get(self._phone_id) is self:
            del self._touching[self._phone_id]

    def _drop(self, turns: list[_Turn], why: str) -> None:
        self._waiting = deque(turn for turn in self._waiting if turn not in turns)
        for turn in turns:
            turn.done.errback(PinkyError(f"Nothing was sent. {why}"))

    def _skip_move(self, pointer: int) -> None:
        """While the phone lags, only the latest place of a moving finger is kept."""
        for turn in reversed(self._waiting):
            if not turn.finger or turn.finger.phase is not Phase.MOVE:
                return
            if turn.finger.pointer == pointer:
                self._waiting.remove(turn)
                turn.done.callback(None)
                return

    async def _work_through(self) -> None:
        self._busy = True
        while self._waiting:
            turn = self._waiting.popleft()
            try:
                result = await turn.work()
            except Exception:
                failure = Failure()
                if turn.finger:
                    self.lift()
                turn.done.errback(failure)
            else:
                turn.done.callback(result)
        self._busy = False

    async def _touch(self, finger: Finger) -> None:
        lifts = self._lifts
        self._touched = mirror = self._handling.mirror(self._phone_id)
        await self._handling.steer(self._phone_id, finger, self._by)
        if lifts != self._lifts:  # It was on its way when the others were lifted.
            mirror.lift_fingers()
        elif not self._down and not any(turn.finger for turn in self._waiting):
            self._touched = None


class Hands:
    def __init__(self, control: Control, by: str, touching: Touching) -> None:
        self._control = control
        self._by = by
        self._touching = touching
        self._hands: dict[str, Hand] = {}

    def on(self, device: str) -> Hand:
        phone_id = self._control.phone(device).id
        if phone_id not in self._hands:
            self._hands[phone_id] = Hand(self._control, phone_id, self._by, self._touching)
            self.review()
        return self._hands[phone_id]

    def take_over(self, device: str) -> None:
        hand = self.on(device)
        self._control.handling.take_over(device, self._by)
        hand.granted = hand.handed_over = True

    def granted(self, device: object) -> bool:
        with suppress(Refusal):
            hand = isinstance(device, str) and self._hands.get(self._control.phone(device).id)
            return bool(hand and hand.granted)
        return False

    def review(self) -> None:
        """Call at each change of status, so that no hand-back is missed."""
        if not self._hands:
            return
        statuses = {each.phone.id: each for each in self._control.phones()}
        for phone_id, hand in list(self._hands.items()):
            status = statuses.get(phone_id)
            had, hand.handed_over = hand.handed_over, bool(status and status.handed_over)
            if had and not hand.handed_over:
                hand.granted = False
                hand.let_go("The phone was handed back.")
            elif not status or status.phone.state is not PhoneState.READY:
                hand.let_go("The phone is no longer in use.")

    def close(self) -> None:
        while self._hands:
            self._hands.popitem()[1].let_go("The connection closed.")
