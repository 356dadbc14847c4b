"""An Android phone as a person watches and handles it."""

from collections.abc import Sequence
from functools import partial

from pinky.drivers.android.attaching.doctor import Doctor
from pinky.drivers.android.gear import Gear
from pinky.drivers.android.lookout import Lookout
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.plain.steering import PlainSteering
from pinky.drivers.android.scrcpy.cast import Cast
from pinky.drivers.android.watching import unlocking
from pinky.drivers.android.watching.watchdog import Watchdog
from pinky.gateway.boundaries.drivers import Viewer, Viewing
from pinky.model.checks import Check
from pinky.model.errors import Refusal, Status
from pinky.model.media import Clip
from pinky.model.steering import Steering


class AndroidMirror:
    def __init__(self, gear: Gear, plain: PlainDriver, lookout: Lookout) -> None:
        self._gear = gear
        self._plain = plain
        self._lookout = lookout
        self._watchdog = Watchdog(gear, lookout)
        self._plain_steering = PlainSteering(gear, plain)
        self.mark = gear.mark

    def watch(self, viewer: Viewer) -> Viewing:
        left = partial(self._watchdog.viewers_changed, joined=False)
        seat = self._gear.relay.feed.watch(viewer, left)
        self._watchdog.viewers_changed(joined=True)
        return seat

    def listen(self, viewer: Viewer) -> Viewing:
        return self._gear.sound.listen(viewer)

    async def capture(self) -> bytes | Clip:
        cast = self._gear.cast
        if cast and cast.live and (clip := cast.feed.clip()):
            self._watchdog.glanced()
            return clip
        try:
            return (await self._plain.screenshot(self._gear.display)).data
        except Refusal as refusal:
            if refusal.status is not Status.SCREEN_UNREADABLE:
                raise
            cause = str(refusal).partition(". ")[0]  # The rest is advice for an agent.
            raise Refusal(refusal.status, f"{cause}.") from None

    async def steer(self, input: Steering) -> None:
        cast = self._cast
        # Plain adb would miss a background display, and touch the owner's screen instead.
        if cast is self._gear.main and cast.feed.trouble and not cast.video_size:
            await self._plain_steering.steer(input)
        else:
            self._plain_steering.lift_fingers()
            await cast.steer(input)

    def lift_fingers(self) -> None:
        self._plain_steering.lift_fingers()
        if self._gear.cast:
            self._gear.cast.lift_fingers()

    async def clipboard(self) -> str:
        return await self._cast.clipboard()

    async def set_clipboard(self, text: str) -> None:
        await self._cast.set_clipboard(text)

    async def unlock(self, pin: str | None) -> bool:
        with self._plain.reaching_the_phone():
            return await unlocking.unlock(
                self._gear.clock, self._gear.shell, self._lookout.own_tree, pin
            )

    async def examine(self, *, fix: bool) -> Sequence[Check]:
        return await Doctor(self._gear, self._plain, self._lookout).examine(fix=fix)

    @property
    def _cast(self) -> Cast:
        if self._gear.cast is None:
            raise Refusal(Status.DEVICE_OFFLINE, "The phone's picture is starting. Try again.")
        return self._gear.cast
