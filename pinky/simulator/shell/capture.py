"""uiautomator dump (DumpCommand.java) and screencap."""

import posixpath
from contextlib import suppress
from itertools import pairwise

from attrs import evolve

from pinky.simulator.shell.process import KILLED, Exit, Process, encode
from pinky.simulator.ui.hierarchy import hierarchy

_ALREADY_REGISTERED = (
    "java.lang.IllegalStateException: UiAutomationService android.accessibilityservice."
    "IAccessibilityServiceClient$Stub$Proxy@5c1e7a2already registered!\n"
    "\tat android.app.UiAutomation.connect(UiAutomation.java:330)\n"
    "\tat com.android.commands.uiautomator.DumpCommand.run(DumpCommand.java:78)\n"
    "Killed"
)


async def uiautomator(process: Process) -> int:
    screen, faults, companion = process.phone.screen, process.phone.faults, process.phone.companion
    if process.args[:1] != ("dump",):
        raise Exit(0, "Usage: uiautomator <subcommand> [options]")
    if faults.already_registered.strikes():
        raise Exit(KILLED, _ALREADY_REGISTERED)
    if faults.dump_killed.strikes() or companion.holds_automation:
        raise Exit(KILLED, "Killed")
    companion.service.restart()  # Android unbinds every accessibility service meanwhile.
    if faults.idle_error.strikes():
        raise Exit(0, "ERROR: could not get idle state.")
    if faults.null_root.strikes():
        raise Exit(0, "ERROR: null root node returned by UiTestAutomationBridge.")

    window = screen.active_window()
    if faults.empty_tree.strikes():
        window = evolve(window, children=())
    xml = hierarchy(window, screen.focused_package, screen.rotation)
    names = [arg for arg in process.args[1:] if not arg.startswith("-")]
    path = posixpath.join("/", names[-1]) if names else "/sdcard/window_dump.xml"
    # A file that cannot be written is only logged, and success is claimed all the same.
    with suppress(OSError):
        process.send_reading(process.open(path), encode(xml))
    process.print(f"UI hierchary dumped to: {path}")
    return 0


async def screencap(process: Process) -> int:
    words = (arg for before, arg in pairwise(("", *process.args)) if before != "-d")
    name = next((word for word in words if not word.startswith("-")), "")
    if "-p" not in process.args and not name.endswith(".png"):
        raise Exit(1, "screencap: the simulated phone writes only PNG; pass -p")
    if process.phone.faults.screencap_fails.strikes():
        raise Exit(1, "Failed to take screenshot. Status: -1\nCapturing failed.")
    try:
        sink = process.open(name) if name else process.stdout
    except OSError as error:
        raise Exit(1, f"Error opening file: {name} ({error})") from None
    process.send_reading(sink, await process.phone.screenshot())
    return 0
