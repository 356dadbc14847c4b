"""A client of usbmuxd, which lists iPhones and connects to their ports.

A message is a 16-byte header and a plist. After `Connect` succeeds, the socket is the port's.
"""

import os
import plistlib
import sys
from collections.abc import Callable
from struct import Struct
from typing import Any
from typing import Protocol as Interface

from attrs import frozen
from treq.client import HTTPClient
from twisted.internet import endpoints, error
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IStreamClientEndpoint
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.client import Agent
from twisted.web.iweb import IAgentEndpointFactory
from zope.interface import implementer

from pinky.drivers.ios.pipe.wifi_terms import is_udid
from pinky.model.errors import PinkyError

VARIABLE = "USBMUXD_SOCKET_ADDRESS"
DEADLINE = 10.0

_HEADER = Struct("<IIII")  # Length, version, type, tag.
_VERSION, _PLIST = 1, 8
_MOST_BYTES = 1024 * 1024
_REFUSED = 3
_CLIENT = {"ProgName": "pinky", "ClientVersionString": "pinky", "kLibUSBMuxVersion": 3}


class NoUsbmuxd(error.ConnectError):
    """Nothing listens at the address."""


class BadUsbmuxd(error.ConnectError):
    """What listens hung up, kept silent or made no sense."""


class NotAttached(error.ConnectError):
    """usbmuxd does not have the phone."""


@frozen
class Attachment:
    """One link to a phone. A phone on a cable and on Wi-Fi has two."""

    number: int
    udid: str
    wireless: bool


def address_from_environment() -> str:
    default = "127.0.0.1:27015" if sys.platform == "win32" else "/var/run/usbmuxd"
    return os.environ.get(VARIABLE, "").strip() or default


class Usbmux:
    def __init__(self, reactor: Any, address: str, deadline: float = DEADLINE) -> None:
        """`address` is `HOST:PORT` or a socket's path, which libusbmuxd writes as `UNIX:PATH`."""
        self.reactor = reactor
        self.address = address.removeprefix("UNIX:")
        self._deadline = deadline
        host, colon, port = self.address.rpartition(":")
        self._endpoint: Any
        if not colon and sys.platform != "win32":
            self._endpoint = endpoints.UNIXClientEndpoint(reactor, self.address, deadline)
        elif host and ":" not in host and port.isdecimal() and 0 < int(port) < 65536:
            self._endpoint = endpoints.TCP4ClientEndpoint(reactor, host, int(port), deadline)
        else:
            raise PinkyError(f"{VARIABLE} must be HOST:PORT or a socket's path, not {address!r}.")

    async def attachments(self) -> list[Attachment]:
        line, reply = await self._ask("ListDevices")
        line.hang_up()
        listed = reply.get("DeviceList")
        if not isinstance(listed, list):
            raise BadUsbmuxd
        return [found for entry in listed if (found := _attachment(entry))]

    async def listen(self, on_change: Callable[[list[Attachment]], None]) -> None:
        """Give the whole list at each change, until usbmuxd hangs up or this is cancelled."""
        line, reply = await self._ask("Listen")
        attached: dict[int, Attachment] = {}
        try:
            if reply.get("Number") != 0:
                raise BadUsbmuxd
            while True:
                on_change(list(attached.values()))
                try:
                    message = await line.next()
                except BadUsbmuxd:
                    return
                match message:
                    case {"MessageType": "Attached"} if found := _attachment(message):
                        attached[found.number] = found
                    case {"MessageType": "Detached", "DeviceID": int(number)}:
                        attached.pop(number, None)
        finally:
            line.hang_up()

    async def connect(self, udid: str, port: int, factory: Any) -> Any:
        """Over the cable if there is one. A closed port is a `ConnectionRefusedError`."""
        links = [link for link in await self.attachments() if link.udid == udid]
        if not links:
            raise NotAttached
        best = min(links, key=lambda link: link.wireless)
        swapped = int.from_bytes(port.to_bytes(2, "big"), "little")
        line, reply = await self._ask("Connect", DeviceID=best.number, PortNumber=swapped)
        if reply.get("Number") != 0:
            line.hang_up()
            raise error.ConnectionRefusedError if reply.get("Number") == _REFUSED else NotAttached
        return line.hand_over(factory)

    async def _ask(self, kind: str, **fields: object) -> tuple["_Line", dict[str, Any]]:
        line = _Line()
        factory = Factory.forProtocol(lambda: line)
        factory.noisy = False  # Else each connection leaves two lines in the log.
        try:
            await self._endpoint.connect(factory)
        except error.ConnectingCancelledError:
            raise CancelledError from None
        except (error.ConnectError, error.DNSLookupError) as cause:
            raise NoUsbmuxd from cause
        line.send({"MessageType": kind, **_CLIENT, **fields})
        timer = self.reactor.callLater(self._deadline, line.hang_up)
        try:
            return line, await line.next()
        finally:
            if timer.active():
                timer.cancel()


