"""One app's own log. The kernel vouches for the user id on each line, so no app can borrow one."""

import shlex

from pinky.drivers.android.companion.installing import PACKAGE
from pinky.drivers.android.gear import Gear
from pinky.drivers.android.output import logcat
from pinky.drivers.android.output.packages import parse_ids
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.logs import MOST_LINES, latest
from pinky.model.errors import Refusal, Status
from pinky.model.logs import Build, Log, LogLine
from pinky.model.phones import App
from pinky.screen import quote

_FIRST_APP_ID = 10_000
_IDS_PER_USER = 100_000


class AndroidLogs:
    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._shell = gear.shell
        self._plain = plain

    async def build(self, app: App) -> Build:
        package = await self._package(app)
        system = "SYSTEM" in package.flags or package.app_id < _FIRST_APP_ID or app.id == PACKAGE
        return Build(debuggable="DEBUGGABLE" in package.flags and not system, system=system)

    async def check(self, app: App) -> None:
        await self._uid(app)

    async def read(self, app: App) -> Log:
        uid = await self._uid(app)
        lines = await self._lines(uid, "main", "system", "crash")
        crashes = logcat.crash_reports(latest(await self._lines(uid, "crash")))
        kept = latest(lines)
        cut = len(lines) >= MOST_LINES or len(kept) < len(lines)
        return Log(lines=tuple(kept), crashes=tuple(crashes), cut=cut)

    async def _package(self, app: App) -> logcat.Package:
        dump = await self._plain.ask(f"dumpsys package {shlex.quote(app.id)}")
        if package := logcat.parse_package(dump, app.id):
            return package
        raise Refusal(Status.UNSUPPORTED, f"The phone does not describe {quote(app.name)}.")

    async def _uid(self, app: App) -> int:
        package = await self._package(app)
        user = await self._plain.current_user()
        uid = user * _IDS_PER_USER + package.app_id
        if package.shared:
            sharers = await self._plain.ask(f"pm list packages --user {user} --uid {uid}")
            if parse_ids(sharers) != [app.id]:
                raise Refusal(
                    Status.UNSUPPORTED,
                    f"{quote(app.name)} shares its user id with another app, so its log cannot "
                    "be told from theirs.",
                )
        return uid

    async def _lines(self, uid: int, *buffers: str) -> list[LogLine]:
        with self._plain.reaching_the_phone():
            output = await self._shell.query(logcat.logcat_command(uid, buffers, MOST_LINES))
        lines = logcat.parse_log(output.text, uid)
        if lines is None or (output.stderr and not lines):  # A failure is not an empty log.
            raise Refusal(Status.UNSUPPORTED, "The phone does not let adb read its log.")
        return lines
