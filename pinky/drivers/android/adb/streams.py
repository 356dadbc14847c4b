"""Long-lived connections to a phone's sockets and programs. They live on the reactor."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectError, ConnectingCancelledError
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.drivers.android.adb.client import EXIT, FRAME, Cause, CommandFailed
from pinky.drivers.android.adb.connecting import connect_to_server

_STDIN, _CLOSE_STDIN = 0, 4
_LONGEST_LINE = 64 * 1024
_LARGEST_FRAME = 1024 * 1024


class NoSuchSocket(Exception):
    """The phone is there, but nothing on it listens under that name."""


class _Opening(Protocol):
    """Asks the adb server for a phone and then for a service, and then steps aside."""

    transport: Any

    def __init__(self, requests: list[str], inner: Protocol) -> None:
        self.opened: Deferred[None] = Deferred(lambda _: self.transport.abortConnection())
        self._requests = requests
        self._inner = inner
        self._through = False
        self._buffer = b""

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._ask()

    def dataReceived(self, data: bytes) -> None:
        if self._through:
            self._inner.dataReceived(data)
            return
        self._buffer += data
        if self.opened.called or not self._buffer.startswith(b"OKAY"):
            return  # After a FAIL and its reason, the server hangs up.
        self._buffer = self._buffer[4:]
        if self._requests:
            self._ask()
            return
        self._through = True
        self._inner.makeConnection(self.transport)
        if self._buffer:
            self._inner.dataReceived(self._buffer)
        self.opened.callback(None)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._through:
            self._inner.connectionLost(reason)
        elif not self.opened.called:
            refused = not self._requests and self._buffer.endswith(b"closed")
            lost = CommandFailed(Cause.DISCONNECTED, sent=not self._requests)
            self.opened.errback(NoSuchSocket() if refused else lost)

    def _ask(self) -> None:
        request = self._requests.pop(0).encode()
        self.transport.write(b"%04x%s" % (len(request), request))


async def open_stream(
    reactor: Any, port: int, transport_id: int, service: str, protocol: Protocol, deadline: float
) -> None:
    """Connect `protocol` to a service, or raise `NoSuchSocket` or `CommandFailed`."""
    opening = _Opening([f"host:transport-id:{transport_id}", service], protocol)
    try:
        await connect_to_server(reactor, port, opening, deadline)
    except ConnectingCancelledError:
        raise CancelledError from None
    except ConnectError:
        raise CommandFailed(Cause.DISCONNECTED, sent=False) from None

    def overdue(result: object, seconds: float) -> None:
        raise CommandFailed(Cause.OVERDUE, sent=True)

    await opening.opened.addTimeout(deadline, reactor, overdue)


class Program(Protocol):
    """A command that keeps running on the phone. When this hangs up, adbd sends it SIGHUP."""

    transport: Any

    def __init__(self, on_line: Callable[[str], None], on_end: Callable[[int | None], None]):
        """Lines come from both streams. `on_end` gets None when there was no exit status."""
        self._on_line = on_line
        self._on_end = on_end
        self._buffer = b""
        self._unfinished: dict[int, bytes] = {}
        self._status: int | None = None

    def end_input(self, last: bytes = b"") -> None:
        """The command reads `last`, and then the end of its input."""
        data = FRAME.pack(_STDIN, len(last)) + last if last else b""
        self.transport.write(data + FRAME.pack(_CLOSE_STDIN, 0))

    def hang_up(self) -> None:
        self.transport.abortConnection()

    def dataReceived(self, data: bytes) -> None:
        self._buffer += data
        while len(self._buffer) >= FRAME.size:
            stream, length = FRAME.unpack_from(self._buffer)
            if length > _LARGEST_FRAME:
                self.hang_up()
                return
            if len(self._buffer) < (end := FRAME.size + length):
                return
            payload, self._buffer = self._buffer[FRAME.size : end], self._buffer[end:]
            if stream == EXIT:
                self._status = payload[0] if payload else None
                self.transport.loseConnection()
                return
            *lines, rest = (self._unfinished.get(stream, b"") + payload).split(b"\n")
            self._unfinished[stream] = rest[:_LONGEST_LINE]
            for line in lines:
                self._tell(line)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        for line in filter(None, self._unfinished.values()):
            self._tell(line)
        self._on_end(self._status)

    def _tell(self, line: bytes) -> None:
        self._on_line(line.decode(errors="replace").rstrip("\r"))
