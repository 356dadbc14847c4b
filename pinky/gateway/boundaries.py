"""What the gateway needs from drivers, storage and the image library."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol, TypeVar

from pinky.gateway.device_boundaries import Logs, Switches
from pinky.gateway.file_boundaries import Packages, PhoneFiles
from pinky.gateway.recording_boundaries import Witness
from pinky.model.agents import Scope
from pinky.model.checks import Check
from pinky.model.device import Details
from pinky.model.events import Notice
from pinky.model.geometry import Rect, Size
from pinky.model.history import ApprovalRecord, Happening, Moment, StepRecord, TaskRecord
from pinky.model.inputs import Input
from pinky.model.marks import Mark
from pinky.model.media import Clip, Format, Packet
from pinky.model.money import SeenTotal
from pinky.model.phones import (
    App,
    Duty,
    ImageFormat,
    Phone,
    Picture,
    Preferences,
    Presence,
    Settled,
    Snapshot,
)
from pinky.model.results import Result
from pinky.model.steering import Steering
from pinky.model.verdicts import Question

T = TypeVar("T")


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
        """Whether the screen has changed since that read. None if only a read could tell."""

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


class Vault(Protocol):
    """Secrets that a person stored. Each method raises `PinkyError` when it cannot work."""

    async def read(self, name: str) -> str | None: ...

    async def write(self, name: str, secret: str) -> None: ...

    async def erase(self, name: str) -> None:
        """There need be no such secret."""

    async def examine(self) -> Check: ...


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


class PreferenceStore(Protocol):
    async def preferences(self) -> dict[str, Preferences]: ...

    async def set_preferences(self, phone_id: str, preferences: Preferences) -> None: ...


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


class History(Protocol):
    """Writes take effect in the order asked, and are durable once they return."""

    async def save_task(self, task: TaskRecord) -> None: ...

    async def save_step(self, step: StepRecord, approvals: Sequence[ApprovalRecord]) -> None: ...

    async def save_screenshot(self, step: StepRecord, moment: Moment, webp: bytes) -> str:
        """Return the path by which an export names it."""

    async def save_happening(self, happening: Happening) -> None: ...

    async def is_recorded(self, task_id: str) -> bool:
        """Whether any video of it is kept."""

    async def approved_result(
        self, agent_id: str, approval_id: str
    ) -> tuple[str | None, Result] | None:
        """The binding of one of this agent's approvals, unless wiped, and its step's result."""


class GatewayMemory(Protocol):
    """What must hold across restarts, whatever becomes of the history."""

    async def paused_phones(self) -> set[str]: ...

    async def set_paused(self, phone_id: str, paused: bool) -> None: ...

    async def taken_over(self) -> dict[str, str]:
        """By phone: who has it."""

    async def yielded(self) -> set[str]:
        """Those of them that go back once they are put down."""

    async def set_taken_over(self, phone_id: str, by: str, *, yielded: bool = False) -> None:
        """By nobody, once it is handed back."""

    async def task_apps(self) -> dict[str, tuple[tuple[str, ...], float | None]]:
        """By phone: the apps, and when that list lapses."""

    async def set_task_apps(
        self, phone_id: str, apps: tuple[str, ...], lapses_at: float | None
    ) -> None: ...

    async def ledger(self, since: float) -> dict[str, Question]: ...

    async def enter(self, key: str, question: Question, forget_before: float) -> None: ...

    async def strike(self, key: str) -> None: ...

    async def totals(self) -> Sequence[SeenTotal]: ...

    async def keep_total(self, total: SeenTotal, forget_before: float) -> None: ...

    async def last_good(self, name: str) -> bytes | None:
        """The copy of a rules file that was last in force."""

    async def keep_good(self, name: str, data: bytes, notice: Notice | None) -> None:
        """Keep both or neither."""

    async def notices(self) -> Sequence[Notice]: ...

    async def dismiss_notices(self, ids: Sequence[str]) -> None: ...

    async def set_scope(self, agent_id: str, scope: Scope) -> None: ...


class Files(Protocol):
    """The files in the data folder that people edit."""

    async def read(self, name: str) -> bytes | None:
        """None when there is no such file."""

    async def write(self, name: str, data: bytes) -> None: ...

    async def parse(self, parser: Callable[[str, bytes], T], name: str, data: bytes) -> T:
        """Run a parser off the reactor, since a file may be large."""


class Recognizer(Protocol):
    async def read(self, picture: Picture, snapshot: Snapshot, areas: Sequence[Rect]) -> Snapshot:
        """Add what the pixels say in those areas to the tree."""


class Darkroom(Protocol):
    async def develop(
        self,
        picture: Picture,
        size: Size,
        covers: Sequence[Rect],
        format: ImageFormat,
        marks: Sequence[Mark] = (),
    ) -> bytes:
        """Cover, scale, mark and compress a capture of a screen of the given size."""

    async def alike(self, one: Picture, other: Picture) -> bool:
        """Whether two captures show the same below the status bar."""


class Thumbnailer(Protocol):
    async def shrink(self, capture: bytes | Clip, widths: Collection[int]) -> dict[int, bytes]:
        """For each width, a WebP that is no wider. Nothing is covered."""
