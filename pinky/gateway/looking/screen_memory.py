"""Learns how one phone's screens settle, and by that chooses when to look and how long to wait.

It holds no screen. Whether one stands still is for the driver alone to say, from its usual
evidence: the memory can only ask it later, or ask it again.
"""

from collections import OrderedDict

from attrs import define, evolve, field, frozen
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.looking.habits import Lull, Timing
from pinky.gateway.steps.calls import SETTLE_SECONDS
from pinky.model.inputs import Input
from pinky.model.phones import Settled, Snapshot
from pinky.screen.shapes import Shape, fullness, move_of, shape_of

MOST_MOVES = 500

_FOR_THE_DRIVER = 1.5  # Of a wait, so much is never slept away.
_PROMPTLY = 0.25  # A wait that begins later after its input says nothing of the times.
_READ_EVERY = 0.15
_ASK_EVERY = 0.02  # A driver that hears of changes answers without the phone.
_WATCH_SECONDS = 60  # A change after that has nothing to do with the move.


@define
class _Habit:
    timing: Timing = field(factory=Timing)
    lull: Lull = field(factory=Lull)


@frozen
class _Move:
    habit: _Habit
    at: float
    careful: bool


@frozen
class _Outcome:
    move: _Move
    shape: Shape
    fullness: int


class ScreenMemory:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._habits: OrderedDict[int, _Habit] = OrderedDict()
        self._move: _Move | None = None  # Until the wait for it ends.
        self._outcome: _Outcome | None = None  # From then until anything else happens.

    def disturbed(self) -> None:
        """What the screen does next is not the last move's doing, so nothing more is waited out."""
        self._move = self._outcome = None

    def sent(self, input: Input, to: Snapshot, *, careful: bool) -> None:
        """After a `careful` move no read is skipped."""
        key = move_of(input, to)
        habit = self._habits.setdefault(key, _Habit())
        self._habits.move_to_end(key)
        if len(self._habits) > MOST_MOVES:
            self._habits.popitem(last=False)
        self._move, self._outcome = _Move(habit, self._clock.seconds(), careful), None

    def saw(self, snapshot: Snapshot) -> None:
        """Learn from a read that was made anyway whether the last wait ended too soon."""
        if not (last := self._outcome) or (shape := shape_of(snapshot)) == last.shape:
            return
        self._outcome, age = None, self._clock.seconds() - last.move.at
        # A message that goes away again is worth more to an agent than the screen without it.
        fuller = shape.app == last.shape.app and fullness(snapshot) >= last.fullness
        if fuller and snapshot.tree and age <= _WATCH_SECONDS:
            last.move.habit.lull.filled_in(last.shape, in_time=age <= SETTLE_SECONDS)

    async def settle(self, driver: Driver, limit: float) -> Settled:
        move = self._move
        try:
            if move is None or self._clock.seconds() - move.at > _PROMPTLY:
                return await driver.settle(limit)
            return await self._settle_after(move, driver, limit)
        finally:
            if self._move is move:
                self._move = None

    async def _settle_after(self, move: _Move, driver: Driver, limit: float) -> Settled:
        now = self._clock.seconds()
        habit, deadline = move.habit, now + limit
        look_at = min(move.at + habit.timing.first_look, deadline - _FOR_THE_DRIVER)
        if look_at > now and not move.careful:
            await deferLater(self._clock, look_at - now)
            limit = self._left(deadline)
        settled = await driver.settle(limit)
        shape = shape_of(settled.snapshot)
        if is_lull := settled.quiet and habit.lull.holds(shape):
            settled = await self._wait_out(move, driver, settled, deadline)
        if self._move is not move:
            return settled

        if is_lull and shape_of(settled.snapshot) != shape:
            habit.lull.waited_out()
        elif is_lull and deadline >= move.at + SETTLE_SECONDS:
            habit.lull.waited_in_vain()
        if settled.quiet and settled.came:
            habit.timing.learn(*(max(0.0, at - move.at) for at in settled.came))
        else:
            habit.timing = Timing()
        if settled.quiet and settled.snapshot.tree:
            self._outcome = _Outcome(move, shape_of(settled.snapshot), fullness(settled.snapshot))
        return settled

    async def _wait_out(
        self, move: _Move, driver: Driver, settled: Settled, deadline: float
    ) -> Settled:
        lull, unchanged_at = shape_of(settled.snapshot), 0.0
        while self._move is move and self._left(deadline) and shape_of(settled.snapshot) == lull:
            changed = driver.changed_since(settled.snapshot)
            if not changed:
                pause = _READ_EVERY if changed is None else _ASK_EVERY
                await deferLater(self._clock, min(pause, self._left(deadline)))
                if changed is False and self._left(deadline):
                    continue
                began, snapshot = self._clock.seconds(), await driver.read()
                if snapshot == settled.snapshot:
                    settled, unchanged_at = evolve(settled, snapshot=snapshot), began
                    continue
                if not self._left(deadline):
                    return Settled(snapshot=snapshot, quiet=False)
            later = await driver.settle(self._left(deadline))
            if later.snapshot == settled.snapshot:  # A driver may say so only once.
                later = evolve(later, effect_due=settled.effect_due)
            if later.came:
                later = evolve(later, came=(max(unchanged_at, later.came[0]), later.came[1]))
            settled = later
        return settled

    def _left(self, deadline: float) -> float:
        return max(0.0, deadline - self._clock.seconds())
