"""The gateway's end of one phone's worker, which it starts again whenever it dies."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from attrs import define, field
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pinky.drivers.backoff import Backoff
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.pipe import frames
from pinky.drivers.ios.pipe.process import Process
from pinky.gateway.signals import cancel
from pinky.model.errors import Refusal, Status

CALL_SECONDS = 20.0
FIRST_PAUSE = 0.25
LONGEST_PAUSE = 30.0
PULSE_SECONDS = 30.0  # One that takes longer to start, or to answer a ping, is hung.

_PARTING_SECONDS = 5.0
# What Python and its libraries need. No secret of the gateway's is among them.
_INHERITED = (
    *("PATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "SYSTEMROOT", "ALLUSERSPROFILE"),
    *("TMPDIR", "TEMP", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"),
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"),
)
_DIED = "The process that talks to the iPhone ended, and Pinky is starting it again."
_MAYBE = "It may have reached the phone. Look at the screen before trying again."

_log = Logger()


def command_for(udid: str) -> list[str]:
    return [sys.executable, "-P", "-m", "pinky.drivers.ios.worker", udid]


def environment_for(usbmux_address: str, folder: Path) -> dict[str, str]:
    """pymobiledevice3 keeps its pair records and images in the home folder, so that is ours."""
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "XDG_DATA_HOME"), str(folder)),
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "USBMUXD_SOCKET_ADDRESS": usbmux_address,
    }


@define
class _Call:
    frame: bytes = field(repr=False)
    answer: Deferred[Any]
    changes: bool
    on_item: Callable[[Any], None] | None
    sent: bool = False

    def fail(self, why: str, status: Status = Status.DEVICE_OFFLINE) -> None:
        if self.sent and self.changes:
            status, why = Status.UNCERTAIN, f"{why} {_MAYBE}"
        self.answer.errback(Refusal(status, why))


class Worker:
    """It starts with its first call. Calls begin in the order made, and run side by side.

    An op is named `module.function`, after its place in `pinky.drivers.ios.worker`.
    Every failure is a `Refusal`. Cancelling a call cancels the op.
    """

    def __init__(
        self, reactor: Any, command: Sequence[str], environment: Mapping[str, str]
    ) -> None:
        self._reactor = reactor
        self._command, self._environment = command, environment
        self._process: Process | None = None
        self._ready = self._stopped = False
        self._calls: dict[int, _Call] = {}
        self._ids = count(1)
        self._backoff = Backoff(FIRST_PAUSE, LONGEST_PAUSE)
        self._started_at = 0.0
        self._restart: Any = None
        self._pulse: Any = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def call(
        self, op: str, /, *, deadline: float = CALL_SECONDS, changes: bool = False, **arguments: Any
    ) -> Deferred[Any]:
        """With `changes`, whatever may have reached the phone ends as `uncertain`."""
        id, call = self._begin(op, arguments, changes, None)
        if not call.answer.called:
            timer = self._reactor.callLater(deadline, self._overdue, id, deadline)
            call.answer.addBoth(_disarm, timer)
        return call.answer

    def stream(
        self, op: str, on_item: Callable[[Any], None], /, **arguments: Any
    ) -> Deferred[None]:
        """Pass on what a generator op yields. It lasts until the op ends or this is cancelled."""
        return self._begin(op, arguments, False, on_item)[1].answer

    async def stop(self) -> None:
        """For good."""
        self._stopped = True
        cancel(self._restart)
        self._fail(list(self._calls), advice.GONE)
        if process := self._process:
            process.hang_up()
            self._expect_pulse(_PARTING_SECONDS if self._ready else 0, anew=True)
            ended: Deferred[None] = Deferred()
            process.ended.addBoth(lambda _: ended.callback(None))
            await ended

    def _begin(
        self, op: str, arguments: object, changes: bool, on_item: Callable[[Any], None] | None
    ) -> tuple[int, _Call]:
        id = next(self._ids)
        frame = frames.encode({"id": id, "op": op, "arguments": arguments})

        def withdraw(_: object) -> None:
            self._withdraw(id)

        call = _Call(frame, Deferred(withdraw), changes, on_item)
        if self._stopped:
            call.fail(advice.GONE)
        elif self._process and self._process.backlog > frames.MOST_BYTES:
            call.fail("The process that talks to the iPhone is behind. Try again.")
        else:
            self._calls[id] = call
            if self._ready:
                self._send(call)
            elif not self._process and not self._restart:
                self._start()
        return id, call

    def _send(self, call: _Call) -> None:
        assert self._process
        self._process.send(call.frame)
        call.sent, call.frame = True, b""

    def _withdraw(self, id: int) -> _Call | None:
        call = self._calls.pop(id, None)
        if call and call.sent and self._process:
            self._process.send(frames.encode({"id": id, "cancel": True}))
        return call

    def _overdue(self, id: int, deadline: float) -> None:
        call = self._withdraw(id)
        if call and call.sent and self._process:
            self._process.send(frames.encode({"ping": True}))
            self._expect_pulse(PULSE_SECONDS)
        if call:
            call.fail(f"The iPhone did not answer within {deadline:g} s.")

    def _expect_pulse(self, seconds: float, *, anew: bool = False) -> None:
        assert self._process
        if anew or not (self._pulse and self._pulse.active()):
            cancel(self._pulse)
            self._pulse = self._reactor.callLater(seconds, self._process.kill)

    def _start(self) -> None:
        self._restart, self._started_at = None, self._reactor.seconds()
        try:
            self._process = Process(self._reactor, self._command, self._environment, self._received)
        except OSError as error:
            self._lost(f"The process that talks to the iPhone cannot start: {error.strerror}.")
        else:
            self._expect_pulse(PULSE_SECONDS)
            self._process.ended.addCallback(self._ended)

    def _ended(self, code: int) -> None:
        if not self._stopped:
            _log.warn("An iPhone's worker ended with status {code}.", code=code)
        self._lost(_DIED)

    def _lost(self, why: str) -> None:
        self._process, self._ready = None, False
        cancel(self._pulse)
        self._backoff.worked_for(self._reactor.seconds() - self._started_at)
        if not self._stopped:
            self._restart = self._reactor.callLater(self._backoff.next_pause(), self._start)
        self._fail(list(self._calls), why)

    def _fail(self, ids: Sequence[int], why: str) -> None:
        for id in ids:
            if call := self._calls.pop(id, None):
                call.fail(why)

    def _received(self, message: frames.Message) -> None:
        match message:
            case {"ready": True} if not self._stopped:
                cancel(self._pulse)
                self._ready = True
                for call in self._calls.values():
                    if not call.sent:
                        self._send(call)
            case {"id": int(id), "item": item} if id in self._calls:
                self._pass_on(id, item)
            case {"id": int(id), "result": result} if id in self._calls:
                self._calls.pop(id).answer.callback(result)
            case {"id": int(id), "status": status, "message": why} if id in self._calls:
                call = self._calls.pop(id)
                if message["foreseen"]:
                    call.answer.errback(Refusal(Status(status), why))
                else:
                    call.fail(why, Status(status))

    def _pass_on(self, id: int, item: object) -> None:
        on_item = self._calls[id].on_item
        with _log.failuresHandled("What an iPhone sent could not be handled.") as handling:
            assert on_item, "A generator op needs `stream`."
            on_item(item)
        if handling.failed and (call := self._withdraw(id)):
            call.fail("What the iPhone sent could not be handled.", Status.INTERNAL_ERROR)


def _disarm(result: object, timer: Any) -> object:
    cancel(timer)
    return result
