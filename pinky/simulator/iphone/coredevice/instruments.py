"""As much of Instruments' DTX as it takes to list the processes, and to work `Controls`."""

import plistlib
import struct
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.simulator.iphone.services.instruments import Controls
from pinky.simulator.iphone.system.bundles import program_name, program_of

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

# Magic, this header's size, fragment, fragments, size, id, turn, channel, whether to answer.
_HEADER = struct.Struct("<IIHHIIIiI")
_PAYLOAD = struct.Struct("<III4x")  # Kind, the arguments' size, the whole size.
_MAGIC = 0x1F3D5B79
_OK, _CALL, _OBJECT, _ERROR = 0, 2, 3, 4
_BUFFER, _NULL = 2, 10
_ARGUMENTS = struct.Struct("<QQ")  # A magic, and their size.
_ARGUMENT = struct.Struct("<III")  # The kinds of its key and its value, and the value's size.
_ARCHIVED = struct.pack("<II", _NULL, _BUFFER)
_MOST_BYTES = 65536
_HELLO = "_notifyOfPublishedCapabilities:"


class Instruments(Protocol):
    transport: Any

    def __init__(self, phone: "SimulatedIphone") -> None:
        self._phone = phone
        self._received = b""
        self._controls = Controls(phone)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._controls.close()

    def dataReceived(self, data: bytes) -> None:
        self._received += data
        while len(self._received) >= _HEADER.size:
            magic, start, _, parts, size, id, turn, channel, asks = _HEADER.unpack_from(
                self._received
            )
            if (magic, start, parts) != (_MAGIC, _HEADER.size, 1) or size > _MOST_BYTES:
                self.transport.loseConnection()
                return
            if len(self._received) < start + size:
                return
            body, self._received = (
                self._received[start : start + size],
                self._received[start + size :],
            )
            selector, given = _call(body)
            if selector == _HELLO:
                hello = _archive({"com.apple.instruments.server.services.deviceinfo": 1})
                argument = _ARGUMENT.pack(_NULL, _BUFFER, len(hello)) + hello
                arguments = _ARGUMENTS.pack(0x1F0, len(argument)) + argument
                self._send(id, 0, 0, _CALL, _archive(_HELLO), arguments)
                continue
            answer = self._answer(selector, given)
            if asks:
                self._send(id, turn + 1, channel, *answer)

    def _answer(self, selector: object, arguments: list[Any]) -> tuple[int, bytes]:
        if selector == "runningProcesses":
            return _OBJECT, _archive(_processes(self._phone))
        if selector == "_requestChannelWithCode:identifier:":
            return _OK, b""
        if (result := self._controls.perform(selector, arguments)) is not None:
            return _OBJECT, _archive(result)
        return _ERROR, _archive("The selector is not recognized.")

    def _send(
        self, id: int, turn: int, channel: int, kind: int, value: bytes, arguments: bytes = b""
    ) -> None:
        body = _PAYLOAD.pack(kind, len(arguments), len(arguments + value)) + arguments + value
        header = _HEADER.pack(_MAGIC, _HEADER.size, 0, 1, len(body), id, turn, channel, 0)
        self.transport.write(header + body)


def _processes(phone: "SimulatedIphone") -> list[dict[str, Any]]:
    """SpringBoard is no application, and is always in front. Those behind lack the key."""
    screen = phone.screen
    front = (
        screen.launcher,
        *[screen.front] * (not (screen.locked or phone.faults.null_focus.strikes())),
    )
    return [
        {
            "pid": phone.pid(app.package),
            "name": program_name(app),
            "realAppName": program_of(app),
            "isApplication": app is not screen.launcher,
        }
        | ({"foregroundRunning": True} if app in front else {})
        for app in (screen.launcher, *screen.recents)
    ]


def _call(body: bytes) -> tuple[object, list[Any]]:
    """Its selector, and its arguments as far as they are archived ones."""
    try:
        end = _PAYLOAD.size + _PAYLOAD.unpack_from(body)[1]
        at, arguments = _PAYLOAD.size + _ARGUMENTS.size, []
        while at < end and body.startswith(_ARCHIVED, at):
            start = at + _ARGUMENT.size
            at = start + _ARGUMENT.unpack_from(body, at)[2]
            arguments.append(_root(body[start:at]))
        return _root(body[end:]), arguments
    except (ValueError, LookupError, struct.error):
        return None, []


def _root(archived: bytes) -> object:
    archive = plistlib.loads(archived)
    return archive["$objects"][archive["$top"]["root"].data]


def _archive(root: object) -> bytes:
    """As NSKeyedArchiver writes it."""
    objects: list[object] = ["$null"]

    def add(value: object) -> plistlib.UID:
        if isinstance(value, dict):
            keys, values = list(map(add, value)), list(map(add, value.values()))
            value = {"NS.keys": keys, "NS.objects": values, "$class": named("NSDictionary")}
        elif isinstance(value, list):
            value = {"NS.objects": list(map(add, value)), "$class": named("NSArray")}
        objects.append(value)
        return plistlib.UID(len(objects) - 1)

    def named(name: str) -> plistlib.UID:
        objects.append({"$classname": name, "$classes": [name, "NSObject"]})
        return plistlib.UID(len(objects) - 1)

    top = {"root": add(root)}
    archive = {"$archiver": "NSKeyedArchiver", "$version": 100000, "$top": top, "$objects": objects}
    return plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)
