"""Brings a person's own file to a phone: an app is installed, and the rest are downloads."""

import re

from twisted.internet.defer import CancelledError

from pinky.gateway.boundaries.files import Spool
from pinky.gateway.parts import Parts
from pinky.model.errors import PinkyError
from pinky.model.files import Sealed, plain_name
from pinky.model.history import Deed
from pinky.model.phones import Phone

_APPS = (".apk", ".ipa")
_CANCELLED = "It was cancelled on its way, and may or may not have arrived."


class Deliveries:
    """`by` names the person's client, for the record."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def expect(self, phone_id: str, name: str, size: int) -> Spool:
        self._parts.phones.driver(phone_id)  # Nobody uploads for a phone that is gone.
        return await self._parts.folders.spool(plain_name(name), size)

    async def deliver(self, phone_id: str, file: Sealed, by: str) -> str:
        """Return what became of it, in words for the person."""
        phone, logbook = self._parts.phones.get(phone_id), self._parts.logbook
        send = self._install if file.path.casefold().endswith(_APPS) else self._store
        try:
            return await send(phone, file, by)
        except (PinkyError, CancelledError) as error:
            why = _CANCELLED if isinstance(error, CancelledError) else to_a_person(error)
            logbook.note(phone, Deed.FAILED_TO_SEND, by, f"{file.path}: {why}")
            raise PinkyError(why) from None

    async def _store(self, phone: Phone, file: Sealed, by: str) -> str:
        """It changes no screen, so a task goes on."""
        name = await self._parts.phones.driver(phone.id).files.add_download(file)
        self._parts.logbook.note(phone, Deed.SENT_FILE, by, name)
        return f"Saved “{name}” in the Download folder of {phone.name}."

    async def _install(self, phone: Phone, file: Sealed, by: str) -> str:
        """It may close the app that a task is in, so it takes the phone over as any input does."""
        parts = self._parts
        packages = parts.phones.driver(phone.id).packages
        app = (await packages.inspect([file])).app
        if packages.is_pinky(app):
            raise PinkyError(f"“{file.path}” goes by Pinky's name. Pinky installs its own app.")
        parts.takeovers.used(phone.id, by, keep=True)
        try:
            await packages.install(app, [file])
        finally:
            if lease := parts.leases.on(phone.id):
                lease.memory.apps = None
        parts.logbook.note(phone, Deed.INSTALLED_APP, by, f"{app.name} ({app.id})")
        waits = lease and parts.takeovers.of(phone.id)
        more = " Its agent waits until you hand the phone back." if waits else ""
        return f"Installed “{app.name}” on {phone.name}.{more}"


def to_a_person(error: PinkyError) -> str:
    """Drivers word their refusals for an agent, who has tools and must ask the person."""
    text = re.sub(r"(?<=\.) [A-Z][^.\"]*\bphone_[a-z]+\b[^.\"]*\.$", "", str(error))
    text = re.sub(r"Ask the person to (\w)", lambda found: found[1].upper(), text)
    return text.replace(", and to ", ", and ").replace(", or tell the person", "")
