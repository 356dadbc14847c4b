"""Phones, their apps, and what a driver sees on them."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.geometry import Point, Rect, Size
from pinky.model.media import Clip
from pinky.model.tree import Node, Tree


class PhoneState(StrEnum):
    READY = "ready"
    NEEDS_SETUP = "needs_setup"
    OFFLINE = "offline"
    DISCONNECTED = "disconnected"  # A person paused Pinky's connection to it.


class Feature(StrEnum):
    """What only some phones have, so that clients need not offer it on the others."""

    RECENTS = "recents"
    SOUND = "sound"
    FILES = "files"
    BACKGROUND = "background"
    STAY_AWAKE = "stay_awake"
    PIN = "pin"  # Pinky can enter it.
    TOUCHES = "touches"  # It reports a finger on its glass.


@frozen(kw_only=True)
class Phone:
    id: str  # The same over every cable and port.
    name: str
    platform: str
    backend: str
    state: PhoneState
    advice: str = ""  # Why it is not ready, and the fix.
    virtual: bool = False  # An emulator, by its own account.
    fallbacks: tuple[str, ...] = ()  # What it does without just now, each with why and the fix.
    backend_reason: str = ""  # Why that backend, where there is a choice.
    lacks: tuple[Feature, ...] = ()  # For good, unlike its fallbacks.
    in_background: bool = False  # Its task has a display of its own.
    own_name: str = ""  # What it calls itself. A person may have given it another name.


class Duty(StrEnum):
    """What a driver should be ready for. Its helpers run only while they are needed."""

    NONE = "none"
    WORKING = "working"
    WAITING = "waiting"  # The task goes on, but is paused or taken over.


@frozen(kw_only=True)
class Preferences:
    """What a person chose for one phone."""

    name: str = ""  # Instead of the phone's own.
    connected: bool = True
    removed: bool = False
    background: bool = False  # Tasks run on a display of their own.
    stay_awake: bool = False  # While it charges, with its screen off.
    shared: bool = False  # A task gives way to a person, until they put it down.
    paired: bool = False  # For wireless debugging, so it is looked for on the network.
    has_pin: bool = False  # One is saved, and it was not wrong when last tried.


@frozen(kw_only=True)
class App:
    id: str
    name: str
    home: bool = False  # It draws the home screen.
    # The name that it has when its label cannot be read. Rules hold under either.
    alias: str = field(default="", eq=False)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.alias) if self.alias else (self.name,)

    def goes_by(self, name_or_id: str) -> bool:
        return name_or_id.casefold() in map(str.casefold, (self.id, *self.names))


@frozen(kw_only=True)
class Presence:
    """What tells whether a person has put a phone down. No agent learns any of it."""

    app: App | None
    locked: bool
    in_use: bool = False  # A finger rests on it, or it is on a call, or shows a video.


@frozen(kw_only=True)
class Alert:
    """A toast or a notification."""

    at: float
    app: App
    text: str = field(repr=False)
    toast: bool = True
    showing: bool = field(default=False, eq=False)  # A toast that may be on the screen still.
    told: bool = field(default=False, eq=False)  # The agent has had it.


@frozen(kw_only=True)
class Snapshot:
    """A phone's screen at one moment, in the phone's pixels as it is turned now."""

    size: Size
    app: App | None  # None when the phone does not say what is in front.
    tree: Tree | None  # None when the read failed; `problem` says why.
    problem: str = ""
    locked: bool = False  # The lock screen shows, or the screen is off.
    keyboard_shown: bool = False
    keyboard_area: Rect | None = None  # None when hidden, or when the phone does not say.
    alerts: tuple[Alert, ...] = field(default=(), eq=False)  # The latest, the oldest first.
    foreign: tuple[Rect, ...] = ()  # Drawn by windows that the tree leaves out, such as a banner.
    illegible: tuple[Rect, ...] = ()  # OCR found writing there that it could not read.
    pixels_only: bool = False  # The phone gives no elements, so the tree has only what OCR adds.
    back_stroke: tuple[Point, Point] | None = None  # Where Back is a finger's swipe, its ends.
    display: int = 0  # The phone's own, or one that a task has to itself.
    stamp: int = field(default=0, eq=False)  # For its driver's `changed_since`.

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The tree's. There are none when the read failed."""
        return self.tree.nodes if self.tree else ()

    @property
    def likely_keyboard_area(self) -> Rect | None:
        """A keyboard that shows, but has no known place, is taken to fill the lower half."""
        if self.keyboard_area or not self.keyboard_shown:
            return self.keyboard_area
        return Rect(0, self.size.height // 2, self.size.width, self.size.height)


@frozen(kw_only=True)
class Settled:
    snapshot: Snapshot
    quiet: bool  # False when the wait ran out before the screen stood still.
    effect_due: bool = False  # The last input has changed nothing so far, but still may.
    # Where only reads can tell: when the last began that missed this screen, or 0, and the next.
    came: tuple[float, float] | None = None


@frozen(kw_only=True)
class Picture:
    data: bytes | Clip = field(repr=False)  # Bytes are in any format that Pillow reads.
    app_id: str | None  # What was in front throughout the capture, if that is certain.
    foreign: tuple[Rect, ...] = ()  # As in `Snapshot`, at any time during the capture.


class ImageFormat(StrEnum):
    JPEG = "jpeg"  # For agents: every model takes it.
    WEBP = "webp"
