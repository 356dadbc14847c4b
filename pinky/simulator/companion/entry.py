"""The shell entry, which `app_process` runs."""

from twisted.internet.defer import Deferred

from pinky.simulator.companion.server import Server
from pinky.simulator.shell.process import KILLED, Exit, Process, resolve

_CRASH = (
    "java.lang.NoSuchMethodException: android.app.UiAutomation.<init> "
    "[class android.os.Looper, interface android.app.IUiAutomationConnection]\n"
    "\tat java.lang.Class.getConstructor0(Class.java:3385)\n"
    "\tat app.pinky.companion.ShellEntry.main(Unknown Source:12)\n"
    "\tat com.android.internal.os.RuntimeInit.nativeFinishInit(Native Method)\n"
    "\tat com.android.internal.os.RuntimeInit.main(RuntimeInit.java:435)\n"
    "Killed"
)


async def main(process: Process) -> int:
    phone, faults = process.phone, process.phone.faults
    phone.files.pop(resolve(process.env.get("CLASSPATH", "")), None)
    if phone.companion.faults.fails_to_start.strikes():
        raise Exit(KILLED, _CRASH)
    if (
        phone.companion.holds_automation
        or faults.already_registered.strikes()
        or faults.dump_killed.strikes()
    ):
        process.print("pinky-companion failed busy Another tool holds UI automation.")
        return 1

    ended: Deferred[bool] = Deferred()
    server = Server(phone, "shell", ended.callback)
    try:
        process.print(server.announcement)
        killed = await ended
    finally:
        server.shut_down()
    if killed:
        raise Exit(KILLED, "Killed")
    return 0
