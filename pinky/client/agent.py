"""An agent's connection to the gateway, through the official MCP client, without async."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from anyio.from_thread import start_blocking_portal
from httpx2 import AsyncClient
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import TextContent

CallTool = Callable[..., str]

_SECONDS = 60


@contextmanager
def connect_agent(url: str, token: str) -> Iterator[CallTool]:
    """Yield a function that calls a tool by name and returns the text of its result."""

    @asynccontextmanager
    async def connected() -> AsyncIterator[Client]:
        headers = {"Authorization": f"Bearer {token}"}
        # The gateway is on loopback or the owner's network, never behind a web proxy.
        async with AsyncClient(headers=headers, timeout=_SECONDS, trust_env=False) as http:
            transport = streamable_http_client(
                url, http_client=http, keep_open_on_network_error=True
            )
            async with Client(transport) as client:
                yield client

    failure: BaseException | None = None
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(connected()) as client,
    ):

        def call(tool: str, /, **arguments: object) -> str:
            result = portal.call(client.call_tool, tool, arguments)
            return "\n".join(each.text for each in result.content if isinstance(each, TextContent))

        try:
            yield call
        except BaseException as error:  # Thrown into the client, it would come back in groups.
            failure = error
    if failure:
        raise failure
