"""Everything that runs on one phone for Pinky, and when it does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import frozen

from pinky.drivers.android.activity import Activity
from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.attaching.identity import Identity
from pinky.drivers.android.attendant import PARTING_SECONDS, Attendant
from pinky.drivers.android.companion.client import Companion, Entry
from pinky.drivers.android.scrcpy.cast import Cast
from pinky.drivers.android.scrcpy.server import ServerFile
from pinky.drivers.android.scrcpy.sound import Sound
from pinky.drivers.android.settings.restoring import Restorer, SettingRefused
from pinky.drivers.android.stage import Stage
from pinky.drivers.android.watching.testimony import Testimony
from pinky.drivers.android.watching.touches import Touches
from pinky.gateway.boundaries.drivers import Undo
from pinky.gateway.signals import Chores
from pinky.locks import Lock
from pinky.model.geometry import Size
from pinky.model.media import Packet
from pinky.model.phones import Duty, Preferences
from pinky.video.relay import Relay

MAIN_DISPLAY = 0

_CLOSING_SECONDS = 10
_NO_CAST = "There is no live picture, and input goes through plain adb."
_NO_TOUCHES = "A touch on the phone does not pause the agent."
_GONE = "The phone is no longer connected."


@frozen(kw_only=True)
class Kit:
    """What every phone's driver is given."""

    server: ServerFile
    entry: Entry | None  # None when the companion is turned off.
    undo: Undo


