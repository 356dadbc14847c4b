"""All that an agent's door is handed: the tools, and no way to approve."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout
from twisted.python.failure import Failure

from pinky.gateway.calls import SETTLE_SECONDS, Call
from pinky.gateway.parts import Parts
from pinky.gateway.pipeline import TOO_SLOW, Pipeline
from pinky.gateway.signals import result_of
from pinky.gateway.step import Script
from pinky.gateway.tools import actions, definitions, tasks
from pinky.gateway.tools.actions import Arguments
from pinky.gateway.tools.arguments import invalid, read_arguments
from pinky.gateway.tools.definitions import ACTION_ARGUMENTS, Definition
from pinky.gateway.tools.text_entry import type_text
from pinky.model.agents import Agent
from pinky.model.results import Result
from pinky.screen import quote

_Query = Callable[[Parts, Agent, Arguments], Coroutine[Any, Any, Result]]

_QUERIES: Mapping[str, _Query] = {
    definitions.CONNECT.name: tasks.connect,
    definitions.RELEASE.name: tasks.release,
    definitions.OBSERVE.name: tasks.observe,
    definitions.APPS.name: tasks.apps,
}
_ACTIONS: Mapping[str, Callable[[Arguments], Script]] = {
    definitions.TAP.name: actions.tap,
    definitions.TYPE.name: type_text,
    definitions.SWIPE.name: actions.swipe,
    definitions.KEY.name: actions.key,
    definitions.LAUNCH.name: actions.launch,
}


class Toolbox:
    def __init__(self, parts: Parts, pipeline: Pipeline) -> None:
        self._parts = parts
        self._pipeline = pipeline

    @property
    def definitions(self) -> Sequence[Definition]:
        return list(definitions.ALL.values())

    async def call(self, agent: Agent, tool: str, given: Mapping[str, Any]) -> Result:
        """Always gives a result, unless it is cancelled."""
        try:
            if tool not in definitions.ALL:
                raise invalid(f"There is no tool {quote(tool)}. Use: {', '.join(definitions.ALL)}.")
            arguments = read_arguments(definitions.ALL[tool].schema, given)
            if tool in _ACTIONS:
                return await self._act(agent, tool, actions.without_placeholders(arguments))
            return await self._query(agent, tool, arguments)
        except CancelledError:
            raise
        except Exception:
            return result_of(Failure())

    async def _act(self, agent: Agent, tool: str, arguments: Arguments) -> Result:
        call = Call(
            tool=tool,
            arguments={
                key: value for key, value in arguments.items() if key not in ACTION_ARGUMENTS
            },
            device=arguments.get("device"),
            intent=arguments.get("intent", ""),
            approval_id=arguments.get("approval_id"),
            settle_limit=arguments.get("settle_ms", SETTLE_SECONDS * 1000) / 1000,
        )
        return await self._pipeline.act(agent, call, _ACTIONS[tool](call.arguments))

    async def _query(self, agent: Agent, tool: str, arguments: Arguments) -> Result:
        answer = Deferred.fromCoroutine(_QUERIES[tool](self._parts, agent, arguments))
        try:
            return await answer.addTimeout(self._parts.timeouts.call, self._parts.clock)
        except DeferredTimeout:
            raise TOO_SLOW.refusal() from None
