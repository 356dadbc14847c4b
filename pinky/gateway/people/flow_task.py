"""The task that a person's flow is on one phone."""

import re
from typing import Any

from attrs import evolve, frozen
from twisted.python.failure import Failure

from pinky.flows.values import Flow, HandOff, Launch, Wait
from pinky.gateway.signals import Signal, result_of
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.sequences.flow_steps import deed_of
from pinky.gateway.tools.sequences.replay import Replay
from pinky.gateway.tools.vigil import Vigil
from pinky.model.errors import Refusal, Status
from pinky.model.flow_runs import FlowProgress, RunState
from pinky.model.history import Outcome
from pinky.model.results import Result
from pinky.screen.moved import moved_on

BY_A_PERSON = "A person stopped it."
_FOR_PEOPLE = {
    Status.STOPPED: BY_A_PERSON,
    Status.USER_TOOK_OVER: "A person has taken the phone over.",
    Status.PAUSED: "The phone is paused.",
    Status.LEASE_HELD: "Another task has the phone.",
    Status.DEVICE_LOCKED: "The phone is locked or its screen is off.",
}
_ADVICE_TO_AGENTS = re.compile(r'(?<=\.) [^."]*\b(?:phone_[a-z]+|Observe)\b[^."]*\.')


@frozen
class Prepared:
    name: str
    flow: Flow  # With its values filled in.


class FlowTask:
    def __init__(
        self, calling: Calling, prepared: Prepared, changed: Signal, progress: FlowProgress
    ) -> None:
        self.progress = progress
        self._calling = calling
        self._parts = calling.parts
        self._prepared = prepared
        self._changed = changed
        self._replay: Replay | None = None
        self._stopped_for = ""

    @property
    def _lease(self) -> Lease | None:
        """It has one from the first instant, before the history has the task."""
        lease = self._parts.leases.on(self.progress.device)
        return lease if lease and lease.agent.handle == self.progress.run else None

    def stop(self, reason: str) -> bool:
        if lease := self._lease:
            self._stopped_for = reason
            self._parts.leases.end(lease, Outcome.STOPPED, reason)
        return lease is not None

    def review(self) -> None:
        """Keep the state in line with the phone's."""
        replay, device = self._replay, self.progress.device
        if replay is None or self.progress.state.is_over:
            return
        cards = (it.card for it in self._parts.approvals.waiting if it.card.device == device)
        approval = next((card.id for card in cards), None)
        waits = approval or isinstance(replay.wanted.action, HandOff)
        state = RunState.WAITING if waits else RunState.RUNNING
        if self._lease:
            held = device in self._parts.phones.paused or self._lease.yielded
            self._tell(
                state=RunState.PAUSED if held else state,
                approval=approval,
                step=replay.number,
                doing=deed_of(replay.wanted.action).words,
            )
        self._changed.fire()

    async def run(self) -> None:
        try:
            result = await self._play(await self._acquire())
        except Exception:
            result = result_of(Failure())
        self._finish(result)

    async def _acquire(self) -> Lease:
        device, name, flow = self.progress.device, self._prepared.name, self._prepared.flow
        self._parts.phones.driver(device)  # It knows best why a phone is not there.
        task = f"Flow “{name}”" + f": {flow.task}" * bool(flow.task)
        lease = await self._parts.leases.acquire(self._calling.agent, device, task[:500])
        lease.handed_back = None  # That note was for an earlier task.
        self._tell(task=lease.record.id)
        return lease

    async def _play(self, lease: Lease) -> Result:
        """A pause or a yield holds it, and it goes on at the step that it had not sent."""
        parts, first = self._parts, 1
        while True:
            replay = Replay(lease, "", self._prepared.name, self._prepared.flow, first, self._moved)
            while not replay.over:
                deadline = parts.clock.seconds() + parts.timeouts.call
                await replay.advance(evolve(self._calling, deadline=deadline))
            result, first = replay.results[-1], replay.number
            if result.status is Status.USER_TOOK_OVER and (lease.yielded or lease.put_down):
                if ending := await self._give_way(lease, replay):
                    return ending
                continue
            if result.status is not Status.PAUSED:
                return result
            if replay.sent:
                return Result(Status.UNCERTAIN, "It was paused in the middle of this step.")
            await self._changed.until(
                lambda: lease.ended or lease.phone.id not in parts.phones.paused
            )

    async def _give_way(self, lease: Lease, replay: Replay) -> Result | None:
        """Return why it cannot go on: its next step was made for the screen that it left."""
        parts, left = self._parts, lease.memory.told
        if replay.sent:
            return Result(Status.UNCERTAIN, "A person used the phone in the middle of this step.")

        def is_back() -> bool:
            return not (lease.yielded or lease.phone.id in parts.phones.paused)

        while True:
            with parts.leases.in_use(lease):
                await self._changed.until(lambda: lease.ended or is_back())
            try:
                view = await Vigil(parts, lease).read(parts.clock.seconds() + parts.timeouts.call)
                break
            except Refusal:
                if lease.ended or not lease.yielded:
                    raise
        lease.handed_back, lease.put_down = None, False
        if isinstance(replay.wanted.action, Launch | Wait):
            return None
        if view is None or (left and moved_on(left.snapshot, view.snapshot)):
            return Result(Status.STALE, "A person used the phone, and left it on another screen.")
        return None

    def _moved(self, replay: Replay) -> None:
        self._replay = replay
        self.review()

    def _finish(self, result: Result) -> None:
        state, outcome, reason = RunState.DONE, Outcome.DONE, ""
        if result.status is not Status.SETTLED:
            own_words = _ADVICE_TO_AGENTS.sub("", result.detail.partition("\n")[0])
            reason = self._stopped_for or _FOR_PEOPLE.get(result.status, own_words)
            state, outcome = RunState.FAILED, Outcome.FAILED
            if result.status in (Status.STOPPED, Status.USER_TOOK_OVER):
                state, outcome = RunState.STOPPED, Outcome.STOPPED
        self._replay, at = None, self.progress
        if lease := self._lease:
            summary = f"Step {at.step} of {at.steps}: {reason}" if reason else ""
            self._parts.leases.end(lease, outcome, summary)
        self._tell(state=state, approval=None, reason=reason)

    def _tell(self, **changes: Any) -> None:
        if (now := evolve(self.progress, **changes)) != self.progress:
            self.progress = now
            self._parts.progress.publish(now)
            self._changed.fire()
