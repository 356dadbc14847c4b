"""pm, which is also `cmd package` (PackageManagerShellCommand.java)."""

from itertools import pairwise

from attrs import frozen

from pinky.simulator.apps.app import App
from pinky.simulator.companion.apk import PACKAGE, InstallFailure, read_apk
from pinky.simulator.phone import SimulatedPhone
from pinky.simulator.shell import installer
from pinky.simulator.shell.intents import HOME, Intent, parse_intent
from pinky.simulator.shell.process import Process, java_exception, resolve, unknown_command
from pinky.simulator.system.chrome import SYSTEM_UI
from pinky.simulator.system.screen import KEYBOARD_PACKAGE, Screen

_WITHOUT_ICON = ("android", "com.android.shell", SYSTEM_UI, KEYBOARD_PACKAGE)


@frozen
class _Match:
    package: str
    activity: str
    is_default: bool
    priority: int = 0

    @classmethod
    def of(cls, app: App) -> "_Match":
        return cls(app.package, app.activity, app.preinstalled)

    def describe(self, switches: set[str]) -> list[str]:
        summary = (
            f"priority={self.priority} preferredOrder=0 match=0x108000 specificIndex=-1 "
            f"isDefault={str(self.is_default).lower()}"
        )
        component = f"{self.package}/{self.activity}"
        if "--components" in switches:
            return [component]
        if "--brief" in switches:
            return [summary, component]
        name = self.package + self.activity if self.activity.startswith(".") else self.activity
        # An app's label is a resource, so no shell command prints it.
        return [
            summary,
            "ActivityInfo:",
            f"  name={name}",
            f"  packageName={self.package}",
            "  enabled=true exported=true directBootAware=false",
            "  ApplicationInfo:",
            f"    packageName={self.package}",
            "    labelRes=0x7f130021 nonLocalizedLabel=null icon=0x7f100000 banner=0x0",
        ]


# Settings stands in for the home screen while the phone boots, so it answers HOME too.
_FALLBACK_HOME = _Match("com.android.settings", ".FallbackHome", is_default=True, priority=-1000)


async def pm(process: Process) -> int:
    screen = process.phone.screen
    match process.args:
        case ["list", "packages", *args]:
            if process.phone.faults.secure_folder and "--user" not in args:
                problem = "SecurityException: Shell does not have permission to access user 150"
                raise java_exception("list", problem)
            process.print(*(f"package:{name}" for name in _packages(process.phone, args)))
        case ["path", *_, package]:
            return _path(process, package)
        case ["install", *args] if args:
            return _install(process, args)
        case ["uninstall", *_, package]:
            return _uninstall(process, package)
        case ["query-activities" as command, *args]:
            process.print(*_query(screen, parse_intent(command, args)))
        case ["resolve-activity" as command, *args]:
            process.print(*_resolve(screen, parse_intent(command, args)))
        case _:
            raise unknown_command(process)
    return 0


def _path(process: Process, package: str) -> int:
    if package not in _packages(process.phone, []):
        return 1
    own = process.phone.companion.service.apk_path
    process.print(f"package:{own if package == PACKAGE else f'/data/app/{package}-1/base.apk'}")
    return 0


def _install(process: Process, args: list[str]) -> int:
    """It replaces with or without `-r`, as it has since Android 9."""
    phone, package = process.phone, dict(pairwise(args)).get("--pkg")
    if package and int(phone.properties["ro.build.version.sdk"]) < 28:
        raise java_exception("install", "IllegalArgumentException: Unknown option --pkg")
    names = [arg for arg in args if not arg.startswith("-") and arg != package]
    for name in names or [""]:
        # The system server may read nothing else that the shell can write.
        if not (resolve(name).startswith("/data/local/tmp/") and resolve(name) in phone.files):
            problem = f"IllegalArgumentException: Error: Can't open file: {name}"
            raise java_exception("install", problem)
    try:
        apks = [read_apk(process.read(name)) for name in names]
        if phone.companion.faults.install_restricted.strikes():
            raise InstallFailure("INSTALL_FAILED_USER_RESTRICTED: Install canceled by user")
        installer.install(phone, apks, package)
    except InstallFailure as failure:
        process.print(f"Failure [{failure}]")
        return 1
    process.print("Success")
    return 0


def _uninstall(process: Process, package: str) -> int:
    phone = process.phone
    if package == PACKAGE and phone.companion.installed:
        phone.companion.service.uninstall()
    elif (app := phone.screen.apps.get(package)) and not app.preinstalled:
        installer.uninstall(phone, app)
    else:
        process.print("Failure [DELETE_FAILED_INTERNAL_ERROR]")
        return 1
    process.print("Success")
    return 0


def _packages(phone: SimulatedPhone, args: list[str]) -> list[str]:
    preinstalled = dict.fromkeys(_WITHOUT_ICON, True)
    preinstalled |= {app.package: app.preinstalled for app in phone.screen.apps.values()}
    if phone.companion.installed:
        preinstalled[PACKAGE] = False
    words = [arg for arg in args if not arg.startswith("-") and not arg.isdecimal()]
    return [
        name
        for name, system in preinstalled.items()
        if ("-3" if system else "-s") not in args and all(word in name for word in words)
    ]


def _query(screen: Screen, intent: Intent) -> list[str]:
    matches = [_Match.of(app) for app in intent.matches(screen)]
    if matches and HOME in intent.categories and not intent.package:
        matches.append(_FALLBACK_HOME)
    if not matches:
        return ["No activities found"]
    if "--components" in intent.switches:
        return [line for match in matches for line in match.describe(intent.switches)]
    lines = [f"{len(matches)} activities found:"]
    for index, match in enumerate(matches):
        lines.append(f"  Activity #{index}:")
        lines += (f"    {line}" for line in match.describe(intent.switches))
    return lines


def _resolve(screen: Screen, intent: Intent) -> list[str]:
    match intent.matches(screen):
        case []:
            return ["No activity found"]
        case [app]:
            return _Match.of(app).describe(intent.switches)
    chooser = _Match("android", "com.android.internal.app.ResolverActivity", is_default=False)
    return chooser.describe(intent.switches)
