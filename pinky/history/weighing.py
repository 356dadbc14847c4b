"""What tasks take on the disk. Each is measured once, so that no limit needs a scan of the steps.

A database's files do not say what is whose, and Postgres's do not shrink. So text is estimated.
"""

from pinky.history.removing import VIDEO
from pinky.storage.database import Database, Row, Statement

_BYTES_A_ROW = 450  # Its ids and times, and its entries in indexes.
_BYTES_A_CHARACTER = 2  # With its share of the search index.
_TEXT = " + ".join(
    f"LENGTH({column})"
    for column in ("arguments", "intent", "description", "judgements", "result", "touch")
)


async def weigh(database: Database, task_id: str) -> Statement:
    """Measure a task, and return what notes that down."""
    (its,) = await database.query(
        f"""SELECT * FROM
            (SELECT COUNT(*) AS steps, COALESCE(SUM({_TEXT}), 0) AS characters
             FROM steps WHERE task_id = :id) AS texts,
            (SELECT COUNT(*) AS files, SUM(CASE WHEN kind = :video THEN size END) AS video,
                    COALESCE(SUM(CASE WHEN kind <> :video THEN size END), 0) AS pictures
             FROM media WHERE task_id = :id) AS files""",
        id=task_id,
        video=VIDEO,
    )
    rows = 1 + its["steps"] + its["files"]
    other = its["pictures"] + rows * _BYTES_A_ROW + its["characters"] * _BYTES_A_CHARACTER
    return (
        "UPDATE tasks SET other_bytes = :other, video_bytes = :video WHERE id = :id",
        {"id": task_id, "other": other, "video": its["video"]},
    )


async def counted_bytes(database: Database, gateway_id: str) -> int:
    """Of a gateway's tasks that have been measured."""
    (row,) = await database.query(
        """SELECT COALESCE(SUM(other_bytes), 0) + COALESCE(SUM(video_bytes), 0) AS bytes
           FROM tasks WHERE gateway = :id""",
        id=gateway_id,
    )
    return int(row["bytes"])


async def measure(database: Database) -> Row:
    """The whole history, of every gateway."""
    (row,) = await database.query(
        """SELECT (SELECT COUNT(*) FROM tasks) AS tasks, (SELECT COUNT(*) FROM steps) AS steps,
                  COUNT(CASE WHEN kind <> :video THEN 1 END) AS screenshots,
                  COALESCE(SUM(size), 0) AS bytes,
                  COALESCE(SUM(CASE WHEN kind = :video THEN size END), 0) AS video_bytes
           FROM media""",
        video=VIDEO,
    )
    size = await database.size()
    return {**row, "bytes": row["bytes"] + size, "database_bytes": size, "engine": database.engine}
