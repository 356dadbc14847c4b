"""Knows which of adb's transports lead to which phone, and makes and ends them by phone."""

from contextlib import suppress
from typing import Any

from pinky.drivers.addresses import Address
from pinky.drivers.android.adb.client import Adb, CommandFailed
from pinky.drivers.android.adb.jobs import Jobs
from pinky.drivers.android.adb.shell import Shell
from pinky.drivers.android.adb.tracker import Transport
from pinky.drivers.android.attaching.identity import Identity, StillStarting, identify, presumed_id
from pinky.drivers.android.wireless.commands import Commands
from pinky.model.errors import PinkyError

_ASK_DEADLINE = 5.0


class Connections:
    def __init__(self, reactor: Any, commands: Commands) -> None:
        self._reactor = reactor
        self._commands = commands
        self._jobs = Jobs(reactor)
        self._adb = Adb(self._jobs, commands.port, _ASK_DEADLINE)
        # A serial of the form HOST:PORT says nothing of the phone, which must be asked.
        self._answered: dict[tuple[int, str], Identity] = {}  # By transport id and serial.
        self._made_for: dict[str, str] = {}  # By serial: whose advert led there.

    async def present(self, *, by_cable_too: bool) -> set[str]:
        """The ids of the phones that can be used."""
        return {
            phone_id
            for transport, ids in await self._survey()
            if transport.state == "device" and (by_cable_too or transport.wireless)
            for phone_id in ids
        }

    async def make(self, phone_id: str, address: Address) -> None:
        """Connect where a phone is said to be, and drop its connections to earlier ports."""
        listed_before = {transport.serial for transport in await self._commands.transports()}
        serial = await self._commands.connect(address)
        if serial not in listed_before:
            self._made_for[serial] = phone_id
        own = [transport for transport, ids in await self._survey() if phone_id in ids]
        if not any(transport.serial == serial for transport in own):
            if serial not in listed_before:
                await self._commands.disconnect(serial)
            raise PinkyError(f"Another phone answers at {address}.")
        for transport in own:
            if transport.wireless and transport.state == "offline":
                await self._commands.disconnect(transport.serial)

    async def end(self, phone_id: str) -> None:
        for transport, ids in await self._survey():
            if phone_id in ids and transport.wireless:
                await self._commands.disconnect(transport.serial)

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _survey(self) -> list[tuple[Transport, set[str]]]:
        made_before = set(self._made_for)
        transports = await self._commands.transports()
        listed = {(transport.id, transport.serial) for transport in transports}
        self._answered = {key: who for key, who in self._answered.items() if key in listed}
        for serial in made_before - {transport.serial for transport in transports}:
            self._made_for.pop(serial, None)
        return [(transport, await self._ids(transport)) for transport in transports]

    async def _ids(self, transport: Transport) -> set[str]:
        """Every id that the phone at the other end may go by."""
        key = transport.id, transport.serial
        if transport.wireless and transport.state == "device" and key not in self._answered:
            with suppress(CommandFailed, StillStarting):
                shell = Shell(self._reactor, self._adb, [transport.id])
                self._answered[key] = await identify(shell, transport)
        ids = {presumed_id(transport)}
        if phone := self._answered.get(key):
            ids |= {phone.id, f"{phone.id}-{phone.mark}"}
        # A phone without a serial of its own has an id that its guid does not give.
        if transport.serial in self._made_for and (not phone or phone.id.startswith("android-")):
            ids.add(self._made_for[transport.serial])
        return ids
