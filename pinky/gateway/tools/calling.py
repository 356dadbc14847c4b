"""One call of a tool, and the ways in which it can be carried out."""

import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, TypeVar

from attrs import evolve, frozen
from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout

from pinky.gateway.parts import Parts
from pinky.gateway.steps.calls import SETTLE_SECONDS, Call
from pinky.gateway.steps.pipeline import TOO_SLOW, Pipeline
from pinky.gateway.steps.step import Script
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools.definitions import SHARED_ARGUMENTS
from pinky.model.agents import Agent
from pinky.model.results import Result

T = TypeVar("T")
Arguments = Mapping[str, Any]


def new_ticket() -> str:
    return f"wait_{secrets.token_hex(5)}"


@frozen(kw_only=True)
class Calling:
    parts: Parts
    pipeline: Pipeline
    agent: Agent
    tool: str
    arguments: Arguments  # Checked against the tool's schema.
    deadline: float  # By when the agent must have its answer.
    ticket: str | None = None  # See `Call`.

    @property
    def lease(self) -> Lease:
        return self.parts.leases.find(self.agent, self.arguments.get("device"))

    @property
    def call(self) -> Call:
        given = self.arguments
        return Call(
            tool=self.tool,
            arguments={key: value for key, value in given.items() if key not in SHARED_ARGUMENTS},
            device=given.get("device"),
            intent=given.get("intent", ""),
            approval_id=given.get("approval_id"),
            settle_limit=given.get("settle_ms", SETTLE_SECONDS * 1000) / 1000,
            ticket=self.ticket,
        )

    async def act(self, script: Script, **changes: Any) -> Result:
        """As one step of the pipeline. `changes` are to the fields of its `Call`."""
        call = evolve(self.call, **changes)
        return await self.pipeline.act(self.agent, call, script, self.deadline)

    async def run_errands(self, script: Script) -> Result:
        """As a step that does not look at the screen, and may outlast this call."""
        return await self.act(script, looks=False, ticket=self.ticket or new_ticket())

    async def in_time(self, work: Coroutine[Any, Any, T]) -> T:
        """For work that sends nothing, and so can be given up."""
        clock = self.parts.clock
        answer = Deferred.fromCoroutine(work)
        try:
            return await answer.addTimeout(max(0, self.deadline - clock.seconds()), clock)
        except DeferredTimeout:
            raise TOO_SLOW.refusal() from None


Runner = Callable[[Calling], Awaitable[Result]]
