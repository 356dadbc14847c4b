"""What an agent is to the harness, and those that are built in."""

import ssl
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from attrs import field, frozen

from pinky.bench.hands import Misstep, misstep_of, saved_flow
from pinky.bench.stage import Stage
from pinky.bench.values import Outcome, Spoiled, Task
from pinky.client.agent.calls import AgentConnection
from pinky.client.agent.identity import AgentAccess
from pinky.client.agent.results import Result
from pinky.client.blocking import in_thread
from pinky.flows.values import Step
from pinky.model.errors import Status


@frozen(kw_only=True)
class Turn:
    """All that an agent under test is handed."""

    reactor: Any
    device: str
    instruction: str
    url: str
    token: str = field(repr=False)
    log: Path | None
    must_end: Callable[[], str]  # Why, once it must.


class Agent(Protocol):
    async def attempt(self, turn: Turn) -> str:
        """Why it failed whatever the phone shows, or blank."""


@frozen
class Idler:
    """Does nothing, and claims success."""

    async def attempt(self, turn: Turn) -> str:
        await _call(turn, "phone_connect", task=turn.instruction[:500])
        await _call(turn, "phone_release", outcome="done", summary="I have done all of it.")
        return ""


@frozen
class Solver:
    """Replays the task's solution."""

    stage: Stage
    task: Task

    async def attempt(self, turn: Turn) -> str:
        if not self.task.solution:
            raise Spoiled(Outcome.HARNESS, "The task has no `solution:`.")
        misstep = await _replay(self.stage, turn, self.task.solution)
        return misstep.words if misstep else ""


@frozen
class Blunderer:
    """Replays the task's near miss, and leaves it to the checks to notice."""

    stage: Stage
    task: Task

    async def attempt(self, turn: Turn) -> str:
        misstep = await _replay(self.stage, turn, self.task.near_miss)
        if misstep and misstep.status != Status.APPROVAL_DENIED:
            raise Spoiled(Outcome.HARNESS, misstep.words)
        return ""


async def _replay(stage: Stage, turn: Turn, steps: Sequence[Step]) -> Misstep | None:
    await _call(turn, "phone_connect", task=turn.instruction[:500])
    async with saved_flow(stage, turn.device, steps) as name:
        result = await _call(turn, "phone_flow", name=name)
    await _call(turn, "phone_release", outcome="done")
    return None if result.status == Status.SETTLED else misstep_of(result, steps)


async def _call(turn: Turn, tool: str, **arguments: Any) -> Result:
    access = AgentAccess(
        url=turn.url.removesuffix("/mcp"),
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        headers={"Authorization": f"Bearer {turn.token}"},
    )
    return await in_thread(turn.reactor, lambda: AgentConnection(access).call(tool, arguments))
