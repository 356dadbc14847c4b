"""A relay on loopback that counts an agent's calls to the gateway, and what it reads."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from attrs import Factory, define
from cryptography import x509
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.interfaces import IStreamClientEndpoint
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.client import URI, Agent, FileBodyProducer, ResponseDone
from twisted.web.http_headers import Headers
from twisted.web.iweb import IAgentEndpointFactory
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site
from zope.interface import implementer

from pinky.client.tls import pinned
from pinky.model.clients import MAX_MESSAGE_BYTES

_CONNECT_SECONDS = 15
_PASSED_ON = (b"accept", b"content-type", b"mcp-")


@define
class Tally:
    calls: int = 0
    characters: int = 0  # Of the text in tools' results and in resources.
    images: int = 0
    tools: set[str] = Factory(set)
    statuses: list[str] = Factory(list)  # The first word of each result.
    unreachable: bool = False

    def note_request(self, message: Any) -> None:
        match message:
            case {"method": "tools/call", "params": {"name": str(tool)}}:
                self.calls += 1
                self.tools.add(tool)

    def note_answer(self, message: Any) -> None:
        match message:
            case {"result": {"content": [*parts]}}:
                texts = [part["text"] for part in parts if "text" in part]
                self.statuses += [text.partition(" ")[0] for text in texts[:1]]
                self.images += sum(part["type"] == "image" for part in parts)
                self.characters += sum(map(len, texts))
            case {"result": {"contents": [*parts]}}:
                self.characters += sum(len(part.get("text", "")) for part in parts)


@implementer(IAgentEndpointFactory)
@define
class _Pinned:
    reactor: Any
    authority: x509.Certificate

    def endpointForURI(self, uri: URI) -> IStreamClientEndpoint:
        plain = HostnameEndpoint(self.reactor, uri.host, uri.port, _CONNECT_SECONDS)
        endpoint: IStreamClientEndpoint = wrapClientTLS(pinned(self.authority), plain)
        return endpoint


class _Reader(Protocol):
    """Cancelling `ended` hangs up, which treq's reader cannot do."""

    transport: Any

    def __init__(self, heard: Callable[[bytes], None]) -> None:
        self._heard = heard
        self.ended: Deferred[None] = Deferred(lambda _: self.transport.stopProducing())

    def dataReceived(self, data: bytes) -> None:
        self._heard(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self.ended.called:
            return
        if reason.check(ResponseDone):
            self.ended.callback(None)
        else:
            self.ended.errback(reason)


class CountingRelay(Resource):
    """The agent gets the relay's own token, so it has no way around the count."""

    isLeaf = True

    def __init__(self, reactor: Any, rpc_url: str, authority: x509.Certificate, token: str) -> None:
        super().__init__()
        self.tally = Tally()
        self.token = secrets.token_hex(24)
        self._gateway = Agent.usingEndpointFactory(reactor, _Pinned(reactor, authority))
        self._gateway_url = f"https://{urlsplit(rpc_url).netloc}/mcp".encode()
        self._gateway_token = token
        self._open = True
        self._port = reactor.listenTCP(0, Site(self, reactor=reactor), interface="127.0.0.1")
        self.url = f"http://127.0.0.1:{self._port.getHost().port}/mcp"

    def close(self) -> None:
        self._open = False
        self._port.stopListening()

    def render(self, request: Any) -> bytes | int:
        shown = (request.getHeader(b"authorization") or b"").partition(b" ")[2].strip()
        if not (self._open and secrets.compare_digest(shown, self.token.encode())):
            request.setResponseCode(HTTPStatus.UNAUTHORIZED)
            request.setHeader("Content-Type", "application/json")
            return b'{"error": "Send PINKY_TOKEN as the header `Authorization: Bearer TOKEN`."}'
        if request.path != b"/mcp":
            request.setResponseCode(HTTPStatus.NOT_FOUND)
            return b""
        body = request.content.read(MAX_MESSAGE_BYTES + 1)
        if len(body) > MAX_MESSAGE_BYTES:
            request.setResponseCode(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return b""
        self.tally.note_request(_parsed(body))
        gone: list[object] = []
        finished = request.notifyFinish()
        forwarding = Deferred.fromCoroutine(self._forward(request, body, gone))

        def hang_up(why: object) -> None:
            """That withdraws the call's approval, as it does without a relay."""
            gone.append(why)
            forwarding.cancel()

        finished.addErrback(hang_up)
        return NOT_DONE_YET

    async def _forward(self, request: Any, body: bytes, gone: list[object]) -> None:
        headers = Headers({"Authorization": [f"Bearer {self._gateway_token}"]})
        _copy(request.requestHeaders, headers)
        answer = bytearray()

        def pass_on(data: bytes) -> None:
            answer.extend(data)
            if not gone:
                request.write(data)

        try:
            producer = FileBodyProducer(BytesIO(body)) if body else None
            response = await self._gateway.request(
                request.method, self._gateway_url, headers, producer
            )
            request.setResponseCode(response.code)
            _copy(response.headers, request.responseHeaders)
            reader = _Reader(pass_on)
            response.deliverBody(reader)
            await reader.ended
        except Exception:
            if not gone:
                self.tally.unreachable |= self._open
                request.transport.abortConnection()
            return
        for line in bytes(answer).splitlines():  # One JSON value, or a stream of events.
            self.tally.note_answer(_parsed(line.removeprefix(b"data:")))
        if not gone:
            request.finish()


def _copy(source: Headers, to: Headers) -> None:
    for name, values in source.getAllRawHeaders():
        if name.lower().startswith(_PASSED_ON) and name.lower() != b"accept-encoding":
            to.setRawHeaders(name, values)


def _parsed(data: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return None
