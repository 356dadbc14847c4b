"""Runs the companion from the shell, with nothing installed."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import Cause, CommandFailed
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.streams import NoSuchSocket, Program
from pinky.drivers.android.companion.codec import Failed, Ready, parse_announcement
from pinky.drivers.android.companion.errors import Busy, Unavailable
from pinky.drivers.android.companion.installing import PACKAGE, temporary_path
from pinky.drivers.android.companion.waiting import Outcome
from pinky.drivers.android.settings.restoring import Restorer

_MAIN = f"{PACKAGE}.ShellEntry"
_PID = re.compile(r"pid=([0-9]{1,9})")
# An abandoned dump, or the last companion, holds the automation until it has finished dying.
_PAUSES_WHEN_BUSY = (0.3, 0.7)
_TIME_TO_LEAVE = 1.5
_PAUSE_AFTER_SIGNAL = 0.2
_ADVICE = "Restart the phone. If that does not help, use the companion as a service."


class _Process:
    def __init__(self) -> None:
        self.program: Program | None = None
        self.pid = 0
        self.announcement: Ready | Failed | None = None
        self.status: int | None = None
        self.announced = Outcome()  # Or it never will.
        self.ended = Outcome()

    def said(self, line: str) -> None:
        if not self.pid and (pid := _PID.fullmatch(line)):
            self.pid = int(pid[1])
        elif not self.announced.known and (announcement := parse_announcement(line)):
            self.announcement = announcement
            self.announced.settle()

    def end(self, status: int | None) -> None:
        self.status = status
        self.ended.settle()
        self.announced.settle()


class ShellEntry:
    advice = _ADVICE

    def __init__(self, clock: Any, shell: Shell, restorer: Restorer) -> None:
        self._clock = clock
        self._shell = shell
        self._restorer = restorer
        self._package = b""
        self._path = ""
        self._process: _Process | None = None

    async def prepare(self, package: bytes) -> None:
        self._package = package

    async def begin(self, connect: Callable[[Ready], Awaitable[None]]) -> None:
        for pause in _PAUSES_WHEN_BUSY:
            try:
                ready = await self._launch()
                break
            except Busy:
                await self.end(lambda: None)
                await deferLater(self._clock, pause)
        else:
            ready = await self._launch()
        try:
            await connect(ready)
        except NoSuchSocket:
            raise Unavailable(f"The companion started, but cannot be reached. {_ADVICE}") from None

    async def end(self, hang_up: Callable[[], None]) -> None:
        """What an interrupted call leaves undone, the next one does."""
        hang_up()
        if self._process:
            await self._see_out(self._process)
            self._process = None
        if self._path:
            await self._restorer.restore(self._path)
            self._path = ""

    async def _launch(self) -> Ready:
        self._path = temporary_path()
        await self._restorer.will_create(self._path)
        await self._shell.push(self._package, self._path)
        process = self._process = _Process()
        line = f"echo pid=$$; export CLASSPATH={self._path}; exec app_process / {_MAIN}"
        process.program = await self._shell.spawn(line, process.said, process.end)
        await process.announced.wait()
        match process.announcement:
            case Ready() as ready:
                return ready
            case Failed(busy=True):
                raise Busy
            case Failed() as failed:
                raise Unavailable(f"{failed.sentence} {_ADVICE}")
        if process.status is None:
            raise CommandFailed(Cause.DISCONNECTED, sent=True)
        raise Unavailable(
            f"The companion ended as it started (exit status {process.status}). {_ADVICE}"
        )

    async def _see_out(self, process: _Process) -> None:
        """The automation is free only once the process is gone."""
        if process.program is None:
            return
        if process.announcement:
            await process.ended.within(_TIME_TO_LEAVE, self._clock)
        if process.status is not None:
            return
        process.program.hang_up()
        await deferLater(self._clock, _PAUSE_AFTER_SIGNAL)
        # A frozen process ignores SIGHUP, and a dead Wi-Fi connection never delivers it.
        if process.pid and await self._is_companion(process.pid):
            await self._shell.run_once(f"kill -9 {process.pid}")
            await deferLater(self._clock, _PAUSE_AFTER_SIGNAL)

    async def _is_companion(self, pid: int) -> bool:
        """The number may have passed to another process."""
        return _MAIN in (await self._shell.query(f"cat /proc/{pid}/cmdline")).text
