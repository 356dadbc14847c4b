"""One app's own log and crash reports. iOS names the program behind each line.

An iPhone's log can only be listened to. So a development build's is kept from the start of a task,
and another app's from its first read, which the person has allowed. The task's end drops both.
"""

from collections.abc import Awaitable
from contextlib import suppress

from pinky.drivers.ios.apps.catalog import Installed, IosApps
from pinky.drivers.ios.apps.crashes import summary_of
from pinky.drivers.ios.gear import Gear
from pinky.drivers.logs import MOST_LINES, latest
from pinky.gateway.signals import Chores
from pinky.model.errors import Refusal
from pinky.model.logs import Build, Level, Log, LogLine
from pinky.model.phones import App, Duty


class IosLogs:
    def __init__(self, gear: Gear, apps: IosApps) -> None:
        self._gear, self._apps = gear, apps
        self._chores = Chores(gear.clock)
        self._followed: dict[str, str] = {}  # The program of each app.
        self._in_task = False
        apps.seen.subscribe(self._notice)

    def align(self) -> None:
        """Call it when the duty has changed."""
        before, self._in_task = self._in_task, self._gear.duty is not Duty.NONE
        if self._in_task and not before:
            self._try(self._apps.launchable())
        elif not self._in_task and self._followed:
            self._followed = {}
            self._try(self._gear.worker.call("logs.forget"))

    async def build(self, app: App) -> Build:
        installed = await self._apps.require(app)
        system = installed.system or installed.is_runner
        return Build(debuggable=installed.is_development_build, system=system)

    async def check(self, app: App) -> None:
        await self._apps.require(app)

    async def read(self, app: App) -> Log:
        program = self._followed[app.id] = (await self._apps.require(app)).program
        told = await self._gear.worker.call("logs.read", bundle_id=app.id, program=program)
        lines = [
            LogLine(age=max(0, told["now"] - at), process=pid, level=Level(level), text=text)
            for at, pid, level, text in told["lines"]
        ]
        kept = latest(lines)
        reports = (summary_of(each, app.id, told["now"]) for each in told["crashes"])
        return Log(
            lines=tuple(kept),
            crashes=tuple(sorted(filter(None, reports), key=lambda report: -report[0].age)),
            cut=len(lines) >= MOST_LINES or len(kept) < len(lines),
            reach=told["reach"],
        )

    def _notice(self, installed: Installed) -> None:
        """An app's program moves whenever it is installed again."""
        id, program = installed.app.id, installed.program
        wanted = self._in_task and installed.is_development_build
        if (wanted or id in self._followed) and self._followed.get(id) != program:
            self._followed[id] = program
            self._try(self._gear.worker.call("logs.follow", bundle_id=id, program=program))

    def _try(self, work: Awaitable[object]) -> None:
        async def attempt() -> None:
            with suppress(Refusal):  # A read tries again, and says how far back it reaches.
                await work

        self._chores.start(attempt())
