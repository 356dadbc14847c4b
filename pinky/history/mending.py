"""Puts right the media that a crash or a full disk left unfinished."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from hashlib import sha256

from twisted.logger import Logger

from pinky.history.media import Media
from pinky.history.segments import forgetting
from pinky.storage.database import Database, Row, Statement
from pinky.threads import Overdue, Threads
from pinky.video.muxing import salvage

_DEADLINE = 10.0
_SCREENSHOT_OR_DRAFT = re.compile(r"\d+-\w+\.webp|\.[a-z0-9_]{8}")
_log = Logger()


async def remove_orphans(
    database: Database, media: Media, gateway_id: str, threads: Threads
) -> None:
    """A screenshot's file comes before its row, and without one no limit would count it.

    A task is weighed only after its last write, so those that have been need no look.
    """
    rows = await database.query(
        """SELECT tasks.id, path FROM tasks LEFT JOIN media ON task_id = tasks.id
           WHERE tasks.gateway = :gateway AND other_bytes IS NULL""",
        gateway=gateway_id,
    )
    paths = defaultdict(set)
    for row in rows:
        paths[row["id"]].add(row["path"])
    try:
        await threads.run(partial(_remove_all_but, media, paths), _DEADLINE)
    except (OSError, Overdue) as error:
        _log.warn("Unfinished screenshots could not be removed: {error}", error=error)


def _remove_all_but(media: Media, paths: Mapping[str, set[str]]) -> None:
    folders = (it for it in media.folder.glob("task_*") if it.name in paths) if paths else ()
    for folder in folders:
        for file in folder.iterdir():
            named = f"{folder.name}/{file.name}" in paths[folder.name]
            if not named and _SCREENSHOT_OR_DRAFT.fullmatch(file.name):
                file.unlink(missing_ok=True)


async def mend_video(database: Database, media: Media, gateway_id: str, threads: Threads) -> None:
    """Keep what can be played. Only while this gateway records nothing."""
    rows = await database.query(
        """SELECT segments.id, path, size, started_at, ended_at
           FROM segments JOIN media ON media.id = segments.id
           WHERE segments.gateway = :gateway AND growing = 1""",
        gateway=gateway_id,
    )
    for row in rows:
        try:
            statements = await threads.run(partial(_mend, media, row), _DEADLINE)
        except (OSError, Overdue) as error:
            _log.warn("{path} could not be mended: {error}", path=row["path"], error=error)
        else:
            await database.transaction(*statements)


def _mend(media: Media, row: Row) -> list[Statement]:
    try:
        found = media.read(row["path"])
    except OSError:
        if row["size"]:  # It had frames, so its disk may only be away.
            raise
        found = b""
    whole, seconds = salvage(found)
    if not whole:
        (media.folder / row["path"]).unlink(missing_ok=True)
        return forgetting(row["id"])
    if len(whole) < len(found):
        media.write(row["path"], whole)
    ended_at = row["started_at"] + seconds
    if len(whole) >= row["size"]:  # A still screen lasts on without frames.
        ended_at = max(ended_at, row["ended_at"])
    file = {"id": row["id"], "size": len(whole), "sha256": sha256(whole).hexdigest()}
    times = {"id": row["id"], "ended_at": ended_at}
    return [
        ("UPDATE media SET size = :size, sha256 = :sha256 WHERE id = :id", file),
        ("UPDATE segments SET ended_at = :ended_at, growing = 0 WHERE id = :id", times),
    ]
