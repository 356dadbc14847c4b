"""Encrypts or decrypts all that a history holds. Cut off at any point, it goes on from there."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from attrs import evolve

from pinky.history.encryption.columns import BLANKS, SEALED
from pinky.history.encryption.files import MAGIC, PIECE_BYTES, Damaged, SealedFile, Sealer
from pinky.history.encryption.key import Key
from pinky.history.encryption.standing import Standing, State, read_standing
from pinky.history.media import count_absent
from pinky.history.search.index import empty_index
from pinky.keys import Unsealable
from pinky.model.keeping import WIPE_AGAIN, Remnant
from pinky.storage.database import Database, Row, Statement, StorageError, Unavailable
from pinky.storage.engine import LONG_DEADLINE
from pinky.threads import Threads

T = TypeVar("T")
Progress = Callable[[float], object]  # From 0 to 1.

_ROWS_AT_ONCE = 100
_ROWS_PER_FOLDER = 100  # Which take about as long.
_TABLES = sorted(SEALED)
_BUSY_SECONDS = 15 * 60


class Converter:
    """It takes the bare database, which nothing else may use meanwhile."""

    def __init__(self, database: Database, media: Path, threads: Threads) -> None:
        self._database = database
        self._media = media
        self._threads = threads
        self.damaged = 0  # Texts and files that could not be decrypted, and stay as they were.
        self.remnants: list[Remnant] = []  # What stays as it was before.

    async def begin(self, old: Standing, new: Standing, gateway_id: str, now: float) -> Standing:
        """From here on, a gateway that still runs can write nothing."""
        if await self._database.query(
            """SELECT id FROM tasks WHERE outcome = 'running' AND gateway <> :gateway
               AND COALESCE((SELECT MAX(started_at) FROM steps WHERE task_id = tasks.id),
                            started_at) > :since LIMIT 1""",
            gateway=gateway_id,
            since=now - _BUSY_SECONDS,
        ):
            raise StorageError(
                "Another gateway has a task running in this history. Stop every other gateway "
                "before it is encrypted or decrypted. After a crash, wait 15 minutes."
            )
        # Waits for the writes that have passed their guard.
        lock: list[Statement] = (
            [("LOCK TABLE encryption", {})] if self._database.engine == "postgres" else []
        )
        return await self._advance(old, new, first=lock)

    async def finish(self, standing: Standing, key: Key, progress: Progress) -> Standing:
        """Of a history that is converted already, it does only what was out of reach before."""
        encrypting = standing.state.ends_encrypted
        folders = await self._on_disk(lambda: sorted(self._media.glob("task_*/")))
        done, rows = await self._count(standing)
        total = rows + len(folders) * _ROWS_PER_FOLDER + 1
        while standing.state in (State.ENCRYPTING, State.DECRYPTING):
            table, batch = await self._next_rows(standing)
            if not batch:
                break
            changes = [self._change(table, row, key, encrypting) for row in batch]
            further = evolve(standing, done_table=table, done_id=batch[-1]["id"])
            standing = await self._advance(standing, further, then=changes)
            done += len(batch)
            progress(done / total)
        for number, folder in enumerate(folders, 1):
            for path in await self._on_disk(partial(_files_in, folder)):
                await self._on_disk(partial(self._convert, path, key, encrypting))
            progress((rows + number * _ROWS_PER_FOLDER) / total)
        self.remnants = await self._out_of_reach("encrypt" if encrypting else "decrypt")
        if encrypting:
            await empty_index(self._database)
            remnants = await self._database.scrub()
            self.remnants += [_reworded(each) for each in remnants if rows]
        # A plain history goes on naming its key, in case a file was out of reach.
        last = State.ENCRYPTED if encrypting else State.PLAIN
        await self._advance(standing, ended := Standing(last, key.id, standing.wrapped_key))
        progress(1)
        return ended

    async def _out_of_reach(self, command: str) -> list[Remnant]:
        rows = await self._database.query(
            "SELECT id FROM tasks WHERE EXISTS (SELECT 1 FROM media WHERE task_id = tasks.id)"
        )
        count = await self._on_disk(lambda: count_absent(self._media, (it["id"] for it in rows)))
        what = f"The screenshots and video of {count} of the tasks were not in {self._media}."
        fix = f"Mount it or move them there, stop the gateway, and run `pinky history {command}`."
        return [Remnant(what, fix)] if count else []

    async def _advance(
        self,
        old: Standing,
        new: Standing,
        first: Sequence[Statement] = (),
        then: Sequence[Statement] = (),
    ) -> Standing:
        """Return where the history then stands, which another gateway may have decided."""
        try:
            await self._database.transaction(*first, old.become(new), *then)
        except Unavailable:
            raise
        except StorageError:
            if (found := await read_standing(self._database)) == old:
                raise
            if found.state.ends_encrypted != new.state.ends_encrypted:
                raise StorageError(
                    "Another machine is converting the history. Try again."
                ) from None
            return found
        return new

    async def _count(self, standing: Standing) -> tuple[int, int]:
        """How many rows are done, and how many there are."""
        done = total = 0
        for table in _TABLES:
            (row,) = await self._database.query(
                f"""SELECT COUNT(*) AS total, COUNT(CASE WHEN id <= :id THEN 1 END) AS early
                    FROM {table}""",
                id=standing.done_id,
            )
            total += row["total"]
            if table <= standing.done_table:
                done += row["early" if table == standing.done_table else "total"]
        return done, total

    async def _next_rows(self, standing: Standing) -> tuple[str, list[Row]]:
        for table in (each for each in _TABLES if each >= standing.done_table):
            if rows := await self._database.query(
                f"""SELECT id, {", ".join(SEALED[table])} FROM {table}
                    WHERE id > :id ORDER BY id LIMIT {_ROWS_AT_ONCE}""",
                id=standing.done_id if table == standing.done_table else "",
            ):
                return table, rows
        return "", []

    def _change(self, table: str, row: Row, key: Key, encrypting: bool) -> Statement:
        convert = key.seal_text if encrypting else key.open_text
        for column in SEALED[table]:
            if row[column] is not None and row[column] not in BLANKS:
                try:
                    row[column] = convert(row[column], column)
                except Unsealable:
                    self.damaged += 1
        columns = ", ".join(f"{name} = :{name}" for name in SEALED[table])
        return f"UPDATE {table} SET {columns} WHERE id = :id", row

    def _convert(self, path: Path, key: Key, encrypting: bool) -> None:
        name = path.relative_to(self._media).as_posix()
        # Another gateway may be at the same work, and its copies come and go.
        with suppress(FileNotFoundError), ExitStack() as stack:
            file = stack.enter_context(path.open("rb"))
            if not (start := file.read(len(MAGIC))) or (start == MAGIC) == encrypting:
                return
            file.seek(0)
            if path.name.startswith("."):  # What a crash left of a write.
                stack.close()
                path.unlink()
                return
            with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as copy:
                stack.callback(Path(copy.name).unlink, missing_ok=True)
                try:
                    copy.writelines((_sealed if encrypting else _opened)(file, key, name))
                except Damaged:
                    self.damaged += 1
                    return
                copy.flush()
                os.fsync(copy.fileno())
            file.close()
            Path(copy.name).replace(path)

    async def _on_disk(self, work: Callable[[], T]) -> T:
        try:
            return await self._threads.run(work, LONG_DEADLINE)
        except OSError as error:
            raise Unavailable(f"The history's media cannot be converted: {error}.") from None


def _reworded(remnant: Remnant) -> Remnant:
    """The database speaks of a wipe."""
    what = re.sub("the (wiped|deleted) rows", "the plain text", remnant.what)
    again = "Then stop the gateway, and run `pinky history encrypt`."
    return Remnant(what.replace("the wipe", "encrypting"), remnant.fix.replace(WIPE_AGAIN, again))


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.is_file()]


def _sealed(file: IO[bytes], key: Key, name: str) -> Iterator[bytes]:
    sealer = Sealer(key, name, whole=True)
    yield sealer.header
    while data := file.read(PIECE_BYTES):
        yield from sealer.pieces(data)
    yield sealer.end()


def _opened(file: IO[bytes], key: Key, name: str) -> Iterator[bytes]:
    with SealedFile(file, key, name) as plain:
        while data := plain.read(PIECE_BYTES):
            yield data
