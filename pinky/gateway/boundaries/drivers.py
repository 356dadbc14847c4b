"""What the gateway needs of a driver."""

from collections.abc import Collection, Sequence
from typing import Protocol

from pinky.gateway.boundaries.developers import Logs, Switches
from pinky.gateway.boundaries.files import Packages, PhoneFiles
from pinky.gateway.boundaries.recordings import Witness
from pinky.model.checks import Check
from pinky.model.device import Details
from pinky.model.inputs import Input
from pinky.model.media import Clip, Format, Packet
from pinky.model.phones import (
    App,
    Duty,
    Phone,
    Picture,
    Preferences,
    Presence,
    Settled,
    Snapshot,
)
from pinky.model.steering import Steering

NEWS_SECONDS = 0.12  # Android holds content events back for 100 ms.


class Driver(Protocol):
    """One phone. Every foreseen failure is a `Refusal`, and every method ends by itself."""

    @property
    def mirror(self) -> "Mirror": ...

    @property
    def witness(self) -> Witness: ...

    @property
    def files(self) -> PhoneFiles: ...

    @property
    def packages(self) -> Packages: ...

    @property
    def switches(self) -> Switches: ...

    @property
    def logs(self) -> Logs: ...

    def prefer(self, preferences: Preferences) -> None:
        """Until the first call, the driver starts nothing on the phone."""

    def engage(self, duty: Duty) -> None: ...

    def changed_since(self, snapshot: Snapshot) -> bool | None:
        """Whether the screen has changed since that read. None if only a read could tell.

        A change that came with a screenshot may be missed for `NEWS_SECONDS`.
        """

    async def is_locked(self) -> bool:
        """As a read would say, but at less cost."""

    async def presence(self) -> Presence:
        """What shows of a person, touches aside. It sends no input, and wakes nothing."""

    async def details(self) -> Details:
        """At little cost, and unnoticed by a task. What the phone does not say is left empty."""

    async def read(self) -> Snapshot:
        """The screen as it is now. A failed tree read gives a snapshot without a tree."""

    async def settle(self, limit: float) -> Settled:
        """Wait at most about `limit` seconds for the screen to stand still, and read it."""

    async def screenshot(self) -> Picture:
        """Refuse with `screen_unreadable` rather than return a stand-in."""

    async def apps(self) -> Sequence[App]:
        """The apps that can be launched."""

    def check(self, input: Input) -> None:
        """Refuse with `unsupported` what `send` cannot do, without touching the phone."""

    async def send(self, input: Input) -> None:
        """Send once, and never again.

        Refuse with `uncertain` if any of it may have reached the phone. Any other
        status promises that nothing did.
        """


class Viewer(Protocol):
    """Takes a stream of video or sound."""

    @property
    def ready(self) -> bool:
        """False while it cannot take more. It then calls `catch_up` when it can."""

    def show(self, item: Format | Packet) -> None:
        """After each format comes a key frame."""

    def interrupted(self, why: str) -> None:
        """What it shows is not live, until it is sent a format again."""

    def ended(self, why: str) -> None: ...


class Viewing(Protocol):
    def catch_up(self) -> None: ...

    def leave(self) -> None: ...


class Mirror(Protocol):
    """One phone as a person sees and handles it: nothing is covered, and nothing is judged."""

    @property
    def mark(self) -> str:
        """Tells this phone from one that only claims its id. It is shown to nobody."""

    def watch(self, viewer: Viewer) -> Viewing:
        """The viewer may be shown a key frame before this returns."""

    def listen(self, viewer: Viewer) -> Viewing: ...

    async def capture(self) -> bytes | Clip:
        """The latest frame of the video or, with no video, a screenshot."""

    async def steer(self, input: Steering) -> None:
        """Inputs reach the phone in the order of the calls."""

    def lift_fingers(self) -> None:
        """Take off, without a click, any finger that `steer` left down."""

    async def clipboard(self) -> str: ...

    async def set_clipboard(self, text: str) -> None: ...

    async def unlock(self, pin: str | None) -> bool:
        """Enter the PIN at most once, and only on the lock screen. False if it was wrong."""

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        """Try each thing that a task needs."""


class Undo(Protocol):
    """What must be put back on a phone. It is stored before the change, and outlives a crash."""

    async def owed(self, phone_id: str) -> dict[str, str]: ...

    async def owe(self, phone_id: str, key: str, value: str) -> None:
        """An earlier value under the same key stays, since that is how the phone was found."""

    async def settle(self, phone_id: str, key: str) -> None: ...


class Pairing(Protocol):
    """Reaches phones over the network. Each failure is a `PinkyError` that gives the fix."""

    async def pair(self, address: str, code: str) -> str:
        """Pair with the phone at `HOST:PORT`, try to connect to it, and return its id."""

    async def connect(self, address: str) -> str | None:
        """Return what the person should know next, if anything."""

    def offer(self) -> str:
        """The text of a new QR code, if its phones scan one. It withdraws any earlier offer."""

    async def await_scan(self, seconds: float) -> str | None:
        """The id of the phone that paired by the latest offer, or None if none has so far."""

    def code_to_type(self) -> str | None:
        """What a person must enter on the phone that has taken up the offer."""

    def seek(self, phone_ids: Collection[str]) -> None:
        """Connect to these paired phones, and no others, whenever they show on the network."""


class Platform(Protocol):
    """What one kind of phone needs of this machine."""

    @property
    def pairing(self) -> Pairing: ...

    async def provide(self) -> Sequence[Check]:
        """Fetch whatever its drivers lack, and say how that went."""

    async def examine(self, *, fix: bool) -> Sequence[Check]: ...

    async def part_with(self, phone_id: str) -> None:
        """Take off the phone whatever Pinky installed, and let go of it."""


class PhoneWatcher(Protocol):
    """Hears from each platform's discovery service."""

    def attached(self, phone: Phone, driver: Driver | None) -> None:
        """A phone appeared or changed state. A driver comes with it only when it is ready."""

    def detached(self, phone_id: str) -> None:
        """The phone is no longer connected in any way."""

    def touched(self, phone_id: str) -> None:
        """A finger is on the screen that its task uses."""

    def troubled(self, platform: str, problem: str | None) -> None:
        """Discovery itself fails, for the given cause and with its fix, or works again."""
