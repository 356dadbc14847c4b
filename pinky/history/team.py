"""This gateway among those that share its database."""

from pathlib import Path
from typing import NamedTuple

from pinky.home import write_private
from pinky.model.checks import Check, Health
from pinky.model.history import Outcome
from pinky.storage.database import Database
from pinky.threads import Overdue, Threads

MARK_PREFIX = "team-of-"

_DEADLINE = 5.0
_MARK = b"Gateways that share a history know their media folder by this file. Leave it here.\n"


class News(NamedTuple):
    changed: bool
    wiped: bool


class Team:
    def __init__(
        self, database: Database, gateway_id: str, name: str, media: Path, threads: Threads
    ) -> None:
        self._database = database
        self._id = gateway_id
        self._name = name
        self._media = media
        self._threads = threads
        self._others: dict[str, int] = {}  # How often each has told of changes.
        self._wipes = 0  # Of all the others.
        self._at_work: set[tuple[str, int]] = set()  # Those with a running task, and that count.

    async def join(self) -> None:
        await self._database.execute(
            """INSERT INTO gateways (id, name) VALUES (:id, :name)
               ON CONFLICT (id)
               DO UPDATE SET name = excluded.name, changes = gateways.changes + 1""",
            id=self._id,
            name=self._name,
        )

    async def news(self) -> News:
        """What the other gateways have done since this was last asked."""
        rows = await self._database.query(
            "SELECT id, changes, wipes FROM gateways WHERE id <> :id", id=self._id
        )
        before, self._others = self._others, {row["id"]: row["changes"] for row in rows}
        wipes, self._wipes = self._wipes, sum(row["wipes"] for row in rows)
        return News(changed=self._others != before, wiped=self._wipes != wipes)

    async def tell_of_change(self) -> None:
        if self._others:
            await self._database.execute(
                "UPDATE gateways SET changes = changes + 1 WHERE id = :id", id=self._id
            )

    async def fallen_silent(self) -> list[str]:
        """Those that had a running task when this was last asked, and have told nothing since."""
        rows = await self._database.query(
            """SELECT id, changes FROM gateways
               WHERE id <> :id AND id IN (SELECT gateway FROM tasks WHERE outcome = :running)""",
            id=self._id,
            running=Outcome.RUNNING,
        )
        before, self._at_work = self._at_work, {(row["id"], row["changes"]) for row in rows}
        return [gateway_id for gateway_id, _ in before & self._at_work]

    async def examine_media(self, *, try_writing: bool) -> Check:
        """The first gateway on a Postgres database leaves a mark there, for each to look for."""
        try:
            if self._database.engine == "postgres":
                mark, founder = await self._mark()
                if not await self._threads.run(mark.exists, _DEADLINE):
                    return self._broken(
                        f"is not the one that {founder!r} began this history with, so screenshots "
                        "and recordings will be missing",
                        "Mount that folder and name it in media_folder. If this is the right one, "
                        f"make an empty file {mark.name} in it.",
                    )
            if try_writing:
                await self._threads.run(self._try_writing, _DEADLINE)
        except (OSError, Overdue) as error:
            why = getattr(error, "strerror", None) or "it does not answer"
            return self._broken(f"cannot be written: {why}", "Free some space, or fix its owner.")
        return Check("media_folder", Health.OK, f"It is {self._media}.")

    async def _mark(self) -> tuple[Path, str]:
        founder = "SELECT gateway, name FROM founder JOIN gateways ON gateways.id = gateway"
        if not (rows := await self._database.query(founder)):
            await self._threads.run(lambda: write_private(self._path(self._id), _MARK), _DEADLINE)
            await self._database.execute(
                "INSERT INTO founder VALUES (1, :id) ON CONFLICT DO NOTHING", id=self._id
            )
            rows = await self._database.query(founder)
        return self._path(rows[0]["gateway"]), rows[0]["name"]

    def _path(self, founder: str) -> Path:
        return self._media / f"{MARK_PREFIX}{founder}"

    def _try_writing(self) -> None:
        trial = self._media / f"trial-of-{self._id}"
        write_private(trial, bytes(4096))
        trial.unlink()

    def _broken(self, finding: str, fix: str) -> Check:
        return Check(
            "media_folder", Health.BROKEN, f"The media folder {self._media} {finding}.", fix
        )
