"""One person's WebSocket, from its opening to its end."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from autobahn.twisted.websocket import WebSocketServerProtocol
from twisted.internet.defer import Deferred
from twisted.internet.task import Cooperator
from twisted.python.failure import Failure

from pinky.gateway.signals import cancel
from pinky.model.clients import MAX_MESSAGE_BYTES, Client
from pinky.model.rpc import Closing
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.downloads import Downloads
from pinky.rpc.hands import Hands, Touching
from pinky.rpc.inlet import Inlet
from pinky.rpc.outlet import Outlet
from pinky.rpc.presence import Presence
from pinky.rpc.session import Session, too_large
from pinky.rpc.streams import Streams
from pinky.rpc.uploads import Uploads

_MAX_CALLS_AT_ONCE = 64
_LINGER_SECONDS = 5  # For a client to read the last that it was sent.
_REASONS = {
    Closing.GOING_AWAY: "The gateway is shutting down.",
    Closing.OVER_LIMIT: f"The limit is {_MAX_CALLS_AT_ONCE} calls at once.",
    Closing.REVOKED: "This client was revoked.",
    Closing.RIGHTS_CHANGED: "Your rights or your passphrase changed. Connect again.",
}


def encode(message: object) -> bytes:
    return json.dumps(message).encode()


class Connection(WebSocketServerProtocol):
    def __init__(
        self,
        reactor: Any,
        backend: Backend,
        client: Client,
        origin: str,
        touching: Touching,
        turns: Cooperator,
        enlist: Callable[["Connection"], Callable[[], object]],
    ) -> None:
        super().__init__()
        assert client.person
        self._reactor = reactor
        self._tethers = backend.identities.registry.tethers
        self._enlist = enlist
        self._turns = turns
        self._inlet: Inlet | None = None
        self._outlet = Outlet(self)
        self.caller = Caller(
            client=client,
            person=client.person,
            origin=origin,
            presence=Presence(reactor, backend.identities.attendance, client.person),
            streams=Streams(self._outlet),
            hands=Hands(backend.control, client.signature, touching),
            uploads=Uploads(reactor, backend.control.deliveries, client.signature),
            downloads=Downloads(reactor),
        )
        self._session = Session(backend, self.caller, self._reply)
        self._held = ExitStack()
        self._held.callback(self._session.close)
        self._abort = None

    def dataReceived(self, data: bytes) -> None:
        if self._inlet:
            self._inlet.feed(data)
        else:  # The handshake cannot wait, or a revocation could come before the tether.
            super().dataReceived(data)

    def onOpen(self) -> None:
        self._inlet = Inlet(self._turns, self.transport, super().dataReceived)
        self._outlet.attach()
        self._held.callback(self._tethers.tie(self.caller.client, self.dismiss))
        self._held.callback(self._enlist(self))

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._session.calls >= _MAX_CALLS_AT_ONCE:
            self.dismiss(Closing.OVER_LIMIT)
        elif not self.caller.presence.closed:
            Deferred.fromCoroutine(self._session.receive(payload))

    def deliver(self, message: bytes) -> None:
        self._outlet.send(message, binary=False)

    def dismiss(self, why: Closing, reason: str = "") -> None:
        """It can do nothing from now on, but still gets the reply to a call that caused this."""
        self._held.close()
        self._reactor.callLater(0, self._say_goodbye, why, reason or _REASONS[why])

    def dropConnection(self, abort: bool = False) -> None:
        self._held.close()  # `connectionLost` waits until the client has read all that was sent.
        if self.state != self.STATE_CLOSED and not abort:
            wire: Any = self.transport
            self._abort = self._reactor.callLater(_LINGER_SECONDS, wire.abortConnection)
        super().dropConnection(abort)

    def connectionLost(self, reason: Failure) -> None:  # type: ignore[override]
        if self._inlet:
            self._inlet.close()
        self._held.close()
        cancel(self._abort)
        super().connectionLost(reason)

    def _reply(self, reply: Any) -> None:
        message = encode(reply)
        self.deliver(message if len(message) <= MAX_MESSAGE_BYTES else encode(too_large(reply)))

    def _say_goodbye(self, why: Closing, reason: str) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(why, reason.encode())
