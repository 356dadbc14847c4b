"""What the package manager checks before it installs an app, and the app that results."""

from collections.abc import Sequence
from typing import ClassVar

from pinky.simulator.apps.app import App
from pinky.simulator.companion.apk import PACKAGE, Apk, InstallFailure, another_signer
from pinky.simulator.phone import SimulatedPhone
from pinky.simulator.ui.views import View, text
from pinky.simulator.ui.widgets import page


class Sideloaded(App):
    """No code of an APK runs. The app has an icon, and a page that gives its version."""

    icon = "android"
    color = "#2E7D55"
    apks: ClassVar[Sequence[Apk]]  # The base comes first.

    def first_page(self) -> View:
        return page(text(f"{self.name}, version {self.apks[0].version}", padding=(24, 24)))


def install(phone: SimulatedPhone, apks: Sequence[Apk], package: str | None) -> None:
    """`package` is the one that the command line says it is."""
    apks = sorted(apks, key=lambda apk: apk.split)
    base = apks[0]
    if package not in (None, base.package):
        raise _invalid(f"specified package {package} inconsistent with {base.package}")
    if base.split:
        raise _invalid("Full install must include a base package")
    if any(apk.signer != base.signer for apk in apks):
        raise _invalid("signatures are inconsistent")
    if base.min_sdk > (sdk := int(phone.properties["ro.build.version.sdk"])):
        raise InstallFailure(
            f"INSTALL_FAILED_OLDER_SDK: Requires newer sdk version #{base.min_sdk} "
            f"(current version is #{sdk})"
        )
    if base.package == PACKAGE:
        phone.companion.service.install(base)
        return
    if old := phone.screen.apps.get(base.package):
        _check_update(old, base)
        uninstall(phone, old)
    name = base.label or base.package.rpartition(".")[2].capitalize()
    kind = type("Sideloaded", (Sideloaded,), {"package": base.package, "name": name, "apks": apks})
    phone.screen.apps[base.package] = kind(phone.screen)
    phone.changes.poke()


def uninstall(phone: SimulatedPhone, app: App) -> None:
    phone.screen.stop(app)
    del phone.screen.apps[app.package]


def _check_update(old: App, new: Apk) -> None:
    """Nobody has the keys of the apps that the phone starts with."""
    if not isinstance(old, Sideloaded) or old.apks[0].signer != new.signer:
        raise another_signer(new.package)
    if new.version < old.apks[0].version:
        raise InstallFailure(
            f"INSTALL_FAILED_VERSION_DOWNGRADE: Downgrade detected: Update version code "
            f"{new.version} is older than current {old.apks[0].version}"
        )


def _invalid(why: str) -> InstallFailure:
    return InstallFailure(f"INSTALL_FAILED_INVALID_APK: {why}")
