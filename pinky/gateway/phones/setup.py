"""Adding, setting up, examining and removing phones."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve

from pinky.gateway.boundaries.stores import Vault
from pinky.gateway.parts import Parts
from pinky.gateway.people.handling import pin_name
from pinky.gateway.phones.platforms import Platforms
from pinky.model.checks import Check, Health
from pinky.model.errors import PinkyError, Refusal, Status
from pinky.model.history import Deed, Outcome
from pinky.model.phones import Phone, PhoneState, Preferences
from pinky.model.verdicts import Barrier
from pinky.policy.edits import forgetting
from pinky.policy.rules import fold
from pinky.screen import quote

_DISCONNECTED = Barrier(Status.DEVICE_PAUSED, "The person paused Pinky's connection to the phone.")


class Setup:
    """`by` names the person's client, for the record."""

    def __init__(
        self,
        parts: Parts,
        halt: Callable[[str, Barrier], None],
        platforms: Platforms,
        vault: Vault,
        examine_machine: Callable[[], Awaitable[Sequence[Check]]],
    ) -> None:
        self._parts = parts
        self._phones = parts.phones
        self._halt = halt
        self._platforms = platforms
        self._vault = vault
        self._examine_machine = examine_machine
        parts.phones.watch(lambda _: self.seek())

    async def add(self, device: str | None, by: str, platform: str = "") -> Sequence[Check]:
        """Get what phones need, or those of one platform, and take one back if it was removed."""
        if device:
            phone = self._phones.named(device, self._phones.remembered)
            await self._welcome(phone.id, by)
            platform = phone.platform
        return await self._platforms.provide(platform)

    async def pair(self, address: str, code: str, by: str) -> str:
        """Return the phone's id. It is attached a moment later, if it could be found."""
        phone_id = await self._platforms.pairing().pair(address, code)
        await self._welcome(phone_id, by, paired=True)
        return phone_id

    def offer_pairing(self, platform: str = "") -> str:
        """The text of a QR code."""
        return self._platforms.pairing(platform).offer()

    async def await_pairing(self, seconds: float, by: str, platform: str = "") -> str | None:
        if phone_id := await self._platforms.pairing(platform).await_scan(seconds):
            await self._welcome(phone_id, by, paired=True)
        return phone_id

    def code_to_type(self, platform: str = "") -> str | None:
        return self._platforms.pairing(platform).code_to_type()

    async def connect(self, address: str, platform: str = "") -> str | None:
        """The id of an attached phone may stand for the address, where its platform allows."""
        phone = next((each for each in self._phones.all if each.id == address), None)
        note = await self._platforms.pairing(phone.platform if phone else platform).connect(address)
        if phone:  # So that it is remembered, and can be removed, while it is away.
            await self._phones.prefer(phone.id, evolve(self._chosen(phone), paired=True))
        return note

    async def rename(self, device: str, name: str) -> None:
        """No name brings back the phone's own."""
        phone, name = self._known(device), " ".join(name.split())
        others = [each for each in self._phones.remembered if each.id != phone.id]
        if name and any(fold(name) in (fold(each.id), fold(each.name)) for each in others):
            raise PinkyError(f"Another phone is called {quote(name)}. Choose another name.")
        policy = self._parts.rulebook.guard.policy
        if policy.modes_of(phone) - policy.modes_of(evolve(phone, name=name or phone.own_name)):
            raise PinkyError(
                f"rules.yaml gives {quote(phone.name)} a mode by that name, which it would lose. "
                f"Write its id, {quote(phone.id)}, there first."
            )
        await self._phones.prefer(phone.id, evolve(self._chosen(phone), name=name))

    async def set_connected(self, device: str, connected: bool, by: str) -> None:
        phone = self._known(device)
        if not connected:
            self._halt(phone.id, _DISCONNECTED)
        self._parts.logbook.note(phone, Deed.CONNECTED if connected else Deed.DISCONNECTED, by)
        await self._phones.prefer(phone.id, evolve(self._chosen(phone), connected=connected))

    async def set_options(self, device: str, **options: Any) -> None:
        """Background mode holds from the next task on."""
        phone = self._known(device)
        given = {name: on for name, on in options.items() if on is not None}
        await self._phones.prefer(phone.id, evolve(self._chosen(phone), **given))

    async def remove(self, device: str, by: str) -> None:
        """Its history, name and rules stay. Pinky ignores it until it is added again."""
        phone = self._known(device)
        if lease := self._parts.leases.on(phone.id):
            self._parts.leases.end(lease, Outcome.STOPPED)
        self._parts.takeovers.end(phone.id)
        self._parts.logbook.note(phone, Deed.REMOVED, by)
        await self._phones.prefer(
            phone.id, Preferences(name=self._chosen(phone).name, removed=True)
        )
        with suppress(PinkyError):
            await self._platforms.part_with(phone)
        await self._vault.erase(pin_name(phone.id))
        rulebook = self._parts.rulebook
        if any(each.phone == phone.id for each in rulebook.guard.policy.always_allow):
            await rulebook.edit_rules(partial(forgetting, phone_id=phone.id))

    async def examine_gateway(self, *, fix: bool) -> Sequence[Check]:
        return [
            *await self._examine_machine(),
            await self._vault.examine(),
            *await self._platforms.examine(fix=fix),
        ]

    async def examine_phone(self, device: str, *, fix: bool) -> Sequence[Check]:
        phone = self._phones.named(device)
        try:
            return await self._phones.driver(phone.id).mirror.examine(fix=fix)
        except Refusal as refusal:
            by_choice = phone.state is PhoneState.DISCONNECTED
            health = Health.SKIPPED if by_choice else Health.BROKEN
            return [Check("connection", health, "It cannot be used.", phone.advice or str(refusal))]

    def seek(self) -> None:
        """Look on the network for the paired phones that are missing."""
        self._platforms.seek(
            {
                phone.id
                for phone in self._phones.remembered
                if self._chosen(phone).paired and phone.state is PhoneState.OFFLINE
            }
        )

    async def _welcome(self, phone_id: str, by: str, *, paired: bool = False) -> None:
        found = self._phones.preferences(phone_id)
        wanted = evolve(found, removed=False, connected=True, paired=found.paired or paired)
        if wanted != found:
            self._parts.logbook.note(self._phones.get(phone_id), Deed.ADDED, by)
            await self._phones.prefer(phone_id, wanted)

    def _known(self, device: str) -> Phone:
        return self._phones.named(device, self._phones.kept)

    def _chosen(self, phone: Phone) -> Preferences:
        return self._phones.preferences(phone.id)
