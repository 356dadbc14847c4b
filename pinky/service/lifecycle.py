"""Runs the gateway's parts as one twistd service."""

import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

from attrs import frozen
from filelock import FileLock, Timeout
from twisted.application.service import Service
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from pinky import __version__
from pinky.backup.restoring import unfinished
from pinky.gateway.signals import report
from pinky.home import Home, write_private
from pinky.model.errors import PinkyError
from pinky.monitoring.logs import GatewayLog, rotate_on_sigusr1

_log = Logger()


class Part(Protocol):
    async def open(self) -> None: ...

    async def close(self) -> None: ...


async def _nothing() -> None:
    pass


@frozen(kw_only=True)
class Hooks:
    """A `Part` made of functions."""

    on_open: Callable[[], Awaitable[object]] = _nothing
    on_close: Callable[[], Awaitable[object]] = _nothing

    async def open(self) -> None:
        await self.on_open()

    async def close(self) -> None:
        await self.on_close()


def lock_folder(home: Home, refusal: str = "") -> FileLock:
    """The system frees the lock when its process ends, however it ends."""
    if home.restoring.exists():
        raise unfinished(home)
    lock = FileLock(home.lock, blocking=False, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise PinkyError(
            refusal
            or f"Another gateway already runs on {home.path}. Use that one (see `pinky status`), "
            "stop it first, or set PINKY_HOME to another folder."
        ) from None
    return lock


class GatewayService(Service):
    """Opens the parts in order and closes them in reverse, waiting for each.

    `MultiService` would close them all at once, and so the database before its users.
    """

    name = "pinky"

    def __init__(self, reactor: Any, home: Home, rpc_url: str, parts: Sequence[Part]) -> None:
        self._reactor = reactor
        self._home = home
        self._rpc_url = rpc_url
        self._parts = parts
        self._opened: list[Part] = []
        self._log_file = GatewayLog(home.log)

    def startService(self) -> None:
        try:
            self._lock = lock_folder(self._home)  # Only now: a lock does not survive the fork.
        except PinkyError as error:
            sys.exit(f"pinky: {error}")
        super().startService()
        self._log_file.start()
        rotate_on_sigusr1(self._reactor)
        _log.info("Pinky {version} is starting.", version=__version__)
        write_private(self._home.address, f"{self._rpc_url}\n".encode())
        self._opening = Deferred.fromCoroutine(self._open()).addErrback(self._give_up)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._close())

    async def _open(self) -> None:
        for part in self._parts:
            await part.open()
            self._opened.append(part)

    async def _close(self) -> None:
        await self._opening
        self._home.address.unlink(missing_ok=True)
        while self._opened:
            try:
                await self._opened.pop().close()
            except Exception:
                report(Failure())
        _log.info("Pinky has stopped.")
        self._log_file.stop()
        self._lock.release()
        # Else twistd kills itself with the signal that it got, which reads as a failure.
        self._reactor._exitSignal = None

    def _give_up(self, failure: Failure) -> None:
        report(failure)
        # twistd exits with 0 after any orderly stop, which a supervisor would not restart.
        self._reactor.addSystemEventTrigger("after", "shutdown", os._exit, 1)
        if self.running:
            self._reactor.callWhenRunning(self._reactor.stop)
