"""A task's video: the stretches that were kept, the gaps between them, and how they join up."""

from bisect import bisect_right
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

from attrs import frozen

from pinky.model.media import Codec, Format, Packet


class Reason(StrEnum):
    """Why there is no video of a stretch, or of a whole task."""

    BLOCKED_APP = "blocked_app"
    OWN_PAGE = "own_page"
    RECENT_APPS = "recent_apps"
    LOCKED = "locked"
    PERSON = "person"
    CREDENTIAL = "credential"
    UNKNOWN = "unknown"
    NO_VIDEO = "no_video"
    STORAGE = "storage"
    # Only of a whole task.
    OFF = "off"
    EXPIRED = "expired"
    WITHHELD = "withheld"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Reason.BLOCKED_APP: "An app that is hidden from the agent was on the screen.",
    Reason.OWN_PAGE: "Pinky's own page was on the screen.",
    Reason.RECENT_APPS: "Recent apps were on the screen, and their cards may show hidden ones.",
    Reason.LOCKED: "The phone was locked.",
    Reason.PERSON: "A person had the phone, or had paused it.",
    Reason.CREDENTIAL: "A password or another credential was being entered or shown.",
    Reason.UNKNOWN: "Pinky could not be sure what was on the screen.",
    Reason.NO_VIDEO: "The phone sent no video.",
    Reason.STORAGE: "The video could not be stored.",
    Reason.OFF: "Recording was off.",
    Reason.EXPIRED: "The video has expired.",
    Reason.WITHHELD: "The task was too short to record, or none of it could be shown.",
}


@frozen
class Frame:
    at: float  # When it reached the gateway.
    format: Format
    packet: Packet


@frozen(kw_only=True)
class Segment:
    """One fragmented MP4. Its last frame stays until its end."""

    path: str
    size: int  # In bytes. A file that is still growing has more.
    started_at: float
    ended_at: float
    codec: Codec
    width: int
    height: int

    @property
    def seconds(self) -> float:
        return self.ended_at - self.started_at


@frozen(kw_only=True)
class Gap:
    started_at: float
    ended_at: float | None  # None while it lasts.
    reason: Reason


@frozen(slots=False)
class Timeline:
    """The joined video plays the segments back to back, with the gaps cut out."""

    segments: tuple[Segment, ...]
    gaps: tuple[Gap, ...] = ()
    expired: bool = False

    @cached_property
    def starts(self) -> tuple[float, ...]:
        """The second at which each segment begins."""
        return tuple(accumulate((each.seconds for each in self.segments), initial=0.0))[:-1]

    @property
    def duration(self) -> float:
        return sum(each.seconds for each in self.segments)

    @property
    def why_none(self) -> Reason | None:
        if self.segments:
            return None
        if self.expired:
            return Reason.EXPIRED
        reasons = {gap.reason for gap in self.gaps}
        if Reason.STORAGE in reasons:
            return Reason.STORAGE
        if reasons == {Reason.NO_VIDEO}:
            return Reason.NO_VIDEO
        return Reason.WITHHELD if reasons else Reason.OFF

    def second_of(self, time: float) -> float:
        """A time within a gap is at the cut."""
        begun = bisect_right(self.segments, time, key=lambda each: each.started_at)
        if not begun:
            return 0.0
        segment = self.segments[begun - 1]
        return self.starts[begun - 1] + min(time - segment.started_at, segment.seconds)
