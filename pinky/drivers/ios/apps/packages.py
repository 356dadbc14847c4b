"""Installs, uninstalls and stops apps, and reads each result back. A `Packages`."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from pinky.drivers.ios.apps.catalog import Installed, IosApps, is_apples
from pinky.drivers.ios.apps.install_failures import refusal_for
from pinky.drivers.ios.apps.ipa import Ipa, read_ipa
from pinky.drivers.ios.gear import Gear
from pinky.model.errors import Refusal, Status
from pinky.model.files import Build, Sealed
from pinky.model.phones import App
from pinky.storage.tidying import to_the_end
from pinky.threads import Threads

STAGED = "staged "  # Starts the key under which a copy on the phone is owed.

_READING_SECONDS = 60
_COPYING_SECONDS = 1800
_INSTALLING_SECONDS = 180
_LOOK = "See what phone_apps lists before trying again."


class IosPackages:
    cautions: tuple[str, ...] = ()

    def __init__(self, gear: Gear, apps: IosApps) -> None:
        self._gear, self._apps = gear, apps
        self._reader = Threads(gear.clock, "The reader of iPhone apps", 1)

    async def inspect(self, files: Sequence[Sealed]) -> Build:
        return (await self._read(files)).build

    async def find(self, app_id: str) -> App | None:
        return await self._apps.find(app_id)

    async def is_system(self, app: App) -> bool:
        installed = await self._apps.describe(app.id)
        return installed.system if installed else is_apples(app.id)

    def is_pinky(self, app: App) -> bool:
        return self._apps.is_runner(app.id)

    async def install(self, app: App, files: Sequence[Sealed]) -> None:
        gear, stage = self._gear, f"pinky-{secrets.token_hex(8)}"
        version = (await self._read(files)).bundle_version
        before = await self._apps.describe(app.id)
        await gear.undo.owe(gear.identity.udid, STAGED + stage, "")
        try:
            path = await gear.worker.call(
                "packages.upload", deadline=_COPYING_SECONDS, stage=stage, files=_places(files)
            )
            after = await self._change("packages.install", app, path=path)
        finally:
            await to_the_end(self._tidy(stage))
        if after is None or after == before or after.version != version:
            message = f"The iPhone took the app, but does not list this build of it. {_LOOK}"
            raise Refusal(Status.UNCERTAIN, message)

    async def uninstall(self, app: App) -> None:
        await self._apps.require(app)
        if await self._change("packages.uninstall", app):
            message = f"The iPhone took the command, but still lists the app. {_LOOK}"
            raise Refusal(Status.UNCERTAIN, message)

    async def stop(self, app: App) -> None:
        await self._apps.stop(await self._apps.require(app))

    async def _read(self, files: Sequence[Sealed]) -> Ipa:
        return await self._reader.run(lambda: read_ipa(_places(files)), _READING_SECONDS)

    async def _change(self, op: str, app: App, **arguments: str) -> Installed | None:
        """Return the app as the phone has it afterwards."""
        if error := await self._gear.worker.call(
            op, deadline=_INSTALLING_SECONDS, changes=True, bundle_id=app.id, **arguments
        ):
            raise refusal_for(error)
        try:
            return await self._apps.describe(app.id)
        except Refusal as refusal:
            message = f"The iPhone took the command, but the result is unknown. {refusal} {_LOOK}"
            raise Refusal(Status.UNCERTAIN, message) from None

    async def _tidy(self, stage: str) -> None:
        with suppress(Refusal):  # It stays owed.
            await unstage(self._gear, stage)


async def unstage(gear: Gear, stage: str) -> None:
    await gear.worker.call("packages.discard", stage=stage)
    await gear.undo.settle(gear.identity.udid, STAGED + stage)


def _places(files: Sequence[Sealed]) -> dict[str, str]:
    return {file.path: str(file.copy.absolute()) for file in files}
