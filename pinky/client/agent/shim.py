"""An MCP server for either protocol revision that hands every request on to the gateway."""

from collections.abc import Callable
from typing import Any

import anyio
import mcp_types as types
from mcp import MCPError
from mcp.server.apps import EXTENSION_ID
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from pinky import __version__
from pinky.client.agent.exchange import AnswerLost, Json
from pinky.client.agent.identity import AgentAccess
from pinky.client.agent.relay import relay
from pinky.gateway.tools.definitions import ALL, INSTRUCTIONS
from pinky.model.agents import OLDER_RESOURCE_NOT_FOUND
from pinky.model.errors import PinkyError, Status

UNREACHABLE = "gateway_unreachable"

Context = ServerRequestContext[Any, Any]

_LIST_SECONDS = 2  # Clients list while they start, and Codex allows 10 s for all of that.
_COMPLETE = {"resultType": "complete"}
# For each list, the key in its result.
_LISTS = {
    "tools/list": "tools",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}


class Shim:
    """The handshake is answered here, so that starting never waits for the network."""

    def __init__(self, find_access: Callable[[], AgentAccess], log: Callable[[str], None]) -> None:
        """`find_access` may block. It is asked for each request, so nothing goes stale."""
        self._find_access = find_access
        self._log = log
        self._listed_alone = False
        self.server: Server[Any] = Server("pinky", version=__version__, instructions=INSTRUCTIONS)
        self.server.extensions[EXTENSION_ID] = {}
        for method in _LISTS:
            self.server.add_request_handler(method, types.PaginatedRequestParams, self._list)
        self.server.add_request_handler("tools/call", types.CallToolRequestParams, self._call)
        self.server.add_request_handler(
            "resources/read", types.ReadResourceRequestParams, self._read
        )

    async def serve_stdio(self) -> None:
        """Until the client closes its end, which cancels whatever is under way."""
        changes = NotificationOptions(tools_changed=True, resources_changed=True)
        async with stdio_server() as (reader, writer):
            await self.server.run(
                reader, writer, self.server.create_initialization_options(changes)
            )

    async def _list(self, context: Context, params: object) -> Json:
        with anyio.move_on_after(_LIST_SECONDS):
            try:
                return await self._forward(context)
            except PinkyError as error:
                self._log(str(error))
        self._listed_alone = True
        items = [each.listed for each in ALL.values()] if context.method == "tools/list" else []
        return {_LISTS[context.method]: items, "ttlMs": 0, "cacheScope": "private", **_COMPLETE}

    async def _call(self, context: Context, params: object) -> Json:
        try:
            result = await self._forward(context)
        except AnswerLost as error:
            return _text_result(
                f"{Status.UNCERTAIN} {error} The call may have been carried out, and was not sent "
                "again. Look with phone_observe before you repeat it.",
                is_error=Status.UNCERTAIN.is_error,
            )
        except PinkyError as error:
            self._log(str(error))
            return _text_result(
                f"{UNREACHABLE} Nothing was done. Tell the person this, and leave the fix to "
                f"them: {error}",
                is_error=True,
            )
        await self._announce_lists(context)
        return result

    async def _read(self, context: Context, params: object) -> Json:
        try:
            return await self._forward(context)
        except PinkyError as error:
            raise MCPError(types.INTERNAL_ERROR, f"{UNREACHABLE} {error}") from None
        except MCPError as error:
            if error.code == types.INVALID_PARAMS and _is_older(context):
                raise MCPError(OLDER_RESOURCE_NOT_FOUND, error.message) from None
            raise

    async def _forward(self, context: Context) -> Json:
        async def on_progress(step: Json) -> None:
            await context.session.report_progress(
                step["progress"], step.get("total"), step.get("message")
            )

        access = await anyio.to_thread.run_sync(self._find_access, abandon_on_cancel=True)
        params = context.params or {}
        meta = {**_handshake(context), **(params.get("_meta") or {})}
        return await relay(access, context.method, {**params, "_meta": meta}, on_progress)

    async def _announce_lists(self, context: Context) -> None:
        """The gateway's lists may differ from ours. A newer client knows that from `ttlMs`."""
        if self._listed_alone and _is_older(context):
            self._listed_alone = False
            await context.session.send_tool_list_changed()
            await context.session.send_resource_list_changed()


def _is_older(context: Context) -> bool:
    return context.protocol_version not in MODERN_PROTOCOL_VERSIONS


def _handshake(context: Context) -> Json:
    """What an older client said once, in the form that the gateway takes with each request."""
    if (said := context.session.client_params) is None:
        return {}
    sent = said.model_dump(mode="json", by_alias=True, exclude_none=True)
    return {
        types.CLIENT_CAPABILITIES_META_KEY: sent["capabilities"],
        types.CLIENT_INFO_META_KEY: sent["clientInfo"],
    }


def _text_result(text: str, *, is_error: bool) -> Json:
    return {"content": [{"type": "text", "text": text}], "isError": is_error, **_COMPLETE}
