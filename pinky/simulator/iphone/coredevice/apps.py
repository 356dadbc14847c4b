"""The app service: what is installed, what runs, launching and signals."""

from typing import TYPE_CHECKING

from pinky.simulator.apps.app import App
from pinky.simulator.iphone.coredevice.invocations import (
    FEATURE,
    Input,
    Refusal,
    invoking,
    unreadable,
)
from pinky.simulator.iphone.system.bundles import built_in, folder_of, program_of

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

_NO_SUCH_PROCESS, _LAUNCH_FAILED = 3, 10002
_SIGKILL, _SIGTERM = 9, 15
_NOBODY = 99  # The process that a silent launch names.


def _token(phone: "SimulatedIphone", app: App) -> Input:
    return {
        "processIdentifier": phone.pid(app.package),
        "executableURL": {"relative": f"file://{program_of(app)}"},
    }


def _list_apps(phone: "SimulatedIphone", given: Input) -> list[Input]:
    return [
        {
            "bundleIdentifier": app.package,
            "name": app.name,
            "path": folder_of(app),
            "isAppClip": False,
            "isDeveloperApp": False,
            "isFirstParty": built_in(app),
            "isHidden": False,
            "isInternal": False,
            "isRemovable": not built_in(app),
        }
        for app in phone.screen.apps.values()
        if app is not phone.screen.launcher
        and given.get("includeDefaultApps" if built_in(app) else "includeRemovableApps")
    ]


def _processes(phone: "SimulatedIphone", given: Input) -> list[Input]:
    """In the order of their ids, which says nothing of who is in front."""
    tokens = [_token(phone, app) for app in (phone.screen.launcher, *phone.screen.recents)]
    return sorted(tokens, key=lambda token: token["processIdentifier"])


def _list_processes(phone: "SimulatedIphone", given: Input) -> Input:
    return {"processTokens": _processes(phone, given)}


def _launch(phone: "SimulatedIphone", given: Input) -> Input:
    match given:
        case {
            "applicationSpecifier": {"bundleIdentifier": {"_0": str(bundle)}},
            "options": {"terminateExisting": bool(afresh)},
        }:
            app = phone.screen.apps.get(bundle)
        case _:
            raise unreadable()
    if phone.faults.silent_launch.strikes():
        return {"processToken": {"processIdentifier": _NOBODY}}
    if app is None:
        raise Refusal(_LAUNCH_FAILED, f"The requested application {bundle} is not installed.")
    if phone.screen.locked:
        reason = "the device was not, or could not be, unlocked"
        raise Refusal(_LAUNCH_FAILED, f"Unable to launch {bundle} because {reason}.")
    if afresh:
        phone.screen.stop(app)
    phone.open(bundle, given["options"].get("arguments", ()))
    return {"processToken": _token(phone, app)}


def _signal(phone: "SimulatedIphone", given: Input) -> Input:
    match given:
        case {"process": {"processIdentifier": int(pid)}, "signal": int(signal)}:
            running = phone.screen.launcher, *phone.screen.recents
            app = next((app for app in running if phone.pid(app.package) == pid), None)
        case _:
            raise unreadable()
    if app is None:
        raise Refusal(_NO_SUCH_PROCESS, "No such process")
    token = _token(phone, app)
    if signal in (_SIGKILL, _SIGTERM):
        with phone.screen.acting():
            phone.screen.stop(app)
    return {"process": token, "signal": signal}


APP_SERVICE = invoking(
    {
        FEATURE + "streamapplist": _list_apps,
        FEATURE + "listprocesses": _list_processes,
        FEATURE + "streamprocesslist": _processes,
        FEATURE + "launchapplication": _launch,
        FEATURE + "sendsignaltoprocess": _signal,
    }
)
