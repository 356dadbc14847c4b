"""Puts the parts together as a `Backend`."""

from collections.abc import Callable
from contextlib import suppress

from pinky.drivers.ios.backend import Catalog
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.springboard import to_control_centre
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Line, Rejected, Unanswered
from pinky.drivers.ios.wda.panel import WdaPanel
from pinky.drivers.ios.wda.pasteboard import Pasteboard
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader
from pinky.drivers.ios.wda.sender import Sender
from pinky.drivers.ios.wda.session import Session
from pinky.drivers.ios.wda.steering import WdaSteering
from pinky.drivers.ios.wda.video import Video
from pinky.drivers.polling import comes_true
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Input, Key
from pinky.model.phones import Picture, Settled, Snapshot
from pinky.model.steering import Keystroke, Steering
from pinky.screen.ios import SPRINGBOARD

_PASSCODE = "WebDriverAgent cannot enter a passcode. Unlock the iPhone by hand."
_JAMMED = (
    "The iPhone accepts touches and drops them. Turn on Settings › Developer › Enable UI "
    "Automation, and if that is on, restart the iPhone."
)


class WdaBackend:
    def __init__(
        self,
        gear: Gear,
        catalog: Catalog,
        on_lost: Callable[[str], None],
    ) -> None:
        self._clock = clock = gear.clock
        self._limits = limits = Limits()
        self._line = Line(clock, gear.ports, limits, on_lost)
        self._session = session = Session(self._line, limits)
        self._reader = reader = Reader(gear, session, catalog, limits)
        self._sender = sender = Sender(gear, catalog, session, reader, limits)
        self._steering = WdaSteering(gear, session, reader, sender, limits)
        self._pasteboard = Pasteboard(gear, session, reader, sender, limits)
        self._video = Video(clock, gear.ports, limits)
        self.panel = WdaPanel(gear, session, limits)
        self.feed = self._video.feed

    async def start(self) -> None:
        try:
            await self._reader.start()
        except Unanswered as trouble:
            raise Refusal(Status.DEVICE_OFFLINE, str(trouble)) from None

    async def stop(self) -> None:
        self.set_watched(False)
        try:
            await self._session.close()
        finally:
            self._line.close()

    def set_watched(self, watched: bool) -> None:
        self._video.set_watched(watched)

    def changed_since(self, snapshot: Snapshot) -> None:
        """Only a read can tell."""

    async def is_locked(self) -> bool:
        return await self._reader.is_locked()

    async def app_in_front(self) -> str | None:
        try:
            async with self._line.turn(self._limits.fresh):
                return await self._reader.touchable_app()
        except Unanswered:
            return None

    async def glimpse(self, *, during_step: bool) -> None:
        if not during_step:  # The runner answers one request at a time.
            await self._reader.glimpse()

    def ask_for_key_frame(self) -> None:
        self._video.repeat()

    async def read(self) -> Snapshot:
        return await self._reader.read()

    async def settle(self, limit: float) -> Settled:
        return await self._sender.witness.settle(limit)

    async def screenshot(self) -> Picture:
        return await self._reader.screenshot()

    def check(self, input: Input) -> None:
        self._sender.check(input)

    async def send(self, input: Input) -> None:
        await self._sender.send(input)

    async def capture(self) -> bytes:
        return self._video.latest or await self._reader.capture()

    async def steer(self, input: Steering) -> None:
        await self._steering.steer(input)

    def lift_fingers(self) -> None:
        self._steering.lift_fingers()

    async def clipboard(self) -> str:
        return await self._pasteboard.get()

    async def set_clipboard(self, text: str) -> None:
        await self._pasteboard.set(text)

    async def unlock(self, pin: str | None) -> bool:
        """Only a phone without a passcode. The PIN is never sent."""

        async def press_home_twice(permit: Permit) -> None:
            with suppress(Rejected):  # It waited in vain for the lock screen to go.
                await self._session.act(permit, "/wda/unlock", {})

        await self._steering.perform(press_home_twice)
        if await self.is_locked():
            raise Refusal(Status.DEVICE_LOCKED, _PASSCODE)
        return True

    async def try_input(self) -> None:
        """Opens Control Centre, which touches nothing of an app's, and closes it again."""
        before = await self.read()

        async def has_opened() -> bool:
            now = await self.read()
            return now.app is not None and now.app.id == SPRINGBOARD and now != before

        await self.send(to_control_centre(before.size))
        if not await comes_true(self._clock, has_opened, self._limits.effect):
            raise Refusal(Status.DEVICE_NEEDS_SETUP, _JAMMED)
        await self.steer(Keystroke(Key.HOME))
