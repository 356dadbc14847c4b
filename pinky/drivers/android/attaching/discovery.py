"""Keeps a connection to the adb server, and says so when there is none."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectError, ConnectingCancelledError
from twisted.internet.task import deferLater

from pinky.drivers.android.adb.client import Adb, CommandFailed
from pinky.drivers.android.adb.connecting import connect_to_server
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.server import CannotStart, start_server
from pinky.drivers.android.adb.tracker import Tracker, Transport
from pinky.drivers.android.attaching.roster import Roster
from pinky.drivers.android.companion.client import Unavailable
from pinky.drivers.android.gear import Kit
from pinky.drivers.android.wireless import Wireless
from pinky.drivers.backoff import Backoff
from pinky.gateway.boundaries.drivers import PhoneWatcher
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 5.0
_START_DEADLINE = 20.0


class AndroidPhones(Service):
    """Tells `watcher` of every phone that the adb server on this machine's `port` knows.

    It is the Android `Platform`. With `scan`, it may look for phones on the network itself.
    """

    def __init__(
        self,
        reactor: Any,
        watcher: PhoneWatcher,
        kit: Kit,
        port: int = 5037,
        start_server: bool = True,
        command_deadline: float = 20.0,
        scan: bool = False,
    ) -> None:
        self._reactor = reactor
        self._watcher = watcher
        self._port = port
        self._may_start_server = start_server
        self._deadline = command_deadline
        self._jobs = Jobs(reactor)
        adb = Adb(self._jobs, port, command_deadline)
        self._roster = Roster(reactor, self._jobs, adb, kit, watcher)
        self._kit = kit
        self.pairing = Wireless(reactor, port, scan=scan, deadline=command_deadline)
        self._watching: Deferred[None] | None = None
        self._tracker: Tracker | None = None
        self._problem: str | None = None
        self._backoff = Backoff(_FIRST_PAUSE, _LONGEST_PAUSE)

    def startService(self) -> None:
        Service.startService(self)
        self._watching = Deferred.fromCoroutine(self._watch())
        self._watching.addErrback(
            lambda failure: failure.trap(CancelledError, ConnectingCancelledError) and None
        )

    def stopService(self) -> Deferred[None]:
        Service.stopService(self)
        return Deferred.fromCoroutine(self._stop())

    async def provide(self) -> Sequence[Check]:
        return [await self._examine_server(fetch=True)]

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        return [*await self.pairing.examine(), await self._examine_server(fetch=fix)]

    async def part_with(self, phone_id: str) -> None:
        driver = self._roster.drivers.get(phone_id)
        if driver:
            await driver.gear.aligned()
        if driver and (companion := driver.gear.attendant.companion):
            with suppress(CommandFailed, Unavailable):
                await companion.uninstall()
        await self.pairing.forget(phone_id)

    async def _examine_server(self, *, fetch: bool) -> Check:
        try:
            if fetch:
                await self._kit.server.fetch()
            await self._kit.server.read()
        except PinkyError as error:
            finding = "It is missing, so there is no live picture and touches are slow."
            return Check("scrcpy_server", Health.LIMITED, finding, str(error))
        for driver in self._roster.drivers.values():
            if fetch and (cast := driver.gear.main) and not cast.live:
                cast.restart(cast.problem)
        return Check("scrcpy_server", Health.OK, "It is there.")

    async def _stop(self) -> None:
        await self.pairing.stop()
        await self._roster.close()
        watching, self._watching = self._watching, None
        if self._tracker:
            self._tracker.hang_up()
        elif watching:
            watching.cancel()
        if watching:
            await watching
        await self._jobs.stop()

    async def _watch(self) -> None:
        while self.running:
            try:
                problem = await self._follow_server()
            except CannotStart as error:
                problem = str(error)
            if self.running:
                self._report(problem)
                self._roster.update([])
                await deferLater(self._reactor, self._backoff.next_pause())

    async def _follow_server(self) -> str:
        """Follow the server for as long as it lasts, and say why it ended."""
        tracker = await self._connect()
        if tracker is None and self._may_start_server:
            await self._jobs.run(lambda job: start_server(job, self._port), _START_DEADLINE)
            tracker = await self._connect()
        start_it = f"`adb -P {self._port} start-server`"
        if tracker is None:
            return f"No adb server listens on port {self._port}. Start one with {start_it}."
        self._tracker = tracker
        await tracker.ended
        self._tracker = None
        if not tracker.answered:
            return (
                f"What listens on port {self._port} does not answer as a current adb server. "
                "Stop it, or set ANDROID_ADB_SERVER_PORT to another port."
            )
        fix = "Pinky is starting it again" if self._may_start_server else f"Run {start_it}"
        return (
            f"The adb server on port {self._port} stopped. {fix}. If this keeps happening, "
            "another tool is using a different version of adb: make both use the same one."
        )

    async def _connect(self) -> Tracker | None:
        tracker = Tracker(self._reactor, self._deadline, self._listed)
        try:
            await connect_to_server(self._reactor, self._port, tracker, self._deadline)
        except ConnectError:
            return None
        return tracker

    def _listed(self, transports: list[Transport]) -> None:
        self._backoff.reset()
        self._report(None)
        if self.running:
            self._roster.update(transports)

    def _report(self, problem: str | None) -> None:
        if problem != self._problem:
            self._problem = problem
            self._watcher.troubled("android", problem)
