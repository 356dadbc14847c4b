"""The driver for an iPhone: the best backend that works, and the worker's own services."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import evolve
from twisted.internet.defer import CancelledError, Deferred

from pinky.drivers.ios.apps.catalog import IosApps
from pinky.drivers.ios.apps.files import NoFiles
from pinky.drivers.ios.apps.logs import IosLogs
from pinky.drivers.ios.apps.packages import IosPackages
from pinky.drivers.ios.attaching.doctor import Doctor
from pinky.drivers.ios.backend import Backend
from pinky.drivers.ios.choice import Choice, Options
from pinky.drivers.ios.coredevice.backend import CoreDeviceBackend
from pinky.drivers.ios.crew import Crew
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.kit import Pace
from pinky.drivers.ios.runner import Runner
from pinky.drivers.ios.settings.panels import CoreDevicePanel, RunnerPanel
from pinky.drivers.ios.settings.switches import IosSwitches
from pinky.drivers.ios.springboard import SWIPE_MS, back_swipe
from pinky.drivers.ios.watching.details import read_details
from pinky.drivers.ios.watching.mirror import IosMirror
from pinky.drivers.ios.watching.presence import Movement, glance
from pinky.drivers.ios.watching.witness import IosWitness
from pinky.drivers.ios.wda.backend import WdaBackend
from pinky.gateway.signals import Chores, Signal
from pinky.model.device import Details
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Input, Key, Launch, Press, Swipe
from pinky.model.phones import App, Duty, Picture, Preferences, Presence, Settled, Snapshot

_CLOSING_SECONDS = 10
_TURNS = 1 << 16  # A stamp also tells which backend gave it.
_NO_BACKGROUND = "Tasks use the phone's own screen. An iPhone has no background mode."
_NO_STAYING_AWAKE = (
    "Pinky cannot keep an iPhone awake. Set Auto-Lock to Never in Settings › Display & Brightness."
)
_INTERRUPTED = "The task was paused or stopped while the iPhone got ready, so nothing was sent."
_CUT_OFF = "The task was paused or stopped during the input, which may have reached the iPhone."
_RECONNECTED = "Pinky had to reconnect to the iPhone, so nothing was sent. Read the screen again."


class IosDriver:
    def __init__(
        self,
        gear: Gear,
        runner: Runner,
        options: Options,
        pace: Pace,
        on_change: Callable[[], None],
    ) -> None:
        self.gear = gear
        self._on_change = on_change
        self._apps = apps = IosApps(gear)
        self._chores = Chores(gear.clock)

        def make_core(on_lost: Callable[[str], None]) -> Backend:
            return CoreDeviceBackend(gear, apps, on_lost, lambda: self.crew.agent.live)

        def make_agent(on_lost: Callable[[str], None]) -> Backend:
            return WdaBackend(gear, apps, on_lost)

        makers = make_core, make_agent
        self.crew: Crew = Crew(gear.clock, self._chores, pace, options, runner, makers, on_change)
        self.files = NoFiles()
        self.packages = IosPackages(gear, apps)
        panels = CoreDevicePanel(gear.worker), RunnerPanel(self.crew)
        self.switches = IosSwitches(gear, apps, panels)
        self.logs = IosLogs(gear, apps)
        doctor = Doctor(gear, self.crew, runner, self.switches)
        self.mirror = IosMirror(self.crew, doctor, gear.identity.mark)
        self.witness = IosWitness(gear, self.crew)
        self._preferences: Preferences | None = None
        self._asked_duty = Duty.NONE
        self._halts = 0  # Pauses and stops. Another task may have begun since one.
        self._sending: Deferred[None] | None = None
        self._seen: Snapshot | None = None
        self._movement = Movement()
        self._closed = False
        self._going_back = 0  # Ended tasks whose switches still need a backend.
        self._back = Signal(gear.clock)

    @property
    def choice(self) -> Choice:
        choice, chosen = self.crew.choice, self._preferences or Preferences()
        unmet = (_NO_BACKGROUND,) * chosen.background + (_NO_STAYING_AWAKE,) * chosen.stay_awake
        return evolve(choice, fallbacks=choice.fallbacks + unmet)

    def prefer(self, preferences: Preferences) -> None:
        was_in_use, self._preferences = self._in_use, preferences
        self.engage(self._asked_duty)
        self.crew.set_in_use(self._in_use)
        if self._in_use and not was_in_use:
            self._chores.start(self._put_back())  # What a crash or a pause left changed.

    def engage(self, duty: Duty) -> None:
        self._asked_duty = duty
        before, self.gear.duty = self.gear.duty, duty if self._in_use else Duty.NONE
        if before is Duty.WORKING and self.gear.duty is not before:
            self._halts += 1
            self.gear.testimony.last = None
            if self._sending:  # Not at once, or its step would go on before it has heard why.
                self.gear.clock.callLater(0, self._sending.cancel)
        if before is not Duty.NONE and self.gear.duty is Duty.NONE:
            self._seen = None
            self._chores.start(self._put_back())
        if self.gear.duty is not Duty.WAITING:
            self._movement.forget()
        self.logs.align()
        self._align_duty()

    async def close(self, *, reachable: bool) -> None:
        self._closed = True
        self.engage(Duty.NONE)
        if reachable:
            await self._switches_are_back()
        self.crew.close()
        if not reachable:
            await self.gear.worker.stop()
        await self._chores.drain(self.gear.clock.seconds() + _CLOSING_SECONDS)

    def changed_since(self, snapshot: Snapshot) -> bool | None:
        if not (self.crew.best and self._is_current(snapshot)):
            return None
        return self.crew.best.changed_since(evolve(snapshot, stamp=snapshot.stamp // _TURNS))

    async def is_locked(self) -> bool:
        try:
            async with self.crew.at_hand() as backend:
                return await backend.is_locked()
        except Refusal as refusal:
            if refusal.status is Status.DEVICE_LOCKED:  # So no backend could start.
                return True
            raise

    async def presence(self) -> Presence:
        try:
            async with self.crew.at_hand() as backend:
                if self.gear.duty is Duty.WAITING:
                    return await self._movement.look(backend, self.gear.clock.seconds())
                return await glance(backend, self._apps)
        except Refusal as refusal:
            if refusal.status is Status.DEVICE_LOCKED:
                return Presence(app=None, locked=True)
            raise

    async def details(self) -> Details:
        """It starts no backend."""
        locked, seen = None, self._seen
        if self.crew.best:
            with suppress(Refusal):
                locked = await self.crew.best.is_locked()
        working = self.gear.duty is Duty.WORKING  # So the last read is a recent one.
        app = seen.app if seen and working and not locked else None
        return await read_details(self.gear, locked, app)

    async def read(self) -> Snapshot:
        await self._switches_are_back()
        async with self.crew.at_hand() as backend:
            turn = self.crew.turn
            return self._stamped(await backend.read(), turn)

    async def settle(self, limit: float) -> Settled:
        async with self.crew.at_hand() as backend:
            turn = self.crew.turn
            settled = await backend.settle(limit)
            return evolve(settled, snapshot=self._stamped(settled.snapshot, turn))

    async def screenshot(self) -> Picture:
        async with self.crew.at_hand() as backend:
            return await backend.screenshot()

    async def apps(self) -> Sequence[App]:
        return await self._apps.launchable()

    def check(self, input: Input) -> None:
        self.crew.likeliest.check(input)

    async def send(self, input: Input) -> None:
        self.check(input)
        halts = self._halts
        async with self.crew.at_hand() as backend:
            if halts != self._halts:
                raise Refusal(Status.STALE, _INTERRUPTED)
            # The input was judged on the last screen, and starting a backend can change that.
            aimed = not (isinstance(input, Launch) or input == Press(Key.HOME))
            if aimed and self._seen and not self._is_current(self._seen):
                raise Refusal(Status.STALE, _RECONNECTED)
            if input == Press(Key.BACK) and self._seen and self._seen.back_stroke:
                input = Swipe(*self._seen.back_stroke, SWIPE_MS)  # The very one that was judged.
            await self._send_until_halted(backend, input)

    async def _send_until_halted(self, backend: Backend, input: Input) -> None:
        """The gateway lets a tap, a swipe or a key run to its end, which can be 20 s away."""
        halts, self._sending = self._halts, Deferred.fromCoroutine(backend.send(input))
        try:
            await self._sending
        except CancelledError:
            if halts == self._halts:
                raise
            raise Refusal(Status.UNCERTAIN, _CUT_OFF) from None
        finally:
            self._sending = None

    @property
    def _in_use(self) -> bool:
        chosen = self._preferences
        return bool(chosen and chosen.connected and not (chosen.removed or self._closed))

    def _stamped(self, snapshot: Snapshot, turn: int) -> Snapshot:
        back, stamp = back_swipe(snapshot.size, snapshot.tree), snapshot.stamp * _TURNS
        self._seen = evolve(
            snapshot, stamp=stamp + turn % _TURNS, back_stroke=(back.start, back.end)
        )
        return self._seen

    def _is_current(self, snapshot: Snapshot) -> bool:
        return snapshot.stamp % _TURNS == self.crew.turn % _TURNS

    async def _put_back(self) -> None:
        touched = self.switches.touched
        self._going_back += touched
        try:
            with suppress(Refusal):  # It stays owed, and the doctor says so.
                await self.switches.reset()
        finally:
            if touched:
                self._going_back -= 1
                self._align_duty()
                self._back.fire()

    async def _switches_are_back(self) -> None:
        deadline = self.gear.clock.seconds() + _CLOSING_SECONDS
        await self._back.until(lambda: not self._going_back, deadline)

    def _align_duty(self) -> None:
        self.crew.set_on_duty(self.gear.duty is not Duty.NONE or self._going_back > 0)
