"""A simulated phone behind the simulator's own adb server, and a clock that is never too fast."""

from adbutils import AdbClient
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread

from pinky.drivers.android.adb.client import Adb
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.scrcpy.cast import Cast
from pinky.drivers.android.scrcpy.server import ServerFile
from pinky.drivers.android.settings.restoring import Restorer
from pinky.model.geometry import Point
from pinky.model.inputs import Drag
from pinky.model.media import Packet
from pinky.threads import Threads
from tests.support.loop import reactor, until

JAR = b"a placeholder"
HOLD = Drag(Point(333, 1201), 15_000, (), 0)
THREADS = Threads(reactor, "The tests' disk", 1)


class PatientClock:
    """Pauses are real. A deadline, which is any wait of 2 s or more, passes on `expire`."""

    seconds = staticmethod(reactor.seconds)

    def __init__(self):
        self._calls = []

    def callLater(self, delay, *call):
        timer = reactor.callLater(delay if delay < 2 else delay + 30, *call)
        self._calls.append((delay, timer))
        return timer

    def pending(self, delay=None):
        return [timer for each, timer in self._calls if timer.active() and delay in (None, each)]

    async def expire(self, delay):
        for timer in await until(lambda: self.pending(delay)):
            timer.reset(0)

    async def expire_until(self, condition, *delays):
        """For deadlines that a late frame may set anew."""

        def expire_or_done():
            if not (done := condition()):
                for timer in (timer for delay in delays for timer in self.pending(delay)):
                    timer.reset(0)
            return done

        await until(expire_or_done)


class Viewer:
    ready = True

    def __init__(self):
        self.shown, self.interruptions, self.endings = [], [], []
        self.show = self.shown.append
        self.interrupted = self.interruptions.append
        self.ended = self.endings.append

    @property
    def packets(self):
        return [item for item in self.shown if isinstance(item, Packet)]


class Rig:
    def __init__(self, phone, port, folder, undo):
        self.phone = phone
        self.faults = phone.scrcpy.faults
        self.clock = PatientClock()
        self.jar = folder / "scrcpy-server"
        self.jar.write_bytes(JAR)
        self.server = ServerFile(reactor, THREADS, chosen=self.jar, cache=folder / "unused")
        self.undo = undo
        self.packets = []
        self.states = []  # What each `on_change` found: live, problem and denied.
        self._port = port
        self._jobs = Jobs(reactor)
        self._stoppable = []
        self.shell = Shell(reactor, Adb(self._jobs, port, 20))

    @property
    def screen(self):
        return self.phone.screen.size

    @property
    def problems(self):
        return " | ".join(problem for _, problem, _ in self.states)

    async def find_phone(self):
        client = AdbClient("127.0.0.1", self._port)
        (listed,) = await deferToThread(client.list, extended=True)
        self.shell.transport_ids = [listed.tags["transport_id"]]

    def keep(self, stoppable):
        self._stoppable.append(stoppable)
        return stoppable

    def start(self, **options):
        cast = Cast(
            self.clock,
            self.shell,
            self.server,
            Restorer(self.shell, self.undo, self.phone.serial),
            on_packet=lambda packet, size: self.packets.append((packet, size)),
            on_change=lambda: self.states.append((cast.live, cast.problem, cast.denied)),
            **options,
        )
        cast.start()
        return self.keep(cast)

    async def live(self, **options):
        cast = self.start(**options)
        assert await cast.ready(20), cast.problem
        await deferLater(reactor, 0)  # Out of the callback that brought the frame.
        return cast

    async def hold(self, cast):
        """Start a long hold, and return its outcome once the finger is down."""
        holding = Deferred.fromCoroutine(cast.send(HOLD, self.screen))
        await until(lambda: self.phone.touchscreen.fingers)
        return holding

    def focus_field(self, text=""):
        phone = self.phone
        phone.open(phone.dinely.package)
        phone.dinely.note.insert(text)
        for label in ("Add ", "Cart", None):
            views = phone.screen.active_window().controls()
            found = (
                v for v in views if (v.view.label.startswith(label) if label else v.view.field)
            )
            at = next(found).bounds.center
            phone.touchscreen.stroke(at, at, 0)
        phone.touches.clear()
        return phone.dinely.note

    async def close(self):
        """Every test also promises that stopping leaves nothing."""
        self.faults.clear()
        for each in self._stoppable:
            await each.stop()
        await self._jobs.stop()
        await until(lambda: not self.phone.scrcpy.servers)
        assert self.clock.pending() == []
        assert [path for path in self.phone.files if "scrcpy" in path] == []
        assert self.phone.touchscreen.fingers == {}
