"""One run of a worker. Threads work its pipes, since Windows cannot select on them."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from twisted.internet.defer import Deferred

from pinky.drivers.ios.pipe import frames

_MOST_UNHANDLED = 16  # Past this, the worker waits for the reactor.


class Process:
    def __init__(
        self,
        reactor: Any,
        command: Sequence[str],
        environment: Mapping[str, str],
        on_message: Callable[[frames.Message], None],
    ) -> None:
        """Raises `OSError` if it cannot start."""
        self._reactor = reactor
        self._on_message = on_message
        self._popen = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A library's error might quote the screen.
            env=environment,
            start_new_session=True,  # Ctrl-C is for the gateway, which has things to put back.
        )
        self.pid = self._popen.pid
        self.ended: Deferred[int] = Deferred()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._room = Semaphore(_MOST_UNHANDLED)
        self._queued = self._written = 0
        for work in (self._read, self._write):
            Thread(target=work, name="An iPhone's pipe", daemon=True).start()

    @property
    def backlog(self) -> int:
        """The bytes that it has been sent and has not taken."""
        return self._queued - self._written

    def send(self, frame: bytes) -> None:
        self._queued += len(frame)
        self._outbox.put(frame)

    def hang_up(self) -> None:
        """It then tidies up and exits, as it does when the gateway dies."""
        self._outbox.put(b"")

    def kill(self) -> None:
        self._popen.kill()

    def _write(self) -> None:
        assert self._popen.stdin
        with suppress(OSError), self._popen.stdin as pipe:
            while frame := self._outbox.get():
                pipe.write(frame)
                pipe.flush()
                self._written += len(frame)

    def _read(self) -> None:
        assert self._popen.stdout
        with suppress(EOFError, OSError, ValueError), self._popen.stdout as pipe:
            while self._room.acquire():
                self._hand_over(self._deliver, frames.read(pipe))
        self.kill()
        self.hang_up()
        self._hand_over(self.ended.callback, self._popen.wait())

    def _hand_over(self, receive: Callable[[Any], None], value: object) -> None:
        with suppress(RuntimeError):  # The reactor's loop has closed.
            self._reactor.callFromThread(receive, value)

    def _deliver(self, message: frames.Message) -> None:
        self._room.release()
        self._on_message(message)
