"""A person's connection to the gateway."""

import json
import socket
from collections.abc import Callable
from itertools import count
from typing import Any, cast

from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.defer import TimeoutError as DeferredTimeout
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.python.failure import Failure

from pinky.client.media.streams import Item, Stream, stream_id
from pinky.client.person.renewal import keep_fresh
from pinky.client.tls import pinned
from pinky.home import Home
from pinky.model.errors import PinkyError
from pinky.model.rpc import RpcError
from pinky.profile import Profile

_CONNECT_SECONDS = 15
_CALL_SECONDS = 45
_SLOW_CALLS = {"history.wipe": 3600}  # A million steps take minutes.
_RECEIVE_BYTES = 128 * 1024  # More would only hold old frames for a slow reader.
_CLOSED = "The connection to the gateway has closed."
_UNKNOWN = (
    "The gateway does not know this client as a person's, or has revoked it. Enrol it with a new "
    "link, or on the gateway's own machine run `pinky recover`."
)
_INSECURE = (
    "No secure connection could be made: what answers is not the gateway that this client "
    "enrolled with, or one machine's clock is far off."
)
_START = "Start it with `twistd pinky`."

Listener = Callable[[str, Any], None]


class Unreachable(PinkyError):
    pass


class Refused(Unreachable):
    """The gateway does not know this client, so trying again is no use."""


def locate(home: Home) -> tuple[str, Profile]:
    """The URL of the gateway that this data folder belongs to, and the identity to show it."""
    profile = Profile.load(home.client)
    if profile.has_expired:
        fix = "Remove that folder and enrol with a new link" if profile.url else "Run `pinky init`"
        raise PinkyError(f"The certificate in {home.client} has expired. {fix}.")
    try:
        url = profile.url or home.address.read_text().strip()
    except FileNotFoundError:
        raise Unreachable(f"No gateway runs on {home.path}. {_START}") from None
    keep_fresh(home.client, profile, url)
    return url, profile


class _Wire(WebSocketClientProtocol):
    def __init__(self) -> None:
        super().__init__()
        self.opened: Deferred[None] = Deferred()
        self.ended: Deferred[int | None] = Deferred()
        self.heard = 0
        self.replies: dict[int, Deferred[Any]] = {}
        self.listeners: list[Listener] = []
        self.streams: dict[int, Stream] = {}

    def dataReceived(self, data: bytes) -> None:
        self.heard += len(data)
        super().dataReceived(data)

    def onOpen(self) -> None:
        self.opened.callback(None)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if isBinary:
            if stream := self.streams.get(stream_id(payload)):
                stream.receive(payload)
            return
        message = json.loads(payload)
        if "method" in message:
            for listener in self.listeners:
                listener(message["method"], message["params"])
        # The gateway cannot name a request that it could not read, which is the latest.
        elif reply := self.replies.pop(message["id"] or max(self.replies, default=0), None):
            if "error" in message:
                reply.errback(RpcError(message["error"]["code"], message["error"]["message"]))
            else:
                reply.callback(message["result"])

    def connectionLost(self, reason: Failure) -> None:  # type: ignore[override]
        super().connectionLost(reason)
        if not self.opened.called:
            refused = "401" in (self.wasNotCleanReason or "")
            self.opened.errback(Refused(_UNKNOWN) if refused else Unreachable(_INSECURE))
        self.ended.callback(self.remoteCloseCode)
        while self.replies:
            why = f" {self.remoteCloseReason}" if self.remoteCloseReason else ""
            lost = Unreachable(f"The connection to the gateway closed before it answered.{why}")
            self.replies.popitem()[1].errback(lost)
        for stream in list(self.streams.values()):
            stream.end(Failure(Unreachable(_CLOSED)))


class RpcClient:
    def __init__(self, reactor: Any, wire: _Wire) -> None:
        self.reactor = reactor
        self._wire = wire
        self._ids = count(1)

    @classmethod
    async def connect(cls, reactor: Any, url: str, profile: Profile) -> "RpcClient":
        factory = WebSocketClientFactory(url, reactor=reactor)
        factory.protocol = _Wire
        factory.setProtocolOptions(openHandshakeTimeout=0)
        endpoint = wrapClientTLS(
            pinned(profile.authority, profile),
            HostnameEndpoint(reactor, factory.host, factory.port, _CONNECT_SECONDS),
        )
        try:
            wire = cast(_Wire, await endpoint.connect(factory))
        except (ConnectError, ConnectingCancelledError, DNSLookupError):
            raise Unreachable(f"No gateway answers at {url}. {_START}") from None
        try:
            await wire.opened.addTimeout(_CONNECT_SECONDS, reactor)
        except (DeferredTimeout, CancelledError):
            wire.dropConnection(abort=True)
            raise Unreachable(f"The gateway at {url} does not answer. See its log.") from None
        return cls(reactor, wire)

    def listen(self, listener: Listener) -> None:
        """Hear each pushed event's name and parameters."""
        self._wire.listeners.append(listener)

    def when_closed(self, callback: Callable[[int | None], object]) -> None:
        """Hear the gateway's closing code, if it gave one, before the calls under way fail."""
        self._wire.ended.addCallback(callback)

    @property
    def bytes_heard(self) -> int:
        return self._wire.heard

    def ping(self) -> None:
        """Its answer shows only in `bytes_heard`."""
        self._wire.sendPing()

    async def call(self, method: str, /, **params: object) -> Any:
        request_id = next(self._ids)
        self._send({"id": request_id, "method": method, "params": params})
        reply: Deferred[Any] = Deferred()
        self._wire.replies[request_id] = reply
        seconds = _SLOW_CALLS.get(method, _CALL_SECONDS)
        try:
            return await reply.addTimeout(seconds, self.reactor)
        except DeferredTimeout:
            raise Unreachable(f"The gateway did not answer within {seconds} s.") from None
        finally:
            self._wire.replies.pop(request_id, None)

    def notify(self, method: str, /, **params: object) -> None:
        """A call that gets no reply, not even when it fails."""
        self._send({"method": method, "params": params})

    async def stream(self, method: str, device: str, show: Callable[[Item], object]) -> Stream:
        """Open `streams.watch` or `streams.listen`. `show` is first called after this returns."""
        opened = (await self.call(method, device=device))["stream"]
        tls: Any = self._wire.transport
        tls.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BYTES)

        def forget() -> None:
            del self._wire.streams[opened]
            if self._is_open:
                self.notify("streams.leave", stream=opened)

        self._wire.streams[opened] = Stream(show, forget)
        return self._wire.streams[opened]

    def close(self) -> None:
        if self._is_open:
            self._wire.sendClose(1000)

    def abort(self) -> None:
        """Close without waiting for the other end."""
        self._wire.dropConnection(abort=True)

    @property
    def _is_open(self) -> bool:
        return bool(self._wire.state == self._wire.STATE_OPEN)

    def _send(self, message: dict[str, object]) -> None:
        if not self._is_open:
            raise Unreachable(_CLOSED)
        self._wire.sendMessage(json.dumps({"jsonrpc": "2.0", **message}).encode())
