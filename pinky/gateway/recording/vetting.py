"""Holds a task's frames back until looks from both sides of them vouch for them.

It has no clock and judges no screen. It is told of frames, of harmless sightings and of doubts.
"""

from collections import deque
from math import inf

from attrs import frozen

from pinky.model.media import Codec, Format, Packet, idle_bytes
from pinky.model.recordings import Frame, Reason
from pinky.model.sightings import Sighting

LEAD_SECONDS = 0.5  # An opening app shows for this long before the phone says that it is there.
TRAIL_SECONDS = 1.0  # A closing one shows for this long afterwards.
LAG_SECONDS = 0.5  # A frame takes at most this long to arrive.
# For how long the picture may go on changing between two looks. An app that comes and goes
# changes it twice. Where the phone tells of every app, only the lock screen could slip through.
BRIEF_SECONDS = 0.4
WATCHED_SECONDS = 5.0
MOST_BYTES = 24 * 1024 * 1024
MOST_FRAMES = 5000

# What another app's coming takes at least, of a key frame's bytes.
_SWEEPING_FRAME, _SWEEPING_DIFFERENCE = 1 / 16, 1 / 50
_ECHO_SECONDS = 0.3  # Settling asks for a key frame this soon after the last change.
_LONGEST_READ_SECONDS = 45.0
_LEAST_STEP = 0.0001


@frozen
class Footage:
    frames: tuple[Frame, ...]
    until: float


@frozen
class Cut:
    at: float
    reason: Reason


@frozen
class _Look:
    began: float
    ended: float
    watched: bool  # Nothing that matters could have come and gone unannounced before it.
    by_picture: bool  # The picture has a say, as it does wherever the phone leaves a doubt.

    def is_ripe(self, now: float) -> bool:
        """The frame that shows an app leaving may arrive after the look that missed the app."""
        return not self.by_picture or self.ended + LAG_SECONDS <= now