class Gear:
    """It is the companion's `Listener`."""

    def __init__(
        self,
        clock: Any,
        jobs: Jobs,
        shell: Shell,
        kit: Kit,
        identity: Identity,
        on_change: Callable[[], None],
        on_touch: Callable[[], None],
    ) -> None:
        self.clock, self.jobs, self.shell, self.kit, self.sdk = (
            clock,
            jobs,
            shell,
            kit,
            identity.sdk,
        )
        self._on_change, self._on_touch = on_change, on_touch
        self.identity, self.mark = identity, identity.mark
        self.wireless = False  # Its best transport is. Discovery keeps it current.
        self.chores = Chores(clock)
        self.activity = Activity(clock)
        self.relay = Relay()
        self.restorer = Restorer(shell, kit.undo, identity.id)
        companion = Companion(clock, shell, self.restorer, kit.entry, self) if kit.entry else None
        self.attendant = Attendant(clock, self.chores, companion, self._changed)
        self.testimony = Testimony(clock, lambda: companion and companion.connection)
        self.stage = Stage(
            self.chores,
            self.attendant,
            identity.sdk,
            partial(self._new_cast, virtual=True),
            self._changed,
        )
        self.sound = Sound(clock, shell, kit.server, identity.sdk)
        self.touches = Touches(clock, shell, self._touched, self._changed)
        self.main: Cast | None = None  # Of the phone's own screen.
        self.preferences = Preferences(connected=False)
        self.duty = Duty.NONE
        self.unrestored = ""  # Why a setting that an earlier run changed is not back yet.
        self.on_task_end: Callable[[], None] = lambda: None
        self._asked_duty = Duty.NONE
        self._shown: Cast | None = None
        self._stays_awake = False
        self._restored = False
        self._closed = False
        self._turn = Lock()

    @property
    def cast(self) -> Cast | None:
        """Of the display that the task uses."""
        return self.stage.cast or self.main

    @property
    def display(self) -> int:
        return self.stage.cast.display_id if self.stage.cast else MAIN_DISPLAY

    @property
    def backend(self) -> str:
        video = ["scrcpy"] if self.main and self.main.live else []
        trees = ["companion"] if self.attendant.companion and not self.attendant.problem else []
        return "+".join(video + trees) or "adb"

    @property
    def fallbacks(self) -> tuple[str, ...]:
        watching = self.duty is not Duty.NONE and not self.stage.cast
        found = (
            self.main
            and not self.main.live
            and self.main.feed.trouble
            and f"{_NO_CAST} {self.main.feed.trouble}",
            self.attendant.fallback,
            self.stage.fallback,
            watching and self.touches.problem and f"{_NO_TOUCHES} {self.touches.problem}",
        )
        return tuple(each for each in found if each)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.engage(self._asked_duty)
        self.chores.start(self.aligned())

    def engage(self, duty: Duty) -> None:
        self._asked_duty = duty
        before, self.duty = self.duty, duty if self._in_use else Duty.NONE
        if self.duty is before:
            return
        if before is Duty.NONE:
            self.activity.alerts.clear()
            self.stage.begin_task(wanted=self.preferences.background)
            self.touches.start()
        if self.duty is Duty.WORKING:
            self.attendant.want()
        else:
            self.attendant.dismiss(PARTING_SECONDS if self.duty is Duty.WAITING else 0)
        if self.duty is Duty.NONE:
            self.touches.stop()
            self.stage.end_task()
            self.on_task_end()
        in_a_hand = self.duty is not Duty.WORKING and Duty.WAITING in (before, self.duty)
        if not in_a_hand:
            self._set_panel(on=False)

    async def restored(self) -> None:
        """Nothing starts until what an earlier run left changed is put back."""
        if not self._restored:
            await self.aligned()

    async def restore_again(self) -> None:
        if self.unrestored and self.duty is Duty.NONE:
            self._restored = False
            await self.aligned()

    async def close(self) -> None:
        self._closed = True
        self.engage(Duty.NONE)
        self.relay.close(_GONE)
        self.chores.start(self.attendant.close())
        self.chores.start(self.aligned())
        await self.chores.drain(self.clock.seconds() + _CLOSING_SECONDS)

    def changed(self, display: int, package: str) -> None:
        if display in (-1, self.display):
            self.testimony.heard(package)
            self.activity.event()

    def toast(self, package: str, text: str) -> None:
        self.activity.alert(package, text, toast=True)

    def notification(self, package: str, title: str, text: str) -> None:
        self.activity.alert(package, ": ".join(filter(None, (title, text))), toast=False)

    def lost(self) -> None:
        self.activity.stir()

    @property
    def _in_use(self) -> bool:
        return self.preferences.connected and not (self.preferences.removed or self._closed)

    async def aligned(self) -> None:
        """Run the session that the preferences call for, or none."""
        async with self._turn:
            awake = self.preferences.stay_awake
            if self.main and not (self._in_use and self._restored and awake == self._stays_awake):
                old, self.main = self.main, None
                self._changed()
                await old.stop()
            if not (self._restored or self._closed):
                await self._restore()
            if not self._in_use:
                self.relay.close(_GONE)
                await self.sound.stop()
            elif self.main is None:
                self.main, self._stays_awake = self._new_cast(stay_awake=awake), awake
                self.main.start()
                self._changed()

    async def _restore(self) -> None:
        try:
            await self.restorer.restore()
            self.unrestored = ""
        except CommandFailed:
            self.unrestored = "The phone did not answer. Run `pinky doctor --fix`."
        except SettingRefused as refused:
            self.unrestored = f"{refused} Then run `pinky doctor --fix`."
        finally:
            self._restored = True

    def _new_cast(self, *, stay_awake: bool = False, virtual: bool = False) -> Cast:
        def on_packet(packet: Packet, size: Size) -> None:
            if cast is self.cast:
                self.activity.packet(packet, size)

        cast = Cast(
            self.clock,
            self.shell,
            self.kit.server,
            self.restorer,
            on_packet=on_packet,
            on_change=self._cast_changed,
            stay_awake=stay_awake,
            virtual=virtual,
        )
        return cast

    def _cast_changed(self) -> None:
        self.stage.review()
        self._changed()

    def _changed(self) -> None:
        if self.cast is not self._shown:
            if self._shown:
                self._shown.lift_fingers()
            self._shown = self.cast
            self.testimony.begin(self.display)
            self.relay.switch(self.cast.feed if self.cast else None)
            self.activity.stir()
        self.activity.wake()
        if not self._closed:
            self._on_change()

    def _touched(self) -> None:
        if not self.stage.cast:
            self._set_panel(on=True)
            self._on_touch()

    def _set_panel(self, *, on: bool) -> None:
        if self.main and self._stays_awake and self._in_use:
            self.main.set_panel(on)
