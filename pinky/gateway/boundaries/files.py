"""What the gateway needs to move files and install apps.

Every path is relative to the shared folder, with `/` between its names.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from pinky.model.files import Build, Listing, Sealed, Version
from pinky.model.phones import App


class PhoneFiles(Protocol):
    """The phone's `Pinky/` folder."""

    async def listing(self) -> Listing: ...

    async def digests(self, sizes: Mapping[str, int]) -> dict[str, str]:
        """The SHA-256 of each of these files that can be read."""

    async def fetch(self, path: str, write: Callable[[bytes], None]) -> bool:
        """Call `write` off the reactor with each piece. False if the file cannot be read."""

    async def send(self, file: Sealed, replacing: str | None) -> bool:
        """Whole or not at all. False unless the path is free or has the digest `replacing`."""

    async def add_download(self, file: Sealed) -> str:
        """Put a person's file among the phone's downloads, over no other. Return its name there."""


class Packages(Protocol):
    """Whatever changes the phone refuses as `Driver.send` does."""

    @property
    def cautions(self) -> Sequence[str]:
        """For the card of every install and uninstall."""

    async def inspect(self, files: Sequence[Sealed]) -> Build:
        """Refuse what is not one signed app for this kind of phone. Nothing is sent."""

    async def find(self, app_id: str) -> App | None:
        """An installed app, with or without an icon."""

    async def is_system(self, app: App) -> bool: ...

    def is_pinky(self, app: App) -> bool: ...

    async def install(self, app: App, files: Sequence[Sealed]) -> None: ...

    async def uninstall(self, app: App) -> None: ...

    async def stop(self, app: App) -> None: ...


class Arrival(Protocol):
    """A file on its way into a local folder, where it shows whole or not at all."""

    def write(self, data: bytes) -> None:
        """It blocks."""

    async def append(self, data: bytes) -> None: ...

    async def replace(self) -> Version:
        """Take the place of whatever has that path."""

    async def settle(self, replacing: str | None) -> tuple[Version, str | None]:
        """A file in its place that lacks the digest `replacing` moves to the path returned."""

    async def close(self) -> None: ...


class Reading(Protocol):
    @property
    def size(self) -> int: ...

    async def read(self) -> bytes:
        """The next piece. Nothing at the end."""

    def close(self) -> None: ...


class Folder(Protocol):
    """The twin, on the gateway, of one phone's folder. A bad path is a `Refusal`."""

    @property
    def location(self) -> str: ...

    async def listing(self) -> Listing: ...

    async def versions(self, paths: Collection[str]) -> dict[str, Version]:
        """Of those that are still there."""

    async def expect(self, path: str, size: int) -> Arrival:
        """Raise `NoRoom`, now or once more than `size` has come, rather than pass a limit."""

    async def open(self, path: str) -> Reading: ...

    async def remove(self, path: str) -> None: ...

    async def seal(self, path: str) -> Sealed: ...

    async def discard(self, files: Sequence[Sealed]) -> None: ...

    async def agreed(self) -> dict[str, Version]:
        """Each file as it was when both sides last had the same."""

    async def agree(self, versions: Mapping[str, Version]) -> None: ...


class Spool(Protocol):
    """A person's file on its way through the gateway. No agent can reach it."""

    async def append(self, data: bytes) -> None: ...

    async def seal(self) -> Sealed: ...

    async def close(self) -> None:
        """Remove it."""


class Folders(Protocol):
    def of(self, phone_id: str) -> Folder: ...

    async def spool(self, name: str, size: int) -> Spool:
        """Raise `NoRoom` for a file that is too large."""
