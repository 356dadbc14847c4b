"""The connections to the phone that every op shares."""

import asyncio
from contextlib import suppress
from typing import Any

from pymobiledevice3.exceptions import NotPairedError
from pymobiledevice3.lockdown import LockdownClient, create_using_usbmux


class Device:
    """Each connection is opened on first use, and again after it was lost. Ops close neither."""

    tunnelled = False  # Whether lockdown's own services are behind the tunnel too.

    def __init__(self, udid: str) -> None:
        self.udid = udid
        self._lockdown: LockdownClient | None = None
        self._tunnel: Any = None
        self._greeting, self._digging = asyncio.Lock(), asyncio.Lock()

    async def greet(self) -> LockdownClient:
        """A new connection, which is the caller's to close. It never asks the phone for trust."""
        return await create_using_usbmux(self.udid, autopair=False)

    async def lockdown(self) -> Any:
        """What starts lockdown's services."""
        return await self.session()

    async def session(self) -> LockdownClient:
        async with self._greeting:
            if self._lockdown is None or _is_cut_off(self._lockdown):
                lockdown = await self.greet()
                if not (lockdown.paired or self.tunnelled):
                    await lockdown.close()
                    raise NotPairedError
                self._lockdown = lockdown
            return self._lockdown

    async def tunnel(self) -> Any:
        """The `RemoteServiceDiscoveryService` behind the tunnel, which needs iOS 17.4."""
        from pymobiledevice3.remote.userspace_tunnel import UserspaceRsdTunnel  # Slow.

        async with self._digging:
            # The fallback would browse Bonjour.
            self._tunnel = self._tunnel or UserspaceRsdTunnel(
                self.udid, autopair=False, remotepairing_fallback=False
            )
            return await self._tunnel.aopen()

    async def developer(self) -> Any:
        """Where the developer's services are: behind the tunnel from iOS 17 on."""
        return await (self.tunnel() if await self.major_version() >= 17 else self.lockdown())

    async def tunnel_address(self) -> str:
        """The phone's, which its network does not reach."""
        return str((await self.tunnel()).service.address[0])

    async def connect(self, port: int) -> Any:
        """Not by the tunnel's dialer, which cannot tell a closed port from a hang-up."""
        address = await self.tunnel_address()
        return await self._tunnel.tun.connect_tcp(address, port)

    async def major_version(self) -> int:
        return int((await self.lockdown()).product_version.partition(".")[0])

    def doubt_lockdown(self) -> None:
        """After an op that failed, since a late reply would answer the next request."""
        self._lockdown = None

    async def close_tunnel(self) -> None:
        """A tunnel lists its services once, so it misses those of an image mounted later."""
        async with self._digging:
            if self._tunnel:
                with suppress(Exception):
                    await self._tunnel.aclose()


def _is_cut_off(lockdown: LockdownClient) -> bool:
    """It would reconnect by itself, but only over the same link, and under other ops' feet."""
    return bool(lockdown.service.reader.at_eof() or lockdown.service.writer.is_closing())
