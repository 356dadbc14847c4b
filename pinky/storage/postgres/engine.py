"""Postgres, with one connection that writes and a few that read, each made when it is needed."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import psycopg2
from twisted.internet.defer import DeferredSemaphore, ensureDeferred
from twisted.internet.defer import TimeoutError as DeferredTimeout

from pinky.model.keeping import Remnant
from pinky.storage.engine import DEADLINE, LONG_DEADLINE, Row, Statement, Unavailable, Values
from pinky.storage.migrations import check_format, scripts
from pinky.storage.postgres import schema, scrubbing
from pinky.storage.postgres.link import Link
from pinky.storage.postgres.server import SESSION, Server
from pinky.threads import Threads

T = TypeVar("T")


class Postgres:
    name = "postgres"
    reads_apart = True

    def __init__(self, reactor: Any, url: str, migrations: Traversable, readers: int) -> None:
        self._reactor = reactor
        self._server = Server(url)
        self.title = self._server.title
        self._scripts = scripts(migrations, self.name)
        self._lookups = Threads(reactor, f"The name lookup for {self.title}", 1)
        self._upgrades = Threads(reactor, self.title, 1)
        self._maintenance = Threads(reactor, self.title, 1)
        self._migrated = False
        self._writer = _Pool(reactor, 1)
        self._readers = _Pool(reactor, readers)
        self._own_lock = secrets.randbits(63)

    def migrate(self) -> None:
        """This blocks. If the server is down now, it is done once the server answers."""
        if not self._migrated:
            schema.migrate(self._server, self._scripts)
            self._migrated = True

    async def read(self, sql: str, values: Values, deadline: float) -> list[Row]:
        async with self._using(self._readers, f"SET {_timeout(deadline)}") as link:
            return await link.rows(sql, values)

    async def write(self, statements: Sequence[Statement], deadline: float) -> list[int]:
        """One that is given up before its COMMIT goes out never lands.

        After that it holds this gateway's own lock, for which the next one waits.
        """
        begin = f"""BEGIN; SET LOCAL {_timeout(deadline)};
                    SELECT pg_advisory_xact_lock({self._own_lock}),
                           pg_advisory_xact_lock_shared({schema.SCHEMA_LOCK})"""
        async with self._using(self._writer, begin) as link:
            changed = [await link.run(*each) for each in statements]
            await link.run("COMMIT")
            return changed

    async def size(self) -> int:
        sql = """SELECT SUM(pg_total_relation_size(CAST(name AS regclass))) AS size
                 FROM unnest(:tables) AS name"""
        (row,) = await self.read(sql, {"tables": list(schema.tables_of(self._scripts))}, DEADLINE)
        return int(row["size"])

    async def maintain(self, work: Callable[[Any], T]) -> T:
        def run() -> T:
            self.migrate()
            with self._server.connect() as connection:
                return work(connection)

        return await self._maintenance.run(run, LONG_DEADLINE)

    async def scrub(self) -> list[Remnant]:
        return await self.maintain(lambda it: scrubbing.scrub(it, schema.tables_of(self._scripts)))

    async def close(self) -> None:
        async with self._writer.link():  # After the writes that were asked.
            self._readers.close()
            self._writer.close()

    @asynccontextmanager
    async def _using(self, pool: "_Pool", opening: str) -> AsyncIterator[Link]:
        async with pool.link() as link:
            try:
                version = await self._begin(link, f"{opening}; {schema.FORMAT}")
                check_format(f"The database of {self.title}", version, len(self._scripts))
                yield link
            except BaseException as error:
                link.close()  # Which rolls back.
                if isinstance(error, psycopg2.Error):
                    raise self._server.failed(error) from None
                raise

    async def _begin(self, link: Link, sql: str) -> int:
        """Return the database's format. A link may have died unnoticed since its last use."""
        if link.open:
            with suppress(psycopg2.Error):
                return int((await link.rows(sql))[0]["count"])
            link.close()
        try:
            await ensureDeferred(self._connect(link)).addTimeout(
                self._server.connect_seconds, self._reactor
            )
        except psycopg2.Error as error:
            raise self._server.not_connected(error) from None
        except DeferredTimeout:
            raise Unavailable(f"{self.title} cannot be reached: it does not answer.") from None
        if not self._migrated:
            await self._upgrades.run(self.migrate, LONG_DEADLINE)
        await link.run(SESSION)
        return int((await link.rows(sql))[0]["count"])

    async def _connect(self, link: Link) -> None:
        await link.connect(await self._lookups.run(self._server.resolved, LONG_DEADLINE))


class _Pool:
    """Lends its links in the order asked."""

    def __init__(self, reactor: Any, size: int) -> None:
        self._links = [Link(reactor) for _ in range(size)]
        self._free = list(self._links)
        self._turns = DeferredSemaphore(size)

    @asynccontextmanager
    async def link(self) -> AsyncIterator[Link]:
        async with self._turns:
            link = self._free.pop()
            try:
                yield link
            finally:
                self._free.append(link)

    def close(self) -> None:
        for link in self._links:
            link.close()


def _timeout(seconds: float) -> str:
    """A little past our own deadline, so that the server stops what nobody waits for."""
    return f"statement_timeout = {int(seconds * 1000) + 500}"
