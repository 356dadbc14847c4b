"""One connection to a companion: its greeting, then requests, their deadlines and events."""

import hmac
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.drivers.android.companion import codec
from pinky.drivers.android.companion.errors import Declined, Lost
from pinky.gateway.signals import cancel

_DEADLINE = 8
_APPS_DEADLINE = 15  # Each label is loaded from its app's own resources.
_PING_AFTER = 20  # The companion ends after 90 s without a request.


@frozen
class _Request:
    id: int
    deadline: float
    answer: Deferred[dict[str, Any]]


class Connection(Protocol):
    transport: Any

    def __init__(
        self,
        clock: Any,
        token: str,
        on_event: Callable[[codec.Event], None],
        on_lost: Callable[[], None],
    ) -> None:
        """`on_lost` is for a companion that had greeted, and was not retired."""
        self.usable = False
        self._clock = clock
        self._token = token
        self._on_event = on_event
        self._on_lost = on_lost
        self._decoder = codec.Decoder()
        self._greeting: Deferred[None] = Deferred()
        self._ended = ""
        self._ids = count(1)
        self._waiting: deque[_Request] = deque()  # A cancelled one is still answered.
        self._timer: Any = None

    async def greeted(self) -> None:
        """Raises `Lost` unless the other end proves to be the companion that was announced."""
        await self._greeting
        if self._ended:
            raise Lost(False, self._ended)

    def request(self, op: str, **arguments: int | str) -> Deferred[dict[str, Any]]:
        request = _Request(
            next(self._ids), _APPS_DEADLINE if op == "apps" else _DEADLINE, Deferred()
        )
        try:
            data = codec.encode_request(request.id, op, **arguments)
        except codec.ProtocolError:
            raise Declined("too_large") from None
        self._waiting.append(request)
        if len(self._waiting) == 1:
            self._set_timer()
        self.transport.write(data)
        return request.answer

    def retire(self) -> None:
        """Stop listening and fail what is waiting, but leave the line open."""
        self.usable = False
        self._end("The companion was stopped.")

    def hang_up(self) -> None:
        self.retire()
        if self.transport:
            self.transport.abortConnection()

    def reject(self, error: codec.ProtocolError) -> Lost:
        self._end(message := f"The companion sent {error}.")
        return Lost(True, message)

    def dataReceived(self, data: bytes) -> None:
        if self._ended:
            return
        try:
            for message in self._decoder.feed(data):
                self._receive(message)
                if self._ended:
                    return
        except codec.ProtocolError as error:
            self.reject(error)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._end("The companion ended, or the connection to the phone was lost.")

    def _receive(self, message: codec.Message) -> None:
        if not self.usable:
            self._greet(message)
        elif isinstance(message, codec.Hello):
            raise codec.ProtocolError("a second greeting")
        elif isinstance(message, codec.Reply | codec.Error):
            self._answer(message)
        else:
            self._on_event(message)

    def _greet(self, hello: codec.Message) -> None:
        if not isinstance(hello, codec.Hello):
            raise codec.ProtocolError("no greeting")
        if not hmac.compare_digest(hello.token.encode(), self._token.encode()):
            raise codec.ProtocolError("the wrong token, so another app may be posing as it")
        if hello.protocol != codec.VERSION:
            raise codec.ProtocolError("another version of the protocol")
        self.usable = True
        self._set_timer()
        self._greeting.callback(None)

    def _answer(self, reply: codec.Reply | codec.Error) -> None:
        if not self._waiting or self._waiting[0].id != reply.id:
            raise codec.ProtocolError("a reply out of turn")
        answer = self._waiting.popleft().answer
        self._set_timer()
        if isinstance(reply, codec.Reply):
            answer.callback(reply.result)
        else:
            answer.errback(Declined(reply.code))

    def _set_timer(self) -> None:
        """Requests are answered in order, so the time of each starts when its turn does."""
        cancel(self._timer)
        if self._waiting:
            seconds = self._waiting[0].deadline
            overdue = f"The companion did not answer within {seconds:g} s."
            self._timer = self._clock.callLater(seconds, self._end, overdue)
        elif self.usable:
            self._timer = self._clock.callLater(_PING_AFTER, self._keep_alive)

    def _keep_alive(self) -> None:
        self.request("ping").addErrback(lambda failure: failure.trap(Declined, Lost))

    def _end(self, why: str) -> None:
        if self._ended:
            return
        unexpected, self.usable, self._ended = self.usable, False, why
        waiting, self._waiting = self._waiting, deque()
        self._set_timer()
        if unexpected:
            self._on_lost()
        if not self._greeting.called:
            self._greeting.callback(None)
        for request in waiting:
            request.answer.errback(Lost(True, why))
