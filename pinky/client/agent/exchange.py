"""One MCP request to the gateway and its answer, for a caller that blocks or one that does not.

This speaks the revision without sessions, where hanging up cancels the request. Each request has
a connection of its own: a kept one that had died would look like a lost answer. The SDK's client
cannot tell whether a request has arrived, and fails on an answer that comes while it closes.
"""

import json
import secrets
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import httpx2
from mcp import MCPError
from mcp.shared import inbound
from mcp_types import INVALID_REQUEST, PROTOCOL_VERSION_META_KEY
from mcp_types.version import LATEST_MODERN_VERSION

from pinky.client.agent.identity import ENROL_AGAIN, AgentAccess, NoGateway
from pinky.model.clients import MAX_MESSAGE_BYTES
from pinky.model.errors import PinkyError

Json = dict[str, Any]

# The gateway answers within 45 s, and Codex gives up after 60 s.
_TIMEOUT = httpx2.Timeout(50, connect=5)


class UnknownAgent(PinkyError):
    pass


class Untrusted(PinkyError):
    """What answers has not shown that it is the gateway."""


class AnswerLost(PinkyError):
    """The request may have been carried out. After any other PinkyError, it was not."""


def exchange(access: AgentAccess, method: str, params: Mapping[str, Any]) -> Json:
    """Block for the result, or raise the gateway's MCPError.

    With no thread or event loop, whatever interrupts it also hangs up.
    """
    request = request_for(access, method, params)
    with (
        explaining(access),
        httpx2.Client(**settings(access)) as http,
        http.stream(**request) as response,
    ):
        if not is_stream(response):
            response.read()
            return whole_answer(access, response)
        for event in httpx2.EventSource(response, max_event_size=None):
            match json.loads(event.data or "null"):
                case {"result": _} | {"error": _} as answer:
                    return result_in(answer)
    raise lost(access)


def settings(access: AgentAccess) -> dict[str, Any]:
    """For httpx2. The gateway is on loopback or the owner's network, never behind a web proxy."""
    return {
        "verify": access.verify,
        "headers": access.headers,
        "timeout": _TIMEOUT,
        "trust_env": False,
    }


def request_for(access: AgentAccess, method: str, params: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of httpx2's `stream`. `_meta` holds the client's capabilities."""
    meta = {**params["_meta"], PROTOCOL_VERSION_META_KEY: LATEST_MODERN_VERSION}
    message = {
        "jsonrpc": "2.0",
        "id": secrets.token_hex(8),  # Another client of this agent may cancel its own by number.
        "method": method,
        "params": {**params, "_meta": meta},
    }
    if len(body := json.dumps(message).encode()) > MAX_MESSAGE_BYTES:
        raise MCPError(INVALID_REQUEST, f"A request may be {MAX_MESSAGE_BYTES >> 20} MiB at most.")
    headers = _headers(method, params)
    return {"method": "POST", "url": access.mcp_url, "content": body, "headers": headers}


@contextmanager
def explaining(access: AgentAccess) -> Iterator[None]:
    try:
        yield
    except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
        raise _not_connected(access, error) from None
    except (httpx2.RequestError, ValueError):
        raise lost(access) from None


def lost(access: AgentAccess) -> AnswerLost:
    return AnswerLost(f"The connection to the gateway at {access.url} broke before it answered.")


def is_stream(response: httpx2.Response) -> bool:
    return bool(response.headers.get("Content-Type", "").startswith("text/event-stream"))


def _headers(method: str, params: Mapping[str, Any]) -> dict[str, str]:
    headers = {
        "Accept": "application/json, text/event-stream",
        "Content-Type": "application/json",
        inbound.MCP_PROTOCOL_VERSION_HEADER: LATEST_MODERN_VERSION,
        inbound.MCP_METHOD_HEADER: method,
    }
    if key := inbound.NAME_BEARING_METHODS.get(method):
        headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(params[key])
    return headers


def result_in(answer: Json) -> Json:
    if error := answer.get("error"):
        raise MCPError(error["code"], error["message"], error.get("data"))
    return dict(answer["result"])


def whole_answer(access: AgentAccess, response: httpx2.Response) -> Json:
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        fix = "Set PINKY_TOKEN to one from `pinky agent add`." if access.headers else ENROL_AGAIN
        raise UnknownAgent(f"The gateway at {access.url} does not know this agent. {fix}")
    is_json = response.headers.get("Content-Type", "").startswith("application/json")
    answer: Json = response.json() if is_json else {}
    match answer:
        case {"jsonrpc": "2.0"}:
            return result_in(answer)
        case {"error": str(why)} if response.is_client_error:
            raise PinkyError(f"The gateway at {access.url} refused the request: {why}")
    problem = f"{access.mcp_url} answered with HTTP {response.status_code}, and not in MCP."
    raise PinkyError(problem) if response.is_client_error else AnswerLost(problem)


def _not_connected(access: AgentAccess, error: BaseException) -> PinkyError:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if not isinstance(cause, ssl.SSLCertVerificationError):
        return NoGateway(
            f"No gateway answers at {access.url}. Check that `twistd pinky` runs there, "
            "and that this machine is on its network."
        )
    if access.headers:
        return Untrusted(
            f"The certificate of {access.url} is not trusted ({cause.verify_message}). "
            "Name its CA's file in SSL_CERT_FILE, or enrol this agent with `pinky enrol`."
        )
    return Untrusted(
        f"The server key at {access.url} has changed ({cause.verify_message}): what answers is "
        "not the gateway that this agent enrolled with. Unless its owner has set it up afresh, "
        f"something is posing as it. {ENROL_AGAIN}"
    )
