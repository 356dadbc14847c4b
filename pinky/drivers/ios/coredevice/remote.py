"""A person's finger and keys. Nothing is awaited before a call, so they keep their order."""

import math
from typing import assert_never

from pinky.drivers.ios.coredevice import reports
from pinky.drivers.ios.coredevice.display import Display
from pinky.drivers.ios.coredevice.hands import Hands
from pinky.drivers.ios.refusals import no_such_key
from pinky.drivers.ios.springboard import back_swipe, to_notifications
from pinky.drivers.poses import Pose, gesture_for
from pinky.drivers.strokes import check_shape
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Point, Size
from pinky.model.inputs import Key
from pinky.model.steering import Button, Finger, Keystroke, Phase, Steering, Wheel, Writing

ONE_FINGER = "CoreDevice moves one finger at a time."

_NOTCH = 0.06  # Of the screen's longer side.
_LEAST_SCROLL = 0.03  # Any less, and iOS would take it for a tap.
_SWIPES = {Key.BACK.value: back_swipe, Button.NOTIFICATIONS.value: to_notifications}


class Remote:
    def __init__(self, display: Display, hands: Hands) -> None:
        self._display, self._hands = display, hands
        self._pointer: int | None = None
        self._scrolling = False

    async def steer(self, input: Steering) -> None:
        if isinstance(input, Keystroke) and input.key in reports.BUTTONS:
            await self._hands.button(input.key)
            return
        self._display.check_live()
        match input:
            case Finger():
                await self._touch(input)
            case Wheel():
                await self._scroll(input)
            case Keystroke(key):
                await self._press(key)
            case Writing(text):
                await self._hands.write(text)
            case _:
                assert_never(input)

    def lift_fingers(self) -> None:
        self._pointer = None
        self._hands.lift()

    async def _touch(self, finger: Finger) -> None:
        if finger.phase is Phase.DOWN and self._pointer not in (None, finger.pointer):
            self.lift_fingers()
            raise Refusal(Status.UNSUPPORTED, ONE_FINGER)
        if finger.phase is Phase.DOWN or finger.pointer == self._pointer:
            self._check_shape(finger.on)
            self._pointer = None if finger.phase is Phase.UP else finger.pointer
            await self._hands.finger(finger.phase, finger.at, finger.on)

    async def _scroll(self, wheel: Wheel) -> None:
        """A drag that rests before it lifts. Notches that come meanwhile are dropped."""
        if math.isnan(wheel.right) or math.isnan(wheel.up):
            raise Refusal(Status.INVALID_ARGUMENTS, "A wheel turns by a number.")
        self._check_shape(wheel.on)
        at, size = wheel.at, wheel.on
        side = max(size.width, size.height)
        x = max(0, min(size.width - 1, at.x - wheel.right * _NOTCH * side))
        y = max(0, min(size.height - 1, at.y + wheel.up * _NOTCH * side))
        end = Point(round(x), round(y))
        if self._scrolling or self._pointer is not None:
            return
        if at.distance_to(end) >= _LEAST_SCROLL * side:
            self._scrolling = True
            try:
                await self._hands.stroke([Pose((at,)), Pose((end,), 80, 80)], size)
            finally:
                self._scrolling = False

    async def _press(self, key: str) -> None:
        size = self._display.size
        if key in reports.CHORDS:
            await self._hands.press([reports.CHORDS[key]])
        elif key in _SWIPES:
            await self._hands.stroke(gesture_for(_SWIPES[key](size)), size)
        elif key == Button.ROTATE:
            await self._hands.rotate()
        elif key in (*Key, *Button):
            raise no_such_key(key)
        else:
            names = ", ".join(sorted((*Key, *Button)))
            raise Refusal(Status.INVALID_ARGUMENTS, f"The keys are: {names}.")

    def _check_shape(self, picture: Size) -> None:
        try:
            check_shape(self._display.size, picture)
        except Refusal:
            self.lift_fingers()
            raise
