"""A phone that usbmuxd does not list. Everything goes through a tunnel over the network."""

import asyncio
from typing import Any

from pymobiledevice3.exceptions import ConnectionTerminatedError
from pymobiledevice3.lockdown import LockdownClient, create_using_remote
from pymobiledevice3.remote import userspace_tunnel

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.worker import wifi
from pinky.drivers.ios.worker.device import Device
from pinky.model.errors import Refusal, Status

_LOCKDOWN = "com.apple.mobile.lockdown.remote.trusted"
_DIG_SECONDS, _ANSWER_SECONDS = 25, 10


class WifiDevice(Device):
    tunnelled = True

    def __init__(self, udid: str, *, browse: bool) -> None:
        super().__init__(udid)

        async def provide(*_: object) -> tuple[Any, None]:
            return await wifi.find(udid, browse=browse), None

        # Its own asks usbmuxd first, and it takes no other as an argument.
        vars(userspace_tunnel)["_create_no_root_tunnel_provider"] = provide

    async def greet(self) -> LockdownClient:
        """A phone that leaves the network says nothing, so silence ends the tunnel."""
        tunnel = await self.tunnel()
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                service = await tunnel.start_lockdown_service(_LOCKDOWN)
                lockdown = await create_using_remote(service, identifier=self.udid)
        except TimeoutError:
            await self.close_tunnel()
            raise
        vars(lockdown)["areestablish_connection"] = _give_up
        return lockdown

    async def lockdown(self) -> Any:
        """The tunnel, which pymobiledevice3 takes wherever it takes lockdown."""
        session, tunnel = await self.session(), await self.tunnel()
        tunnel.lockdown = session
        return tunnel

    async def tunnel(self) -> Any:
        async with asyncio.timeout(_DIG_SECONDS):
            tunnel = await super().tunnel()
        if tunnel.udid != self.udid:
            await self.close_tunnel()
            raise Refusal(Status.DEVICE_OFFLINE, advice.OFFLINE)
        return tunnel


async def _give_up() -> None:
    """Behind a tunnel lockdown cannot reconnect, and trying would pass for a bug."""
    raise ConnectionTerminatedError
