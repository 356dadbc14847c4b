"""Copies a SQLite history and its media to Postgres, and checks the copy.

See docs/running/migrating.md.
"""

import hashlib
import os
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from importlib.resources import files
from pathlib import Path

from attrs import frozen
from filelock import FileLock, Timeout
from psycopg2.extensions import cursor as Cursor

from pinky.backup.archive import Progress
from pinky.backup.tables import BATCH, Table, tables_in
from pinky.home import Home
from pinky.identity.authority import Authority
from pinky.model.errors import PinkyError
from pinky.storage.migrations import check_format, damage_in, format_of, scripts, upgrade_from
from pinky.storage.postgres import schema
from pinky.storage.postgres.server import Server
from pinky.storage.scratch import BACKUP, scratch_folder
from pinky.storage.sqlite import open_untouched
from pinky.storage.stamps import stamp

Stage = Callable[[str, int], AbstractContextManager[Progress]]  # Takes a label and a length.

_MIGRATIONS = files("pinky.history") / "migrations"
_STANDING = "SELECT state, CASE WHEN state = 'plain' THEN '' ELSE key_id END FROM encryption"


@frozen(kw_only=True)
class Moved:
    earlier: bool  # The rows had been moved before, and were left as they are now.
    encrypted: bool
    rows: dict[str, int]  # By table.
    files: int
    missing_files: int
    damaged_files: int


def move(home: Home, url: str, old_media: Path, media: Path, stage: Stage) -> Moved:
    server = Server(url)
    with _opened(home) as source, server.connect() as connection, connection.cursor() as target:
        schema.migrate(server, scripts(_MIGRATIONS, "postgres"))
        standing = _agree_on_encryption(source, target)
        tables, signs = tables_in(source), stamp(home.history)
        gateway_id = Authority.open(home.authority, time.time()).gateway_id
        noted = "SELECT 1 FROM moved_histories WHERE id = %s AND stamp = %s"
        target.execute(noted, (gateway_id, signs))
        # Copying again would bring back what has been wiped or has expired since.
        if not (earlier := bool(target.fetchall())):
            total = sum(table.count for table in tables)
            with stage(f"Copying {total:,} rows", total) as progress:
                _copy_rows(source, target, tables, standing, progress)
            with stage("Checking them", total) as progress:
                _check_rows(source, target, tables, progress)
        count = next(table.count for table in tables if table.name == "media")
        with stage(f"Copying and checking {count:,} files", count) as progress:
            found = _copy_media(source, target, (old_media, home.media), media, progress)
        target.execute(
            """INSERT INTO moved_histories (id, stamp, media) VALUES (%s, %s, %s)
               ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp""",
            (gateway_id, signs, str(home.media if old_media == media else old_media)),
        )
        target.execute(f"ANALYZE {', '.join(table.name for table in tables)}")
    return Moved(
        earlier=earlier,
        encrypted=standing[0] == "encrypted",
        rows={table.name: table.count for table in tables},
        files=found["whole"] + found["damaged"],
        missing_files=found["missing"],
        damaged_files=found["damaged"],
    )


@contextmanager
def _opened(home: Home) -> Iterator[sqlite3.Connection]:
    """In today's format, which an older one gets in a copy. No gateway starts meanwhile."""
    if not (home.history.exists() and home.authority.exists()):
        raise PinkyError(
            f"{home.path} holds no SQLite history. Run this on the gateway's machine as its "
            "user, or set PINKY_HOME to its data folder."
        )
    known = scripts(_MIGRATIONS)
    try:
        with ExitStack() as stack:
            stack.enter_context(FileLock(home.lock, blocking=False, mode=0o600))
            source = stack.enter_context(closing(open_untouched(home.history)))
            version = format_of(source)
            check_format(home.history, version, len(known))
            if damage := damage_in(source):
                raise sqlite3.DatabaseError(damage.splitlines()[-1])
            if version < len(known):
                scratch = stack.enter_context(scratch_folder(home.path, BACKUP))
                copy = stack.enter_context(closing(sqlite3.connect(scratch / home.history.name)))
                source.backup(copy)
                copy.executescript(f"BEGIN; {upgrade_from(version, known)} COMMIT;")
                source = copy
            source.text_factory = lambda data: data.decode(errors="replace")
            yield source
    except Timeout:
        raise PinkyError("Stop the gateway first, so that its history holds still.") from None
    except sqlite3.Error as error:
        raise PinkyError(
            f"{home.history} cannot be read: {error}. Check the disk and its free space, or "
            "restore a backup."
        ) from None


