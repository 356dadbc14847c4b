"""What a phone's events and the sizes of its frames say of its screen. Nothing is decoded."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from pinky.gateway.signals import Signal
from pinky.model.geometry import Size
from pinky.model.media import Packet, idle_bytes

# An encoder repeats a still frame every 100 ms, so a shorter gap than that is motion.
STILL_SECONDS = 0.09
# Android holds content events back for 100 ms, so without frames it takes longer to be sure.
STILL_WITHOUT_FRAMES_SECONDS = 0.25
_LEAST_IDLE_BYTES = 100
_MOST_ALERTS = 20


class Activity:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._signal = Signal(clock)
        self._frame_at = self._stirred_at = 0.0
        self._key_at = self._changed_at = 0.0
        self.stamp = 0  # Goes up with each sign of a change.
        self.events = self.packets = 0
        self.frames = 0  # Those that surely differ from the one before.
        # When, whose, what it says, and whether it is a toast.
        self.alerts: deque[tuple[float, str, str, bool]] = deque(maxlen=_MOST_ALERTS)

    def event(self) -> None:
        self.events += 1
        self.stir()

    def packet(self, packet: Packet, size: Size) -> None:
        self.packets += 1
        idle = max(_LEAST_IDLE_BYTES, idle_bytes(size))
        if packet.key:  # It is large whether or not anything changed.
            self._key_at = self._stirred_at = self._clock.seconds()
            self.wake()
        elif len(packet.data) > idle:
            self.frames += 1
            self._frame_at = self._clock.seconds()
            self.stir()

    def alert(self, package: str, text: str, *, toast: bool) -> None:
        if text.strip():
            self.alerts.append((self._clock.seconds(), package, text, toast))
            self.event()

    def stir(self) -> None:
        self.stamp += 1
        self._changed_at = self._stirred_at = self._clock.seconds()
        self._signal.fire()

    def wake(self) -> None:
        """Have those who wait look at their conditions again."""
        self._signal.fire()

    async def until(self, condition: Callable[[], object], deadline: float) -> bool:
        return await self._signal.until(condition, deadline)

    async def until_still(self, deadline: float) -> bool:
        while (now := self._clock.seconds()) < (still_at := self._still_at):
            if now >= deadline:
                return False
            await self.until(lambda: self._still_at != still_at, min(deadline, still_at))
        return True

    async def until_stirred(self, stamp: int, deadline: float) -> bool:
        return await self.until(lambda: self.stamp != stamp, deadline)

    @property
    def _still_at(self) -> float:
        # Events trail the frames that they are about. A key frame can only be about earlier ones.
        framed = (
            self._frame_at > self._changed_at - STILL_WITHOUT_FRAMES_SECONDS
            or self._key_at >= self._changed_at
        )
        return self._stirred_at + (STILL_SECONDS if framed else STILL_WITHOUT_FRAMES_SECONDS)
