"""Sends one MCP request to the gateway, at most once, from an event loop."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import httpx2

from pinky.client.agent import exchange
from pinky.client.agent.exchange import Json
from pinky.client.agent.identity import AgentAccess


async def relay(
    access: AgentAccess,
    method: str,
    params: Mapping[str, Any],
    on_progress: Callable[[Json], Awaitable[None]] | None = None,
) -> Json:
    """Return the result, or raise the gateway's MCPError."""
    request = exchange.request_for(access, method, params)
    with exchange.explaining(access):
        async with (
            httpx2.AsyncClient(**exchange.settings(access)) as http,
            http.stream(**request) as response,
        ):
            if not exchange.is_stream(response):
                await response.aread()
                return exchange.whole_answer(access, response)
            async for event in httpx2.EventSource(response, max_event_size=None):
                match json.loads(event.data or "null"):
                    case {"method": "notifications/progress", "params": progress} if on_progress:
                        await on_progress(progress)
                    case {"result": _} | {"error": _} as answer:
                        return exchange.result_in(answer)
    raise exchange.lost(access)
