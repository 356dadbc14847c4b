"""What is remembered of each phone. A `PhoneMemory`."""

from pinky.storage.database import Database, upsert


class KnownPhones:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def paused_phones(self) -> set[str]:
        return {
            row["id"] for row in await self._database.query("SELECT id FROM phones WHERE paused")
        }

    async def set_paused(self, phone_id: str, paused: bool) -> None:
        await self._database.transaction(upsert("phones", {"id": phone_id, "paused": paused}))
