"""One run of the server, from its launch to its end (Server.java)."""

from contextlib import ExitStack
from typing import NoReturn

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from pinky.simulator.phone import SimulatedPhone
from pinky.simulator.scrcpy import listings
from pinky.simulator.scrcpy.audio import Audio
from pinky.simulator.scrcpy.cleanup import CleanUp
from pinky.simulator.scrcpy.control import Controller
from pinky.simulator.scrcpy.log import Log, Thrown
from pinky.simulator.scrcpy.options import NewDisplay, Options
from pinky.simulator.scrcpy.sockets import Connection
from pinky.simulator.scrcpy.video import ALIGNMENT, Video, fit
from pinky.simulator.shell.process import KILLED, Dropped
from pinky.simulator.system.display import Display

_ANDROID_10 = 29


class _Ended(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Server:
    display: Display  # The one it mirrors, once its sockets are connected.

    def __init__(self, phone: SimulatedPhone, options: Options, log: Log) -> None:
        self.phone = phone
        self.options = options
        self.log = log
        self.sdk = int(phone.properties["ro.build.version.sdk"])
        self.cleanup = CleanUp(phone, options)
        self.video: Video | None = None
        self.ended = False
        self._outcome: Deferred[NoReturn] = Deferred()

    @property
    def hung(self) -> bool:
        return self.phone.scrcpy.faults.hung.holds(self)

    async def run(self, jar: str) -> int:
        """Return the exit status. Cancel it to hang up."""
        if self.options.new_display and self.sdk < _ANDROID_10:
            self.log.error("New virtual display is not supported before Android 10")
            return 0
        with ExitStack() as undo:
            self.phone.scrcpy.servers.append(self)
            undo.callback(self.phone.scrcpy.servers.remove, self)
            if self.options.cleanup:
                self.cleanup.start(jar)
                undo.callback(self._clean_up)
            starting = Deferred.fromCoroutine(self._start(undo))
            starting.addErrback(self._end)
            try:
                await self._outcome
            except _Ended as end:
                return end.status
            finally:
                self.ended = True
                starting.cancel()

    def stop(self) -> None:
        self._end(_Ended(0))

    def kill(self) -> None:
        self._end(_Ended(KILLED))

    def crash(self, thread: str, thrown: Thrown) -> None:
        """Android kills a process in which any thread has an uncaught exception."""
        self.log.error(f"Exception on thread Thread[{thread},5,main]", thrown)
        self.kill()

    def drop(self) -> None:
        """Cut its shell stream and its sockets."""
        if self.phone.faults.unplug_on_drop:
            self.phone.unplug()
        self._end(Dropped())

    def _end(self, reason: Exception | Failure) -> None:
        if not self.ended:
            self.ended = True
            self._outcome.errback(reason)

    async def _start(self, undo: ExitStack) -> None:
        state = self.phone.scrcpy
        if state.faults.never_listens.strikes():
            return
        await deferLater(self.phone.reactor, state.start_delay)
        connection = Connection(self.phone, self.options)
        undo.callback(connection.close)
        await connection.accept()
        sockets = connection.sockets
        if new := self.options.new_display:
            self._create_display(new, undo)
        else:
            self._find_display()
        parts: list[Video | Audio | Controller] = []
        if "video" in sockets:
            self.video = Video(self, sockets["video"])
            parts.append(self.video)
        if "audio" in sockets:
            parts.append(Audio(self, sockets["audio"]))
        if "control" in sockets:
            parts.append(Controller(self, sockets["control"]))
        for part in parts:
            if not self.ended:
                undo.callback(part.stop)
                part.start()
        for socket in sockets.values():
            socket.hung_up.addCallback(lambda _: self.stop())

    def _find_display(self) -> None:
        wanted = self.options.display_id
        if wanted in self.phone.displays:
            self.display = self.phone.displays[wanted]
        else:
            self.log.error(f"Display {wanted} not found\n{listings.displays(self.phone)}")
            self.stop()

    def _create_display(self, new: NewDisplay, undo: ExitStack) -> None:
        phone, options = self.phone, self.options
        if phone.scrcpy.faults.no_virtual_display.strikes():
            reason = "Requires ADD_TRUSTED_DISPLAY permission to create a trusted virtual display."
            self.log.error(
                "Could not create display", Thrown(reason, "java.lang.SecurityException")
            )
            self.crash("video", Thrown("Could not create display", "java.lang.AssertionError"))
            return
        main = phone.screen.natural_size
        size = fit(new.size or main, 0, max(ALIGNMENT, options.min_size_alignment))
        density = int(phone.properties["ro.sf.lcd_density"])
        dpi = new.dpi or density * max(size.width, size.height) // max(main.width, main.height)
        self.display = phone.new_display(size)
        undo.callback(self._remove_display)
        self.log.info(f"New display: {size.width}x{size.height}/{dpi} (id={self.display.id})")

    def _remove_display(self) -> None:
        if self.display.id in self.phone.displays:
            self.phone.remove_display(self.display.id, not self.options.vd_destroy_content)

    def _clean_up(self) -> None:
        if not self.phone.scrcpy.faults.no_cleanup.strikes():
            self.cleanup.finish()
