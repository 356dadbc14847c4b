"""Chooses the way to a phone's ports: usbmuxd's cable, or the worker's tunnel."""

from typing import Any

from pinky.drivers.ios.attaching.usbmux import Link
from pinky.drivers.ios.pipe.relay import Relay
from pinky.drivers.ios.pipe.supervisor import Worker

FIRST_WITH_TUNNEL = (17, 4)


class Route:
    """A `Link`.

    Over Wi-Fi usbmuxd connects to the phone's address there, so it misses what listens on the
    phone's loopback, as WebDriverAgent is made to.
    """

    def __init__(self, usbmux: Link, worker: Worker, *, listed: bool) -> None:
        self.reactor = usbmux.reactor
        self._usbmux, self._relay, self._listed = usbmux, Relay(self.reactor, worker), listed
        self.wireless = self.has_tunnel = False  # The escort keeps them current.

    @property
    def tunnelled(self) -> bool:
        return not self._listed or (self.wireless and self.has_tunnel)

    @property
    def private(self) -> bool:
        """Whether it reaches an address of the phone's that the phone's network does not."""
        return self.tunnelled or not self.wireless

    async def connect(self, udid: str, port: int, factory: Any) -> Any:
        link = self._relay if self.tunnelled else self._usbmux
        return await link.connect(udid, port, factory)
