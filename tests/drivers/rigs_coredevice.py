"""The CoreDevice backend, with a real worker, alone and beside WebDriverAgent."""

import os
import signal

import pytest
from twisted.internet.task import LoopingCall

from pinky.drivers.ios.apps.catalog import IosApps
from pinky.drivers.ios.attaching.usbmux import Ports, Usbmux
from pinky.drivers.ios.coredevice.backend import CoreDeviceBackend
from pinky.drivers.ios.coredevice.timing import Timing
from pinky.drivers.ios.gear import Gear, Identity
from pinky.drivers.ios.pipe.supervisor import Worker, command_for, environment_for
from pinky.drivers.ios.wda.backend import WdaBackend
from pinky.model.geometry import Point
from pinky.model.inputs import Key, Launch, Press
from pinky.model.phones import Duty
from pinky.simulator.apps.dinely import Dinely
from tests.drivers.rig import Rig
from tests.support.iphone import UsbmuxdServer, coredevice_iphone, forked_workers
from tests.support.loop import reactor, wait

# However slow the machine is, nothing stalls or comes as a surprise unless a test says so.
PATIENT = {
    **dict.fromkeys(("start", "first_frame", "stall", "arrival"), 60),
    **dict.fromkeys(("quiet", "grace", "judged"), 600),
    "retry": 0.05,
}


class Bench:
    """A module's tests share it, since a worker and a stream are slow to start."""

    def __init__(self, folder):
        self.phone = phone = coredevice_iphone()
        self.usbmuxd = UsbmuxdServer([phone])
        address = self.usbmuxd.address
        self.gear = Gear(
            clock=reactor,
            identity=Identity(udid=phone.udid, name=phone.name, model="", version=phone.version),
            worker=Worker(reactor, command_for(phone.udid), environment_for(address, folder)),
            ports=Ports(Usbmux(reactor, address), phone.udid),
            undo=None,
        )
        self.catalog = IosApps(self.gear)
        self.backend = self.reader = None
        self.lost = []
        self._usual = False

    async def renew(self, **timing):
        """Replace the backend with one that has not started."""
        if self.backend:
            await self.backend.stop()
        self.lost, self._usual = [], not timing
        self.backend = CoreDeviceBackend(
            self.gear,
            self.catalog,
            self.lost.append,
            lambda: self.reader,
            Timing(**PATIENT | timing),
        )
        return self.backend

    async def reset(self):
        """To a healthy phone with a new Dinely, and a backend that has no elements."""
        phone = self.phone
        phone.plug()
        phone.faults.clear()
        await self.drop_reader()
        for phase in ("down", "up"):  # A kill that was never set off.
            vars(phone.touchscreen).pop(phase, None)
        phone.pin = None
        phone.unlock()
        phone.shade.close()
        phone.screen.stop(phone.dinely)
        phone.dinely = phone.screen.apps[Dinely.package] = Dinely(phone.screen)
        self.gear.duty = Duty.WORKING
        if phone.screen.rotation:
            phone.rotate()
            self._usual = False
        if not (self._usual and self.backend._display.live and phone.coredevice.stream):
            await (await self.renew()).start()

    async def add_reader(self):
        self.phone.runner.install()
        self.phone.runner.start()
        reader = WdaBackend(self.gear, self.catalog, self.lost.append)
        await reader.start()
        self.reader = reader

    async def drop_reader(self):
        reader, self.reader = self.reader, None
        if reader:
            await reader.stop()
        self.phone.runner.uninstall()

    async def launch(self):
        claim = self.backend._eyes.claim
        if not (claim and claim.app.id == self.phone.foreground == Dinely.package):
            await self.backend.send(Launch(Rig.app))
        await self.backend._place_keyboard()  # It goes with a stream, and comes back a bit later.

    def kill_worker_at_next(self, phase):
        """When the phone has taken a finger's `down` or `up`, and answered nothing since."""
        glass, pid = self.phone.touchscreen, self.gear.worker.pid

        def die(*arguments, **options):
            os.kill(pid, signal.SIGKILL)
            delattr(glass, phase)
            return getattr(glass, phase)(*arguments, **options)

        setattr(glass, phase, die)

    async def close(self):
        await self.drop_reader()
        if self.backend:
            await self.backend.stop()
        await self.gear.worker.stop()
        await self.usbmuxd.stop()


@pytest.fixture(scope="module")
def coredevice_bench(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("worker"))
    with forked_workers():
        yield bench
        wait(bench.close())


class _Driver:
    def __init__(self, bench):
        self._bench = bench

    def __getattr__(self, name):
        return getattr(self._bench.backend, name)

    async def apps(self):
        return await self._bench.catalog.launchable()


class _Rig(Rig):
    def __init__(self, request):
        self.bench = request.getfixturevalue("coredevice_bench")
        self._request, self._phone = request, self.bench.phone
        self.driver = _Driver(self.bench)
        wait(self.bench.reset())
        wait(self.begin())
        self.inputs.clear()

    def points(self, kind):
        scale = self._phone.scale  # Its log is in points.
        return [
            tuple(at and Point(at.x * scale, at.y * scale) for at in ends)
            for ends in super().points(kind)
        ]

    def keep_moving(self):
        """On a busy machine the simulator holds no frame rate, so a timer stands in for frames."""
        display = self.bench.backend._display

        def stir():
            display.motion.stir(reactor.seconds())
            display.changed.fire()

        stirring = LoopingCall(stir)
        stirring.start(0.05)
        self._request.addfinalizer(stirring.stop)

    def break_screenshots(self):
        self._phone.faults.screencap_fails.arm()

    def cut_off_next_input(self):
        self.bench.kill_worker_at_next("up")

    async def unplug(self):
        self._phone.unplug()


class CoreDeviceRig(_Rig):
    sees_foreground = has_elements = False

    async def begin(self):
        self.open_by_hand()  # Under the same process id, so the backend may still know it.
        await self.open_app()

    async def open_app(self):
        await self.bench.launch()

    def break_tree(self):
        self._phone.faults.null_focus.arm()


class BesideWdaRig(_Rig):
    async def begin(self):
        await self.bench.add_reader()
        await self.driver.send(Press(Key.HOME))

    def break_tree(self):
        self._phone.faults.error.arm("GET /source")
