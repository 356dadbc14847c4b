"""Rotation, appearance, location and an app's locale, each for as long as the task lasts."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.gear import MAIN_DISPLAY, Gear
from pinky.drivers.android.output.facts import is_wide, parse_battery, parse_storage
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.settings.knobs import (
    AppLocales,
    NightMode,
    Setting,
    SettingRefused,
    knob_named,
)
from pinky.drivers.android.settings.mock_location import MockLocation
from pinky.drivers.names import one_line
from pinky.gateway.signals import cancel
from pinky.locks import Lock
from pinky.model.device import Appearance, Facts, Flips, Place, Positions, Rotation
from pinky.model.errors import Refusal, Status
from pinky.model.phones import App, Duty

FIX_SECONDS = 3.0  # An app that asks for updates hears only of fixes made after it asked.
TURN_SECONDS = 2.0
_TURN_POLL_SECONDS = 0.2
_FOLLOWS_SENSOR = "system accelerometer_rotation"
_QUARTER_TURNS = "system user_rotation"
_NIGHT = {Appearance.DARK: "yes", Appearance.LIGHT: "no"}
_LOCALES = "locales "
_SEE = "Call phone_device with no switch to see how they stand."


class AndroidSwitches:
    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._gear = gear
        self._plain = plain
        self._shell = gear.shell
        self._restorer = gear.restorer
        self._location = MockLocation(gear.shell)
        self._turn = Lock()  # First come, first served: see `task_ended`.
        self._next_fix: IDelayedCall | None = None
        self._may_owe = False
        self._going_back = 0
        self._changes = 0
        self._caller: Deferred[None] = Deferred()  # It waits for the change that has the turn.
        gear.restorer.task_goes_on = self._resume

    async def facts(self) -> Facts:
        return Facts(
            model=await self._property("ro.product.model"),
            system=f"Android {await self._property('ro.build.version.release')}",
            battery=parse_battery(await self._plain.ask("dumpsys battery")),
            storage=parse_storage(await self._plain.ask("df -k /data")),
        )

    async def read(self) -> Positions:
        await self._gear.restored()
        async with self._turn:
            with self._reading():
                knobs = await self._restorer.switched()
                apps = [each.removeprefix(_LOCALES) for each in knobs if each.startswith(_LOCALES)]
                place = await self._restorer.mocked()
                return Positions(
                    rotation=await self._rotation(),
                    appearance=await self._appearance(),
                    location=place and await self._location.place(),
                    locales={app: await AppLocales(app).get(self._shell) for app in apps},
                )

    async def locale(self, app: App) -> str:
        async with self._turn:
            with self._reading():
                own = await AppLocales(app.id).get(self._shell)
        return (
            own.partition(",")[0]
            or await self._property("persist.sys.locale")
            or await self._property("ro.product.locale")
        )

    async def check(self, flips: Flips) -> None:
        await self._gear.restored()
        async with self._turn:
            with self._reading():
                if flips.rotation and self._gear.display != MAIN_DISPLAY:
                    raise SettingRefused(
                        "A background display cannot be turned, and the phone's own screen is "
                        "its owner's. Ask the person to turn background mode off."
                    )
                if flips.appearance:
                    await NightMode().get(self._shell)
                if flips.locale:
                    await AppLocales(flips.locale.app.id).get(self._shell)
                if flips.location:
                    await self._check_location()

    async def set(self, flips: Flips) -> None:
        self._may_owe = True
        await self._to_its_end(partial(self._set, flips))

    async def reset(self) -> None:
        await self._to_its_end(self._reset)

    def task_ended(self) -> None:
        """It takes its turn at once: after this task's last change, before the next's first."""
        cancel(self._next_fix)
        if self._may_owe:
            self._may_owe = False
            self._going_back += 1
            self._gear.chores.start(self._put_back())

    async def are_back(self) -> None:
        """Wait for those of a task that has ended, whose screen is not the next task's."""
        if self._going_back:
            async with self._turn:
                pass

    def _resume(self) -> bool:
        """Whether the phone came back to a task. If so, its location is reported again."""
        if self._gear.duty is Duty.NONE:
            return False
        self._may_owe = True
        self._fix_in(0, begin=True)  # A phone that restarted has lost its test providers.
        return True

    async def _to_its_end(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Cancelling lets the switch in hand finish: cut off, it could land after its undoing."""
        waiting: Deferred[None] = Deferred()

        async def in_turn() -> None:
            failure = None
            async with self._turn:
                self._caller = waiting
                try:
                    await work()
                except Exception:
                    failure = Failure()
            if not waiting.called:
                waiting.errback(failure) if failure else waiting.callback(None)

        self._gear.chores.start(in_turn())
        await waiting

    def _check_wanted(self) -> None:
        if self._caller.called:
            raise CancelledError

    async def _set(self, flips: Flips) -> None:
        with self._changing():
            if flips.locale:
                await self._switch(f"{_LOCALES}{flips.locale.app.id}", flips.locale.tag)
            if flips.appearance:
                await self._switch("night", _NIGHT[flips.appearance])
            if flips.location:
                await self._mock(flips.location)
            if flips.rotation:
                await self._rotate(flips.rotation)

    async def _reset(self) -> None:
        cancel(self._next_fix)
        with self._changing():
            self._changes += 1
            await self._restorer.restore_switches()

    async def _put_back(self) -> None:
        async with self._turn:
            cancel(self._next_fix)
            try:
                await self._restorer.restore_switches()
            except (CommandFailed, SettingRefused):
                self._may_owe = True
                self._gear.unrestored = "A task's switches are still set. Run `pinky doctor --fix`."
            finally:
                self._going_back -= 1
                self._gear.activity.stir()

    async def _switch(self, name: str, value: str) -> None:
        knob = knob_named(name)
        if await knob.get(self._shell) == value:
            return
        self._check_wanted()
        await self._restorer.will_switch(name, value)
        self._changes += 1
        try:
            await knob.put(self._shell, value)
        except SettingRefused as refused:
            self._changes -= 1
            raise Refusal(Status.DEVICE_NEEDS_SETUP, str(refused)) from None
        if await knob.get(self._shell) != value:
            self._changes -= 1
            raise SettingRefused("The phone took the command, but its switch did not move.")

    async def _rotate(self, rotation: Rotation) -> None:
        if rotation is Rotation.AUTO:
            await self._switch(_FOLLOWS_SENSOR, "1")
            return
        wide = rotation is Rotation.LANDSCAPE
        turned = wide != is_wide(await self._plain.ask("wm size"))
        await self._switch(_QUARTER_TURNS, str(int(turned)))
        await self._switch(_FOLLOWS_SENSOR, "0")
        # The display turns a moment later, or never under an app that keeps its orientation.
        clock = self._gear.clock
        deadline = clock.seconds() + TURN_SECONDS
        while clock.seconds() < deadline:
            size = (await self._plain.without_tree("", MAIN_DISPLAY)).size
            if (size.width > size.height) == wide:
                return
            await deferLater(clock, _TURN_POLL_SECONDS)

    async def _check_location(self) -> None:
        if not await self._location.supported():
            raise SettingRefused("This phone cannot simulate a location. That takes Android 12.")
        await self._location.permission()
        if not await self._location.location_is_on():
            message = "Location is turned off on the phone. Ask the person to turn it on."
            raise Refusal(Status.DEVICE_NEEDS_SETUP, message)
        ours = await self._restorer.mocked()
        if not all(ours and each.by_shell for each in (await self._location.mocks()).values()):
            message = "Something else simulates the phone's location. Ask the person to stop it."
            raise Refusal(Status.DEVICE_BUSY, message)

    async def _mock(self, place: Place) -> None:
        await self._check_location()  # Again, since the person may have taken minutes.
        self._check_wanted()
        await self._restorer.will_mock(place)
        self._changes += 1
        await self._location.begin()
        await self._location.report(place)
        if str(await self._location.place()) != str(place):
            raise SettingRefused("The phone took the location, but does not report it.")
        self._fix_in(FIX_SECONDS)

    def _fix_in(self, seconds: float, *, begin: bool = False) -> None:
        cancel(self._next_fix)
        if self._gear.duty is not Duty.NONE:
            self._next_fix = self._gear.clock.callLater(
                seconds, lambda: self._gear.chores.start(self._fix(begin=begin))
            )

    async def _fix(self, *, begin: bool) -> None:
        async with self._turn:
            if not (place := await self._restorer.mocked()):
                return
            with suppress(SettingRefused, CommandFailed):
                if not all(each.by_shell for each in (await self._location.mocks()).values()):
                    return  # Its owner has chosen another since.
                if begin:
                    await self._location.begin()
                    begin = False
                await self._location.report(place)
            self._fix_in(FIX_SECONDS, begin=begin)

    async def _rotation(self) -> Rotation:
        if await Setting(_FOLLOWS_SENSOR).get(self._shell) == "1":
            return Rotation.AUTO
        turned = await Setting(_QUARTER_TURNS).get(self._shell) in ("1", "3")
        wide = turned != is_wide(await self._plain.ask("wm size"))
        return Rotation.LANDSCAPE if wide else Rotation.PORTRAIT

    async def _appearance(self) -> Appearance | None:
        try:
            mode = await NightMode().get(self._shell)
        except SettingRefused:
            return None
        return next((each for each in _NIGHT if _NIGHT[each] == mode), Appearance.SCHEDULED)

    async def _property(self, name: str) -> str:
        return one_line(await self._plain.ask(f"getprop {name}"))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._plain.reaching_the_phone():
                yield
        except SettingRefused as refused:
            raise Refusal(Status.UNSUPPORTED, str(refused)) from None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        before = self._changes
        try:
            with self._reading():
                yield
        except Refusal as refusal:
            if self._changes == before:
                raise
            message = f"Some switches may have moved. {refusal} {_SEE}"
            raise Refusal(Status.UNCERTAIN, message) from None
        finally:
            self._gear.activity.stir()
