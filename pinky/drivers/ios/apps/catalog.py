"""The apps on an iPhone. A `Catalog`."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.pipe.runner_app import is_runner
from pinky.drivers.names import one_line
from pinky.gateway.signals import Bus
from pinky.model.errors import Refusal, Status
from pinky.model.phones import App
from pinky.screen import quote
from pinky.screen.ios import SPRINGBOARD

HOME_SCREEN = App(id=SPRINGBOARD, name="Home Screen", home=True)


def is_apples(bundle_id: str) -> bool:
    return bundle_id.casefold().startswith("com.apple.")


@frozen(kw_only=True)
class Installed:
    app: App
    program: str  # The path of its executable.
    version: str
    sequence: int  # It changes with each install.
    system: bool
    has_icon: bool
    debuggable: bool

    @classmethod
    def of(cls, bundle_id: str, told: dict[str, Any]) -> "Installed":
        return cls(
            app=App(id=bundle_id, name=one_line(told["name"]) or bundle_id),
            program=told["program"],
            version=told["version"],
            sequence=told["sequence"],
            system=told["kind"] != "User" or is_apples(bundle_id),
            has_icon=told["kind"] in ("User", "System") and not told["hidden"],
            debuggable=told["debuggable"],
        )

    @property
    def is_runner(self) -> bool:
        return is_runner(self.app.id, self.program.rpartition("/")[2])

    @property
    def is_development_build(self) -> bool:
        return self.debuggable and not (self.system or self.is_runner)


class IosApps:
    def __init__(self, gear: Gear) -> None:
        self._worker = gear.worker
        self._known: dict[str, Installed] = {}
        self._nameless: set[str] = set()
        self.seen = Bus[Installed]()

    async def launchable(self) -> Sequence[App]:
        found = (await self._look_up(None)).values()
        apps = [each.app for each in found if each.has_icon and not each.is_runner]
        return sorted(apps, key=lambda app: (app.name.casefold(), app.id))

    async def find(self, app_id: str) -> App | None:
        installed = await self.describe(app_id)
        return installed.app if installed else None

    async def named(self, app_id: str) -> App:
        """It refuses while the phone has never said, since a rule may know the app by name."""
        if app_id == HOME_SCREEN.id:
            return HOME_SCREEN
        if app_id not in self._known and app_id not in self._nameless:
            await self._look_up(None)
        if known := self._known.get(app_id):
            return known.app
        self._nameless.add(app_id)
        return App(id=app_id, name=app_id)

    def is_runner(self, app_id: str) -> bool:
        known = self._known.get(app_id)
        return known.is_runner if known else is_runner(app_id)

    async def describe(self, app_id: str) -> Installed | None:
        # An agent may give any text for an id, and a plist cannot hold all of it.
        return (await self._look_up([app_id])).get(app_id) if app_id.isprintable() else None

    async def require(self, app: App) -> Installed:
        if installed := await self.describe(app.id):
            return installed
        raise Refusal(Status.NOT_FOUND, f"{quote(app.name)} is no longer installed.")

    async def stop(self, installed: Installed) -> None:
        id, program = installed.app.id, installed.program
        await self._worker.call("apps.stop", changes=True, bundle_id=id, program=program)

    async def _look_up(self, bundle_ids: list[str] | None) -> dict[str, Installed]:
        told = await self._worker.call("apps.look_up", bundle_ids=bundle_ids)
        found = {id: Installed.of(id, each) for id, each in told.items() if id != HOME_SCREEN.id}
        self._known |= found
        for each in found.values():
            self.seen.publish(each)
        return found
