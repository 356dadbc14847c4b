"""Test providers in place of the phone's own sources of location (LocationShellCommand.java)."""

import re

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.output.location import MOCKS_COMMAND, Mock, parse_mocks
from pinky.drivers.android.settings.knobs import SettingRefused, change
from pinky.model.device import Place

_PROVIDERS = ("gps", "network", "fused")
_COMMAND = "cmd location providers"
_PERMISSION = "2000 android:mock_location"  # The shell's.
_ALLOW = "allow"


class MockLocation:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    async def supported(self) -> bool:
        return "add-test-provider" in (await self._shell.query("cmd location help")).all_text

    async def location_is_on(self) -> bool:
        return (await self._shell.query("cmd location is-location-enabled")).text.strip() != "false"

    async def mocks(self) -> dict[str, Mock]:
        mocks = parse_mocks((await self._shell.query(MOCKS_COMMAND)).text)
        if mocks is None:
            raise SettingRefused("The phone does not list its sources of location. Restart it.")
        return {name: mock for name, mock in mocks.items() if name in _PROVIDERS}

    async def place(self) -> Place | None:
        """None unless every provider gives the same one, and has it from the shell."""
        mocks = await self.mocks()
        places = {mock.place for mock in mocks.values() if mock.by_shell}
        return places.pop() if len(mocks) == len(_PROVIDERS) and len(places) == 1 else None

    async def permission(self) -> str:
        output = await self._shell.query(f"appops get {_PERMISSION}")
        if found := re.search(r"(?:MOCK_LOCATION|Default mode): (\w+)", output.text):
            return found[1]
        raise SettingRefused("This phone does not let adb set a location.")

    async def begin(self) -> None:
        await self._permit(_ALLOW)
        for name in sorted(set(_PROVIDERS) - set(await self.mocks())):
            await change(
                self._shell,
                f"{_COMMAND} add-test-provider {name} && "
                f"{_COMMAND} set-test-provider-enabled {name} true",
            )

    async def report(self, place: Place) -> None:
        lines = (
            f"{_COMMAND} set-test-provider-location {name} --location {place} --accuracy 5"
            for name in _PROVIDERS
        )
        await change(self._shell, " && ".join(lines))

    async def end(self, permission_found: str) -> None:
        """An app that its owner has since had mock a provider keeps it."""
        permission = await self.permission()
        if ours := await self._ours():
            await self._permit(_ALLOW)  # Without it, removing does nothing and says nothing.
            for name in ours:
                await change(self._shell, f"{_COMMAND} remove-test-provider {name}")
            if await self._ours():
                raise SettingRefused("The phone keeps its simulated location. Restart it.")
        await self._permit(permission_found if permission == _ALLOW else permission)

    async def _ours(self) -> list[str]:
        return [name for name, mock in (await self.mocks()).items() if mock.by_shell]

    async def _permit(self, mode: str) -> None:
        if await self.permission() != mode:
            await change(self._shell, f"appops set {_PERMISSION} {mode}")
