"""cmd uimode, cmd locale, cmd location and appops."""

from pinky.simulator.phone import SimulatedPhone
from pinky.simulator.shell.process import Exit, Process, java_exception, unknown_command
from pinky.simulator.system.switches import MockProvider

_NIGHT_MODES = ("yes", "no", "auto", "custom_schedule", "custom_bedtime")
_PROVIDERS = ("passive", "network", "fused", "gps")


def _since(process: Process, sdk: int, otherwise: Exit) -> None:
    if int(process.phone.properties["ro.build.version.sdk"]) < sdk:
        raise otherwise


async def uimode(process: Process) -> int:
    _since(process, 28, Exit(0, "No shell command implementation."))
    switches = process.phone.switches
    match process.args:
        case ["night"]:
            pass
        case ["night", mode] if mode in _NIGHT_MODES:
            switches.night = mode
            process.phone.follow_night_mode()
        case ["night", _]:
            raise Exit(255, "Error: mode must be 'yes', 'no', or 'auto'")
        case _:
            raise unknown_command(process)
    process.print(f"Night mode: {switches.night}")
    return 0


async def locale(process: Process) -> int:
    _since(process, 33, Exit(20, "cmd: Can't find service: locale"))
    locales = process.phone.switches.locales
    match process.args:
        case [_, package, *_] if package not in process.phone.screen.apps:
            process.print(f"Unknown package {package} for userId 0")
        case ["get-app-locales", package]:
            process.print(f"Locales for {package} for user 0 are [{locales.get(package, '')}]")
        case ["set-app-locales", package, "--locales", tags]:
            locales[package] = tags
        case ["set-app-locales", package]:
            locales.pop(package, None)
        case _:
            raise unknown_command(process)
    return 0


async def location(process: Process) -> int:
    _since(process, 31, Exit(0, "No shell command implementation."))
    switches = process.phone.switches
    mocks = switches.mocks
    match process.args:
        case ["help" | "-h"]:
            process.print("Location service commands:", "  providers")
            process.print("    add-test-provider <PROVIDER> [--requiresNetwork]")
            return 255
        case ["is-location-enabled"]:
            process.print(str(switches.location_on).lower())
        case ["providers", *_] if switches.shell_may_mock != "allow":
            raise java_exception(
                "providers", "SecurityException: android from uid 2000 not allowed to perform MOCK"
            )
        case ["providers", "add-test-provider", name, *_]:
            mocks[name] = MockProvider()
        case ["providers", "remove-test-provider", name]:
            mocks.pop(name, None)
        case ["providers", _, name, *_] if name not in mocks:
            message = f"IllegalArgumentException: {name} provider is not a test provider"
            raise java_exception("providers", message)
        case ["providers", "set-test-provider-enabled", name, on]:
            mocks[name].enabled = on == "true"
        case ["providers", "set-test-provider-location", name, "--location", degrees, *_]:
            latitude, longitude = map(float, degrees.split(","))
            mocks[name].place = latitude, longitude
            mocks[name].fixes += 1
        case _:
            raise unknown_command(process)
    return 0


async def appops(process: Process) -> int:
    """Only the shell's own leave to mock locations."""
    switches = process.phone.switches
    match process.args:
        case ["get", "2000", "android:mock_location"] if switches.shell_may_mock == "deny":
            process.print("No operations.", "Default mode: deny")
        case ["get", "2000", "android:mock_location"]:
            process.print(f"Uid mode: MOCK_LOCATION: {switches.shell_may_mock}")
        case ["set", "2000", "android:mock_location", mode]:
            switches.shell_may_mock = mode
        case _:
            raise unknown_command(process)
    return 0


def location_dump(phone: SimulatedPhone) -> str:
    switches = phone.switches
    lines = ["Location Manager State:", "  Location Providers:"]
    for name in _PROVIDERS:
        mock = switches.mocks.get(name)
        place = (mock.place if mock else switches.real_place) if switches.location_on else None
        fix = "null"
        if place:
            fix = f"Location[{name} {place[0]:.6f},{place[1]:.6f} hAcc=5.0 et=+1h27m10s"
            fix += " mock]" if mock else "]"
        lines += [
            f"    {name} provider{' [mock]' if mock else ''}:",
            "      service: ProviderRequest[OFF]",
            f"      last location={fix}",
            f"      enabled={str(switches.location_on).lower()}",
            f"      allowed={str(not mock or mock.enabled).lower()}",
            f"      identity={mock.identity if mock else '1000/android[GnssService]'}",
            *[f"      last mock location={fix}"] * bool(mock),
        ]
    return "\n".join(lines)
