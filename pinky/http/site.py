"""A site that checks each request's size, Host and Origin before any route sees it."""

import json
import re
from collections.abc import Callable, Collection, Coroutine, Mapping
from http import HTTPStatus
from io import BytesIO
from typing import Any

from cryptography import x509
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure
from twisted.web import server
from twisted.web.http import parse_qs
from twisted.web.resource import IResource, Resource

from pinky.http.channel import Channel
from pinky.http.lobby import Lobby
from pinky.http.proxy import Address, Proxy, caller_at, parse_address
from pinky.http.streams import Inflow
from pinky.model.clients import MAX_MESSAGE_BYTES
from pinky.model.errors import PinkyError

IDLE_SECONDS = 120  # Of an upload. The lobby has shorter deadlines for the rest.

_log = Logger()
_HEADERS = {
    "Server": "pinky",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "media-src blob:; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; connect-src 'self'"
)
_HOST = re.compile(r"(?:([a-z0-9_.-]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?")


class HttpError(PinkyError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class TakesUploads(Resource):
    """It renders a PUT as soon as the headers are in, and limits `request.inflow` itself."""


class Request(server.Request):
    """Twisted reads a whole body before routing, so the limit has to act here."""

    site: "Site"
    channel: Channel
    inflow: Inflow | None = None
    _received = 0  # Of a body that is kept whole, or is no longer wanted.
    _answered_early = False
    _awaits_invitation = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        channel: Any = self.channel
        channel.wait()
        path, _, query = channel._path.partition(b"?")
        if channel._command == b"PUT" and isinstance(channel.site.route(path), TakesUploads):
            self.site, self.method, self.path = channel.site, b"PUT", path
            self.args = parse_qs(query, True)
            self._begin_upload(length)
        elif length is not None and length > MAX_MESSAGE_BYTES:
            self._refuse_size()

    def handleContentChunk(self, data: bytes) -> None:
        if self.inflow and not self._answered_early:
            self.inflow.feed(data)
            return
        self._received += len(data)
        if self._answered_early:
            if self._received > 4 * MAX_MESSAGE_BYTES:
                self.loseConnection()
        elif self._received > MAX_MESSAGE_BYTES:
            self._refuse_size()
        else:
            super().handleContentChunk(data)
            self.channel.holds(self._received)

    def process(self) -> None:
        if self._answered_early:
            self.loseConnection()
        elif self.inflow:
            self.inflow.end()
        else:
            self.channel.attend()
            super().process()

    def connectionLost(self, reason: Failure) -> None:
        super().connectionLost(reason)
        if self.inflow:
            self.inflow.lose()

    def invite_body(self) -> None:
        """A client that sent `Expect: 100-continue` waits for this."""
        if self._awaits_invitation and not self.gone:
            self.channel.write(b"HTTP/1.1 100 Continue\r\n\r\n")

    def _begin_upload(self, length: int | None) -> None:
        self.channel.attend()
        self.inflow = Inflow(self.wire, length)
        self._awaits_invitation = self.header("Expect").casefold() == "100-continue"
        self.requestHeaders.removeHeader(b"Expect")  # Twisted would invite anyone.
        try:
            self.site.getResourceFor(self).render(self)
        except HttpError:
            self._failed(Failure())

    def _refuse_size(self) -> None:
        message = "The request is larger than the limit of 4 MiB."
        self._answer_early(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, {"error": message})

    def _answer_early(self, status: HTTPStatus, value: object) -> None:
        """Answer at once, but read on: closing now would reset the answer away."""
        self._answered_early = True
        self.content = BytesIO()
        self.channel.wait()
        body = self.json_body(status, value)
        self.setHeader("Connection", "close")
        self.setHeader("Content-Length", str(len(body)))
        self.channel.writeHeaders(
            b"HTTP/1.1", b"%d" % status, self.code_message, self.responseHeaders
        )
        self.channel.write(body)
        if self.inflow:
            self.inflow.take()

    @property
    def gone(self) -> bool:
        return bool(self._disconnected)

    @property
    def wire(self) -> Any:
        return self.channel.transport

    @property
    def certificate(self) -> x509.Certificate | None:
        """The client's, which the TLS handshake has verified."""
        if not self.isSecure():
            return None
        handle = self.wire.getHandle()
        found: x509.Certificate | None = handle.get_peer_certificate(as_cryptography=True)
        return found

    @property
    def origin(self) -> str:
        """scheme://host, as the browser sees it."""
        if proxy := self._proxy:
            return proxy.origin
        scheme, usual = ("https", ":443") if self.isSecure() else ("http", ":80")
        return f"{scheme}://{self.header('Host').lower().removesuffix(usual)}"

    @property
    def is_https(self) -> bool:
        """As the browser sees it."""
        return self.origin.startswith("https:")

    @property
    def caller(self) -> str:
        """The address to count wrong guesses by."""
        address = self._peer
        if proxy := self._proxy:
            address = proxy.client(address, self.header("X-Forwarded-For"))
        return caller_at(address)

    @property
    def _peer(self) -> Address:
        return parse_address(self.client.host)

    @property
    def _proxy(self) -> Proxy | None:
        """The one that this came through. A browser on its machine may also call directly."""
        proxy = self.site.proxy
        if not proxy or not proxy.is_at(self._peer):
            return None
        named = self.header("Origin"), f"https://{self.header('Host').lower()}"
        passed_on = self.header("X-Forwarded-For") or proxy.origin in named
        return proxy if passed_on else None

    def header(self, name: str) -> str:
        values = self.requestHeaders.getRawHeaders(name.encode(), [])
        return b",".join(values).decode("latin-1")

    def json_body(self, status: HTTPStatus, value: object) -> bytes:
        self.setResponseCode(status)
        self.setHeader("Content-Type", "application/json")
        return json.dumps(value).encode()

    def answer(self, status: HTTPStatus, value: object) -> None:
        if self.gone:
            return
        if self.inflow and not self.inflow.complete:
            self._answer_early(status, value)
        else:
            self.write(self.json_body(status, value))
            self.finish()

    def later(self, work: Coroutine[Any, Any, None]) -> int:
        """Answer from a coroutine. An error becomes a message, and never a traceback."""
        Deferred.fromCoroutine(work).addErrback(self._failed)
        return server.NOT_DONE_YET

    def processingFailed(self, reason: Failure) -> Failure:
        self._failed(reason)
        return reason

    def _failed(self, failure: Failure) -> None:
        if isinstance(failure.value, PinkyError):
            status = (
                failure.value.status
                if isinstance(failure.value, HttpError)
                else HTTPStatus.BAD_REQUEST
            )
            message = str(failure.value)
        else:
            _log.failure("A request hit a bug.", failure)
            status, message = HTTPStatus.INTERNAL_SERVER_ERROR, "See the gateway's log."
        if not self.startedWriting:
            self.answer(status, {"error": message})
        elif not self.gone:
            self.wire.abortConnection()  # A client that has stopped reading would hold it open.


class JsonValue(Resource):
    isLeaf = True

    def __init__(self, value: Callable[[], object]) -> None:
        super().__init__()
        self._value = value

    def render_GET(self, request: Request) -> bytes:
        return request.json_body(HTTPStatus.OK, self._value())

    def render_HEAD(self, request: Request) -> bytes:
        """Twisted would log each one's URL."""
        request.setHeader("Content-Length", str(len(self.render_GET(request))))
        return b""


class Site(server.Site):
    noisy = False
    protocol = Channel  # type: ignore[assignment]

    def __init__(
        self,
        reactor: Any,
        routes: Mapping[str, IResource],
        hosts: Collection[str],
        lobby: Lobby,
        proxy: Proxy | None = None,
    ) -> None:
        super().__init__(
            Resource(),
            Request,
            timeout=IDLE_SECONDS,
            reactor=reactor,
            parsePOSTFormSubmission=False,
        )
        self._routes = {path.encode(): resource for path, resource in routes.items()}
        self._hosts = hosts
        self.lobby = lobby
        self.proxy = proxy

    def log(self, request: object) -> None:
        """Keep no access log: the history is the record."""

    def acceptableProtocols(self) -> list[bytes]:
        """The limits in `Request` rest on HTTP/1.1's channel."""
        return [b"http/1.1"]

    def route(self, path: bytes) -> IResource | None:
        return self._routes.get(path) or self._routes.get(path.rstrip(b"/"))

    def getResourceFor(self, request: Request) -> IResource:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        request.setHeader("Content-Security-Policy", _POLICY)
        if not self._is_ours(request):
            raise HttpError(
                HTTPStatus.MISDIRECTED_REQUEST,
                "This gateway does not go by that host name. Add it to the hostnames setting.",
            )
        if request.header("Origin").lower() not in ("", request.origin):
            raise HttpError(
                HTTPStatus.FORBIDDEN,
                "Pages from other origins may not call Pinky. Behind a reverse proxy, check the "
                "public_url and trusted_proxies settings.",
            )
        if "[" not in request.origin:  # A policy cannot name an IPv6 address.
            # Before version 16, Safari's 'self' leaves WebSockets out.
            sockets = request.origin.replace("http", "ws", 1)
            request.setHeader("Content-Security-Policy", f"{_POLICY} {sockets}")
        resource = self.route(request.path)
        if resource is None:
            raise HttpError(HTTPStatus.NOT_FOUND, "Nothing is here. `pinky status` lists the URLs.")
        if not self.lobby.admit(resource, request.caller, request.notifyFinish):
            raise HttpError(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"The limit is {self.lobby.ration} requests at once from one address.",
            )
        return resource

    def _is_ours(self, request: Request) -> bool:
        """A name must be known, against DNS rebinding. The address called needs no listing."""
        found = _HOST.fullmatch(request.header("Host").lower())
        name = (found[1] or found[2]) if found else ""
        try:
            return name in self._hosts or parse_address(name) == parse_address(request.host.host)
        except ValueError:
            return False