def _agree_on_encryption(source: sqlite3.Connection, target: Cursor) -> tuple[str, str]:
    """A history is plain or under one key throughout. An empty one takes on the source's."""
    state, key_id = source.execute(_STANDING).fetchone()
    if state not in ("plain", "encrypted"):
        raise PinkyError(
            f"The history is still {state}. Finish that with `pinky history {state[:-3]}` first."
        )
    if state == "encrypted":
        target.execute(
            """UPDATE encryption SET state = %s, key_id = %s, wrapped_key = %s WHERE state = 'plain'
               AND NOT EXISTS (SELECT FROM tasks UNION ALL SELECT FROM happenings)""",
            source.execute("SELECT state, key_id, wrapped_key FROM encryption").fetchone(),
        )
    _check_standing(target, (state, key_id))
    return state, key_id


def _check_standing(target: Cursor, standing: tuple[str, str]) -> None:
    target.execute(f"{_STANDING} FOR SHARE")
    if (theirs := target.fetchall()[0]) != standing:
        how = "under another key" if theirs[0] == standing[0] else theirs[0]
        raise PinkyError(
            f"This history is {standing[0]}, and the one in Postgres is {how}. Run `pinky history "
            "decrypt` for each that is encrypted, migrate, and then encrypt the whole again."
        )


def _copy_rows(
    source: sqlite3.Connection,
    target: Cursor,
    tables: Sequence[Table],
    standing: tuple[str, str],
    progress: Progress,
) -> None:
    for table in tables:
        for rows in table.batches(source):
            target.execute(f"BEGIN; SELECT pg_advisory_xact_lock_shared({schema.SCHEMA_LOCK})")
            _check_standing(target, standing)
            table.put(target, rows)
            target.execute("COMMIT")
            progress(len(rows))


def _check_rows(
    source: sqlite3.Connection, target: Cursor, tables: Sequence[Table], progress: Progress
) -> None:
    for table in tables:
        for rows in table.batches(source):
            if lacking := table.lacking(target, rows):
                raise PinkyError(
                    f"The copy is not right: in {table.name}, Postgres lacks {lacking[0][0]!r} or "
                    "has other values for it. Keep using SQLite, and run this again. If that row "
                    "is another gateway's, wipe its task on one side."
                )
            progress(len(rows))


def _copy_media(
    source: sqlite3.Connection,
    target: Cursor,
    old_folders: Sequence[Path],
    media: Path,
    progress: Progress,
) -> Counter[str]:
    found: Counter[str] = Counter()
    listed = source.execute("SELECT id, path, sha256 FROM media")
    while rows := listed.fetchmany(BATCH):
        target.execute("SELECT id FROM media WHERE id = ANY (%s)", ([row[0] for row in rows],))
        kept = {each for (each,) in target}
        for media_id, path, recorded in rows:
            if media_id in kept:
                found[_copy_file(path, recorded, old_folders, media)] += 1
            progress(1)
    if hasattr(os, "sync"):  # To wait for each file would take hours.
        os.sync()
    return found


def _copy_file(path: str, recorded: str, old_folders: Sequence[Path], media: Path) -> str:
    """Return whether the original was whole, damaged or missing."""
    inside = not Path(path).anchor and ".." not in Path(path).parts
    places = (folder / path for folder in (*old_folders, media) if inside)
    if (original := next(filter(Path.is_file, places), None)) is None:
        return "missing"
    copy, digest = media / path, _digest(original)
    if not (copy.exists() and (copy.samefile(original) or _digest(copy) == digest)):
        for folder in (media, copy.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy.touch(mode=0o600)
        shutil.copyfile(original, copy)
        if _digest(copy) != digest:
            raise PinkyError(
                f"{copy} differs from {original}. Check that disk, and run this again."
            )
    # A sealed digest cannot be read without the key, and a crash leaves a video without one.
    return "damaged" if len(recorded) == len(digest) and recorded != digest else "whole"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
