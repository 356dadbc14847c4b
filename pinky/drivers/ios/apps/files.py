"""An iPhone has no folder that its apps and a computer share."""

from collections.abc import Callable, Mapping

from pinky.model.errors import Refusal, Status
from pinky.model.files import Listing, Sealed

_NO_FOLDER = "An iPhone has no shared folder for Pinky's files. Use AirDrop or iCloud Drive."


class NoFiles:
    async def listing(self) -> Listing:
        raise Refusal(Status.UNSUPPORTED, _NO_FOLDER)

    async def digests(self, sizes: Mapping[str, int]) -> dict[str, str]:
        raise Refusal(Status.UNSUPPORTED, _NO_FOLDER)

    async def fetch(self, path: str, write: Callable[[bytes], None]) -> bool:
        raise Refusal(Status.UNSUPPORTED, _NO_FOLDER)

    async def send(self, file: Sealed, replacing: str | None) -> bool:
        raise Refusal(Status.UNSUPPORTED, _NO_FOLDER)

    async def add_download(self, file: Sealed) -> str:
        raise Refusal(Status.UNSUPPORTED, _NO_FOLDER)
