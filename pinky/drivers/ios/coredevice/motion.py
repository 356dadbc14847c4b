"""What the sizes of the video's frames say of the screen. Nothing is decoded."""

from math import inf

from pinky.model.geometry import Size
from pinky.model.media import Packet, idle_bytes

_SWEEPING_SHARE = 0.1  # Of a key frame. A frame so large brings a banner or a new page.
_SHARPENING_SECONDS = 0.5  # An encoder goes on improving a key frame.
_SCENE_SECONDS = 2.0  # Large frames with less than this between them have one cause.


class Motion:
    def __init__(self, grace: float) -> None:
        """For `grace` seconds, whatever follows an input is taken to be its effect."""
        self.frames = 0
        self.changes = 0
        self.surprises = 0  # Sweeping changes that no input explains.
        self.framed_at = self.changed_at = -inf
        self.repeated_at = -inf  # The last frame that showed no change.
        self._grace = grace
        self._keyed_at = self._explained_until = -inf
        self._key_bytes = 0

    def input_sent(self, now: float) -> None:
        self._explained_until = now + self._grace

    def stir(self, now: float) -> None:
        self.changes += 1
        self.changed_at = now

    def packet(self, packet: Packet, size: Size, now: float) -> None:
        self.frames += 1
        self.framed_at = now
        length = len(packet.data)
        if packet.key:  # It is large whether or not anything changed.
            self._keyed_at, self._key_bytes = now, length
        elif length > idle_bytes(size):
            self.stir(now)
            if length >= self._key_bytes * _SWEEPING_SHARE:
                self._sweep(now)
        else:
            self.repeated_at = now

    def _sweep(self, now: float) -> None:
        if now - self._keyed_at >= _SHARPENING_SECONDS or now <= self._explained_until:
            self.surprises += now > self._explained_until
            self._explained_until = max(self._explained_until, now + _SCENE_SECONDS)
