"""What an agent may be shown: by WebDriverAgent where it runs, and else only a launched app."""

from collections.abc import Awaitable, Callable
from io import BytesIO

from attrs import evolve
from PIL import Image
from twisted.internet.task import deferLater

from pinky.drivers.ios.backend import Backend, Catalog
from pinky.drivers.ios.coredevice import foreground
from pinky.drivers.ios.coredevice.display import Display
from pinky.drivers.ios.coredevice.foreground import Claim, Foreground
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.drivers.ios.gear import Gear
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.phones import App, Duty, Picture, Snapshot
from pinky.model.tree import Tree
from pinky.screen.ios import SPRINGBOARD

_PUBLISHES_LOCK_STATE = (27, 2)
_CALL_SECONDS = 10
_POLL_SECONDS = 0.15
_WITHHELD = (
    "{}, so Pinky cannot tell which app is in front, and the screen is withheld. "
    "Press the home key or launch an app. One that is running opens where it was."
)
_HOME_SCREEN = "The home screen is withheld, since its widgets belong to other apps. Launch an app."


class Eyes:
    def __init__(
        self,
        gear: Gear,
        timing: Timing,
        catalog: Catalog,
        display: Display,
        elements: Callable[[], Backend | None],
    ) -> None:
        self.elements = elements
        self.seen: Snapshot | None = None
        self.seen_at = 0.0  # When its read began.
        self._gear, self._timing, self._catalog, self._display = gear, timing, catalog, display
        self._foreground = Foreground()
        self._surprises = 0
        self._panel = Size(0, 0)

    @property
    def claim(self) -> Claim | None:
        """As far as is known without asking the phone."""
        if self._gear.duty is Duty.WAITING:
            self.forget(foreground.BY_A_PERSON)
        if self.elements():  # Touches may then open the system's own screens.
            self.forget(foreground.READER_LOST)
        if self._surprises != self._display.motion.surprises:
            self.forget(foreground.BY_ITSELF)
        return self._foreground.claim

    @property
    def size(self) -> Size:
        """The screen's, as the video is turned."""
        short, long = sorted((self._panel.width, self._panel.height))
        return Size(long, short) if is_wide(self._display.size) else Size(short, long)

    def forget(self, why: str) -> None:
        self._foreground.forget(why)

    async def measure(self) -> None:
        """The video may be smaller than the screen."""
        try:
            self._panel = Size(*Image.open(BytesIO(await self.capture())).size)
        except (OSError, Image.DecompressionBombError):
            raise Refusal(Status.SCREEN_UNREADABLE, "The iPhone's screenshot is damaged.") from None

    async def capture(self) -> bytes:
        data: bytes = await self._gear.worker.call("coredevice.screenshot", deadline=_CALL_SECONDS)
        return data

    async def lock_state(self) -> bool | None:
        """None when the phone does not say. Locking takes an app out of the foreground anyway."""
        published = self._gear.identity.release >= _PUBLISHES_LOCK_STATE
        locked: bool | None = await self._gear.worker.call(
            "coredevice.locked", deadline=_CALL_SECONDS, published=published
        )
        if locked is None and (reader := self.elements()):
            locked = await reader.is_locked()
        if locked:
            self.forget(foreground.LOCKED)
        return locked

    async def app_in_front(self) -> str | None:
        if reader := self.elements():
            return await reader.app_in_front()
        claim = await self._review()
        return claim.app.id if claim else None

    async def read(self) -> Snapshot:
        stamp, began = self._display.motion.changes, self._gear.clock.seconds()
        reader = self.elements()
        self.seen = evolve(await (reader.read() if reader else self._read_blind()), stamp=stamp)
        self.seen_at = began
        if not reader:
            self._gear.testimony.read(self.seen, began, self._gear.clock.seconds())
        return self.seen

    async def glimpse(self) -> None:
        """For the testimony. What it finds costs the agent no claim."""
        if reader := self.elements():
            await reader.glimpse(during_step=False)
        elif claim := self.claim:
            began, processes = self._gear.clock.seconds(), await self._in_front()
            app = claim.app if self.claim is claim and claim.holds(processes) else None
            ended = self._gear.clock.seconds()
            self._gear.testimony.glimpsed(app, locked=False, began=began, ended=ended)

    async def screenshot(self) -> Picture:
        if reader := self.elements():
            return await reader.screenshot()
        claim = await self.launched_app()
        data = await self.capture()
        if await self.launched_app() is not claim:
            raise Refusal(Status.SCREEN_UNREADABLE, "The screen changed during the screenshot.")
        return Picture(data=data, app_id=claim.app.id)

    async def launched_app(self) -> Claim:
        """Refuse unless it is in front this moment."""
        claim = await self._review()
        if claim is None or claim.app.home:
            raise Refusal(Status.SCREEN_UNREADABLE, _HOME_SCREEN if claim else self._problem)
        return claim

    async def open(self, app: App | None, opening: Callable[[], Awaitable[int | None]]) -> None:
        """See an app, or else the home screen, come to the front. `opening` gives its process."""
        app = app or evolve(await self._catalog.named(SPRINGBOARD), home=True)
        clock = self._gear.clock
        self.forget(foreground.LEFT)
        self.seen = None
        pid = await opening()
        deadline = clock.seconds() + self._timing.arrival
        try:
            while not await self._has_arrived(app, pid):
                if clock.seconds() >= deadline:
                    raise Refusal(Status.UNCERTAIN, "Something else is in front.")
                await deferLater(clock, _POLL_SECONDS)
        except Refusal as refusal:
            message = f"The iPhone was asked to open {app.name}, but that was not seen. {refusal}"
            raise Refusal(Status.UNCERTAIN, message) from None

    @property
    def _problem(self) -> str:
        return _WITHHELD.format(self._foreground.doubt)

    async def _has_arrived(self, app: App, pid: int | None) -> bool:
        if reader := self.elements():
            front = (await reader.read()).app
            # An app that asks for a permission as it starts is at once behind SpringBoard's alert.
            return (front is not None and front.id == app.id) or pid in dict(await self._in_front())
        processes = await self._in_front()
        self._surprises = self._display.motion.surprises
        return self._foreground.arrived(app, pid, processes)

    async def _read_blind(self) -> Snapshot:
        locked = bool(await self.lock_state())
        if (claim := await self._review()) is None:
            problem = self._problem
            return Snapshot(size=self.size, app=None, tree=None, problem=problem, locked=locked)
        app = claim.app
        tree = Tree(nodes=(), size=self.size, app_id=app.id, app_name=app.name)
        return Snapshot(size=self.size, app=app, tree=tree, pixels_only=True)

    async def _review(self) -> Claim | None:
        if claim := self.claim:
            try:
                processes = await self._in_front()
            except Refusal as refusal:
                self.forget(foreground.UNLISTED)
                if refusal.status is Status.DEVICE_OFFLINE:
                    raise
                return None
            if self.claim is claim:
                self._foreground.review(processes)
        return claim if self.claim is claim else None

    async def _in_front(self) -> foreground.Processes:
        listed = await self._gear.worker.call("coredevice.in_front", deadline=_CALL_SECONDS)
        return [(pid, path) for pid, path in listed]


def is_wide(size: Size) -> bool:
    return size.width > size.height
