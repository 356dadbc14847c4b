"""What a running command has: arguments, standard streams and the phone's files."""

import posixpath
from collections.abc import Awaitable, Callable, Mapping

from attrs import Factory, define, frozen
from twisted.internet.task import deferLater

from pinky.simulator.phone import SimulatedPhone

Sink = Callable[[bytes], object]
FOLDERS = (
    *("/apex", "/data", "/dev", "/etc", "/proc", "/sdcard", "/storage", "/system", "/vendor"),
    *("/data/local", "/data/local/tmp"),
)
WRITABLE = ("/sdcard/", "/data/local/tmp/")
ABORTED, KILLED = 134, 137  # The statuses after SIGABRT and SIGKILL.


class Exit(Exception):
    """Ends a command with a status and a message on its standard error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Dropped(Exception):
    """The connection is cut here, and the rest of the command line never runs."""


def java_exception(command: str, exception: str) -> Exit:
    """How a system service's shell command fails (BasicShellCommandHandler.java)."""
    return Exit(
        255,
        f"\nException occurred while executing '{command}':\njava.lang.{exception}\n"
        "\tat com.android.modules.utils.BasicShellCommandHandler.exec"
        "(BasicShellCommandHandler.java:97)\n"
        "\tat android.os.ShellCommand.exec(ShellCommand.java:38)",
    )


@define(kw_only=True)
class Session:
    """One command line's link to the computer."""

    stdout: Sink
    stderr: Sink
    terminal: bool  # Without one, the streams are sockets, which cannot be opened by name.
    unplug_at_exit: bool = False
    on_hangup: str = ""  # A command line, set by `trap`.
    input: Awaitable[bytes] | None = None  # All that the computer types, once it has finished.

    async def read_input(self) -> bytes:
        waiting, self.input = self.input, None
        return await waiting if waiting else b""


@frozen(kw_only=True)
class Process:
    phone: SimulatedPhone
    session: Session
    stdout: Sink
    stderr: Sink
    stdin: bytes = b""
    redirected: bool = False  # Its input is a pipe or a file, and not the computer.
    args: tuple[str, ...] = ()
    env: Mapping[str, str] = Factory(dict)

    def print(self, *lines: str) -> None:
        self.stdout(encode("".join(f"{line}\n" for line in lines)))

    def warn(self, line: str) -> None:
        self.stderr(encode(f"{line}\n"))

    async def sleep(self, seconds: float) -> None:
        await deferLater(self.phone.reactor, seconds)

    def read(self, name: str) -> bytes:
        path = resolve(name)
        if path == "/dev/null":
            return b""
        if path not in self.phone.files:
            raise OSError("No such file or directory")
        return self.phone.files[path]

    def open(self, name: str, *, append: bool = False) -> Sink:
        path, files, session = resolve(name), self.phone.files, self.session
        if path == "/dev/null":
            return lambda data: None
        if path == "/dev/tty" and session.terminal:
            return session.stdout
        if path in ("/dev/stdout", "/proc/self/fd/1", "/dev/tty"):
            if path == "/dev/tty" or (self.stdout is session.stdout and not session.terminal):
                raise OSError("No such device or address")
            return self.stdout
        if not path.startswith(WRITABLE):
            raise OSError("Read-only file system")
        files[path] = files.get(path, b"") if append else b""
        return lambda data: files.update({path: files.get(path, b"") + data})

    def send_reading(self, sink: Sink, data: bytes) -> None:
        """Write a dump or a screenshot, unless the connection drops halfway."""
        if self.phone.faults.drop_during_read.strikes():
            sink(data[: len(data) // 2])
            raise Dropped
        sink(data)


Program = Callable[[Process], Awaitable[int]]


def unknown_command(process: Process) -> Exit:
    return Exit(255, f"Unknown command: {' '.join(process.args[:1])}")


def resolve(name: str) -> str:
    path = posixpath.normpath(posixpath.join("/", name))
    return path.replace("/storage/emulated/0/", "/sdcard/", 1)


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")
