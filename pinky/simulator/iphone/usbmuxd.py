"""usbmuxd: it lists iPhones, keeps their pair records, and connects to their ports."""

import plistlib
import struct
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from attrs import Factory, define
from twisted.internet import protocol
from twisted.internet.interfaces import IAddress, IProtocol
from twisted.python.failure import Failure

from pinky.simulator.iphone.lockdown.plists import parse
from pinky.simulator.iphone.phone import SimulatedIphone
from pinky.simulator.iphone.wda.server import HTTP_PORT

BUID = "5F0C1D7E-3B52-4A86-9E41-7C2D8A6B0F93"
Message = dict[str, Any]

_HEADER = struct.Struct("<IIII")  # Length with the header, version, type, tag.
_PLIST_VERSION, _PLIST_TYPE = 1, 8
_LONGEST = 0x10000
_OK, _BAD_COMMAND, _BAD_DEVICE, _REFUSED, _BAD_VERSION = 0, 1, 2, 3, 6
_NO_RECORD = 2  # ENOENT.
_ARRIVES_AT = {"USB": "127.0.0.1", "Network": "192.0.2.20"}  # The phone's address, by link.


@define(eq=False)
class _Link:
    """One way to a phone. Its id is never used again."""

    id: int
    phone: SimulatedIphone
    kind: str
    connections: set["_Client"] = Factory(set)

    @property
    def attached(self) -> Message:
        properties: Message = {
            "ConnectionType": self.kind,
            "DeviceID": self.id,
            "SerialNumber": self.phone.udid,
        }
        if self.kind == "USB":
            properties |= {"ConnectionSpeed": 480_000_000, "LocationID": 0, "ProductID": 0x12A8}
        return {"MessageType": "Attached", "DeviceID": self.id, "Properties": properties}


class Usbmuxd(protocol.Factory):
    noisy = False

    def __init__(self, phones: Sequence[SimulatedIphone]) -> None:
        self.phones: dict[str, SimulatedIphone] = {}
        self.links: dict[int, _Link] = {}
        self.clients: set[_Client] = set()
        self._ids = count(1)
        for phone in phones:
            self.add(phone)

    def add(self, phone: SimulatedIphone) -> None:
        self.phones[phone.udid] = phone
        phone.watch(partial(self._follow, phone))
        self._follow(phone)

    def hang_up(self) -> None:
        """Cut every connection, as when the daemon restarts."""
        for client in list(self.clients):
            client.cut()

    def announce(self, message: Message) -> None:
        for client in self.clients:
            if client.listening:
                client.send(message, tag=0)

    def buildProtocol(self, addr: IAddress | None) -> "_Client":
        return _Client(self)

    def _follow(self, phone: SimulatedIphone) -> None:
        links = {link.kind: link for link in self.links.values() if link.phone is phone}
        for kind, up in (("USB", phone.plugged), ("Network", phone.on_wifi)):
            if up and kind not in links:
                link = _Link(next(self._ids), phone, kind)
                self.links[link.id] = link
                self.announce(link.attached)
            elif kind in links and not up:
                link = self.links.pop(links[kind].id)
                self.announce({"MessageType": "Detached", "DeviceID": link.id})
                for client in list(link.connections):
                    client.detach()


class _Client(protocol.Protocol):
    """It speaks plists until Connect succeeds, and from then on is the service's own wire."""

    transport: Any

    def __init__(self, daemon: Usbmuxd) -> None:
        self.listening = False
        self._daemon = daemon
        self._buffer = b""
        self._detached = False
        self._link: _Link | None = None
        self._service: IProtocol | None = None

    def connectionMade(self) -> None:
        self._daemon.clients.add(self)
        if hasattr(self.transport, "setTcpNoDelay"):
            self.transport.setTcpNoDelay(True)

    def connectionLost(self, reason: Failure = protocol.connectionDone) -> None:
        self._daemon.clients.discard(self)
        if self._link and self._service:
            self._link.connections.discard(self)
            self._service.connectionLost(reason)

    def cut(self) -> None:
        self.transport.abortConnection()

    def detach(self) -> None:
        """What the phone has sent still arrives, and nothing more reaches it."""
        self._detached = True
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def send(self, message: Message, tag: int) -> None:
        body = plistlib.dumps(message)
        header = _HEADER.pack(_HEADER.size + len(body), _PLIST_VERSION, _PLIST_TYPE, tag)
        self.transport.write(header + body)

    def dataReceived(self, data: bytes) -> None:
        if self._detached:
            return
        self._buffer += data
        while not self._service and len(self._buffer) >= _HEADER.size:
            length, version, _, tag = _HEADER.unpack_from(self._buffer)
            if not _HEADER.size <= length <= _LONGEST:
                self.cut()
                return
            if len(self._buffer) < length:
                return
            body, self._buffer = self._buffer[_HEADER.size : length], self._buffer[length:]
            if version != _PLIST_VERSION:
                self.send(_result(_BAD_VERSION), tag)
            else:
                self._answer(parse(body) or {}, tag)
        if self._service and self._buffer:
            data, self._buffer = self._buffer, b""
            self._service.dataReceived(data)

    def _answer(self, request: Message, tag: int) -> None:
        links = self._daemon.links.values()
        match request:
            case {"MessageType": "ReadBUID"}:
                self.send({"BUID": BUID}, tag)
            case {"MessageType": "ListDevices"}:
                self.send({"DeviceList": [link.attached for link in links]}, tag)
            case {"MessageType": "Listen"}:
                self.listening = True
                self.send(_result(_OK), tag)
                for link in links:
                    self.send(link.attached, tag=0)
            case {"MessageType": "Connect", "DeviceID": int(id), "PortNumber": int(port)}:
                # The port is in network order, read as a little-endian number.
                self._connect(id, (port & 0xFF) << 8 | port >> 8 & 0xFF, tag)
            case {"PairRecordID": str(udid)}:
                self.send(self._pair_record(request, self._daemon.phones.get(udid)), tag)
            case _:
                self.send(_result(_BAD_COMMAND), tag)

    def _pair_record(self, request: Message, phone: SimulatedIphone | None) -> Message:
        match request:
            case _ if phone is None:
                return _result(_NO_RECORD)
            case {"MessageType": "ReadPairRecord"}:
                record = phone.pair_record
                return _result(_NO_RECORD) if record is None else {"PairRecordData": record}
            case {"MessageType": "SavePairRecord", "PairRecordData": bytes(record)}:
                phone.pair_record = record
                if request.get("DeviceID") in self._daemon.links:
                    self._daemon.announce(
                        {"MessageType": "Paired", "DeviceID": request["DeviceID"]}
                    )
            case {"MessageType": "DeletePairRecord"}:
                phone.pair_record = None
            case _:
                return _result(_BAD_COMMAND)
        return _result(_OK)

    def _connect(self, id: int, port: int, tag: int) -> None:
        link = self._daemon.links.get(id)
        if link is None:
            self.send(_result(_BAD_DEVICE), tag)
            return
        listens = port != HTTP_PORT or link.phone.runner.listens_at(_ARRIVES_AT[link.kind])
        factory = link.phone.ports.get(port) if listens else None
        service = factory.buildProtocol(self.transport.getPeer()) if factory else None
        self.send(_result(_OK if service else _REFUSED), tag)
        if service:
            self.listening, self._link, self._service = False, link, service
            link.connections.add(self)
            service.makeConnection(self.transport)


def _result(number: int) -> Message:
    return {"MessageType": "Result", "Number": number}


def usbmuxd_factory(phones: Sequence[SimulatedIphone]) -> Usbmuxd:
    return Usbmuxd(phones)
