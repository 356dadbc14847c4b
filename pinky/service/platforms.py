"""The drivers, on real phones or for the demo on simulated ones."""

import os
from pathlib import Path
from typing import Any

from pinky.drivers.android import AndroidPhones, Entry, Kit, ServerFile
from pinky.drivers.ios.attaching import discovery as ios
from pinky.drivers.ios.attaching import extra as ios_extra
from pinky.drivers.ios.attaching.usbmux import address_from_environment
from pinky.gateway.boundaries.drivers import PhoneWatcher
from pinky.gateway.phones.attached import Phones
from pinky.home import Home, write_private
from pinky.identity.phones import PhoneMemory
from pinky.model.errors import PinkyError
from pinky.setting_forms import port_number
from pinky.settings import Settings
from pinky.threads import Threads


def platforms_for(
    reactor: Any,
    home: Home,
    settings: Settings,
    phones: Phones,
    disk: Threads,
    undo: PhoneMemory,
    *,
    demo: bool,
) -> dict[str, AndroidPhones | ios.IosPhones]:
    server = settings.scrcpy_server or (_placeholder_server(home) if demo else None)
    kit = Kit(
        server=ServerFile(reactor, disk, chosen=server, cache=home.scrcpy_server),
        entry=None if settings.companion == "off" else Entry(settings.companion),
        undo=undo,
    )
    platforms: dict[str, AndroidPhones | ios.IosPhones] = {
        "android": (_simulated_phones if demo else _real_phones)(reactor, phones, kit)
    }
    # Without the extra, a real iPhone is still listed, with what to install.
    if settings.iphones and (ios_extra.installed() or not demo):
        ios_kit = ios.Kit(
            folder=home.iphones,
            undo=undo,
            backend=None if settings.ios_backend == "auto" else settings.ios_backend,
            scan=_may_scan() and not demo,
            preferences=phones.preferences,
        )
        usbmuxd = _simulated_usbmuxd(reactor) if demo else address_from_environment()
        platforms["ios"] = ios.IosPhones(reactor, phones, ios_kit, usbmuxd)
    return platforms


def _real_phones(reactor: Any, watcher: PhoneWatcher, kit: Kit) -> AndroidPhones:
    given = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or "5037"
    try:
        port = port_number(given)
    except ValueError as expected:
        raise PinkyError(f"ANDROID_ADB_SERVER_PORT must be {expected}, not {given!r}.") from None
    return AndroidPhones(reactor, watcher, kit, port, scan=_may_scan())


def _may_scan() -> bool:
    return os.environ.get("ADB_MDNS") != "0"


def _placeholder_server(home: Home) -> Path:
    """The simulated phone takes any file for scrcpy's server, so the demo downloads nothing."""
    path = home.path / "demo-scrcpy-server"
    write_private(path, b"A placeholder that only the simulated phone can run.\n")
    return path


def _simulated_phones(reactor: Any, watcher: PhoneWatcher, kit: Kit) -> AndroidPhones:
    """The real driver, on a stand-in for the adb server that leaves the user's own alone."""
    from pinky.simulator import adb_host_factory, demo_phones

    port = reactor.listenTCP(0, adb_host_factory(demo_phones(reactor)), interface="127.0.0.1")
    return AndroidPhones(reactor, watcher, kit, port=port.getHost().port, start_server=False)


def demo_default() -> str:
    from pinky.simulator.phone import SERIAL

    return SERIAL


def _simulated_usbmuxd(reactor: Any) -> str:
    from pinky.simulator.iphone import demo_iphones, usbmuxd_factory

    port = reactor.listenTCP(0, usbmuxd_factory(demo_iphones(reactor)), interface="127.0.0.1")
    return f"127.0.0.1:{port.getHost().port}"
