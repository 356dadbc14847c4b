"""Keeps the phone's video running, and with it the phone's willingness to take input."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from pinky.drivers import tasks
from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.coredevice.motion import Motion
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.drivers.ios.gear import Gear
from pinky.gateway.signals import Signal
from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.media import Codec, Format, Packet
from pinky.video import hevc
from pinky.video.feed import Feed

MOST_FAILURES = 3  # In a row.

_STOP_SECONDS = 6
_NO_PICTURE = "The iPhone sends no video. If that goes on, restart the iPhone."
_LOSS = "Some of the video was lost. Waiting for a whole picture."
_STOPPED = "The iPhone's video has been stopped."
_RESTARTED = "The iPhone's video had stalled, so nothing was sent. It is running again."


class Display:
    def __init__(
        self,
        gear: Gear,
        timing: Timing,
        is_locked: Callable[[], Awaitable[bool]],
        on_lost: Callable[[str], None],
    ) -> None:
        self.feed = Feed(self.ask_for_key_frame)
        self.motion = Motion(timing.grace)
        self.changed = Signal(gear.clock)
        self.size = Size(0, 0)  # Of the video, as it is turned now.
        self.breaks = 0  # How many streams have ended.
        self._gear, self._timing = gear, timing
        self._is_locked, self._on_lost = is_locked, on_lost
        self._admitted = self._framed = self._started = False
        self._trouble = Refusal(Status.DEVICE_OFFLINE, _NO_PICTURE)
        self._format: Format | None = None
        self._keeping: Deferred[None] | None = None
        self._over = False

    @property
    def live(self) -> bool:
        return self._admitted and self._framed

    async def start(self) -> None:
        self._keeping = tasks.start(self._keep())
        await self._until(lambda: self.live, self._timing.start)
        self._started = True

    async def stop(self) -> None:
        running = not self._over and self._keeping
        self._over = True
        if running:
            running.cancel()
        self._break(Refusal(Status.DEVICE_OFFLINE, _STOPPED))
        if running and self._gear.worker.pid:
            with suppress(Refusal):
                await self._gear.worker.call("coredevice_display.stopped", deadline=_STOP_SECONDS)

    def ask_for_key_frame(self) -> None:
        asking = self._gear.worker.call("coredevice_display.ask_for_key_frame")
        asking.addErrback(lambda failure: failure.trap(Refusal))  # The stream ends with it.

    def check_live(self) -> None:
        if not self.live:
            raise Refusal(self._trouble.status, str(self._trouble))

    async def prove_live(self) -> None:
        """Input is dropped without a word while no stream runs, so see a frame first."""
        now, motion, breaks = self._gear.clock.seconds(), self.motion, self.breaks
        was_live, frames = self.live, motion.frames
        if was_live and now - motion.framed_at <= self._timing.fresh:
            return
        self.ask_for_key_frame()
        await self._until(lambda: self.live and motion.frames > frames, self._timing.start)
        if not was_live or self.breaks != breaks:  # The screen was judged too long ago.
            raise Refusal(Status.STALE, _RESTARTED)

    async def _until(self, condition: Callable[[], bool], seconds: float) -> None:
        deadline = self._gear.clock.seconds() + seconds
        await self.changed.until(lambda: condition() or self._over, deadline)
        self.check_live()
        if not condition():
            raise Refusal(Status.DEVICE_OFFLINE, _NO_PICTURE)

    async def _keep(self) -> None:
        failures = 0
        while True:
            trouble = await self._run()
            failures = 0 if self.live else failures + 1
            self._break(trouble)
            with suppress(Refusal):
                if failures and await self._is_locked():  # A dark screen sends nothing.
                    trouble, failures = Refusal(Status.DEVICE_LOCKED, advice.LOCKED), 0
            self._over = not self._started or failures >= MOST_FAILURES
            self._tell(trouble)
            if self._over:
                if self._started:
                    self._on_lost(str(trouble))
                return
            await deferLater(self._gear.clock, self._timing.retry)

    async def _run(self) -> Refusal:
        timing = self._timing
        waits = {"first": timing.first_frame, "quiet": timing.quiet, "patience": timing.stall}
        try:
            await self._gear.worker.stream("coredevice_display.stream", self._received, **waits)
        except Refusal as refusal:
            return refusal
        return Refusal(Status.DEVICE_OFFLINE, _STOPPED)

    def _break(self, trouble: Refusal) -> None:
        self._admitted = self._framed = False
        self.breaks += 1
        self._tell(trouble)

    def _tell(self, trouble: Refusal) -> None:
        self._trouble = trouble
        self.feed.interrupt(str(trouble))
        self.changed.fire()

    def _received(self, item: Any) -> None:
        now = self._gear.clock.seconds()
        match item:
            case "ready":
                self._admitted = True
            case "loss":
                self.motion.stir(now)
                self.feed.interrupt(_LOSS)
            case [bytes(data), int(time_us), bytes(config)]:
                if config and not (self._format and self._format.config == config):
                    self._begin(config, now)
                self._framed = True
                packet = Packet(data=data, time_us=time_us, key=bool(config))
                self.motion.packet(packet, self.size, now)
                self.feed.add(packet)
        self.changed.fire()

    def _begin(self, config: bytes, now: float) -> None:
        if (described := hevc.describe(config)) is None:
            raise ValueError("The video's parameter sets are damaged.")
        self.size = described.size
        self._format = Format(codec=Codec.HEVC, size=self.size, config=config)
        self.motion.stir(now)
        self.feed.begin(self._format)