class Vetting:
    def __init__(self, now: float) -> None:
        self.stirred_at = self.changed_at = self._doubted_at = now
        self.reason: Reason | None = None  # Of the gap, while there is one.
        self.after_input = False  # So the whole picture may well change, and more than once.
        self._now = now
        self._out: list[Footage | Cut] = []
        self._held: deque[Frame] = deque()
        self._held_bytes = 0
        self._rolling = False  # A key frame has been taken since the last doubt.
        self._given_until: float | None = None
        self._sure_from = self._calm_from = inf
        self._last: _Look | None = None
        self._pending: deque[_Look] = deque()
        self._in_a_page = False
        self._changes: deque[float] = deque()
        self._jumps: deque[float] = deque(maxlen=MOST_FRAMES)  # Sweeping changes with no cause.
        self._key_bytes = 0
        self._moved_at = self._framed_at = -inf
        self._key = b""  # The last, while nothing has changed since.

    @property
    def key_frame_due(self) -> float:
        """From when on a key frame would start the recording."""
        if self._rolling:
            return inf
        # A closing app moves the picture, and those frames would come before the key frame.
        return min(self._sure_from, self._calm_from if self._moved_at < self._calm_from else inf)

    @property
    def watched(self) -> bool:
        newest = self._pending[-1] if self._pending else self._last
        return bool(newest and newest.watched)

    @property
    def in_doubt(self) -> bool:
        return self._sure_from == inf

    def frame(self, format: Format, packet: Packet, now: float, made_after: float) -> None:
        self._keep_time(now)
        sweeping = self._is_sweeping(packet)
        if self._is_a_change(format, packet):
            self.stirred_at = self.changed_at = now
            if sweeping and not self.after_input:
                self._jumps.append(now)
            self._note_change(now, hidden=packet.key and format.codec is not Codec.MJPEG)
        self._rolling = self._rolling or (packet.key and made_after >= self.key_frame_due)
        if self._rolling:
            self._framed_at = max(now, self._framed_at + _LEAST_STEP)
            self._held.append(Frame(self._framed_at, format, packet))
            self._held_bytes += len(packet.data)
        if self._held_bytes > MOST_BYTES or max(len(self._held), len(self._changes)) > MOST_FRAMES:
            self._changes.clear()
            self.doubt(Reason.UNKNOWN, now)

    def stir(self, now: float) -> None:
        self.stirred_at = now

    def saw(self, sighting: Sighting, *, page: bool) -> None:
        """With `page`, it shows a web page, which may become Pinky's own without a word."""
        self._in_a_page = self._in_a_page or page
        if sighting.whole and sighting.began >= self._doubted_at:
            watched, self._in_a_page = sighting.watched and not self._in_a_page, page
            by_picture = sighting.ambiguous or not watched
            self._pending.append(_Look(sighting.began, sighting.ended, watched, by_picture))
            if self.in_doubt and self.reason in (Reason.UNKNOWN, Reason.NO_VIDEO):
                self._calm_from = sighting.began
            self._sure_from = min(self._sure_from, sighting.ended + TRAIL_SECONDS)

    def doubt(self, reason: Reason, at: float) -> None:
        """Drop all that is held. Only a look that begins after `at` can end the gap."""
        self._doubted_at = max(self._doubted_at, at)
        self._last, self._sure_from = None, inf
        self._pending.clear()
        self._drop(reason, at)

    def advance(self, now: float, *, last: bool = False) -> list[Footage | Cut]:
        self._keep_time(now)
        pending = self._pending
        while pending and (pending[0].is_ripe(now) or (last and pending[0].watched)):
            look = pending.popleft()
            if self._last and not self._bridges(self._last, look):
                self._drop(Reason.UNKNOWN, look.ended)
                self._sure_from = look.ended + TRAIL_SECONDS
            self._last = look
            self._give(look.began - LEAD_SECONDS)
        if self._last and self.stirred_at < self._last.began:
            self._give(now - LEAD_SECONDS)
        since = self._last.began if self._last else now - _LONGEST_READ_SECONDS
        while self._changes and self._changes[0] < since:
            self._changes.popleft()
        while self._jumps and self._jumps[0] < since:
            self._jumps.popleft()
        out, self._out = self._out, []
        return out

    def finish(self, now: float) -> list[Footage | Cut]:
        out = self.advance(now, last=True)
        if now - (self._given_until or now) > LEAD_SECONDS + TRAIL_SECONDS:
            self.doubt(Reason.UNKNOWN, now)
        return out + self._out

    def _is_a_change(self, format: Format, packet: Packet) -> bool:
        """A key frame is large whether or not anything changed."""
        if packet.key:
            before, self._key = self._key, packet.data
            return packet.data != before
        assert format.size
        if len(packet.data) <= idle_bytes(format.size):
            return False
        self._key = b""
        return True

    def _is_sweeping(self, packet: Packet) -> bool:
        before, size = self._key_bytes, len(packet.data)
        if not packet.key:
            return size >= before * _SWEEPING_FRAME
        self._key_bytes = size
        return bool(before) and abs(size - before) >= before * _SWEEPING_DIFFERENCE

    def _note_change(self, now: float, *, hidden: bool) -> None:
        if not (hidden and now - self._moved_at < _ECHO_SECONDS):
            self._changes.append(now)
        if not hidden:
            self._moved_at = now

    def _bridges(self, before: _Look, after: _Look) -> bool:
        times = [at for at in self._changes if before.began <= at <= after.ended + LAG_SECONDS]
        span = min(times[-1], after.ended) - times[0] if times else 0
        if span > (WATCHED_SECONDS if after.watched else BRIEF_SECONDS):
            return False
        if not after.by_picture:
            return True
        return sum(before.began <= at <= after.ended + LAG_SECONDS for at in self._jumps) < 2

    def _give(self, until: float) -> None:
        frames = []
        while self._held and self._held[0].at < until:
            frames.append(self._held.popleft())
            self._held_bytes -= len(frames[-1].packet.data)
        if frames or until > (self._given_until or inf):
            self._given_until, self.reason = until, None
            self._out.append(Footage(tuple(frames), until))

    def _drop(self, reason: Reason, at: float) -> None:
        # Not being sure yet is how any gap ends, and says less than its first cause.
        if self.reason in (None, Reason.NO_VIDEO) or reason is not Reason.UNKNOWN:
            if reason is not self.reason:
                self._out.append(Cut(self._given_until or at, reason))
            self.reason = reason
        self._held.clear()
        self._calm_from = inf
        self._held_bytes, self._rolling, self._given_until = 0, False, None

    def _keep_time(self, now: float) -> None:
        if now < self._now:  # The clock was set back, so old looks would vouch for new frames.
            self.stirred_at = self.changed_at = self._doubted_at = now
            self._moved_at = self._framed_at = -inf
            self._changes.clear()
            self._jumps.clear()
            self.doubt(Reason.UNKNOWN, now)
        self._now = now
