"""Stores records, and keeps those that the database could not take until it can."""

from collections.abc import Callable, Sequence

from attrs import define
from twisted.logger import Logger

from pinky.storage.database import Database, Statement, StorageError, Unavailable

MOST_RECORDS = 1000
MOST_CHARACTERS = 8 * 1024**2

_log = Logger()
_REFUSED = "Pinky does nothing that it cannot record. Tell the person, and try again later."


@define(eq=False)
class _Record:
    statements: Sequence[Statement]
    finished: bool
    failure: str | None = None  # None during its first try.

    @property
    def characters(self) -> int:
        values = (value for _, each in self.statements for value in each.values())
        return sum(len(value) for value in values if isinstance(value, str))


class Backlog:
    """Only a record's latest form is ever tried again, so none lands over a newer one."""

    def __init__(self, database: Database) -> None:
        self.closed: str | None = None  # Why nothing may be written yet.
        self.stored = 0  # How many writes have succeeded.
        self.on_failure: Callable[[], object] = lambda: None
        self._database = database
        self._owed: dict[str, _Record] = {}
        self._unfinished: set[str] = set()  # In the database, as under way.

    @property
    def waiting(self) -> int:
        return len(self._failed())

    @property
    def under_way(self) -> bool:
        """Whether the database shows a task or a step of this gateway's as going on."""
        return bool(self._unfinished)

    @property
    def failure(self) -> str | None:
        return next((record.failure for record in self._failed().values()), None)

    async def store(self, key: str, *statements: Statement, finished: bool = True) -> None:
        """Raise StorageError unless it is stored now. Then it will be later, if there is room."""
        record = self._owed[key] = _Record(statements, finished)
        try:
            await self._write(key, record)
        except StorageError as error:
            self._keep(key, record, str(error))
            raise type(error)(f"{error} {_REFUSED}") from None
        except BaseException:
            self._forget(key, record)
            raise

    async def catch_up(self) -> None:
        """A record that the database rejects, although it can be read, is given up."""
        if self.waiting:
            await self._database.query("SELECT 1")
        for key, record in self._failed().items():
            if self._owed.get(key) is not record:
                continue
            try:
                await self._write(key, record)
            except Unavailable as error:
                record.failure = str(error)
                return
            except StorageError as error:
                _log.error("The history will not take {key}: {why}", key=key, why=str(error))
                self._forget(key, record)

    async def _write(self, key: str, record: _Record) -> None:
        if self.closed:
            raise Unavailable(self.closed)
        await self._database.transaction(*record.statements)
        self.stored += 1
        self._forget(key, record)
        if not record.finished:
            self._unfinished.add(key)

    def _keep(self, key: str, record: _Record, failure: str) -> None:
        """What ends a stored record always has room: there are only a few for each phone."""
        record.failure = failure
        failed = self._failed().values()
        if key not in self._unfinished and (
            len(failed) > MOST_RECORDS or sum(it.characters for it in failed) > MOST_CHARACTERS
        ):
            _log.error("The history is too far behind to keep {key}.", key=key)
            self._forget(key, record)
        self.on_failure()

    def _forget(self, key: str, record: _Record) -> None:
        if self._owed.get(key) is record:
            del self._owed[key]
            self._unfinished.discard(key)

    def _failed(self) -> dict[str, _Record]:
        return {key: record for key, record in self._owed.items() if record.failure}
