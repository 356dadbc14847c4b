"""Gets deleted rows out of Postgres's files, and says where it could not. This blocks."""

import time
from collections.abc import Collection, Iterator
from typing import Any

from psycopg2 import errors
from psycopg2.extensions import connection as Connection
from psycopg2.extensions import cursor as Cursor

from pinky.model.keeping import WIPE_AGAIN, Remnant
from pinky.storage.engine import StorageError

PATIENCE = 5.0  # Seconds, for each thing that another client holds.

# The planner needs samples of these, and they hold nothing from a screen or a person.
_SAMPLED = r"^(id|\w+_id|gateway|device|outcome|status|state|kind|tool)$"
_PRIVATE_COLUMNS = """
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    JOIN pg_type ON pg_type.oid = atttypid LEFT JOIN pg_index ON indexrelid = attrelid
    WHERE COALESCE(indrelid, attrelid) = ANY (%(tables)s::regclass[])
      AND attnum > 0 AND COALESCE(indkey[attnum - 1], 0) = 0
      AND typcategory NOT IN ('N', 'B') AND attname !~ %(sampled)s"""
_OLDER_READERS = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) <= %(xid8)s::xid8 OR EXISTS (
        SELECT FROM (
            SELECT backend_xmin FROM pg_stat_activity WHERE usesysid IS NOT NULL
                AND COALESCE(datname, current_database()) = current_database()
            UNION ALL SELECT xmin FROM pg_replication_slots
        ) AS readers (oldest) WHERE age(oldest) >= age(xid(%(xid8)s::xid8)))"""
_SEGMENTS = "SELECT MIN(name), MAX(name) FROM pg_ls_waldir() WHERE name ~ '^[0-9A-F]{24}$'"


def keep_no_samples(cursor: Cursor, tables: Collection[str]) -> None:
    """ANALYZE would copy values to pg_statistic, which only a superuser can empty."""
    cursor.execute(
        f"""SELECT CASE WHEN indrelid IS NULL
                THEN format('ALTER TABLE %%s ALTER %%I', attrelid::regclass, attname)
                ELSE format('ALTER INDEX %%s ALTER %%s', attrelid::regclass, attnum) END
            {_PRIVATE_COLUMNS} AND attstattarget IS DISTINCT FROM 0""",
        {"tables": list(tables), "sampled": _SAMPLED},
    )
    for (alter,) in cursor.fetchall():
        cursor.execute(f"{alter} SET STATISTICS 0")


def scrub(connection: Connection, tables: Collection[str]) -> list[Remnant]:
    with connection.cursor() as cursor:
        role = _value(cursor, "SELECT quote_ident(current_user)")
        return [
            *_await_older_readers(cursor),
            *_rewrite(cursor, tables, role),
            *_clear_samples(cursor, tables),
            *_overwrite_wal(cursor, role),
            *_copies_elsewhere(cursor, role),
        ]


def _await_older_readers(cursor: Cursor) -> Iterator[Remnant]:
    """Even VACUUM FULL keeps a deleted row that somebody could still see."""
    now = _value(cursor, "SELECT pg_current_xact_id()::text")
    deadline = time.monotonic() + PATIENCE
    while _value(cursor, _OLDER_READERS, xid8=now):
        if time.monotonic() > deadline:
            yield Remnant(
                "Postgres keeps the deleted rows for a transaction or a replica that began "
                "reading before the wipe.",
                f"Let it end; pg_stat_activity and pg_replication_slots show it. {WIPE_AGAIN}",
            )
            return
        time.sleep(0.02)


def _rewrite(cursor: Cursor, tables: Collection[str], role: str) -> Iterator[Remnant]:
    """With their indexes and long values."""
    cursor.execute("SET lock_timeout = '250ms'")  # Every gateway's steps queue behind the wait.
    skipped = [table for table in sorted(tables) if not _vacuum(cursor, table)]
    if skipped:
        yield Remnant(
            f"Postgres's files keep the deleted rows, as {role} does not own {', '.join(skipped)}.",
            f"As a superuser, run ALTER TABLE … OWNER TO {role} for each. {WIPE_AGAIN}",
        )


def _vacuum(cursor: Cursor, table: str) -> bool:
    """Return whether it was done: Postgres skips another's table with only a warning."""
    file = "SELECT pg_relation_filenode(%(table)s)"
    before, deadline = _value(cursor, file, table=table), time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            cursor.execute(f"VACUUM FULL {table}")
        except (errors.LockNotAvailable, errors.DeadlockDetected):
            time.sleep(0.1)
        else:
            return bool(_value(cursor, file, table=table) != before)
    raise StorageError(f"Another program, such as pg_dump, holds the table {table}.")


