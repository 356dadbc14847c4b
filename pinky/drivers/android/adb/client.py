"""Runs one shell command on one transport, through adbutils."""

import socket
import struct
from enum import Enum, auto

from adbutils import AdbClient, AdbConnection, AdbError
from attrs import field, frozen

from pinky.drivers.android.adb.jobs import Interrupted, Job, Jobs

HOST = "127.0.0.1"
MAX_OUTPUT_BYTES = 32 * 1024 * 1024  # An incompressible screenshot of a 4K tablet just fits.
_CONNECT_SECONDS = 3

# The shell protocol's frames: a stream id and a length, then the data.
_FRAME = struct.Struct("<BI")
_STDOUT, _STDERR, _EXIT = 1, 2, 3


@frozen
class Output:
    stdout: bytes = field(repr=False)
    stderr: bytes = field(repr=False)
    status: int

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def all_text(self) -> str:
        """Both streams, since Android versions differ in where they complain."""
        return (self.stdout + b"\n" + self.stderr).decode(errors="replace")


class Cause(Enum):
    DISCONNECTED = auto()
    OVERDUE = auto()
    TOO_LONG = auto()


class CommandFailed(Exception):
    """The command gave no exit status. Unless it was `sent`, the phone never saw it."""

    def __init__(self, cause: Cause, *, sent: bool) -> None:
        super().__init__(cause.name)
        self.cause = cause
        self.sent = sent


class _Connection(AdbConnection):  # type: ignore[misc]
    def __init__(self, port: int) -> None:
        self._address = HOST, port
        super().__init__(HOST, port)

    def _safe_connect(self) -> socket.socket:
        # On a refusal adbutils would start a server itself: on the default port, whichever
        # port is in use, and with this process's whole environment.
        connected = socket.create_connection(self._address, _CONNECT_SECONDS)
        connected.settimeout(None)  # From here on, the job's deadline ends every wait.
        return connected


class _Client(AdbClient):  # type: ignore[misc]
    """Lends adbutils a connection that is already open, and so can be interrupted."""

    def __init__(self, port: int, connection: _Connection) -> None:
        super().__init__(HOST, port)
        self._connection = connection

    def make_connection(self, timeout: float | None = None) -> _Connection:
        return self._connection


class Adb:
    def __init__(self, jobs: Jobs, port: int, deadline: float) -> None:
        self._jobs = jobs
        self._port = port
        self.deadline = deadline

    async def shell(self, transport_id: int, line: str, *, terminal: bool = False) -> Output:
        """Run `line` in the phone's shell. With a `terminal`, both streams arrive as stdout."""
        service = f"shell,v2,{'pty' if terminal else 'raw'}:{line}"
        return await self._jobs.run(
            lambda job: self._exchange(job, transport_id, service), self.deadline
        )

    def _exchange(self, job: Job, transport_id: int, service: str) -> Output:
        sent = False
        try:
            with (
                _Connection(self._port) as connection,
                job.unblocked_by(lambda: connection.conn.shutdown(socket.SHUT_RDWR)),
            ):
                _Client(self._port, connection).device(transport_id=transport_id).open_transport()
                sent = True
                connection.send_command(service)
                connection.check_okay()
                return _read_output(connection.conn)
        except (AdbError, EOFError, Interrupted, OSError, ValueError):
            cause = Cause.OVERDUE if job.overdue else Cause.DISCONNECTED
            raise CommandFailed(cause, sent=sent) from None


def _read_output(connection: socket.socket) -> Output:
    """adbutils' own reader has no bound on size, and slows down as the output grows."""
    streams = {_STDOUT: bytearray(), _STDERR: bytearray()}
    room = MAX_OUTPUT_BYTES
    with connection.makefile("rb") as wire:
        while len(header := wire.read(_FRAME.size)) == _FRAME.size:
            stream, length = _FRAME.unpack(header)
            room -= length
            if room < 0:
                raise CommandFailed(Cause.TOO_LONG, sent=True)
            data = wire.read(length)
            if stream == _EXIT and data:
                return Output(bytes(streams[_STDOUT]), bytes(streams[_STDERR]), data[0])
            if stream in streams:
                streams[stream] += data
    raise EOFError
