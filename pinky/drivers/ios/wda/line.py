"""HTTP to WebDriverAgent, one request at a time.

The runner queues requests, and serves each even if its caller has gone. So the queue is kept
here, where a request can still be withdrawn: none is written while another is unanswered.
"""

import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from attrs import field, frozen
from treq.client import HTTPClient
from twisted.internet import error
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from twisted.web.client import Agent
from twisted.web.iweb import IAgentEndpointFactory
from zope.interface import implementer

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.attaching.usbmux import Ports
from pinky.drivers.ios.wda.limits import Limits
from pinky.gateway.signals import Signal, cancel
from pinky.model.errors import Refusal, Status

PORT = 8100
MOST_BYTES = 32 * 1024 * 1024

_BUSY = "WebDriverAgent is still busy with the screen, as it can be on a very long list. Try again."
_HUNG = "WebDriverAgent stopped answering, so Pinky is starting it again."
_GONE = (
    "WebDriverAgent is no longer running on the iPhone: it ended, or iOS offloaded it. "
    "Pinky is trying to start it again, and `pinky doctor` says why if it cannot."
)
_CODE = re.compile("[a-z ]{1,40}")
_ABANDONED = "was deleted while this request"  # Of its session, from release 16.7.3 on.


class Unanswered(Refusal):
    """The runner is there, and gave nothing usable in time."""

    def __init__(self, message: str) -> None:
        super().__init__(Status.SCREEN_UNREADABLE, message)


class CutOff(Refusal):
    def __init__(self) -> None:
        super().__init__(Status.DEVICE_OFFLINE, "The connection to WebDriverAgent was cut off.")


class Rejected(Unanswered):
    """Only the error's code is kept, since its message may quote the screen."""

    def __init__(self, code: str, *, abandoned: bool = False) -> None:
        super().__init__(f"WebDriverAgent answered “{code}”. Try again.")
        self.code = code
        self.abandoned = abandoned  # The runner answered early, and may still carry it out.


@frozen
class Request:
    method: str
    path: str
    body: dict[str, Any] | None = field(default=None, repr=False)


class Line:
    def __init__(
        self, clock: Any, ports: Ports, limits: Limits, on_lost: Callable[[str], None]
    ) -> None:
        self._clock, self._ports, self._limits, self._on_lost = clock, ports, limits, on_lost
        self._changed = Signal(clock)
        self._waiting: list[object] = []
        self._exchange: _Exchange | None = None
        self.closed = ""  # Why, once it is.

    @asynccontextmanager
    async def turn(self, patience: float) -> AsyncIterator[None]:
        """Requests are made only in a turn, so that nothing comes between a check and its input."""
        ticket, waiting = object(), self._waiting
        waiting.append(ticket)
        try:
            await self._wait(lambda: waiting[0] is ticket, patience)
            await self._wait(lambda: not self._exchange, self._limits.busy)
            yield
        finally:
            waiting.remove(ticket)
            self._changed.fire()

    async def fetch(
        self, request: Request, seconds: float, on_write: Callable[[], None] | None = None
    ) -> bytes:
        """The body of a good answer.

        An input comes with `on_write`, which is called just before its first byte and may refuse.
        One that is overdue or cancelled ends the runner, or it could land at any later time.
        """
        await self._wait(lambda: not self._exchange, 0)
        exchange = self._exchange = _Exchange(self._clock, self._ports.endpoint(PORT), on_write)
        fuse = self._clock.callLater(seconds if on_write else self._limits.hung, self._lose, _HUNG)
        outcomes: list[bytes | Failure] = []

        def ended(outcome: bytes | Failure) -> None:
            cancel(fuse)
            outcomes.append(outcome)
            self._exchange = None
            self._changed.fire()

        exchange.start(request).addBoth(ended)
        try:
            await self._changed.until(lambda: outcomes, self._clock.seconds() + seconds)
        finally:
            if not (outcomes or exchange.written):
                exchange.abort()
                outcomes.clear()
            elif on_write and fuse.active():
                fuse.reset(max(0, min(self._limits.grace, fuse.getTime() - self._clock.seconds())))
        if not outcomes:
            raise Unanswered(f"WebDriverAgent did not answer within {seconds:.0f} s.")
        if isinstance(outcomes[0], Failure):
            raise self._explain(outcomes[0].value)
        return outcomes[0]

    def close(self, why: str = advice.OFFLINE) -> None:
        self.closed = self.closed or why
        if self._exchange:
            self._exchange.abort()
        self._changed.fire()

    async def _wait(self, ready: Callable[[], bool], seconds: float) -> None:
        await self._changed.until(lambda: ready() or self.closed, self._clock.seconds() + seconds)
        if self.closed:
            raise Refusal(Status.DEVICE_OFFLINE, self.closed)
        if not ready():
            raise Unanswered(_BUSY)

    def _lose(self, why: str) -> None:
        if not self.closed:
            self.closed = why
            self._on_lost(why)
            self.close(why)

    def _explain(self, cause: BaseException | None) -> Refusal:
        if isinstance(cause, error.ConnectionRefusedError):
            self._lose(_GONE)
        if self.closed:
            return Refusal(Status.DEVICE_OFFLINE, self.closed)
        if isinstance(cause, Refusal):
            return cause
        if isinstance(cause, error.ConnectError):
            return Refusal(Status.DEVICE_OFFLINE, advice.OFFLINE)
        return CutOff()


def value_of(body: bytes) -> Any:
    try:
        return json.loads(body)["value"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise garbled() from None


def garbled() -> Unanswered:
    return Unanswered("WebDriverAgent's answer made no sense. Install a current version of it.")


@implementer(IAgentEndpointFactory)
class _Exchange:
    """One request on a connection of its own. It is treq's endpoint, to see that being made."""

    def __init__(self, reactor: Any, endpoint: Any, on_write: Callable[[], None] | None) -> None:
        self._reactor, self._endpoint, self._on_write = reactor, endpoint, on_write
        self._transport: Any = None
        self._work: Deferred[bytes] = Deferred()
        self._body = bytearray()
        self.written = False

    def start(self, request: Request) -> Deferred[bytes]:
        self._work = Deferred.fromCoroutine(self._run(request))
        return self._work

    def abort(self) -> None:
        if self._transport:
            self._transport.abortConnection()
        else:
            self._work.cancel()

    def endpointForURI(self, uri: object) -> "_Exchange":
        return self

    def connect(self, factory: object) -> Any:
        return self._endpoint.connect(factory).addCallback(self._connected)

    def _connected(self, protocol: Any) -> Any:
        self._transport = protocol.transport
        if self._on_write:
            self._on_write()
        self.written = True
        return protocol

    async def _run(self, request: Request) -> bytes:
        client = HTTPClient(Agent.usingEndpointFactory(self._reactor, self))
        url = f"http://localhost:{PORT}{request.path}"
        body: dict[str, Any] = {} if request.body is None else {"json": request.body}
        try:
            response = await client.request(
                request.method, url, allow_redirects=False, unbuffered=True, **body
            )
            await response.collect(self._collect)
        finally:
            if self._transport:
                self._transport.abortConnection()
        if response.code == 200:
            return bytes(self._body)
        match value_of(bytes(self._body)):
            case {"error": str(code), **rest} if _CODE.fullmatch(code):
                raise Rejected(code, abandoned=_ABANDONED in str(rest.get("message")))
        raise garbled()

    def _collect(self, data: bytes) -> None:
        self._body += data
        if len(self._body) > MOST_BYTES:
            raise Unanswered(f"WebDriverAgent's answer is past {MOST_BYTES >> 20} MiB.")
