"""Reaches a phone's ports through its worker's pipe and tunnel, so that none opens here."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from twisted.internet import error
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from pinky.drivers.ios.attaching.usbmux import DEADLINE, NotAttached
from pinky.drivers.ios.pipe.supervisor import Worker
from pinky.gateway.signals import Signal
from pinky.model.errors import Refusal, Status


class Relay:
    """A `Link`."""

    def __init__(self, reactor: Any, worker: Worker) -> None:
        self.reactor, self._worker = reactor, worker
        self._lines = count()

    async def connect(self, udid: str, port: int, factory: Any) -> Any:
        line = _Line(self.reactor, self._worker, next(self._lines), factory)
        return await line.open(port)


class _Line:
    """A transport. Nothing that uses it sends or holds back much, so it has no flow control."""

    def __init__(self, clock: Any, worker: Worker, number: int, factory: Any) -> None:
        self._clock, self._worker, self._number, self._factory = clock, worker, number, factory
        self._changed = Signal(clock)
        self._receiving: Deferred[None] = Deferred()
        self._protocol: Any = None
        self._refused = self.disconnecting = False

    async def open(self, port: int) -> Any:
        self._receiving = self._worker.stream(
            "ports.receive", self._received, line=self._number, port=port
        )
        self._receiving.addBoth(self._ended)
        try:
            await self._changed.until(
                lambda: self._protocol or self.disconnecting, self._clock.seconds() + DEADLINE
            )
        finally:
            if not self._protocol:
                self.abortConnection()
        if not self._protocol:
            raise error.ConnectionRefusedError if self._refused else NotAttached
        return self._protocol

    def write(self, data: bytes) -> None:
        if data and not self.disconnecting:
            sending = self._worker.call("ports.send", line=self._number, data=data)
            sending.addErrback(lambda _: self.abortConnection())

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def abortConnection(self) -> None:
        self._receiving.cancel()

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    loseConnection = stopProducing = abortConnection
    pauseProducing = resumeProducing = registerProducer = unregisterProducer = _ignore

    def _received(self, data: bytes) -> None:
        if self._protocol:
            self._protocol.dataReceived(data)
        else:
            self._protocol = self._factory.buildProtocol(None)
            self._protocol.makeConnection(self)
            self._changed.fire()

    def _ended(self, failure: Failure | None) -> None:
        cause = failure.value if failure else None
        self._refused = isinstance(cause, Refusal) and cause.status is Status.UNSUPPORTED
        self.disconnecting = True
        if self._protocol:  # Later, as a socket would: it may be the one that is hanging up.
            reason = error.ConnectionLost() if failure else error.ConnectionDone()
            self._clock.callLater(0, self._protocol.connectionLost, Failure(reason))
        self._changed.fire()
