"""What a client needs to offer a search's filters, and to say why one is slow."""

from pinky.history.store import Phones, SqlHistory
from pinky.storage.database import Row

LATEST_TASKS = 1000  # Those whose agents are named.


async def outline(history: SqlHistory, own: str, phones: Phones) -> Row:
    """`own` is this gateway's id. One who is limited to `phones` learns of no other gateway."""
    theirs, values = history.only(phones)
    query = history.database.query
    agents = await query(
        f"""SELECT DISTINCT agent FROM (
                SELECT agent FROM tasks WHERE {theirs} ORDER BY started_at DESC LIMIT :most
            ) AS latest""",
        most=LATEST_TASKS,
        **values,
    )
    (waiting,) = await query(
        f"""SELECT COUNT(*) AS tasks FROM search_backlog JOIN tasks ON tasks.id = task_id
            WHERE {theirs}""",
        **values,
    )
    gateways = await query("SELECT id, name FROM gateways ORDER BY name, id")
    encrypted = history.sealing.encrypted
    return {
        "gateways": [dict(each) for each in gateways if phones is None or each["id"] == own],
        "agents": sorted((each["agent"] for each in agents), key=str.casefold),
        "encrypted": encrypted,
        "unindexed": 0 if encrypted else waiting["tasks"],
    }