def _clear_samples(cursor: Cursor, tables: Collection[str]) -> Iterator[Remnant]:
    """There are some only if an administrator has turned them on."""
    values: dict[str, Any] = {"tables": list(tables), "sampled": _SAMPLED}
    sampled = f"""SELECT COUNT(*) FROM pg_stats WHERE schemaname = current_schema()
                  AND (tablename, attname) IN (SELECT relname, attname {_PRIVATE_COLUMNS})"""
    if not _value(cursor, sampled, **values):
        return
    try:
        cursor.execute(
            f"""DELETE FROM pg_statistic
                WHERE (starelid, staattnum) IN (SELECT attrelid, attnum {_PRIVATE_COLUMNS})""",
            values,
        )
    except errors.InsufficientPrivilege:
        yield Remnant(
            "pg_statistic holds samples of the history's text.",
            "As a superuser, delete its rows for Pinky's tables, and run VACUUM FULL pg_statistic. "
            + WIPE_AGAIN,
        )
    else:
        yield from _await_older_readers(cursor)
        _vacuum(cursor, "pg_statistic")


def _overwrite_wal(cursor: Cursor, role: str) -> Iterator[Remnant]:
    """A checkpoint renames old segments for later use, bytes and all. A switch zeroes one."""
    try:
        cursor.execute(_SEGMENTS)
        last = _switch(cursor)
        cursor.execute("CHECKPOINT")
    except errors.InsufficientPrivilege:
        yield Remnant(
            "Postgres's write-ahead log holds the wiped rows until the server overwrites them, as "
            f"{role} may not clear it.",
            f"As a superuser, in this database: GRANT pg_checkpoint, pg_monitor TO {role}; "
            f"GRANT EXECUTE ON FUNCTION pg_switch_wal() TO {role}. {WIPE_AGAIN}",
        )
        return
    cursor.execute(_SEGMENTS)
    ((oldest, newest),) = cursor.fetchall()
    while _switch(cursor) < newest:
        pass
    if oldest <= last:
        yield Remnant(
            "Postgres keeps old segments of its write-ahead log, which hold the wiped rows.",
            "Set wal_keep_size to 0, and let its archiving and replication slots catch up. "
            + WIPE_AGAIN,
        )


def _switch(cursor: Cursor) -> str:
    """Return the name of the segment that this ended."""
    cursor.execute("SELECT pg_current_xact_id()")  # One with no record in it is not switched.
    return str(_value(cursor, "SELECT pg_walfile_name(pg_switch_wal())"))


def _copies_elsewhere(cursor: Cursor, role: str) -> Iterator[Remnant]:
    def setting(name: str) -> Any:
        return _value(cursor, "SELECT setting FROM pg_settings WHERE name = %(name)s", name=name)

    if setting("archive_mode") != "off":
        yield Remnant(
            "Postgres archives its write-ahead log, which holds the wiped rows.",
            "Take a new base backup, then delete the older ones and their archives.",
        )
    replicas = (
        "SELECT EXISTS (SELECT FROM pg_stat_replication UNION SELECT FROM pg_replication_slots)"
    )
    if _value(cursor, replicas):
        yield Remnant(
            "Postgres has a replica, whose own write-ahead log holds the wiped rows.",
            "Make the replica anew from the primary.",
        )
    logging = {
        "log_statement = none": setting("log_statement") in ("mod", "all"),
        "log_min_duration_statement = -1": setting("log_min_duration_statement") != "-1",
        "log_min_duration_sample = -1": setting("log_min_duration_sample") != "-1",
        "log_transaction_sample_rate = 0": float(setting("log_transaction_sample_rate")) > 0,
        "log_min_error_statement = panic": setting("log_min_error_statement") != "panic",
    }
    if changes := [change for change, needed in logging.items() if needed]:
        only = " that failed" if changes == ["log_min_error_statement = panic"] else ""
        commands = "; ".join(f"ALTER ROLE {role} SET {change}" for change in changes)
        yield Remnant(
            f"Postgres's own log may quote a write{only}.",
            f"Delete the server's old logs. To stop it quoting, as a superuser: {commands}.",
        )


def _value(cursor: Cursor, sql: str, **values: object) -> Any:
    cursor.execute(sql, values or None)
    return cursor.fetchall()[0][0]
