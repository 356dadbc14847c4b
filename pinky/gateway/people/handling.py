"""A person's own use of a phone: watching it, steering it and unlocking it."""

import json

from attrs import evolve

from pinky.gateway.boundaries.drivers import Mirror
from pinky.gateway.boundaries.pictures import Thumbnailer
from pinky.gateway.boundaries.stores import Vault
from pinky.gateway.parts import Parts
from pinky.gateway.people.glances import Glances
from pinky.gateway.people.shared_reads import SharedReads
from pinky.model.device import Details
from pinky.model.errors import PinkyError
from pinky.model.history import Deed
from pinky.model.phones import Feature, Phone
from pinky.model.pins import check_pin
from pinky.model.steering import Finger, Phase, Steering
from pinky.screen import quote


def pin_name(phone_id: str) -> str:
    return f"pin/{phone_id}"


class Handling:
    """`by` names the person's client, for the record."""

    def __init__(self, parts: Parts, vault: Vault, thumbnailer: Thumbnailer) -> None:
        self._parts = parts
        self._phones = parts.phones
        self._vault = vault
        self._glances = Glances(parts.clock, parts.phones, thumbnailer)
        self._details = SharedReads(parts.clock, lambda it: parts.phones.driver(it).details())
        self._unlocking: set[str] = set()

    def mirror(self, device: str) -> Mirror:
        return self._phones.driver(self._phones.named(device).id).mirror

    async def screenshot(self, device: str, width: int) -> bytes:
        """A WebP with nothing covered."""
        return await self._glances.take(self._phones.named(device).id, width)

    async def details(self, device: str) -> Details:
        return await self._details.get(self._phones.named(device).id)

    def take_over(self, device: str, by: str) -> None:
        self._parts.takeovers.begin(self._phones.named(device).id, by)

    async def steer(self, device: str, input: Steering, by: str) -> None:
        mirror = self._in_hand(device, by)
        if isinstance(input, Finger):
            phone_id, down = self._phones.named(device).id, input.phase is not Phase.UP
            self._parts.sharing.finger(phone_id, input.pointer, down=down)
        await mirror.steer(input)

    def fingers_lifted(self, phone_id: str) -> None:
        self._parts.sharing.fingers_lifted(phone_id)

    async def set_clipboard(self, device: str, text: str, by: str) -> None:
        await self._in_hand(device, by).set_clipboard(text)

    async def save_pin(self, device: str, pin: str, by: str) -> None:
        phone = self._phones.named(device)
        if Feature.PIN in phone.lacks:
            raise PinkyError(
                f"Pinky cannot enter a passcode on {quote(phone.name)}, so keeps none."
            )
        check_pin(pin)
        saved = {"pin": pin, "mark": self._phones.driver(phone.id).mirror.mark}
        if not saved["mark"]:
            raise PinkyError(
                "This phone gives no id of its own, so Pinky could not tell it from another that "
                "claims its serial. Use `pinky phones unlock --ask` instead."
            )
        await self._vault.write(pin_name(phone.id), json.dumps(saved))
        await self._has_pin(phone, True)
        self._parts.logbook.note(phone, Deed.SAVED_PIN, by)

    async def forget_pin(self, device: str, by: str) -> None:
        phone = self._phones.named(device, self._phones.remembered)
        await self._has_pin(phone, False)
        await self._vault.erase(pin_name(phone.id))
        self._parts.logbook.note(phone, Deed.FORGOT_PIN, by)

    async def unlock(self, device: str, by: str, pin: str | None = None) -> None:
        """With the saved PIN, unless one is given for this once."""
        phone = self._phones.named(device)
        if phone.id in self._unlocking:
            raise PinkyError(f"{quote(phone.name)} is being unlocked already.")
        self._unlocking.add(phone.id)
        try:
            await self._unlock(phone, pin)
        except PinkyError as error:
            self._parts.logbook.note(phone, Deed.FAILED_TO_UNLOCK, by, str(error))
            raise
        finally:
            self._unlocking.discard(phone.id)
        self._parts.logbook.note(phone, Deed.UNLOCKED, by)
        self._phones.saw_lock(phone.id, False)

    async def _unlock(self, phone: Phone, given: str | None) -> None:
        mirror, pin = self._phones.driver(phone.id).mirror, given
        if given is not None:
            check_pin(given)
        elif self._phones.preferences(phone.id).has_pin:
            pin = await self._saved_pin(phone, mirror)
        if await mirror.unlock(pin):
            return
        if given is not None:
            raise PinkyError("The phone did not take that PIN.")
        # More tries with it could lock the owner out, or wipe the phone.
        await self._has_pin(phone, False)
        await self._vault.erase(pin_name(phone.id))
        raise PinkyError(
            "The phone did not take the saved PIN, so Pinky has forgotten it. "
            "Save the right one in the console's Settings, or with `pinky phones pin`."
        )

    async def _saved_pin(self, phone: Phone, mirror: Mirror) -> str | None:
        stored = await self._vault.read(pin_name(phone.id))
        saved: dict[str, str] = json.loads(stored or "{}")
        # adb proves the computer to the phone, but not the phone to the computer.
        if saved and saved["mark"] != mirror.mark:
            raise PinkyError(
                f"What answers as {quote(phone.name)} is not the phone that the PIN was saved for, "
                "or has been reset since. If it is yours, save the PIN again."
            )
        return saved.get("pin")

    async def _has_pin(self, phone: Phone, has_pin: bool) -> None:
        chosen = self._phones.preferences(phone.id)
        await self._phones.prefer(phone.id, evolve(chosen, has_pin=has_pin))

    def _in_hand(self, device: str, by: str) -> Mirror:
        """The agent is stopped first, so that its input and the person's never mix."""
        mirror = self.mirror(device)
        self._parts.takeovers.used(self._phones.named(device).id, by)
        return mirror
