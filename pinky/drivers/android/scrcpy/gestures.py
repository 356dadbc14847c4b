"""Plays a gesture of any number of fingers in time."""

from collections.abc import Callable, Sequence
from typing import Any

from pinky.drivers.android.scrcpy.fingers import Fingers
from pinky.drivers.android.scrcpy.positions import to_video
from pinky.drivers.android.scrcpy.waiting import Changes
from pinky.drivers.poses import Gesture, Pose
from pinky.model.geometry import Point, Size
from pinky.model.inputs import GAP_MS

_FRAME_MS = 16
# A late timer slows a move down. Made up for in one leap, it would not scroll a list.
_LONGEST_LEAP_MS = 3 * _FRAME_MS


class Interrupted(Exception):
    """The fingers were taken off before the gesture's end."""


class Player:
    """Plays one gesture, whose points are in the pixels of `screen`."""

    def __init__(self, clock: Any, changes: Changes, fingers: Fingers, screen: Size) -> None:
        self._clock = clock
        self._changes = changes
        self._fingers = fingers
        self._screen = screen

    async def play(self, gesture: Gesture) -> None:
        """A tap is written whole, as `input tap` does it, so no delay can lengthen it."""
        points = gesture[0].points
        try:
            for finger, point in enumerate(points):
                self._fingers.down(self, finger, self._place(point))
            self._changes.notify()
            for pose in gesture:
                await self._move(points, pose)
                points = pose.points
                if pose.rest_ms:
                    await self._wait(0)  # What was written leaves only when the reactor turns.
                    await self._wait(pose.rest_ms)
            for finger in range(len(points)):
                self._fingers.up(finger)
        finally:
            if self._fingers.owner is self:
                self._fingers.cancel()

    async def play_all(self, gestures: Sequence[Gesture], lost: Callable[[], bool]) -> None:
        """Each follows the last as a double tap's second does."""
        for number, gesture in enumerate(gestures):
            if number:
                await self._pause(lost)
            await self.play(gesture)

    async def _pause(self, lost: Callable[[], bool]) -> None:
        """No touch may follow another's finger, or a turn of the screen."""
        fingers, video = self._fingers, self._fingers.video

        def disturbed() -> bool:
            return lost() or fingers.owner is not None or fingers.video != video

        for ms in (0, GAP_MS):  # What was written leaves only when the reactor turns.
            await self._changes.until(disturbed, ms / 1000)
        if disturbed():
            raise Interrupted

    async def _move(self, origin: tuple[Point, ...], pose: Pose) -> None:
        left = float(pose.move_ms)
        while True:
            if left:
                step, before = min(_FRAME_MS, left), self._clock.seconds()
                await self._wait(step)
                took = round((self._clock.seconds() - before) * 1000, 3)
                left = max(0, left - min(max(step, took), _LONGEST_LEAP_MS))
            self._check()
            behind = left / pose.move_ms if left else 0
            for finger, (start, end) in enumerate(zip(origin, pose.points, strict=True)):
                x, y = end.x + (start.x - end.x) * behind, end.y + (start.y - end.y) * behind
                self._fingers.move(finger, self._place(Point(round(x), round(y))))
            if not left:
                return

    async def _wait(self, ms: float) -> None:
        await self._changes.until(lambda: self._fingers.owner is not self, ms / 1000)
        self._check()

    def _check(self) -> None:
        if self._fingers.owner is not self:
            raise Interrupted

    def _place(self, point: Point) -> Point:
        assert self._fingers.video
        return to_video(point, self._screen, self._fingers.video)
