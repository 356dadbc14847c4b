"""Puts back what Pinky changed on a phone, after a crash too."""

import json
import shlex
from collections.abc import Callable, Mapping

from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.settings.knobs import UNSET, Setting, SettingRefused, knob_named
from pinky.drivers.android.settings.mock_location import MockLocation
from pinky.gateway.boundaries.drivers import Undo
from pinky.locks import Lock
from pinky.model.device import Place

__all__ = ["Restorer", "SettingRefused"]

_SERVICES = "secure enabled_accessibility_services"
_SERVICES_ON = "secure accessibility_enabled"
_LOCATION = "location permission"
_PLACE = "place latest"
_FOR_A_TASK = ("switch ", _LOCATION, _PLACE)


class Restorer:
    """On `CommandFailed` or `SettingRefused` from any method, what was owed stays owed."""

    def __init__(self, shell: Shell, undo: Undo, phone_id: str) -> None:
        self._shell = shell
        self._undo = undo
        self._phone_id = phone_id
        self._turn = Lock()
        # A phone that comes back to its task keeps that task's switches.
        self.task_goes_on: Callable[[], bool] = lambda: False

    async def will_change(self, setting: str, value: str) -> None:
        """Call it before anything sets `setting`, such as "global zen_mode", to `value`."""
        await self._will_turn("setting", setting, value)

    async def will_switch(self, knob: str, value: str) -> None:
        """The same for any knob, until the task ends."""
        await self._will_turn("switch", knob, value)

    async def will_mock(self, place: Place) -> None:
        async with self._turn:
            found = await MockLocation(self._shell).permission()
            await self._undo.owe(self._phone_id, _LOCATION, json.dumps(found))
            await self._undo.settle(self._phone_id, _PLACE)
            degrees = json.dumps([place.latitude, place.longitude])
            await self._undo.owe(self._phone_id, _PLACE, degrees)

    async def switched(self) -> list[str]:
        """The knobs that a task has set."""
        keys = await self._undo.owed(self._phone_id)
        return [key.removeprefix("switch ") for key in keys if key.startswith("switch ")]

    async def mocked(self) -> Place | None:
        place = (await self._undo.owed(self._phone_id)).get(_PLACE)
        return Place(*json.loads(place)) if place else None

    async def will_create(self, path: str) -> None:
        """Call it before pushing a file that must not stay."""
        async with self._turn:
            await self._undo.owe(self._phone_id, f"file {path}", "[]")

    async def enable_service(self, component: str) -> None:
        async with self._turn:
            listed, was_on = await self._get(_SERVICES), await self._get(_SERVICES_ON)
            await self._undo.owe(
                self._phone_id, f"service {component}", json.dumps([listed, was_on])
            )
            listed = await self._get(_SERVICES)  # Again, so that little can come between.
            await self._put(_SERVICES, listed, ":".join([*_others(listed, component), component]))
            await self._put(_SERVICES_ON, was_on, "1")

    async def restore(self, name: str | None = None) -> None:
        """One setting, service or file, or else all that is owed. A refusal stops no other."""
        async with self._turn:
            owed = await self._undo.owed(self._phone_id)
            if name is not None:
                owed = {key: owed[key] for key in owed if key.partition(" ")[2] == name}
            elif self.task_goes_on():
                owed = {key: owed[key] for key in owed if not key.startswith(_FOR_A_TASK)}
            await self._pay_all(owed)

    async def restore_switches(self) -> None:
        async with self._turn:
            owed = await self._undo.owed(self._phone_id)
            await self._pay_all({key: owed[key] for key in owed if key.startswith(_FOR_A_TASK)})

    async def _will_turn(self, kind: str, name: str, value: str) -> None:
        key, knob = f"{kind} {name}", knob_named(name)
        async with self._turn:
            found = await knob.get(self._shell)
            if earlier := (await self._undo.owed(self._phone_id)).get(key):
                if json.loads(earlier)[1] == value == found:
                    return
                await self._pay(key, earlier)  # It is for another value, or has been overruled.
                found = await knob.get(self._shell)
            await self._undo.owe(self._phone_id, key, json.dumps([found, value]))

    async def _pay_all(self, owed: Mapping[str, str]) -> None:
        refusals = []
        for key, value in owed.items():
            try:
                await self._pay(key, value)
            except SettingRefused as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]

    async def _pay(self, key: str, value: str) -> None:
        match key.split(" ", 1):
            case "setting" | "switch", name:
                await self._restore_knob(name, *json.loads(value))
            case "location", _:
                await MockLocation(self._shell).end(json.loads(value))
            case "place", _:
                pass  # Kept only so that it can be reported again.
            case "service", component:
                await self._restore_service(component, *json.loads(value))
            case "file", path:
                await self._shell.query(f"rm -f {shlex.quote(path)}")
            case _:
                return  # Not ours to settle.
        await self._undo.settle(self._phone_id, key)

    async def _restore_knob(self, name: str, found: str, ours: str) -> None:
        knob = knob_named(name)
        if await knob.get(self._shell) == ours != found:  # Else its owner has chosen since.
            await knob.put(self._shell, found)

    async def _restore_service(self, component: str, found: str, was_on: str) -> None:
        """Never from the copy: the owner may have turned TalkBack on or off meanwhile."""
        listed = await self._get(_SERVICES)
        others = _others(listed, component)
        await self._put(_SERVICES, listed, ":".join(others) or (UNSET if found == UNSET else ""))
        if not others:
            off = "0" if _others(found, component) else was_on
            await self._put(_SERVICES_ON, await self._get(_SERVICES_ON), off)

    async def _get(self, setting: str) -> str:
        return await Setting(setting).get(self._shell)

    async def _put(self, setting: str, now: str, value: str) -> None:
        if now != value:
            await Setting(setting).put(self._shell, value)


def _others(listed: str, component: str) -> list[str]:
    """Android may write a component back in its short form."""
    package = component.partition("/")[0]
    names = [] if listed == UNSET else listed.split(":")
    return [name for name in names if name and name.partition("/")[0] != package]
