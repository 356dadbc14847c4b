"""Every command that the phone has."""

from attrs import evolve

from pinky.simulator.shell import (
    activities,
    app_process,
    capture,
    dumpsys,
    getevent,
    input,
    logcat,
    packages,
    properties,
    switches,
    toybox,
)
from pinky.simulator.shell.process import Exit, Process, Program


async def _wm(process: Process) -> int:
    if process.args != ("dismiss-keyguard",):
        return await properties.wm(process)
    with process.phone.screen.acting():
        input.inject(process, process.phone.screen.dismiss_keyguard)
    return 0


async def _pm(process: Process) -> int:
    match process.args:
        case ["list", "packages", *_, "--uid", uid]:
            sharers = logcat.packages_of(process.phone, int(uid))
            process.print(*(f"package:{name} uid:{uid}" for name in sharers))
            return 0
    return await packages.pm(process)


_SERVICES: dict[str, Program] = {
    "activity": activities.am,
    "appops": switches.appops,
    "input": input.input_,
    "locale": switches.locale,
    "location": switches.location,
    "package": _pm,
    "settings": properties.settings,
    "uimode": switches.uimode,
    "window": _wm,
}


async def _cmd(process: Process) -> int:
    if not process.args:
        raise Exit(20, "cmd: No service specified; use -l to list all running services.")
    if process.args[0] not in _SERVICES:
        raise Exit(20, f"cmd: Can't find service: {process.args[0]}")
    return await _SERVICES[process.args[0]](evolve(process, args=process.args[1:]))


PROGRAMS: dict[str, Program] = {
    "am": activities.am,
    "app_process": app_process.app_process,
    "appops": switches.appops,
    "cat": toybox.cat,
    "cmd": _cmd,
    "date": logcat.date,
    "df": properties.df,
    "dumpsys": dumpsys.dumpsys,
    "echo": toybox.echo,
    "false": toybox.false,
    "getevent": getevent.getevent,
    "getprop": properties.getprop,
    "grep": toybox.grep,
    "head": toybox.head,
    "input": input.input_,
    "logcat": logcat.logcat,
    "ls": toybox.ls,
    "monkey": activities.monkey,
    "mv": toybox.mv,
    "pm": _pm,
    "rm": toybox.rm,
    "screencap": capture.screencap,
    "settings": properties.settings,
    "sha256sum": toybox.sha256sum,
    "sleep": toybox.sleep,
    "tail": toybox.tail,
    "true": toybox.true,
    "uiautomator": capture.uiautomator,
    "wm": _wm,
}
