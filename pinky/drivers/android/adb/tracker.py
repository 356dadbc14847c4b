"""Follows the adb server's list of transports. It lives on the reactor and needs no thread."""

import re
from collections.abc import Callable
from typing import Any

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from pinky.gateway.signals import cancel

# The long form has transport ids. Serials will not do: cheap phones share them.
_REQUEST = b"host:track-devices-l"

# Only spaces separate the fields, and a serial may hold spaces too, so the whole line
# has to fit.
_LINE = re.compile(
    r"(?P<serial>.+?)\s+(?P<state>no permissions.*?|[a-z]+)"
    r"( usb:\S+| \d[\d.-]*)?( (product|model|device):.*?)?"
    r" transport_id:(?P<id>\d{1,20})"
)
_LONGEST_LINE = 1000  # A phone chooses most of its line, and the pattern is slow on a long one.
_NETWORK_SERIAL = re.compile(r":\d+$|\._tcp\.?$")


@frozen(kw_only=True)
class Transport:
    """One cable or network connection to a phone."""

    id: int
    serial: str
    state: str  # adb's word for it: "device" when usable.

    @property
    def wireless(self) -> bool:
        return bool(_NETWORK_SERIAL.search(self.serial))


def parse_transports(listing: str) -> list[Transport]:
    return [
        Transport(id=int(line["id"]), serial=line["serial"], state=line["state"])
        for row in listing.splitlines()
        if len(row) <= _LONGEST_LINE and (line := _LINE.fullmatch(row))
    ]


class Tracker(Protocol):
    """Calls `listed` with the whole list, at once and after each change."""

    def __init__(
        self, clock: Any, deadline: float, listed: Callable[[list[Transport]], None]
    ) -> None:
        self.ended: Deferred[None] = Deferred()
        self.answered = False
        self._clock = clock
        self._deadline = deadline
        self._listed = listed
        self._accepted = False
        self._buffer = b""

    def connectionMade(self) -> None:
        self._timer = self._clock.callLater(self._deadline, self.hang_up)
        assert self.transport
        self.transport.write(b"%04x%s" % (len(_REQUEST), _REQUEST))

    def dataReceived(self, data: bytes) -> None:
        self._buffer += data
        while len(self._buffer) >= 4:
            head = self._buffer[:4]
            if not self._accepted and head == b"OKAY":
                self._accepted, self._buffer = True, self._buffer[4:]
            elif not self._accepted or not re.fullmatch(rb"[0-9a-fA-F]{4}", head):
                self.hang_up()
                return
            elif len(self._buffer) >= (end := 4 + int(head, 16)):
                listing, self._buffer = self._buffer[4:end], self._buffer[end:]
                self.answered = True
                cancel(self._timer)
                self._listed(parse_transports(listing.decode(errors="replace")))
            else:
                return

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        cancel(self._timer)
        self.ended.callback(None)

    def hang_up(self) -> None:
        assert self.transport
        self.transport.loseConnection()
