"""A person's pointer and keys, as inputs to one phone."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import asdict, frozen
from twisted.internet.defer import Deferred

from pinky.client.media.live import Connection
from pinky.model.errors import PinkyError

MOST_NOTCHES = 16
MOST_TYPED = 4096
MOST_PASTED = 256 * 1024


@frozen
class Place:
    """In a picture of the whole screen, of this width and height."""

    x: float
    y: float
    width: int
    height: int


class Hand:
    """Inputs go in order and are never sent again. `complain` hears why one failed."""

    def __init__(
        self, connection: Connection, device: str, complain: Callable[[str], object]
    ) -> None:
        self._connection = connection
        self._device = device
        self._complain = complain
        self._turned: tuple[Place, float, float] | None = None  # While the phone takes the last.
        self._turning = False
        self.is_down = False

    def press(self, place: Place) -> None:
        self.is_down = True
        self._send("steer.touch", phase="down", **asdict(place))

    def move(self, place: Place) -> None:
        if self.is_down:
            self._notify(phase="move", **asdict(place))

    def lift(self, place: Place) -> None:
        if self.is_down:
            self.is_down = False
            self._send("steer.touch", phase="up", **asdict(place))

    def cancel(self) -> None:
        """Break off a gesture, without a click."""
        self._turned = None
        if self.is_down:
            self.is_down = False
            self._notify(phase="cancel", x=0, y=0, width=1, height=1)

    def turn(self, place: Place, *, right: float = 0, up: float = 0) -> None:
        _, more_right, more_up = self._turned or (place, 0, 0)
        self._turned = place, _limited(right + more_right), _limited(up + more_up)
        if not self._turning:
            Deferred.fromCoroutine(self._turn())

    def key(self, key: str) -> None:
        self._send("steer.key", key=key)

    def type(self, text: str) -> None:
        self._send("steer.text", text=text)

    async def paste(self, text: str) -> None:
        if len(text) > MOST_PASTED:  # A message past its limit would end the connection.
            self._complain(f"That is too long to paste. The limit is {MOST_PASTED:,} characters.")
            return
        # The gateway cannot read half a character.
        text = text.encode(errors="ignore").decode().replace("\r\n", "\n")
        if len(text) > MOST_TYPED:
            if await self._call("clipboard.set", text=text) is not None:
                self.key("paste")
        elif text:
            self.type(text)

    async def copy(self, key: str = "copy") -> str:
        """Copy or cut what is selected, and return the phone's clipboard."""
        if await self._call("steer.key", key=key) is None:
            return ""
        return str((await self._call("clipboard.get") or {}).get("text", ""))

    async def _turn(self) -> None:
        self._turning = True
        while self._turned:
            (place, right, up), self._turned = self._turned, None
            await self._call("steer.wheel", right=right, up=up, **asdict(place))
        self._turning = False

    def _send(self, method: str, **params: object) -> None:
        Deferred.fromCoroutine(self._call(method, **params))

    async def _call(self, method: str, **params: object) -> Any:
        try:
            return await self._connection.call(method, device=self._device, **params)
        except PinkyError as error:
            self._complain(str(error))
            return None

    def _notify(self, **params: object) -> None:
        with suppress(PinkyError):  # A connection that has closed has lifted the finger.
            self._connection.notify("steer.touch", device=self._device, **params)


def _limited(notches: float) -> float:
    return max(-MOST_NOTCHES, min(MOST_NOTCHES, notches))
