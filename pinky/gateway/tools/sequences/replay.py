"""One run of a flow on one phone. Each input is a step of the pipeline.

See docs/history/replaying.md.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from pinky.flows import values
from pinky.flows.parameters import BadValues, filled
from pinky.flows.values import Flow
from pinky.gateway.approvals.cards import under_way
from pinky.gateway.steps.journal import ATTEMPT
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.calling import Calling, new_ticket
from pinky.gateway.tools.runners import RUNNERS
from pinky.gateway.tools.sequences.flow_steps import deed_of, perform
from pinky.gateway.tools.sequences.seeking import GO_ON, Mismatch, Search, locate
from pinky.gateway.tools.sequences.series import Leg, Series
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result
from pinky.screen import quote


def with_values(flow: Flow, given: Mapping[str, Any]) -> Flow:
    """As JSON brings them, where a count may be a number and an unused one null."""
    for name, value in given.items():
        if isinstance(value, bool | list | dict):
            raise BadValues(f"The value of {quote(name[:50])} must be text or a number.")
    return filled(flow, {name: str(value) for name, value in given.items() if value is not None})


class Replay(Series):
    """It has its own copy of the flow, so an edit of the file is for the next run."""

    def __init__(
        self,
        lease: Lease,
        binding: str,
        name: str,
        flow: Flow,
        first: int = 1,
        moved: Callable[["Replay"], None] = lambda _: None,
    ) -> None:
        self.name = name
        self.flow = flow
        self.first = first
        self.number = first  # Of the step that it is at, or ended at.
        self.answers: dict[int, str] = {}  # What the person said, by step.
        self._id = secrets.token_hex(4)  # So that no other run joins a step that this one holds.
        self._moved = moved
        self._step: Step | None = None
        self._unmet = ""
        super().__init__(lease, binding, self._plan())

    @property
    def wanted(self) -> values.Step:
        return self.flow.steps[self.number - 1]

    @property
    def expects_person(self) -> bool:
        return isinstance(self.wanted.action, values.HandOff)

    @property
    def sent(self) -> bool:
        """Whether some of the step that it is at went to the phone."""
        return bool(self._step and self._step.sent)

    @property
    def _place(self) -> str:
        return f"Flow “{self.name}”, step {self.number} of {len(self.flow.steps)}"

    def _plan(self) -> Iterator[Leg]:
        for number in range(self.first, len(self.flow.steps) + 1):
            self.number, self._step = number, None
            self._moved(self)
            yield from self._legs_of(self.wanted.action)

    def _legs_of(self, action: values.Action) -> Iterator[Leg]:
        deed = deed_of(action)
        noted = {"flow": self.name, "run": self._id, "step": self.number}
        attempt = {**noted, ATTEMPT: deed.words}
        match action:
            case values.HandOff():
                yield Leg(deed.tool, deed.arguments, self._hand_off, sends=False)
            case values.Ask(details=details):
                details = "\n".join(filter(None, (f"{self._place}.", details)))
                yield Leg(deed.tool, {**deed.arguments, **noted, "details": details}, self._ask)
            case values.Wait():
                yield Leg(deed.tool, deed.arguments, self._wait, sends=False)
                if self._unmet:
                    yield Leg(deed.tool, attempt, partial(self._as_step, self._give_up))
            case _:
                if values.needs_app(action):
                    seeking = {**noted, "intent": f"{self._place}: looking for its target"}
                    yield from Search(self.lease, self.wanted).legs(seeking)
                yield Leg(deed.tool, {**deed.arguments, **attempt}, self._act)

    async def _act(self, calling: Calling) -> Result:
        async def script(step: Step) -> None:
            self._step = step
            view = await step.look()
            found = locate(self.wanted, view)
            if isinstance(found, Mismatch):
                raise step.with_screen(Status.NOT_FOUND, found.why, view)
            await perform(step, self.wanted.action, found, calling.parts.credentials)
            if self.number == len(self.flow.steps):  # Nobody was told of the screens before.
                self.lease.memory.in_step = False

        return await self._as_step(script, calling)

    async def _as_step(self, script: Script, calling: Calling) -> Result:
        why = calling.arguments.get("intent") or self.wanted.intent
        return await calling.act(script, intent=f"{self._place}: {why}" if why else self._place)

    async def _wait(self, calling: Calling) -> Result:
        result = await RUNNERS[calling.tool](calling)
        view = self.lease.memory.told
        if result.status is Status.NOT_FOUND:
            self._unmet = f"The wait ran out · {result.detail.splitlines()[0]}"
        elif result.status is Status.SETTLED and view:
            found = locate(self.wanted, view)
            self._unmet = found.why if isinstance(found, Mismatch) else ""
        return GO_ON if self._unmet else result

    async def _give_up(self, step: Step) -> None:
        """As a step, so that the history keeps the screen."""
        raise step.with_screen(Status.NOT_FOUND, self._unmet, await step.look())

    async def _ask(self, calling: Calling) -> Result:
        result = await RUNNERS[calling.tool](calling)
        if result.status is Status.SETTLED:
            self.answers[self.number] = result.detail.splitlines()[0]
        return result

    async def _hand_off(self, calling: Calling) -> Result:
        if self.lease.ended:  # The tool itself would wait for a phone that has no task.
            raise self.lease.ended.refusal()
        try:
            result = await RUNNERS[calling.tool](calling)
        except Refusal as refusal:
            # That is also how the call's time runs out.
            if refusal.status is not Status.DEVICE_OFFLINE or self.lease.ended:
                raise
            return under_way(new_ticket(), calling.tool)
        if result.status is Status.APPROVAL_PENDING:
            return under_way(new_ticket(), calling.tool)
        if note := self.lease.handed_back:
            self.answers[self.number] = f"the person's note: {quote(note)}"
        self.lease.handed_back = None  # The flow asked for it, so its next step may act.
        return result
