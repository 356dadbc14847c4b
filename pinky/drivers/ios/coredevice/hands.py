"""Sends input through the worker, once. It judges nothing."""

from collections.abc import Sequence
from math import inf
from typing import Any

from pinky.drivers.ios.coredevice import reports
from pinky.drivers.ios.coredevice.display import Display
from pinky.drivers.ios.gear import Gear
from pinky.drivers.poses import Gesture
from pinky.model.errors import Refusal
from pinky.model.geometry import Point, Size
from pinky.model.inputs import GAP_MS
from pinky.model.steering import Phase

_SPARE_SECONDS = 10
_UNKNOWN = -1  # The keyboard may or may not be plugged in, so either wish is sent.


class Hands:
    def __init__(self, gear: Gear, display: Display) -> None:
        self.keyboard_used_at = self.keyboard_moved_at = -inf
        self._gear, self._display = gear, display
        self._keyboard_of: int | None = None  # The stream, counted by the breaks before it.
        self._left_at: tuple[int, int] | None = None  # A finger may still be down there.
        self._steered_at: tuple[int, int] | None = None
        self._steered_in = 0

    async def stroke(self, gesture: Gesture, size: Size, *more: Gesture) -> None:
        """`more` follow as a double tap's second does, timed by the worker."""
        samples, lifts = reports.samples(gesture, size), []
        for each in more:
            lifts.append(len(samples))
            begins = samples[-1][0] + GAP_MS
            samples += [(begins + ms, x, y) for ms, x, y in reports.samples(each, size)]
        self._steered_at = None
        try:
            await self._send("stroke", samples[-1][0] / 1000, samples=samples, lifts=lifts)
        except Refusal:
            self._left_at = samples[0][1:]
            raise

    async def finger(self, phase: Phase, at: Point, size: Size) -> None:
        if phase is Phase.DOWN or self._steered_at:
            x, y = reports.on_axes(at, size)
            self._steered_at = None if phase is Phase.UP else (x, y)
            self._steered_in = self._display.breaks
            try:
                await self._send("finger", x=x, y=y, phase=phase)
            except Refusal:
                self._left_at, self._steered_at = (x, y), None
                raise

    def lift(self) -> None:
        if self._steered_at:
            self._left_at, self._steered_at = self._steered_at, None
            self.tidy()

    def tidy(self) -> None:
        """Lift the finger of a touch that was cut off, as soon as the phone takes input again."""
        if self._steered_at and self._steered_in != self._display.breaks:
            self.lift()
        elif self._left_at and self._display.live:
            left_at, self._left_at = self._left_at, None
            lifting = self._gear.worker.call("coredevice_input.lift", left_at=left_at)
            lifting.addErrback(lambda failure: failure.trap(Refusal))

    async def press(self, chords: Sequence[reports.Chord]) -> None:
        await self._type("press", chords=chords)

    async def write(self, text: str) -> None:
        await self._type("write" if reports.has_keys_for(text) else "paste", text=text)

    async def button(self, name: str) -> None:
        usage, seconds = reports.BUTTONS[name]
        await self._send("button", usage=usage, seconds=seconds)

    async def launch(self, bundle_id: str) -> int:
        arguments = self._gear.launch_arguments.get(bundle_id, ())
        pid: int = await self._call(
            "coredevice.launch", _SPARE_SECONDS, bundle_id=bundle_id, arguments=arguments
        )
        return pid

    async def rotate(self) -> None:
        direction = "right" if self._display.size.width > self._display.size.height else "left"
        await self._call("coredevice.rotate", direction=direction)

    def keep_keyboard(self) -> None:
        self.keyboard_used_at = max(self.keyboard_used_at, self._gear.clock.seconds())

    async def set_keyboard(self, plugged: bool) -> None:
        """While one is plugged in, iOS hides its own."""
        wanted = self._display.breaks if plugged else None
        if self._keyboard_of != wanted:
            self._keyboard_of = _UNKNOWN
            self._display.motion.input_sent(self._gear.clock.seconds())
            await self._gear.worker.call(
                "coredevice_input.keyboard", deadline=_SPARE_SECONDS, plugged=plugged
            )
            if self._keyboard_of != wanted:  # Else the same wish was under way, and came first.
                self._keyboard_of, self.keyboard_moved_at = wanted, self._gear.clock.seconds()

    async def drop_keyboard(self) -> None:
        self.keyboard_used_at = -inf
        await self.set_keyboard(False)

    async def _type(self, op: str, **arguments: Any) -> None:
        stream = self._display.breaks
        self._keyboard_of, self.keyboard_used_at = _UNKNOWN, inf
        try:
            await self._send(op, _SPARE_SECONDS, **arguments)
            self._keyboard_of = stream
        finally:
            self.keyboard_used_at = self._gear.clock.seconds()

    async def _send(self, op: str, seconds: float = 0, /, **arguments: Any) -> None:
        self.tidy()
        await self._call(f"coredevice_input.{op}", seconds, **arguments)

    async def _call(self, op: str, seconds: float = 0, /, **arguments: Any) -> Any:
        motion, clock = self._display.motion, self._gear.clock
        motion.input_sent(clock.seconds() + seconds)
        try:
            deadline = seconds + _SPARE_SECONDS
            return await self._gear.worker.call(op, deadline=deadline, changes=True, **arguments)
        finally:
            motion.input_sent(clock.seconds())
