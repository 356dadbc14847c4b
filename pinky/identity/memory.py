"""What the gateway remembers across restarts, beside its clients. A `GatewayMemory`."""

import json
from collections.abc import Sequence

from attrs import asdict

from pinky.model.agents import Scope
from pinky.model.events import Notice
from pinky.model.money import SeenTotal
from pinky.model.verdicts import Question
from pinky.storage.database import Database, upsert
from pinky.storage.values import from_json, to_json


class StateMemory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def paused_phones(self) -> set[str]:
        rows = await self._database.query("SELECT id FROM phones WHERE paused")
        return {row["id"] for row in rows}

    async def set_paused(self, phone_id: str, paused: bool) -> None:
        await self._database.transaction(upsert("phones", {"id": phone_id, "paused": paused}))

    async def taken_over(self) -> dict[str, str]:
        rows = await self._database.query("SELECT * FROM phones WHERE taken_over_by <> ''")
        return {row["id"]: row["taken_over_by"] for row in rows}

    async def yielded(self) -> set[str]:
        rows = await self._database.query("SELECT id FROM phones WHERE yielded")
        return {row["id"] for row in rows}

    async def set_taken_over(self, phone_id: str, by: str, *, yielded: bool = False) -> None:
        row = {"id": phone_id, "taken_over_by": by, "yielded": yielded}
        await self._database.transaction(upsert("phones", row))

    async def task_apps(self) -> dict[str, tuple[tuple[str, ...], float | None]]:
        rows = await self._database.query("SELECT * FROM phones WHERE task_apps <> '[]'")
        return {
            row["id"]: (tuple(json.loads(row["task_apps"])), row["task_apps_lapse_at"])
            for row in rows
        }

    async def set_task_apps(
        self, phone_id: str, apps: tuple[str, ...], lapses_at: float | None
    ) -> None:
        row = {"id": phone_id, "task_apps": json.dumps(apps), "task_apps_lapse_at": lapses_at}
        await self._database.transaction(upsert("phones", row))

    async def ledger(self, since: float) -> dict[str, Question]:
        rows = await self._database.query("SELECT * FROM ledger WHERE at > :since", since=since)
        return {row["id"]: from_json(row["question"], Question) for row in rows}

    async def enter(self, key: str, question: Question, forget_before: float) -> None:
        await self._database.transaction(
            ("DELETE FROM ledger WHERE at <= :before", {"before": forget_before}),
            upsert("ledger", {"id": key, "at": question.at, "question": to_json(question)}),
        )

    async def strike(self, key: str) -> None:
        await self._database.execute("DELETE FROM ledger WHERE id = :id", id=key)

    async def totals(self) -> Sequence[SeenTotal]:
        rows = await self._database.query("SELECT total FROM totals")
        return [from_json(row["total"], SeenTotal) for row in rows]

    async def keep_total(self, total: SeenTotal, forget_before: float) -> None:
        key = json.dumps([total.phone_id, total.app_id])
        await self._database.transaction(
            ("DELETE FROM totals WHERE at <= :before", {"before": forget_before}),
            upsert("totals", {"id": key, "at": total.at, "total": to_json(total)}),
        )

    async def last_good(self, name: str) -> bytes | None:
        rows = await self._database.query("SELECT data FROM good_files WHERE id = :id", id=name)
        return rows[0]["data"] if rows else None

    async def keep_good(self, name: str, data: bytes, notice: Notice | None) -> None:
        notices = [upsert("notices", asdict(notice))] if notice else []
        await self._database.transaction(upsert("good_files", {"id": name, "data": data}), *notices)

    async def notices(self) -> Sequence[Notice]:
        return [
            Notice(**row) for row in await self._database.query("SELECT * FROM notices ORDER BY at")
        ]

    async def dismiss_notices(self, ids: Sequence[str]) -> None:
        await self._database.transaction(
            *(("DELETE FROM notices WHERE id = :id", {"id": each}) for each in ids)
        )

    async def set_scope(self, agent_id: str, scope: Scope) -> None:
        await self._database.execute(
            "UPDATE clients SET scope = :scope WHERE id = :id", scope=str(scope), id=agent_id
        )
