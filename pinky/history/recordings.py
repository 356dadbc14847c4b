"""Reads back what was recorded of a task."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile
from typing import Any

from pinky.model.media import Codec
from pinky.model.recordings import Gap, Reason, Segment, Timeline
from pinky.storage.database import Database, Row

MOST_MARKERS = 20_000  # So that they fit in one message.


class Recordings:
    """It does not ask who may see a task."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def timeline(self, task_id: str) -> Timeline:
        rows = await self._database.query(
            """SELECT path, size, started_at, ended_at, codec, width, height
               FROM segments LEFT JOIN media ON media.id = segments.id
               WHERE segments.task_id = :id AND ended_at > started_at ORDER BY started_at""",
            id=task_id,
        )
        cuts = await self._database.query(
            """SELECT cuts.started_at, reason, ended_at FROM cuts JOIN tasks ON tasks.id = task_id
               WHERE task_id = :id ORDER BY cuts.started_at, cuts.id""",
            id=task_id,
        )
        if rows and await self._began_in_time(task_id, rows[0]["started_at"]):
            cuts = list(dropwhile(partial(_is_warming_up, rows[0]["started_at"]), cuts))
        kept = (Segment(**row | {"codec": Codec(row["codec"])}) for row in rows if row["path"])
        return Timeline(
            tuple(kept),
            tuple(_gaps(cuts, [row["started_at"] for row in rows])),
            expired=any(row["path"] is None for row in rows),
        )

    async def describe(self, task_id: str) -> dict[str, Any]:
        timeline = await self.timeline(task_id)
        steps = await self._database.query(
            "SELECT id, number, started_at FROM steps WHERE task_id = :id ORDER BY number LIMIT :n",
            id=task_id,
            n=MOST_MARKERS if timeline.segments else 0,
        )

        def second(time: float) -> float:
            return round(timeline.second_of(time), 3)

        return {
            "duration": round(timeline.duration, 3),
            "size": sum(each.size for each in timeline.segments),
            "markers": [
                {"step": row["id"], "number": row["number"], "second": second(row["started_at"])}
                for row in steps
            ],
            "gaps": [
                {
                    "second": second(gap.started_at),
                    "started_at": gap.started_at,
                    "ended_at": gap.ended_at,
                    **_explained(gap.reason),
                }
                for gap in timeline.gaps
            ],
            "missing": timeline.why_none and _explained(timeline.why_none),
        }

    async def _began_in_time(self, task_id: str, at: float) -> bool:
        """Whether the video has the first step."""
        missed = "SELECT 1 AS missed FROM steps WHERE task_id = :id AND ended_at < :at LIMIT 1"
        return not await self._database.query(missed, id=task_id, at=at)


def _is_warming_up(until: float, cut: Row) -> bool:
    return cut["started_at"] < until and cut["reason"] in (Reason.UNKNOWN, Reason.NO_VIDEO)


def _gaps(cuts: Sequence[Row], resumptions: Sequence[float]) -> Iterator[Gap]:
    """Each lasts until the next cut, the next segment or the task's end."""
    for place, cut in enumerate(cuts, 1):
        start = cut["started_at"]
        resumed = bisect_left(resumptions, start)
        following = cuts[place : place + 1]
        ends = [*resumptions[resumed : resumed + 1], *(it["started_at"] for it in following)]
        last = cut["ended_at"] and max(start, cut["ended_at"])
        yield Gap(started_at=start, ended_at=min(ends, default=last), reason=Reason(cut["reason"]))


def _explained(reason: Reason) -> dict[str, str]:
    return {"reason": reason, "words": reason.words}
