"""Checks a Postgres database and brings it up to date. This blocks."""

import re
from collections.abc import Sequence

from psycopg2.extensions import cursor as Cursor

from pinky.storage.engine import StorageError
from pinky.storage.migrations import check_format, check_tables, upgrade_from
from pinky.storage.postgres.scrubbing import keep_no_samples
from pinky.storage.postgres.server import Server

# An advisory lock. Writes share it, and an upgrade holds it alone.
SCHEMA_LOCK = int.from_bytes(b"pinky")
FORMAT = "SELECT COUNT(*) FROM migrations"

_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
_MADE_OR_DROPPED = re.compile(
    r"^(?:CREATE TABLE (\w+)|DROP TABLE (\w+)|ALTER TABLE (\w+) RENAME TO (\w+))", re.MULTILINE
)


def migrate(server: Server, scripts: Sequence[str]) -> None:
    """In one transaction. Of gateways that start together one upgrades, and the others wait."""
    with server.connect() as connection, connection.cursor() as cursor:
        if (encoding := connection.get_parameter_status("server_encoding")) != "UTF8":
            raise StorageError(
                f"The database of {server.title} is in {encoding}, which cannot hold all text. "
                "Make one with: createdb --encoding=UTF8 --template=template0"
            )
        cursor.execute(f"BEGIN; SELECT pg_advisory_xact_lock_shared({SCHEMA_LOCK})")
        if _examine(server, cursor, scripts) < len(scripts):
            cursor.execute(f"ROLLBACK; BEGIN; SELECT pg_advisory_xact_lock({SCHEMA_LOCK})")
            cursor.execute(upgrade_from(_examine(server, cursor, scripts), scripts))
            keep_no_samples(cursor, tables_of(scripts))
        cursor.execute("COMMIT")


def tables_of(scripts: Sequence[str]) -> set[str]:
    tables: set[str] = set()
    for made, dropped, old, new in _MADE_OR_DROPPED.findall("\n".join(scripts)):
        tables = (tables | {made, new}) - {dropped, old, ""}
    return tables


def _examine(server: Server, cursor: Cursor, scripts: Sequence[str]) -> int:
    """Return its format."""
    title = f"The database of {server.title}"
    cursor.execute(_TABLES)
    tables, version = {name for (name,) in cursor}, 0
    if "migrations" in tables:
        cursor.execute(FORMAT)
        ((version,),) = cursor
    if not version and tables & tables_of(scripts):
        raise StorageError(
            f"{title} has tables that Pinky did not make. Give Pinky a database of its own."
        )
    check_format(title, version, len(scripts))
    check_tables(title, tables, tables_of(scripts[:version]))
    return version
