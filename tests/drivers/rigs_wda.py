"""WebDriverAgent's backend, over usbmux to the simulated iPhone. It needs no worker process."""

from twisted.internet.defer import Deferred
from twisted.internet.task import Clock, LoopingCall, deferLater

from pinky.drivers.ios.attaching.usbmux import Ports, Usbmux
from pinky.drivers.ios.gear import Gear, Identity
from pinky.drivers.ios.wda.backend import WdaBackend
from pinky.model.geometry import Point
from pinky.model.phones import App, Duty
from pinky.screen.ios import SPRINGBOARD
from tests.drivers.rig import Rig
from tests.support.iphone import UsbmuxdServer, wda_iphone
from tests.support.loop import reactor, wait

_TICK = 0.02


class _Lockdown:
    """What the worker would learn of the phone's apps."""

    def __init__(self, phone):
        self._phone = phone

    async def launchable(self):
        return [await self.named(app_id) for app_id in self._phone.screen.apps]

    async def find(self, app_id):
        return await self.named(app_id) if app_id in self._phone.screen.apps else None

    async def named(self, app_id):
        app = self._phone.screen.apps.get(app_id)
        return App(id=app_id, name=app.name if app else app_id, home=app_id == SPRINGBOARD)

    async def call(self, op):
        assert op == "runner.find"
        return {"bundle_id": self._phone.runner.bundle_id}


class WdaRig(Rig):
    """Its clock ticks with the reactor, so no limit runs out just because the machine is slow."""

    def __init__(self, request):
        self.phone = self._phone = phone = wda_iphone()
        usbmuxd, lockdown = UsbmuxdServer([phone]), _Lockdown(phone)
        self.clock, self.lost = Clock(), []
        self.gear = Gear(
            clock=self.clock,
            identity=Identity(udid=phone.udid, name="iPhone", model="", version=phone.version),
            worker=lockdown,
            ports=Ports(Usbmux(reactor, usbmuxd.address), phone.udid),
            undo=None,
            duty=Duty.WORKING,
        )
        self.driver = WdaBackend(self.gear, lockdown, self._replace_the_runner)
        self.driver.apps = lambda: self._apps(lockdown)
        ticking = LoopingCall(self.clock.advance, _TICK)
        ticking.start(_TICK)

        async def close():
            phone.faults.clear()
            await self.driver.stop()
            ticking.stop()
            await usbmuxd.stop()

        request.addfinalizer(lambda: wait(close()))
        wait(self.driver.start())

    async def hurry(self, call, *, always=False):
        """Await it, with time flying while the runner hangs or the backend pauses."""
        work, ended = call if isinstance(call, Deferred) else Deferred.fromCoroutine(call), []
        work.addBoth(lambda result: ended.append(None) or result)
        while not ended:
            if always or self.phone.wda.hanging or self._is_pausing():
                self.clock.advance(0.25)
            await deferLater(reactor, 0.001)
        return await work

    def _is_pausing(self):
        """Whether the backend sleeps between two looks."""
        return any(getattr(c.func, "__name__", "") == "callback" for c in self.clock.calls)

    def points(self, kind):
        return [tuple(map(self._pixels, pair)) for pair in super().points(kind)]

    def break_tree(self):
        self.phone.faults.error.arm("GET /source")

    def break_screenshots(self):
        self.phone.faults.screencap_fails.arm()

    def cut_off_next_input(self):
        self.phone.faults.drop_during_input.arm(1)

    async def unplug(self):
        self.phone.unplug()

    async def _apps(self, lockdown):
        await self.driver.is_locked()  # Fails for an unplugged phone, as the worker would.
        return await lockdown.launchable()

    def _replace_the_runner(self, why):
        self.lost.append(why)
        self.phone.runner.stop()

    def _pixels(self, point):
        return point and Point(point.x * self.phone.scale, point.y * self.phone.scale)
