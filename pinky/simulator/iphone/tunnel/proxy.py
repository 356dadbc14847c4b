"""CoreDeviceProxy: a handshake in JSON, and from then on bare IPv6 packets."""

import json
import struct
from functools import partial
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.simulator.iphone.tunnel.directory import Directory
from pinky.simulator.iphone.tunnel.network import Network
from pinky.simulator.iphone.tunnel.xpc import Malformed
from pinky.simulator.iphone.wda.server import HTTP_PORT

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

SERVICE = "com.apple.internal.devicecompute.CoreDeviceProxy"
SINCE = (17, 4)
_MAGIC = b"CDTunnel"
_HEADER = struct.Struct(">8sH")
_SMALLEST_MTU, _LARGEST_MTU = 1280, 16000
_FIRST_OF_LOCKDOWNS = 49152


class CoreDeviceProxy(Protocol):
    transport: Any

    def __init__(self, phone: "SimulatedIphone") -> None:
        self._phone = phone
        self._handshake = b""
        self._network: Network | None = None

    def dataReceived(self, data: bytes) -> None:
        try:
            if self._network:
                self._network.feed(data)
            else:
                self._shake_hands(data)
        except Malformed:
            self.transport.loseConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._network:
            self._network.close()

    def _shake_hands(self, data: bytes) -> None:
        self._handshake += data
        if len(self._handshake) < _HEADER.size:
            return
        magic, size = _HEADER.unpack_from(self._handshake)
        if magic != _MAGIC:
            raise Malformed("This is not a tunnel's handshake.")
        rest = self._handshake[_HEADER.size :]
        if len(rest) < size:
            return
        mtu = _agreed_mtu(rest[:size])
        self._network = network = Network(self._phone.reactor, self.transport.write, mtu)
        for port in self._phone.ports:
            if port < _FIRST_OF_LOCKDOWNS:
                network.listen(partial(self._serve_app, port), port)
        answer = {
            "type": "serverHandshakeResponse",
            "clientParameters": {
                "address": str(network.host),
                "netmask": "ffff:ffff:ffff:ffff::",
                "mtu": mtu,
            },
            "serverAddress": str(network.address),
            "serverRSDPort": network.listen(partial(Directory, self._phone)),
        }
        body = json.dumps(answer).encode()
        self.transport.write(_HEADER.pack(_MAGIC, len(body)) + body)
        network.feed(rest[size:])

    def _serve_app(self, port: int) -> Any:
        if port == HTTP_PORT and not self._phone.runner.listens_at(str(Network.address)):
            return None
        return self._phone.ports[port].buildProtocol(None)


def _agreed_mtu(request: bytes) -> int:
    try:
        parsed = json.loads(request)
    except ValueError:
        parsed = None
    match parsed:
        case {"type": "clientHandshakeRequest", "mtu": int(mtu)} if mtu >= _SMALLEST_MTU:
            return min(mtu, _LARGEST_MTU)
    raise Malformed("This is not a request for a tunnel.")
