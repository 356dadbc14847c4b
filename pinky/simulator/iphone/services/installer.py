"""installation_proxy: what is installed, installing and uninstalling."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, ClassVar

from pinky.simulator.apps.app import App
from pinky.simulator.iphone.lockdown.plists import Plist, PlistService, parse
from pinky.simulator.iphone.lockdown.profiles import TEAM
from pinky.simulator.iphone.services.afc import Tree
from pinky.simulator.iphone.system.bundles import built_in, folder_of, program_name
from pinky.simulator.ui.views import View, text
from pinky.simulator.ui.widgets import page

if TYPE_CHECKING:
    from pinky.simulator.iphone.phone import SimulatedIphone

_RUNNER = "WebDriverAgentRunner-Runner"


class Sideloaded(App):
    """No code of it runs. The app has an icon, and a page that gives its version."""

    icon = "compass"
    color = "#5856D6"
    version: ClassVar[str]
    sequence: ClassVar[int]
    files: ClassVar[dict[str, bytes]]

    def first_page(self) -> View:
        return page(text(f"{self.name}, version {self.version}", padding=(24, 24)))


class Installer:
    def __init__(self, phone: "SimulatedIphone") -> None:
        self.media = Tree()  # What AFC serves.
        self.debuggable: set[str] = set()  # The bundle ids of development builds.
        self.refusal: str | None = None  # The error that each install and uninstall ends with.
        self.forgetful = False  # Each says that it is complete, having done nothing.
        self._phone = phone
        self._sequence = count(1000)

    def listed(self, *, placeholders: bool) -> list[Plist]:
        runner = self._phone.runner
        apps = [self._described(app) for app in self._phone.screen.apps.values()]
        if runner.installed and (placeholders or not runner.offloaded):
            path = f"/private/var/containers/Bundle/Application/RUNNER/{_RUNNER}.app"
            described = _attributes(runner.bundle_id, _RUNNER, path, debuggable=True)
            apps.append(described | {"IsPlaceholder": runner.offloaded})
        return apps

    def install(self, path: str) -> str | None:
        """Return the error, if any. No signature is verified."""
        phone, files = self._phone, self.media.under(path)
        info = parse(files.get("Info.plist", b"")) or {}
        if info.get("CFBundleExecutable") not in files:
            return "PackageInspectionFailed"
        if tuple(map(int, info.get("MinimumOSVersion", "0").split("."))) > phone.version_info:
            return "DeviceOSVersionTooLow"
        bundle_id = info["CFBundleIdentifier"]
        if old := phone.screen.apps.get(bundle_id):
            if not isinstance(old, Sideloaded):  # Nobody has the keys of those it starts with.
                return "MismatchedApplicationIdentifierEntitlement"
            self.uninstall(bundle_id)
        attributes = {
            "package": bundle_id,
            "name": info.get("CFBundleDisplayName") or info["CFBundleExecutable"],
            "version": info.get("CFBundleVersion", ""),
            "sequence": next(self._sequence),
            "files": files,
        }
        with phone.screen.acting():
            phone.screen.apps[bundle_id] = type("App", (Sideloaded,), attributes)(phone.screen)
        if b"<key>get-task-allow</key><true/>" in b"".join(
            files[info["CFBundleExecutable"]].split()
        ):
            self.debuggable.add(bundle_id)
        return None

    def uninstall(self, bundle_id: str) -> str | None:
        screen = self._phone.screen
        if bundle_id == self._phone.runner.bundle_id:
            self._phone.runner.uninstall()
        elif app := screen.apps.get(bundle_id):
            if built_in(app):
                return "UninstallProhibited"
            with screen.acting():
                screen.stop(app)
                del screen.apps[bundle_id]
            self.debuggable.discard(bundle_id)
        return None

    def _described(self, app: App) -> Plist:
        debuggable = app.package in self.debuggable
        described = _attributes(app.package, app.name, folder_of(app), debuggable=debuggable)
        described["CFBundleExecutable"] = program_name(app)
        if built_in(app):
            described["ApplicationType"] = "System"
        if app is self._phone.screen.launcher:
            described["SBAppTags"] = ["hidden"]
        if isinstance(app, Sideloaded):
            described |= {"CFBundleVersion": app.version, "SequenceNumber": app.sequence}
        return described


def _attributes(bundle_id: str, name: str, path: str, *, debuggable: bool) -> Plist:
    entitlements = {"application-identifier": f"{TEAM}.{bundle_id}", "get-task-allow": debuggable}
    return {
        "ApplicationType": "User",
        "CFBundleDisplayName": name,
        "CFBundleExecutable": name,
        "CFBundleIdentifier": bundle_id,
        "CFBundleName": name,
        "CFBundleVersion": "1",
        "Container": f"/private/var/mobile/Containers/Data/Application/{bundle_id}",
        "Entitlements": entitlements,
        "Path": path,
        "SequenceNumber": 1,
    }


class InstallationProxy(PlistService):
    def answer(self, request: Plist) -> Plist:
        installer = self.phone.installer
        change: Callable[[str], str | None]
        match request:
            case {"Command": "Lookup"}:
                found = self._look_up(request.get("ClientOptions", {}))
                return {"LookupResult": found, "Status": "Complete"}
            case {"Command": "Install", "PackagePath": str(target)}:
                change, stage = installer.install, "CreatingStagingDirectory"
            case {"Command": "Uninstall", "ApplicationIdentifier": str(target)}:
                change, stage = installer.uninstall, "RemovingApplication"
            case _:
                return {"Error": "UnknownCommand"}
        self.send({"Status": stage, "PercentComplete": 5})
        error = installer.refusal or (None if installer.forgetful else change(target))
        return {"Error": error} if error else {"Status": "Complete"}

    def _look_up(self, options: Plist) -> Plist:
        apps = self.phone.installer.listed(placeholders=options.get("ShowPlaceholders", False))
        return {
            app["CFBundleIdentifier"]: {
                key: app[key] for key in options.get("ReturnAttributes", app) if key in app
            }
            for app in apps
            if options.get("ApplicationType", "Any") in ("Any", app["ApplicationType"])
            and app["CFBundleIdentifier"] in options.get("BundleIDs", [app["CFBundleIdentifier"]])
        }
