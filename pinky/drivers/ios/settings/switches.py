"""Rotation, appearance, location and an app's locale, each for as long as the task lasts."""

import json
from collections.abc import Callable, Sequence
from typing import Protocol

from pinky.drivers.ios.apps.catalog import Installed, IosApps
from pinky.drivers.ios.apps.packages import STAGED, unstage
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.watching.details import read_facts
from pinky.drivers.polling import comes_true
from pinky.locks import Lock
from pinky.model.device import Appearance, AppLocale, Facts, Flips, Place, Positions, Rotation
from pinky.model.errors import Refusal, Status
from pinky.model.phones import App
from pinky.storage.tidying import to_the_end

APPEARANCE, ORIENTATION, _LOCATION = "appearance", "orientation", "location"
_LOCALE = "locale "
_QUARTER_TURNS = {Rotation.PORTRAIT: 0, Rotation.LANDSCAPE: 1}
_EFFECT_SECONDS = 1.5
_NOT_ENDED = (
    "An iPhone app takes another language only by being ended, and Pinky never ends a system app. "
    "Launch it without one."
)
_NO_AUTO = "An iPhone has no automatic rotation that Pinky can set. Use reset to turn it back."
_LACKS = {
    APPEARANCE: "Setting this iPhone's appearance takes WebDriverAgent, or a later iOS.",
    ORIENTATION: "Turning this iPhone takes WebDriverAgent, or iOS 27.",
    _LOCATION: "This iPhone cannot simulate a location. That takes iOS 17.4.",
}
_SEE = "Call phone_device with no switch to see how they stand."

Position = str | int  # Light or dark, or quarter turns to the left.


class Panel(Protocol):
    """One way to reach the appearance and the orientation."""

    async def position(self, switch: str) -> Position | None:
        """None if it cannot be set this way."""

    async def move(self, switch: str, position: Position) -> None:
        """Refuse as `Driver.send` does."""