class Link(Interface):
    """A way to a phone's ports. A closed port is a `ConnectionRefusedError`."""

    reactor: Any

    async def connect(self, udid: str, port: int, factory: Any) -> Any: ...


@implementer(IAgentEndpointFactory)
@frozen
class Ports:
    """One phone's ports. None is forwarded, so no other program on this machine gains a way in.

    A failure to connect is a `twisted.internet.error.ConnectError`, and nothing was sent.
    """

    link: Link
    udid: str

    def endpoint(self, port: int) -> "_Endpoint":
        return _Endpoint(self, port)

    def http(self) -> HTTPClient:
        """For `http://localhost:PORT/`. It reuses no connection, so it never sends twice."""
        return HTTPClient(Agent.usingEndpointFactory(self.link.reactor, self))

    def endpointForURI(self, uri: Any) -> "_Endpoint":
        return self.endpoint(uri.port)


@implementer(IStreamClientEndpoint)
@frozen
class _Endpoint:
    _ports: Ports
    _port: int

    def connect(self, protocolFactory: Any) -> Deferred[Any]:
        ports = self._ports
        return Deferred.fromCoroutine(ports.link.connect(ports.udid, self._port, protocolFactory))


class _Line(Protocol):
    """It parses only when asked, since what follows a reply may be the phone's own bytes."""

    transport: Any

    def __init__(self) -> None:
        self._buffer = b""
        self._waiting: Deferred[None] | None = None
        self._lost: Failure | None = None
        self._heir: Any = None

    def send(self, message: dict[str, object]) -> None:
        body = plistlib.dumps(message)
        self.transport.write(_HEADER.pack(_HEADER.size + len(body), _VERSION, _PLIST, 1) + body)

    async def next(self) -> dict[str, Any]:
        try:
            length = _HEADER.unpack(await self._take(_HEADER.size))[0]
            if not _HEADER.size < length <= _MOST_BYTES:
                raise BadUsbmuxd
            return _parse(await self._take(length - _HEADER.size))
        except BaseException:
            self.hang_up()
            raise

    def hand_over(self, factory: Any) -> Any:
        self._heir = factory.buildProtocol(self.transport.getPeer())
        self._heir.makeConnection(self.transport)
        if self._buffer:
            self._heir.dataReceived(self._buffer)
        if self._lost:
            self._heir.connectionLost(self._lost)
        return self._heir

    def hang_up(self) -> None:
        if not self._lost:
            self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        if self._heir is not None:
            self._heir.dataReceived(data)
        else:
            self._buffer += data
            self._wake()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._lost = reason
        if self._heir is not None:
            self._heir.connectionLost(reason)
        self._wake()

    async def _take(self, size: int) -> bytes:
        while len(self._buffer) < size:
            if self._lost:
                raise BadUsbmuxd
            self._waiting = Deferred()
            await self._waiting
        taken, self._buffer = self._buffer[:size], self._buffer[size:]
        return taken

    def _wake(self) -> None:
        if self._waiting and not self._waiting.called:
            self._waiting.callback(None)


def _parse(body: bytes) -> dict[str, Any]:
    try:
        message = plistlib.loads(body)
    except Exception as cause:  # plistlib lets out whatever its parsers raise.
        raise BadUsbmuxd from cause
    if not isinstance(message, dict):
        raise BadUsbmuxd
    return message


def _attachment(entry: object) -> Attachment | None:
    match entry:
        case {"DeviceID": int(number), "Properties": {"SerialNumber": str(udid), **rest}}:
            if len(udid) == 24 and "-" not in udid:  # As a cable gives it, on some usbmuxds.
                udid = f"{udid[:8]}-{udid[8:]}"
            if is_udid(udid):
                return Attachment(number, udid, rest.get("ConnectionType") == "Network")
    return None
