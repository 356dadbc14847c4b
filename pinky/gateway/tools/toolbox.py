"""All that an agent's door is handed: the tools, and no way to approve."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve
from twisted.internet.defer import CancelledError
from twisted.python.failure import Failure

from pinky.gateway.approvals.admissions import Admissions
from pinky.gateway.parts import Parts
from pinky.gateway.signals import result_of
from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tools import definitions, news
from pinky.gateway.tools.arguments import invalid, read_arguments
from pinky.gateway.tools.calling import Arguments, Calling
from pinky.gateway.tools.definitions import Definition
from pinky.gateway.tools.runners import RUNNERS
from pinky.gateway.tools.sequences.batches import Batches
from pinky.gateway.tools.sequences.flow_tool import FlowTool
from pinky.model.agents import Agent, Newcomer
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result
from pinky.screen import quote

_WHOLE_SCREEN = (definitions.CONNECT.name, definitions.OBSERVE.name, definitions.HANDOFF.name)


class Toolbox:
    def __init__(
        self,
        parts: Parts,
        pipeline: Pipeline,
        admissions: Admissions,
        answered: Callable[[str, Status, float], None],
    ) -> None:
        """`answered` hears of each call's tool, status and seconds."""
        self._answered = answered
        self._admissions = admissions
        self._parts = parts
        self._pipeline = pipeline
        self._runners = {
            **RUNNERS,
            definitions.BATCH.name: Batches(pipeline).run,
            definitions.FLOW.name: FlowTool(pipeline).run,
        }

    @property
    def definitions(self) -> Sequence[Definition]:
        return list(definitions.ALL.values())

    async def call(self, agent: Agent | Newcomer, tool: str, given: Mapping[str, Any]) -> Result:
        """Always gives a result, unless it is cancelled."""
        began, status = self._parts.clock.seconds(), Status.CANCELLED
        try:
            result = await self._call(agent, tool, given)
            status = result.status
            return result
        finally:
            self._answered(tool, status, self._parts.clock.seconds() - began)

    async def _call(self, agent: Agent | Newcomer, tool: str, given: Mapping[str, Any]) -> Result:
        try:
            if tool not in definitions.ALL:
                raise invalid(f"There is no tool {quote(tool)}. Use: {', '.join(definitions.ALL)}.")
            arguments = read_arguments(definitions.ALL[tool].schema, given)
            deadline = self._parts.clock.seconds() + self._parts.timeouts.call
            if isinstance(agent, Newcomer):
                agent = await self._admit(agent, tool, arguments, deadline)
            calling = Calling(
                parts=self._parts,
                pipeline=self._pipeline,
                agent=evolve(agent, handle=_handle(arguments)),
                tool=tool,
                arguments=arguments,
                deadline=deadline,
            )
            try:
                result = await self._runners[tool](calling)
            except Refusal as refusal:
                result = Result.of(refusal)
            return await _with_news(calling, result)
        except CancelledError:
            raise
        except Exception:
            return result_of(Failure())

    async def _admit(
        self, newcomer: Newcomer, tool: str, arguments: Arguments, deadline: float
    ) -> Agent:
        if tool != definitions.CONNECT.name:
            raise Refusal(
                Status.NOT_CONNECTED, "A person must approve this agent. Call phone_connect."
            )
        # Leave a third of the call's time for the first read of the screen.
        deadline -= self._parts.timeouts.call / 3
        return await self._admissions.wait(
            newcomer, arguments["task"], arguments.get("approval_id"), deadline
        )


def _handle(arguments: Arguments) -> str:
    given: str = arguments.get("handle", "").strip()
    return given or (f"h_{secrets.token_hex(4)}" if arguments.get("separate") else "")


async def _with_news(calling: Calling, result: Result) -> Result:
    try:
        lease = calling.lease
    except Refusal:
        return result
    if calling.tool == definitions.RELEASE.name:  # That lease is another phone's.
        return result
    taken = result.status is Status.USER_TOOK_OVER
    if taken:
        with suppress(Refusal):
            result = await calling.in_time(news.with_screen(calling.parts, lease, result))
    looked = taken or (result.status is Status.SETTLED and calling.tool in _WHOLE_SCREEN)
    return news.with_news(calling.parts, lease, result, looked=looked)
