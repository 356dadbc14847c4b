"""Keeps what can be played of the video that a crash or a full disk left unfinished."""

from functools import partial
from hashlib import sha256

from twisted.logger import Logger

from pinky.history.media import Media
from pinky.history.segments import forgetting
from pinky.storage.database import Database, Row, Statement
from pinky.threads import Overdue, Threads
from pinky.video.muxing import salvage

_DEADLINE = 10.0
_log = Logger()


async def mend_video(database: Database, media: Media, gateway_id: str, threads: Threads) -> None:
    """Only while this gateway records nothing."""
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
