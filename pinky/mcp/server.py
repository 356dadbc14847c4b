"""The tools and resources as an MCP server of the official SDK."""

import base64
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeVar

import mcp_types as types
from mcp.server.apps import EXTENSION_ID
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from twisted.internet.defer import CancelledError, Deferred

from pinky import __version__
from pinky.gateway.onlooker import Onlooker
from pinky.gateway.tools.definitions import CONNECT, INSTRUCTIONS, Definition
from pinky.gateway.tools.toolbox import Toolbox
from pinky.history.own import OwnHistory
from pinky.mcp import apps, live, resources
from pinky.mcp.bridge import await_deferred, from_twisted
from pinky.mcp.progress import beating
from pinky.model.agents import OLDER_RESOURCE_NOT_FOUND, Agent, Newcomer
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.phones import ImageFormat
from pinky.model.results import Result

T = TypeVar("T")

AGENT_KEY = "pinky.agent"

Context = ServerRequestContext[Any, Any]

_UI: dict[str, dict[str, Any]] = {
    CONNECT.name: {"ui": {"resourceUri": apps.VIEW_URI}},
    live.VIEW.name: {"ui": {"visibility": ["app"]}},
}


class AgentServer:
    def __init__(
        self,
        toolbox: Toolbox,
        onlooker: Onlooker,
        history_of: Callable[[Agent | Newcomer], OwnHistory],
    ) -> None:
        self._toolbox = toolbox
        self._onlooker = onlooker
        self._history_of = history_of
        self._calls: dict[Deferred[Result], tuple[str, str]] = {}
        self._schemas = {each.name: each.schema for each in (*toolbox.definitions, live.VIEW)}
        self.server: Server[Any] = Server(
            "pinky",
            version=__version__,
            instructions=INSTRUCTIONS,
            get_tool_input_schema=self._schemas.get,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=self._list_resources,
            on_list_resource_templates=self._list_templates,
            on_read_resource=self._read_resource,
        )
        self.server.extensions[EXTENSION_ID] = {}

    def cancel(self, agent: Agent | Newcomer, request_id: object) -> None:
        """Without sessions the SDK cannot tell which call a cancellation names."""
        named = [call for call, key in self._calls.items() if key == (agent.id, str(request_id))]
        if len(named) == 1:  # Conversations that share a token also share request ids.
            named[0].cancel()

    async def _list_tools(self, context: Context, params: object) -> types.ListToolsResult:
        if not apps.hosts_apps(context):
            return types.ListToolsResult(tools=[_tool(it) for it in self._toolbox.definitions])
        served = (*self._toolbox.definitions, live.VIEW)
        return types.ListToolsResult(tools=[_tool(it, _UI.get(it.name)) for it in served])

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        agent = _agent(context)
        arguments: Mapping[str, Any] = params.arguments or {}
        if params.name == live.VIEW.name:
            history = self._history_of(agent)
            return _answer(
                *await from_twisted(live.view(self._onlooker, history, agent, arguments))
            )
        device, handle = (str(arguments.get(each) or "").strip() for each in ("device", "handle"))
        call = Deferred.fromCoroutine(self._toolbox.call(agent, params.name, arguments))
        self._calls[call] = agent.id, str(context.request_id)
        try:
            async with beating(context, lambda: self._onlooker.awaited(agent, device, handle)):
                result = await await_deferred(call)
        except CancelledError:
            result = Result(Status.CANCELLED, "The agent cancelled the call.")
        finally:
            del self._calls[call]
        answer = _answer(result, (result.jpeg, ImageFormat.JPEG) if result.jpeg else None)
        if params.name == CONNECT.name and (
            task_id := live.task_begun(self._onlooker, agent.id, arguments, result)
        ):
            answer.meta = {live.TASK_KEY: task_id}
        return answer

    async def _list_resources(
        self, context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        agent, cursor = _agent(context), params.cursor if params else None
        listed = await _or_error(resources.list_tasks(self._history_of(agent), cursor))
        if not cursor and apps.hosts_apps(context):
            listed.resources.insert(0, apps.VIEW)
        return listed

    async def _list_templates(
        self, context: Context, params: object
    ) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[resources.TEMPLATE])

    async def _read_resource(
        self, context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        if params.uri == apps.VIEW_URI:
            return types.ReadResourceResult(contents=[apps.PAGE])
        modern = context.protocol_version in MODERN_PROTOCOL_VERSIONS
        missing = types.INVALID_PARAMS if modern else OLDER_RESOURCE_NOT_FOUND
        task = await _or_error(self._read_task(_agent(context), params.uri), missing)
        return types.ReadResourceResult(contents=[task])

    async def _read_task(self, agent: Agent | Newcomer, uri: str) -> types.TextResourceContents:
        if isinstance(agent, Newcomer):
            raise resources.unknown(uri)
        veil = self._onlooker.veil(agent.scope)
        return await resources.read_task(self._history_of(agent), veil, uri)


def _agent(context: Context) -> Agent | Newcomer:
    assert context.request is not None
    agent: Agent | Newcomer = context.request.scope[AGENT_KEY]
    return agent


def _tool(definition: Definition, meta: dict[str, Any] | None = None) -> types.Tool:
    return types.Tool.model_validate({**definition.listed, "_meta": meta})


def _answer(result: Result, image: live.Image | None) -> types.CallToolResult:
    # No structured content: beside it, some clients drop the text and the image.
    content: list[types.ContentBlock] = [types.TextContent(text=result.text)]
    if image:
        data = base64.b64encode(image[0]).decode()
        content.append(types.ImageContent(data=data, mime_type=f"image/{image[1]}"))
    return types.CallToolResult(content=content, is_error=result.status.is_error)


async def _or_error(work: Coroutine[Any, Any, T], refused: int = types.INVALID_PARAMS) -> T:
    try:
        return await from_twisted(work)
    except PinkyError as error:
        code = refused if isinstance(error, Refusal) else types.INTERNAL_ERROR
        raise MCPError(code, str(error)) from None
