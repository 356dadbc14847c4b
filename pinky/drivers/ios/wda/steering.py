"""A person's input. WebDriverAgent takes only whole gestures, so each goes as its finger lifts."""

from collections.abc import Callable, Coroutine
from functools import partial
from math import isfinite
from typing import Any

from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import no_such_key
from pinky.drivers.ios.springboard import back_swipe, to_notifications
from pinky.drivers.ios.wda.keyboard import KEYS
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader
from pinky.drivers.ios.wda.sender import Sender
from pinky.drivers.ios.wda.session import Session
from pinky.drivers.strokes import Stroke, check_shape
from pinky.locks import Lock
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Size
from pinky.model.inputs import Drag, Key, Waypoint
from pinky.model.steering import Button, Finger, Keystroke, Phase, Steering, Wheel, Writing

Work = Callable[[Permit], Coroutine[Any, Any, None]]

_BUTTONS: dict[str, str] = {
    Key.HOME: "home",
    Button.VOLUME_UP: "volumeUp",
    Button.VOLUME_DOWN: "volumeDown",
}
_NOTCH = 0.08  # Of the screen.


class WdaSteering:
    def __init__(
        self, gear: Gear, session: Session, reader: Reader, sender: Sender, limits: Limits
    ) -> None:
        self._gear, self._limits = gear, limits
        self._session, self._reader, self._sender = session, reader, sender
        self._stroke: Stroke | None = None
        self._order = Lock()
        self._lifts = self._failures = 0
        self._wheeling = False

    async def steer(self, input: Steering) -> None:
        match input:
            case Finger():
                if work := self._follow(input):
                    await self.perform(work)
            case Keystroke(key):
                await self.perform(partial(self._press, key))
            case Writing(text):
                await self.perform(partial(self._write, text))
            case Wheel() if not self._wheeling:  # A wheel turns far faster than XCTest drags.
                self._wheeling = True
                try:
                    await self.perform(partial(self._scroll, input))
                finally:
                    self._wheeling = False

    def lift_fingers(self) -> None:
        self._lifts += 1
        self._stroke = None

    async def perform(self, work: Work) -> None:
        """In order. What waited behind an input that failed is dropped rather than sent late."""

        async def in_a_session(permit: Permit) -> None:
            await self._session.open()
            await work(permit)

        failures = self._failures
        async with self._order:
            if failures != self._failures:
                raise Refusal(Status.CANCELLED, "An earlier input failed, so this was not sent.")
            try:
                await Permit(self._gear, self._limits).run(self._session.line, in_a_session)
            except Refusal:
                self._failures += 1
                raise

    def _follow(self, finger: Finger) -> Work | None:
        stroke, now = self._stroke, self._gear.clock.seconds()
        if finger.phase is Phase.DOWN:
            if stroke and stroke.down.pointer != finger.pointer:
                self.lift_fingers()
                raise Refusal(Status.UNSUPPORTED, "WebDriverAgent follows one finger at a time.")
            self._stroke = Stroke(finger, now)
        elif stroke and stroke.down.pointer == finger.pointer:
            stroke.follow(finger, now)
            if finger.phase is Phase.UP:
                self._stroke = None
                return partial(self._touch, stroke, finger, now, self._lifts)
        return None

    async def _touch(
        self, stroke: Stroke, up: Finger, lifted_at: float, lifts: int, permit: Permit
    ) -> None:
        await self._sender.check_unlocked()
        gesture = stroke.gesture(up, lifted_at, await self._reader.size(), _place)
        if gesture and lifts == self._lifts:
            await self._sender.touch(permit, gesture)

    async def _scroll(self, wheel: Wheel, permit: Permit) -> None:
        if not isfinite(wheel.right + wheel.up):
            raise Refusal(Status.INVALID_ARGUMENTS, "A wheel turns by a number.")
        await self._sender.check_unlocked()
        size = await self._reader.size()
        check_shape(size, wheel.on)
        start = _place(wheel.at, wheel.on, size)
        x, y = -wheel.right * size.width * _NOTCH, wheel.up * size.height * _NOTCH
        end = _place(Point(round(start.x + x), round(start.y + y)), size, size)
        if start.distance_to(end) >= size.width * _NOTCH / 2:  # Any less would be a tap.
            await self._sender.touch(permit, Drag(start, 0, (Waypoint(end, 50),), 150))

    async def _write(self, text: str, permit: Permit) -> None:
        await self._sender.check_unlocked()
        await self._sender.keyboard.type(permit, text, watched=True)

    async def _press(self, key: str, permit: Permit) -> None:
        if key in (Button.POWER, Button.WAKE) and await self._reader.locked():
            await self._session.act(permit, "/wda/pressButton", {"name": "home"})
        elif key == Button.POWER:
            await self._session.act(permit, "/wda/lock", {})
        elif key in _BUTTONS:
            await self._session.act(permit, "/wda/pressButton", {"name": _BUTTONS[key]})
        elif key != Button.WAKE:
            await self._sender.check_unlocked()
            await self._press_unlocked(key, permit)

    async def _press_unlocked(self, key: str, permit: Permit) -> None:
        sender = self._sender
        if key in KEYS:
            await sender.keyboard.press(permit, key)
        elif key == Key.BACK:
            await sender.touch(permit, back_swipe(await self._reader.size()))
        elif key == Button.NOTIFICATIONS:
            await sender.touch(permit, to_notifications(await self._reader.size()))
        elif key == Button.ROTATE:
            await self._rotate(permit)
        else:
            raise no_such_key(key)

    async def _rotate(self, permit: Permit) -> None:
        size = await self._reader.size()
        wanted = "LANDSCAPE" if size.height > size.width else "PORTRAIT"
        try:
            await self._session.act(permit, "/orientation", {"orientation": wanted})
        except Rejected:
            permit.sent = False
            raise Refusal(Status.UNSUPPORTED, "This screen does not turn.") from None


def _place(at: Point, picture: Size, screen: Size) -> Point:
    x, y = at.x * screen.width / picture.width, at.y * screen.height / picture.height
    return Point(min(max(round(x), 0), screen.width - 1), min(max(round(y), 0), screen.height - 1))
