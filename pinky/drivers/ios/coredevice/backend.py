"""An iPhone through CoreDevice: video, one finger and a keyboard, with nothing installed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater

from pinky.drivers import tasks
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.backend import Backend, Catalog
from pinky.drivers.ios.coredevice import foreground, reports
from pinky.drivers.ios.coredevice.display import Display
from pinky.drivers.ios.coredevice.eyes import Eyes, is_wide
from pinky.drivers.ios.coredevice.hands import Hands
from pinky.drivers.ios.coredevice.remote import ONE_FINGER, Remote
from pinky.drivers.ios.coredevice.settling import Settler
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import no_such_key, stale
from pinky.drivers.ios.springboard import back_swipe, to_notifications
from pinky.drivers.poses import LONGEST_MS, gesture_for, playable
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.inputs import (
    Clear,
    CursorToEnd,
    Drag,
    Input,
    Key,
    Launch,
    Pinch,
    Press,
    Strokes,
    Swipe,
    Tap,
    Touch,
    Type,
    touches_of,
)
from pinky.model.media import Clip
from pinky.model.phones import App, Duty, Picture, Settled, Snapshot
from pinky.model.steering import Button, Keystroke, Steering
from pinky.video.feed import Feed

_TEND_SECONDS = 0.5
_EDGE = (
    "From that edge iOS opens its own screens, which Pinky cannot tell from the app's without "
    "WebDriverAgent. Start further in, or press the home key."
)
_TURNED = (
    "Without WebDriverAgent, Pinky cannot be sure where a touch lands on a turned screen. "
    "Turn it upright with phone_device."
)
_NO_PASSCODE = "Pinky does not enter an iPhone's passcode. Unlock it on the phone."
_JAMMED = "The iPhone took a touch and did nothing. Restart the iPhone."


class CoreDeviceBackend:
    def __init__(
        self,
        gear: Gear,
        catalog: Catalog,
        on_lost: Callable[[str], None],
        elements: Callable[[], Backend | None],
        timing: Timing | None = None,
    ) -> None:
        self._gear, self._catalog = gear, catalog
        self._timing = timing = timing or Timing()
        self._display = display = Display(gear, timing, self.is_locked, on_lost)
        self._eyes: Eyes = Eyes(gear, timing, catalog, display, elements)
        self._hands = Hands(gear, display)
        self._remote = Remote(display, self._hands)
        self._settler = Settler(gear.clock, timing, display)
        self._tending: Deferred[None] | None = None

    @property
    def feed(self) -> Feed:
        return self._display.feed

    async def start(self) -> None:
        await self._display.start()
        await self._eyes.measure()
        self._display.check_live()  # It may have been stopped meanwhile.
        self._tending = tasks.start(self._tend())

    async def stop(self) -> None:
        if self._tending:
            self._tending.cancel()
        await self._display.stop()

    def set_watched(self, watched: bool) -> None:
        """The video runs either way, since input needs it."""

    def changed_since(self, snapshot: Snapshot) -> bool | None:
        """A changed digit can take fewer bytes than a blinking cursor, so it is never False."""
        return True if snapshot.stamp != self._display.motion.changes else None

    async def is_locked(self) -> bool:
        return bool(await self._eyes.lock_state())

    async def app_in_front(self) -> str | None:
        return await self._eyes.app_in_front()

    async def glimpse(self, *, during_step: bool) -> None:
        if self._settler.asks_nothing or not during_step:
            await self._eyes.glimpse()

    def ask_for_key_frame(self) -> None:
        self._display.ask_for_key_frame()

    async def read(self) -> Snapshot:
        return await self._eyes.read()

    async def settle(self, limit: float) -> Settled:
        return await self._settler.settle(self.read, limit)

    async def screenshot(self) -> Picture:
        return await self._eyes.screenshot()

    def check(self, input: Input) -> None:
        match input:
            case Pinch() if reader := self._eyes.elements():
                reader.check(input)
            case Pinch():
                raise Refusal(Status.UNSUPPORTED, f"{ONE_FINGER} More take WebDriverAgent.")
            case Strokes(_, touches):
                for touch in touches:
                    self.check(touch)
            case Tap() | Swipe() | Drag() if not playable(gesture_for(input)):
                raise Refusal(
                    Status.UNSUPPORTED, f"A gesture takes {LONGEST_MS // 1000} s at most."
                )
            case Press(key) if key not in (Key.HOME, Key.BACK, *reports.CHORDS):
                raise no_such_key(key)
            case Type(text, secret=True) if not reports.has_keys_for(text):
                raise Refusal(
                    Status.UNSUPPORTED,
                    "That secret would have to pass through the pasteboard, which apps and the "
                    "person's other devices can read.",
                )

    async def send(self, input: Input) -> None:
        self.check(input)
        began, duty, seen = self._gear.clock.seconds(), self._gear.duty, self._eyes.seen
        try:
            await self._get_ready(input, seen)
        except CancelledError:
            if duty is not Duty.WORKING or self._gear.duty is duty:
                raise
        if duty is Duty.WORKING and self._gear.duty is not duty:
            raise stale("The task was stopped or paused meanwhile")
        if self._gear.clock.seconds() - began > self._timing.judged:
            raise stale("The iPhone was too slow to get ready")
        match input:
            case Launch(app):
                await self._open(app, partial(self._hands.launch, app.id))
            case Press(Key.HOME):
                await self._open(None, partial(self._hands.button, Key.HOME))
            case _:
                await self._settler.send(input, seen, self._work(input))
        with suppress(Refusal):  # It is tried again in a moment.
            await self._place_keyboard()

    async def capture(self) -> bytes | Clip:
        return self.feed.clip() or await self._eyes.capture()

    async def steer(self, input: Steering) -> None:
        self._eyes.forget(foreground.BY_A_PERSON)
        if input != Keystroke(Button.WAKE):
            await self._remote.steer(input)
        elif await self._eyes.lock_state() is not False:
            await self._hands.button(Key.HOME)

    def lift_fingers(self) -> None:
        self._remote.lift_fingers()

    async def clipboard(self) -> str:
        text: str = await self._gear.worker.call("coredevice_pasteboard.read")
        return text

    async def set_clipboard(self, text: str) -> None:
        await self._gear.worker.call("coredevice_pasteboard.write", changes=True, text=text)

    async def unlock(self, pin: str | None) -> bool:
        """Face ID could open the phone between two digits, and the rest would go to an app."""
        for _ in ("wake", "open"):
            if await self.is_locked():
                await self._hands.button(Key.HOME)
                await deferLater(self._gear.clock, self._timing.late_effect)
        if await self._eyes.lock_state() is False:
            return True
        raise Refusal(Status.DEVICE_LOCKED if pin is None else Status.UNSUPPORTED, _NO_PASSCODE)

    async def try_input(self) -> None:
        """Pull down Notification Centre, and put it away again."""
        display, size = self._display, self._eyes.size
        await display.prove_live()
        self._eyes.forget(foreground.BY_A_PERSON)
        changes = display.motion.changes
        await self._hands.stroke(gesture_for(to_notifications(size)), size)
        deadline = self._gear.clock.seconds() + self._timing.arrival
        if not await display.changed.until(lambda: display.motion.changes != changes, deadline):
            raise Refusal(Status.UNCERTAIN, _JAMMED)
        await self._hands.button(Key.HOME)

    async def _get_ready(self, input: Input, seen: Snapshot | None) -> None:
        if await self.is_locked():
            raise Refusal(Status.DEVICE_LOCKED, advice.LOCKED)
        if isinstance(input, Launch):
            if await self._catalog.find(input.app.id) is None:
                raise Refusal(Status.NOT_FOUND, f"{input.app.name} is not on the iPhone.")
        elif input != Press(Key.HOME):
            await self._display.prove_live()
            await (self._check_app(seen) if self._eyes.elements() else self._prepare_blind(input))

    async def _open(self, app: App | None, opening: Callable[[], Awaitable[int | None]]) -> None:
        self._settler.forget()
        await self._eyes.open(app, opening)

    async def _place_keyboard(self) -> None:
        """Now, since later it would move the screen between a read and the touch judged on it."""
        if self._eyes.elements():
            await self._hands.drop_keyboard()
        elif (claim := self._eyes.claim) and not claim.app.home:
            self._hands.keep_keyboard()
            await self._hands.set_keyboard(True)

    async def _check_app(self, seen: Snapshot | None) -> None:
        if seen and seen.app and seen.app.id != await self.app_in_front():
            raise stale("The app that was read may no longer be in front")

    async def _prepare_blind(self, input: Input) -> None:
        touches = touches_of(input) if isinstance(input, Touch | Strokes) else ()
        if any(reports.works_an_edge(gesture_for(each), self._eyes.size) for each in touches):
            raise Refusal(Status.UNSUPPORTED, _EDGE)
        await self._eyes.launched_app()
        await self._hands.set_keyboard(True)

    async def _work(self, input: Input) -> None:
        size = self._eyes.seen.size if self._eyes.seen else self._eyes.size
        match input:
            case Tap() | Swipe() | Drag() | Pinch() | Strokes():
                await self._touch(input, size)
            case Press(Key.BACK):
                await self._work(back_swipe(size))
            case Press(key):
                await self._hands.press([reports.CHORDS[key]])
            case Type(text):
                await self._hands.write(text)
            case Clear(length) if length > 0:
                await self._hands.press(
                    [reports.CHORDS[k] for k in (Button.SELECT_ALL, Key.DELETE)]
                )
            case CursorToEnd():
                await self._hands.press([reports.TO_THE_END])

    async def _touch(self, input: Touch | Strokes, size: Size) -> None:
        if self._keyboard_has_moved_the_screen():
            raise stale("The phone's keyboard has moved")
        several = any(isinstance(touch, Pinch) for touch in touches_of(input))
        if several or is_wide(size):  # The glass's axes may not turn with the screen or the video.
            if (reader := self._eyes.elements()) is None:
                raise Refusal(Status.UNSUPPORTED, ONE_FINGER if several else _TURNED)
            await reader.send(input)
        elif is_wide(self._display.size):
            raise stale("The screen has turned")
        else:
            first, *more = map(gesture_for, touches_of(input))
            await self._hands.stroke(first, size, *more)

    def _keyboard_has_moved_the_screen(self) -> bool:
        seen, moved = self._eyes.seen, self._hands.keyboard_moved_at >= self._eyes.seen_at
        return bool(moved and seen and self.changed_since(seen))

    def _wants_keyboard(self) -> bool:
        """Where nothing says that the phone's own is showing, a tap on it would type unjudged."""
        if self._eyes.claim and self._gear.duty is Duty.WORKING:
            self._hands.keep_keyboard()
        idle: float = self._gear.clock.seconds() - self._hands.keyboard_used_at
        return idle < self._timing.keyboard

    async def _tend(self) -> None:
        while True:
            await deferLater(self._gear.clock, _TEND_SECONDS)
            wanted = self._wants_keyboard()
            self._hands.tidy()
            if self._display.live:
                with suppress(Refusal):
                    await self._hands.set_keyboard(wanted)
