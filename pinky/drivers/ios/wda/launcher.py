"""Brings an app or the Home Screen to the front, and sees that it came."""

from functools import partial

from pinky.drivers.ios.attaching.advice import DROPPING
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.refusals import uncertain
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader
from pinky.drivers.ios.wda.session import Session
from pinky.drivers.polling import comes_true
from pinky.screen.ios import SPRINGBOARD

_LAUNCH_SECONDS = 10


class Launcher:
    """Each method is for a turn on the line."""

    def __init__(self, gear: Gear, session: Session, reader: Reader, limits: Limits) -> None:
        self._gear, self._session, self._reader, self._limits = gear, session, reader, limits

    async def launch(self, permit: Permit, app_id: str) -> None:
        """A running app keeps its state. Setting its language has ended it beforehand."""
        arguments = self._gear.launch_arguments.get(app_id, ())
        body = {"bundleId": app_id, "arguments": arguments, "shouldWaitForQuiescence": False}
        await self._session.act(permit, "/wda/apps/launch", body, _LAUNCH_SECONDS)
        if not await self._comes_to_front(app_id):
            raise uncertain(
                "The launch went out, and the app did not come to the front. It may have crashed, "
                "or be offloaded or restricted."
            )

    async def go_home(self, permit: Permit) -> None:
        """The button closes Control Centre and Spotlight too, as `/wda/homescreen` does not."""
        await self._session.act(permit, "/wda/pressButton", {"name": "home"})
        if not await self._comes_to_front(SPRINGBOARD):
            raise uncertain(f"Home was pressed, and the app stayed in front. {DROPPING}")

    async def _comes_to_front(self, app_id: str) -> bool:
        shows = partial(self._shows, app_id)
        return await comes_true(self._gear.clock, shows, self._limits.effect)

    async def _shows(self, app_id: str) -> bool:
        """An app that asks for a permission as it starts is at once behind SpringBoard's alert."""
        front = await self._reader.front()
        return front == app_id or (
            front == SPRINGBOARD and app_id in await self._reader.active_apps()
        )
