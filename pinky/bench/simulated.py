"""A new simulated phone for each task, behind an adb server and a usbmuxd of the harness's own."""

import os
from contextlib import suppress
from itertools import count
from typing import Any

from twisted.internet.task import deferLater

from pinky.bench.givens import give
from pinky.bench.records import Records, records_of
from pinky.bench.stage import status_of, trouble_with
from pinky.bench.values import Outcome, Spoiled, Task
from pinky.client.person.rpc import RpcClient
from pinky.model.rpc import RpcError
from pinky.simulator import Network, SimulatedPhone, adb_host_factory
from pinky.simulator.iphone import SimulatedIphone, usbmuxd_factory

_READY_SECONDS = 60
_POLL_SECONDS = 0.05


class SimulatedPhones:
    """Each has its own serial, so that nothing the gateway knew of the last one applies to it."""

    id = ""
    simulated = True

    def __init__(self, reactor: Any, platform: str) -> None:
        self.platform = platform
        self.phone: SimulatedPhone | SimulatedIphone | None = None
        self._reactor = reactor
        self._numbers = count(1)
        self._network = Network()
        self._usbmuxd = usbmuxd_factory([])
        self._ports = [
            reactor.listenTCP(0, factory, interface="127.0.0.1")
            for factory in (adb_host_factory([], self._network), self._usbmuxd)
        ]

    @property
    def variables(self) -> dict[str, str]:
        """For a gateway that is to find these phones and no others."""
        adb, usbmuxd = (each.getHost().port for each in self._ports)
        return {
            "ANDROID_ADB_SERVER_PORT": str(adb),
            "USBMUXD_SOCKET_ADDRESS": f"127.0.0.1:{usbmuxd}",
            "ADB_MDNS": "0",
            "ADBUTILS_ADB_PATH": os.devnull,  # So that it can never start a real adb server.
        }

    async def provide(self, client: RpcClient, task: Task) -> str:
        if self.phone:
            self.phone.unplug()
            with suppress(RpcError):  # It may never have been listed.
                await client.call("phones.remove", device=self.phone.serial)
        self.phone = phone = self._plug_in(next(self._numbers))
        deadline = self._reactor.seconds() + _READY_SECONDS
        while why := trouble_with(await status_of(client, phone.serial)):
            if self._reactor.seconds() > deadline:
                raise Spoiled(Outcome.DEVICE, why)
            await deferLater(self._reactor, _POLL_SECONDS)
        for given in task.given:
            give(phone, given)
        return phone.serial

    def records(self) -> Records:
        assert self.phone
        return records_of(self.phone)

    def close(self) -> None:
        if self.phone:
            self.phone.unplug()
        self._usbmuxd.hang_up()
        for port in self._ports:
            port.stopListening()

    def _plug_in(self, number: int) -> SimulatedPhone | SimulatedIphone:
        if self.platform == "ios":
            iphone = SimulatedIphone(self._reactor, f"00008110-{number:016X}")
            self._usbmuxd.add(iphone)
            return iphone
        phone = SimulatedPhone(self._reactor, f"SIM{number}")
        self._network.links.follow_cables([phone])
        return phone
