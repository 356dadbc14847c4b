"""Several steps for one call. A series that is held goes on at its step, and repeats none."""

from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

from attrs import evolve, frozen

from pinky.gateway.approvals.cards import under_way
from pinky.gateway.steps.pipeline import OTHER_CALL, Pipeline
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.calling import Arguments, Calling, Runner, new_ticket
from pinky.locks import Lock
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result

_MOST_KEPT = 64


@frozen
class Leg:
    tool: str
    arguments: Arguments
    run: Runner
    sends: bool = True  # It is a step of the pipeline, which a ticket finds again.


class Series:
    """It asks for each leg only once the one before has settled."""

    def __init__(self, lease: Lease, binding: str, legs: Iterator[Leg]) -> None:
        self.lease = lease
        self.binding = binding
        self.ids: set[str] = set()  # Each that it has handed out.
        self.results: list[Result] = []
        self.resume_by: str | None = None  # Names the step that is under way.
        self.steps_taken = lease.steps  # By its task, when its last call ended.
        self.ending: Result | None = None  # For its next leg, if something came between its calls.
        self.turn = Lock()
        self._legs = legs
        self._leg = next(legs, None)

    @property
    def over(self) -> bool:
        return self._leg is None

    @property
    def expects_person(self) -> bool:
        return False

    async def advance(self, calling: Calling) -> Result | None:
        """Return the result of the leg that is held, if one is."""
        while leg := self._leg:
            result = self._ending_for(leg, calling) or await self._take(leg, calling)
            if result.status is Status.APPROVAL_PENDING and result.approval_id:
                return result
            self.results.append(result)
            self._leg = None  # First, so that it is not taken again if the plan raises.
            if result.status is Status.SETTLED:
                self._leg = next(self._legs, None)
        return None

    def _ending_for(self, leg: Leg, calling: Calling) -> Result | None:
        # A step that has begun may have sent its input, so its own result comes first.
        if not self.ending or (self.resume_by and leg.sends):
            return None
        try:
            calling.parts.takeovers.check(self.lease)
        except Refusal as refusal:
            return Result.of(refusal)
        return self.ending

    async def _take(self, leg: Leg, calling: Calling) -> Result:
        lease, resumed = self.lease, self.resume_by
        shared = {key: calling.arguments.get(key) for key in ("intent", "settle_ms")}
        arguments = {**shared, **leg.arguments, "device": lease.phone.id, "approval_id": resumed}
        step = evolve(
            calling,
            agent=evolve(calling.agent, handle=lease.agent.handle),
            tool=leg.tool,
            arguments={key: value for key, value in arguments.items() if value is not None},
            ticket=resumed or new_ticket(),
        )
        if leg.sends:  # Before it starts, since this call may be cut off.
            self.resume_by = step.ticket
        try:
            if lease.ended and not resumed:
                raise lease.ended.refusal()
            result = await leg.run(step)
        except Refusal as refusal:
            result = Result.of(refusal)
            late = calling.parts.clock.seconds() >= calling.deadline
            if late and not resumed and not lease.ended:
                self.resume_by = None  # The step never began, so the next call begins it.
                return under_way(new_ticket(), calling.tool)
        self.resume_by = result.approval_id if result.status is Status.APPROVAL_PENDING else None
        return result


S = TypeVar("S", bound=Series)


class Keeper(Generic[S]):
    """The series of one tool that are under way or held."""

    def __init__(self, pipeline: Pipeline, noun: str, *, twins: bool) -> None:
        """With `twins`, an equal call joins a series only while that waits, and else is another."""
        self._noun = noun
        self._twins = twins
        self._pending: deque[S] = deque(maxlen=_MOST_KEPT)
        self._running: list[S] = []
        pipeline.watch(self._halted)

    def find(self, calling: Calling) -> S | None:
        """The series that this call goes on with. None when it begins one."""
        call = calling.call
        if call.approval_id is None:
            return self._resent(calling, calling.lease)
        for series in self._pending:
            if call.approval_id in series.ids and series.lease.agent.id == calling.agent.id:
                if series.binding != call.binding:
                    raise OTHER_CALL.refusal()
                return series
        own = (it for it in calling.parts.leases.all if it.agent.id == calling.agent.id)
        if any(calling.pipeline.holds(lease.phone.id, call.approval_id) for lease in own):
            raise OTHER_CALL.refusal()
        raise Refusal(
            Status.NOT_FOUND,
            f"This agent has no {self._noun} with that approval_id; the gateway may have "
            "restarted. Some of its steps may have run. Observe, and send only those that remain.",
        )

    async def advance(self, series: S, calling: Calling) -> Result | None:
        """Return the result of the step that is held, if one is."""
        held = None
        async with series.turn:  # A resent call waits, and then finds the same results.
            if series.lease.steps != series.steps_taken:
                series.ending = self._ended_by("Another action")
            self._running.append(series)
            try:
                held = await series.advance(calling)
            finally:
                self._running.remove(series)
                series.steps_taken = series.lease.steps
                if held and held.approval_id:
                    series.ids.add(held.approval_id)
                cut_off = not (series.over or self._twins)
                if (held or cut_off) and series not in self._pending:
                    self._pending.append(series)
        return held

    def _ended_by(self, what: str) -> Result:
        return Result(Status.STALE, f"{what} came in between, so the {self._noun} ended here.")

    def _halted(self, phone_id: str) -> None:
        """A pause or a takeover may be over by the next call, which would then not meet it."""
        for series in self._pending:
            waits = series not in self._running and not series.expects_person
            if waits and series.lease.phone.id == phone_id:
                series.ending = self._ended_by("The person")

    def _resent(self, calling: Calling, lease: Lease) -> S | None:
        """An agent that forgets the id, or resends before it has one, must repeat no step."""
        holds = calling.pipeline.holds
        waiting = [
            *(it for it in self._running if not self._twins or holds(lease.phone.id, it.resume_by)),
            *(it for it in self._pending if not it.over and it.steps_taken == lease.steps),
        ]
        wanted = lease, calling.call.binding
        return next((it for it in waiting if (it.lease, it.binding) == wanted), None)
