"""Brings a phone's folder and its local twin into line. Nothing here deletes a file."""

from collections.abc import Sequence

from pinky.gateway.boundaries.files import Folder, PhoneFiles
from pinky.model.errors import Refusal, Status
from pinky.model.files import Listing, Sealed, Spellings, Version
from pinky.screen import quote

_DELETED = "deleted on the phone; upload it again to send it back"
_OVERTAKEN = "not sent: the phone now has something else under that name"


class Syncing:
    """One pass. It tells which side changed a file by how both last had it."""

    def __init__(self, folder: Folder) -> None:
        self.notes: dict[str, str] = {}  # What became of each file that is not simply the same.
        self.to_send: dict[str, str | None] = {}  # With the digest of the copy that it replaces.
        self._folder = folder
        self._agreed: dict[str, Version] = {}

    async def fetch(self, phone: PhoneFiles) -> None:
        """Take what is new on the phone, and find what is new here."""
        theirs, ours = await phone.listing(), await self._folder.listing()
        for side, listing in (("on the phone", theirs), ("here", ours)):
            self.notes |= {path: f"ignored {side}: {why}" for path, why in listing.ignored.items()}
        local, agreed = await self._folder.versions(ours.sizes), await self._folder.agreed()
        shared = {path: size for path, size in theirs.sizes.items() if path in local}
        digests = await phone.digests(shared)
        self._agreed = {path: version for path, version in agreed.items() if path in local}
        self._find_new(local, theirs)
        try:
            for path, size in sorted(theirs.sizes.items()):
                before = self._agreed[path].digest if path in self._agreed else None
                if path in local and digests.get(path) == local[path].digest:
                    self._agreed[path] = local[path]
                elif before and digests.get(path) == before:
                    self.to_send[path] = before
                else:
                    await self._fetch(phone, path, size, before)
        finally:
            await self._folder.agree(self._agreed)

    async def send(self, phone: PhoneFiles, files: Sequence[Sealed]) -> None:
        sent = 0
        try:
            for file in files:
                if await phone.send(file, self.to_send[file.path]):
                    self._agreed[file.path], self.notes[file.path] = file.version, "sent"
                    sent += 1
                else:
                    self.notes[file.path] = _OVERTAKEN
        except Refusal as refusal:
            if not sent:
                raise
            message = f"{sent} of {len(files)} files were copied. phone_files sends the rest."
            raise Refusal(Status.UNCERTAIN, f"{message} Then: {refusal}") from None
        finally:
            await self._folder.agree(self._agreed)

    def _find_new(self, local: dict[str, Version], theirs: Listing) -> None:
        spellings = Spellings([*theirs.sizes, *theirs.ignored])
        for path in local.keys() - theirs.sizes.keys() - theirs.ignored.keys():
            if self._agreed.get(path) == local[path]:
                self.notes[path] = _DELETED
            elif other := spellings.in_the_way_of(path):
                self.notes[path] = f"not sent: the phone has {quote(other)}"
            else:
                self.to_send[path] = None

    async def _fetch(self, phone: PhoneFiles, path: str, size: int, before: str | None) -> None:
        try:
            arrival = await self._folder.expect(path, size)
            try:
                if not await phone.fetch(path, arrival.write):
                    self.notes[path] = "not fetched: the phone would not give it"
                    return
                self._agreed[path], aside = await arrival.settle(before)
            finally:
                await arrival.close()
        except Refusal as refusal:
            if refusal.status is not Status.INVALID_ARGUMENTS:
                raise
            self.notes[path] = f"not fetched: {refusal}"
            return
        self.notes[path] = "fetched"
        if aside:
            self.notes[path] += f"; both sides had changed it, so yours is now {quote(aside)}"
            self.to_send[aside] = None
