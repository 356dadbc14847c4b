"""Which credentials are saved, and for which apps. A `CredentialNames`."""

from collections.abc import Sequence

from attrs import asdict

from pinky.gateway.rules.credentials import SavedCredential
from pinky.storage.database import Database, upsert


class CredentialMemory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> Sequence[SavedCredential]:
        rows = await self._database.query(
            "SELECT name, app_id, app_name, web FROM credentials ORDER BY id"
        )
        return [SavedCredential(**{**row, "web": bool(row["web"])}) for row in rows]

    async def keep(self, credential: SavedCredential) -> None:
        row = {"id": credential.id, **asdict(credential)}
        await self._database.transaction(upsert("credentials", row))

    async def drop(self, credential: SavedCredential) -> None:
        await self._database.execute("DELETE FROM credentials WHERE id = :id", id=credential.id)
