"""Whether a history is encrypted, and with which key."""

from collections.abc import Sequence

from pinky.history.encryption.key import Key
from pinky.storage.database import Statement


class Sealing:
    """For a history whose key is at hand, or without one a plain history. See `Gatekeeper`."""

    def __init__(self, key: Key | None = None) -> None:
        self.encrypted = key is not None
        self._key = key

    async def ready(self) -> None:
        """Raise StorageError unless the history may be read and written now."""

    async def doubt(self) -> None:
        """As `ready`, after a sign that another machine has encrypted or decrypted it."""

    def guards(self) -> Sequence[Statement]:
        """What each transaction begins with."""
        return ()

    def key(self) -> Key | None:
        """Raise StorageError while that is not known. Any thread may ask."""
        return self._key