class IosSwitches:
    def __init__(self, gear: Gear, apps: IosApps, panels: Sequence[Panel]) -> None:
        """For each switch, it uses the first of `panels` that has it."""
        self._gear, self._apps, self._panels = gear, apps, panels
        self._udid, self._undo = gear.identity.udid, gear.undo
        self._turn = Lock()
        self._changes = 0
        self._locales: dict[str, str] = {}
        self.touched = False  # A switch may have moved since they last went back.

    async def facts(self) -> Facts:
        return await read_facts(self._gear)

    async def read(self) -> Positions:
        async with self._turn:
            turned, style = await self._find(ORIENTATION), await self._find(APPEARANCE)
            place = await self._gear.worker.call("location.current")
        return Positions(
            rotation=_rotation(turned[1]) if turned else None,
            appearance=Appearance(str(style[1])) if style else None,
            location=Place(*place) if place else None,
            locales=dict(self._locales),
        )

    async def locale(self, app: App) -> str:
        await self._endable(app)
        return self._locales.get(app.id) or await self._gear.worker.call("details.language")

    async def check(self, flips: Flips) -> None:
        if flips.rotation is Rotation.AUTO:
            raise Refusal(Status.UNSUPPORTED, _NO_AUTO)
        if flips.locale:
            await self._endable(flips.locale.app)
        if flips.appearance:
            await self._require(APPEARANCE)
        if flips.rotation:
            await self._require(ORIENTATION)
        if flips.location and not await self._gear.worker.call("location.offered"):
            raise Refusal(Status.UNSUPPORTED, _LACKS[_LOCATION])

    async def set(self, flips: Flips) -> None:
        """Cancelling lets the switch in hand finish: cut off, it could land after its undoing."""
        wanted = self.touched = True
        try:
            await to_the_end(self._set(flips, lambda: wanted))
        finally:
            wanted = False

    async def reset(self) -> None:
        """It also removes what an install left. A refusal stops no other, and stays owed."""
        self.touched = False
        await to_the_end(self._reset())

    async def _set(self, flips: Flips, wanted: Callable[[], bool]) -> None:
        async with self._turn:
            before = self._changes
            try:
                await self.check(flips)
                if flips.locale and wanted():
                    await self._set_locale(flips.locale)
                if flips.appearance and wanted():
                    await self._switch(APPEARANCE, flips.appearance.value)
                if flips.location and wanted():
                    await self._simulate(flips.location)
                if flips.rotation and wanted():
                    await self._switch(ORIENTATION, _QUARTER_TURNS[flips.rotation])
            except Refusal as refusal:
                if self._changes == before:
                    raise
                message = f"Some switches may have moved. {refusal} {_SEE}"
                raise Refusal(Status.UNCERTAIN, message) from None

    async def _switch(self, switch: str, position: Position) -> None:
        panel, found = await self._require(switch)
        if _alike(found, position):
            return
        if earlier := (await self._undo.owed(self._udid)).get(switch):
            await self._pay(switch, earlier)  # It is for another position, or has been overruled.
            panel, found = await self._require(switch)
        if not _alike(found, position):
            await self._undo.owe(self._udid, switch, json.dumps([found, position]))
            await self._move(panel, switch, position)

    async def _move(self, panel: Panel, switch: str, position: Position) -> None:
        async def is_there() -> bool:
            return await panel.position(switch) == position

        await panel.move(switch, position)
        self._changes += 1
        if not await comes_true(self._gear.clock, is_there, _EFFECT_SECONDS):
            self._changes -= 1
            raise Refusal(
                Status.UNSUPPORTED, f"The iPhone took the command, but kept its {switch}."
            )

    async def _simulate(self, place: Place) -> None:
        await self._undo.owe(self._udid, _LOCATION, "")
        await self._gear.worker.call(
            "location.simulate", changes=True, latitude=place.latitude, longitude=place.longitude
        )
        self._changes += 1

    async def _set_locale(self, locale: AppLocale) -> None:
        """An app takes its language as it starts, so it is ended now, and again afterwards.

        Even for the same tag: it may since have been started from its icon, without one.
        """
        id, tag = locale.app.id, locale.tag
        await self._undo.owe(self._udid, _LOCALE + id, "")
        await self._apps.stop(await self._endable(locale.app))
        self._changes += 1
        self._locales[id] = tag
        arguments = "-AppleLanguages", f"({tag})", "-AppleLocale", tag.replace("-", "_")
        self._gear.launch_arguments[id] = arguments

    async def _endable(self, app: App) -> Installed:
        installed = await self._apps.require(app)
        if installed.system or installed.is_runner:
            raise Refusal(Status.UNSUPPORTED, _NOT_ENDED)
        return installed

    async def _reset(self) -> None:
        async with self._turn:
            self._locales.clear()
            self._gear.launch_arguments.clear()
            before, refusals = self._changes, []
            for key, value in (await self._undo.owed(self._udid)).items():
                try:
                    await self._pay(key, value)
                except Refusal as refusal:
                    refusals.append(refusal)
            if refusals:
                status = refusals[0].status if self._changes == before else Status.UNCERTAIN
                raise Refusal(status, f"Not every switch went back. {refusals[0]} {_SEE}")

    async def _pay(self, key: str, value: str) -> None:
        if key.startswith(STAGED):
            await unstage(self._gear, key.removeprefix(STAGED))
        elif key.startswith(_LOCALE):
            if installed := await self._apps.describe(key.removeprefix(_LOCALE)):
                await self._apps.stop(installed)
                self._changes += 1
            await self._undo.settle(self._udid, key)
        elif key == _LOCATION:
            await self._gear.worker.call("location.end", changes=True)
            self._changes += 1
            await self._undo.settle(self._udid, key)
        elif key in (APPEARANCE, ORIENTATION):
            (found, ours), (panel, now) = json.loads(value), await self._require(key)
            if now == ours:  # Else its owner has chosen since.
                await self._move(panel, key, found)
            await self._undo.settle(self._udid, key)

    async def _find(self, switch: str) -> tuple[Panel, Position] | None:
        for panel in self._panels:
            if (position := await panel.position(switch)) is not None:
                return panel, position
        return None

    async def _require(self, switch: str) -> tuple[Panel, Position]:
        if found := await self._find(switch):
            return found
        raise Refusal(Status.UNSUPPORTED, _LACKS[switch])


def _rotation(turns: Position) -> Rotation:
    return Rotation.LANDSCAPE if int(turns) % 2 else Rotation.PORTRAIT


def _alike(one: Position, other: Position) -> bool:
    """Either landscape will do, so no change is more than one quarter turn."""
    return _rotation(one) is _rotation(other) if isinstance(one, int) else one == other
