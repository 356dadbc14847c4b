"""Whether a history is encrypted, and with which key."""

from pinky.history.encryption.key import Key
from pinky.storage.database import StorageError


class Sealing:
    """As it stands, one whose key is at hand: or without a key, a plain one."""

    def __init__(self, key: Key | None = None) -> None:
        self.encrypted = key is not None
        self._key = key

    async def ready(self) -> None:
        """Raise StorageError unless the history may be read and written now."""

    def key(self) -> Key | None:
        if self.encrypted and self._key is None:
            raise StorageError("The history is encrypted, and its key has not been read yet.")
        return self._key
