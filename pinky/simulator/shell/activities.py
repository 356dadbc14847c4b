"""am (ActivityManagerShellCommand.java) and monkey."""

from functools import partial
from itertools import pairwise

from pinky.simulator.apps.app import App
from pinky.simulator.shell.input import inject
from pinky.simulator.shell.intents import LAUNCHER, MAIN, Intent, parse_intent
from pinky.simulator.shell.process import Exit, Process, java_exception, unknown_command
from pinky.simulator.system.screen import Screen


async def am(process: Process) -> int:
    screen = process.phone.screen
    match process.args:
        case ["start" | "start-activity" as command, *args]:
            _start(process, parse_intent(command, args))
        case ["get-current-user"]:
            process.print("0")
        case ["force-stop", *_, package]:
            if package in screen.apps:
                screen.stop(screen.apps[package])
            process.phone.companion.force_stop(package)
        case _:
            raise unknown_command(process)
    return 0


def _start(process: Process, intent: Intent) -> None:
    screen = process.phone.screen
    process.print(f"Starting: {intent}")
    apps = intent.matches(screen)
    if not intent.component:
        # An implicit intent needs the DEFAULT category, which launcher entries seldom declare.
        apps = [app for app in apps if app.preinstalled]
    if not apps and intent.component:
        package, _, name = intent.component.partition("/")
        missing = f"{package}/{package}{name}" if name.startswith(".") else intent.component
        raise Exit(1, f"Error type 3\nError: Activity class {{{missing}}} does not exist.")
    if not apps:
        raise Exit(1, f"Error: Activity not started, unable to resolve {intent}")

    if intent.display not in process.phone.displays:
        raise java_exception(
            "start",
            f"SecurityException: Permission Denial: starting {intent} from null "
            f"(pid=7342, uid=2000) with launchDisplayId={intent.display}",
        )

    app, asked = apps[0], process.phone.displays[intent.display].screen
    if "-S" in intent.switches:
        screen.stop(app)
    on_top = app is asked.display_for(app).front
    running = app is screen.launcher or app in app.system.recents
    inject(process, partial(_launch, asked, app))
    if on_top:
        process.warn(
            "Warning: Activity not started, intent has been delivered to currently running "
            "top-most instance."
        )
    elif running:
        process.warn(
            "Warning: Activity not started, its current task has been brought to the front"
        )
    if "-W" in intent.switches:
        state, took = ("UNKNOWN (0)", 0) if on_top else ("HOT", 84) if running else ("COLD", 412)
        process.print(
            "Status: ok",
            f"LaunchState: {state}",
            f"Activity: {app.component}",
            f"TotalTime: {took}",
            f"WaitTime: {took + 5}",
            "Complete",
        )


def _launch(screen: Screen, app: App) -> None:
    with screen.acting():
        screen.launch(app)


async def monkey(process: Process) -> int:
    """Only its use as a launcher: `monkey -p PACKAGE [-c CATEGORY] 1`."""
    args, screen = process.args, process.phone.screen
    options = dict(pairwise(args))
    if "-p" not in options or args[-1] != "1":
        raise Exit(255, "** Error: the simulated phone runs only `monkey -p PACKAGE 1`")
    process.print(*(f"  bash arg: {arg}" for arg in args))
    process.warn(f"args: [{', '.join(args)}]")
    apps = Intent(MAIN, [options.get("-c", LAUNCHER)], options["-p"]).matches(screen)
    if not apps:
        process.print("** No activities found to run, monkey aborted.")
        return 252
    inject(process, partial(_launch, screen, apps[0]))
    process.print(
        "Events injected: 1",
        "## Network stats: elapsed time=21ms (0ms mobile, 0ms wifi, 21ms not connected)",
    )
    return 0
