"""Tries each thing that a task needs of one phone. A setting that is on proves nothing."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Sequence

from pinky.drivers.android.gear import Gear
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.examining import EXAMINATION_SECONDS, examine_in_time
from pinky.model.checks import Check, Health
from pinky.model.errors import Refusal, Status

_VIDEO_SECONDS = 8
_UNLOCK = "Unlock the phone and run this again."
_ADB_TURNS_OFF = {
    r"huawei|honor": "Turn on “Allow ADB debugging in charge only mode” in Developer options.",
    r"oppo|realme|oneplus": "Turn on “Disable permission monitoring” in Developer options. If "
    "USB debugging turns itself off, keep the phone in file transfer mode.",
}


class Doctor:
    def __init__(self, gear: Gear, plain: PlainDriver, lookout: Lookout) -> None:
        self._gear = gear
        self._plain = plain
        self._lookout = lookout

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        """Raises a `Refusal` when the phone does not answer at all."""
        checks = self._checks_with_companion(fix=fix)
        return await examine_in_time(self._gear.clock, checks, EXAMINATION_SECONDS)

    async def _checks_with_companion(self, *, fix: bool) -> AsyncGenerator[Check, None]:
        with self._gear.attendant.kept():
            async for check in self._checks(fix=fix):
                yield check

    async def _checks(self, *, fix: bool) -> AsyncIterator[Check]:
        await self._gear.restored()
        locked = await self._plain.is_locked()
        yield await self._connection()
        for check in await self._trees():
            yield check
        yield await self._input()
        yield await self._video(locked, restart=fix)
        yield await self._screenshot(locked)
        yield await self._touches()
        yield await self._background(locked)
        for check in await self._leftovers(fix=fix):
            yield check

    async def _connection(self) -> Check:
        maker = (await self._plain.ask("getprop ro.product.manufacturer")).lower()
        fix = next((fix for makers, fix in _ADB_TURNS_OFF.items() if re.match(makers, maker)), "")
        if fix:
            finding = "It answers, but phones of this make may turn debugging off after a while."
            return Check("connection", Health.LIMITED, finding, fix)
        return Check("connection", Health.OK, f"It answers, with Android API {self._gear.sdk}.")

    async def _trees(self) -> list[Check]:
        attendant = self._gear.attendant
        snapshot = await self._lookout.read_fast(regardless=True)
        if snapshot:
            companion = Check("companion", Health.OK, "It started and described the screen.")
        elif attendant.companion:
            finding = "It does not work, so reads are slow and only ASCII can be typed."
            companion = Check("companion", Health.LIMITED, finding, attendant.problem)
        else:
            finding = "It is turned off, so reads are slow and only ASCII can be typed."
            companion = Check("companion", Health.LIMITED, finding, "Set `companion: shell`.")
        try:
            snapshot = snapshot or await self._plain.read()
        except Refusal as refusal:
            return [companion, _unreadable(str(refusal))]
        if snapshot.locked:
            return [companion, Check("screen", Health.SKIPPED, "The phone is locked.", _UNLOCK)]
        if snapshot.tree is None:
            return [companion, _unreadable(snapshot.problem)]
        finding = f"It was read: {len(snapshot.tree.nodes)} nodes."
        return [companion, Check("screen", Health.OK, finding)]

    async def _input(self) -> Check:
        try:
            await self._plain.try_input()
        except Refusal as refusal:
            return Check("input", Health.BROKEN, "The phone took no key press.", str(refusal))
        main = self._gear.main
        if main and main.denied:
            main.restart("The phone takes input again.")
        return Check("input", Health.OK, "The phone took a key press that does nothing.")

    async def _video(self, locked: bool, *, restart: bool) -> Check:
        main = self._gear.main
        if main and not main.live and restart:
            main.restart(main.problem)
        live = main and await main.ready(_VIDEO_SECONDS) and await self._lookout.fresh_frame(main)
        if live and (size := live.format.size):
            return Check("video", Health.OK, f"A frame of {size.width}x{size.height} arrived.")
        if locked and main and main.video_size:
            return Check("video", Health.SKIPPED, "A sleeping phone sends no frames.", _UNLOCK)
        finding = "There is no live picture, and touches are slow."
        return Check("video", Health.LIMITED, finding, main.problem if main else "Try again.")

    async def _screenshot(self, locked: bool) -> Check:
        if locked:
            return Check("screenshot", Health.SKIPPED, "The phone is locked.", _UNLOCK)
        try:
            await self._lookout.screenshot()
        except Refusal as refusal:
            if refusal.status is not Status.SCREEN_UNREADABLE:
                raise
            return Check("screenshot", Health.LIMITED, "None could be taken.", str(refusal))
        return Check("screenshot", Health.OK, "One was taken.")

    async def _touches(self) -> Check:
        if problem := await self._gear.touches.probe():
            finding = "A touch on the phone will not pause the agent. Use Pause or Stop."
            return Check("takeover", Health.LIMITED, finding, problem)
        return Check("takeover", Health.OK, "The touchscreen can be followed.")

    async def _background(self, locked: bool) -> Check:
        wanted = self._gear.preferences.background
        if problem := await self._gear.stage.probe():
            health = Health.LIMITED if wanted else Health.SKIPPED
            return Check("background", health, "Tasks use the phone's own screen.", problem)
        tried = (
            "while the phone is locked" if locked else "though not yet while the phone is locked"
        )
        return Check("background", Health.OK, f"A second display sent a frame, {tried}.")

    async def _leftovers(self, *, fix: bool) -> list[Check]:
        if fix:
            await self._gear.restore_again()
        if not self._gear.unrestored:
            return []
        finding = "A setting that Pinky changed could not be put back."
        return [Check("settings", Health.BROKEN, finding, self._gear.unrestored)]


def _unreadable(why: str) -> Check:
    return Check("screen", Health.BROKEN, "It could not be read.", why)
