"""The service entry, and how Android installs, binds and unbinds it."""

import secrets
from typing import TYPE_CHECKING

from twisted.internet.interfaces import IDelayedCall

from pinky.simulator.companion.apk import PACKAGE, Apk, another_signer
from pinky.simulator.companion.server import Server

if TYPE_CHECKING:
    from pinky.simulator.phone import SimulatedPhone

SHORT_NAME = f"{PACKAGE}/.CompanionService"
NAMES = (SHORT_NAME, f"{PACKAGE}/{PACKAGE}.CompanionService")
_SERVICES = "enabled_accessibility_services"
_SWITCH = "accessibility_enabled"
_BIND_SECONDS = 0.1


class AccessibilityService:
    def __init__(self, phone: "SimulatedPhone") -> None:
        self.apk_path = ""  # Empty unless it is installed.
        self._phone = phone
        self._signer = b""
        self._binding: IDelayedCall | None = None  # Kept until it is unbound.
        self._crashed = False
        self._server: Server | None = None

    def install(self, apk: Apk) -> None:
        if self.apk_path and apk.signer != self._signer:
            raise another_signer(PACKAGE)
        self._phone.files.pop(self.apk_path, None)
        outer, inner = (secrets.token_urlsafe(16) for _ in range(2))
        self.apk_path = f"/data/app/~~{outer}==/{PACKAGE}-{inner}==/base.apk"
        self._phone.files[self.apk_path] = apk.contents
        self._signer = apk.signer
        self.restart()

    def uninstall(self) -> None:
        self._phone.files.pop(self.apk_path, None)
        self.apk_path = ""
        self.disable()

    def disable(self) -> None:
        """What disableSelf, a force-stop and an uninstall do (AccessibilityManagerService.java)."""
        secure, listed = self._phone.settings["secure"], self._listed
        others = [_shortened(name) for name in listed if name not in NAMES]
        if len(others) < len(listed):
            secure[_SWITCH] = "1" if others else "0"
            secure[_SERVICES] = ":".join(others)
            if not others:
                del secure[_SERVICES]
        self._unbind()

    def restart(self) -> None:
        self._unbind()
        self.follow_settings()

    def follow_settings(self) -> None:
        switched_on = self._phone.settings["secure"].get(_SWITCH) == "1"
        if not (self.apk_path and switched_on and any(name in NAMES for name in self._listed)):
            self._unbind()
        elif self._binding is None:
            self._binding = self._phone.reactor.callLater(_BIND_SECONDS, self._connect)

    def dump(self) -> list[str]:
        """Its record, as ActiveServices.java prints it. There is none unless it is bound."""
        self.follow_settings()
        if self._binding is None:
            return []
        record = f"SERVICE {SHORT_NAME} 8d41c7e"
        if self._binding.active() or self._crashed:
            return [f"{record} pid=(not running) user=0"]
        said = [f"    {self._server.announcement}"] if self._server else []
        return [f"{record} pid=9214 user=0", "  Client:", *said]

    @property
    def _listed(self) -> list[str]:
        return list(filter(None, self._phone.settings["secure"].get(_SERVICES, "").split(":")))

    def _connect(self) -> None:
        faults = self._phone.companion.faults
        self._crashed = faults.fails_to_start.strikes()
        if not (self._crashed or faults.silent.strikes()):
            self._server = Server(self._phone, "service", self._ended)
            self._phone.changes.follow(self.follow_settings)  # The owner may change them too.

    def _ended(self, killed: bool) -> None:
        # A killed service cannot disable itself, so Android starts it again.
        if killed:
            self.restart()
        else:
            self.disable()

    def _unbind(self) -> None:
        binding, server = self._binding, self._server
        self._binding = self._server = None
        if binding and binding.active():
            binding.cancel()
        if server:
            self._phone.changes.unfollow(self.follow_settings)
            server.shut_down()


def _shortened(name: str) -> str:
    package, _, class_name = name.partition("/")
    inside = class_name.startswith(f"{package}.")
    return f"{package}/{class_name.removeprefix(package)}" if inside else name
