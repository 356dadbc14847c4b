"""Copies of the history in the data folder, besides the one in use. Everything here blocks."""

import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from attrs import frozen

from pinky.history.encryption.files import MAGIC
from pinky.history.encryption.standing import State, peek_at_standing
from pinky.history.team import MARK_PREFIX
from pinky.home import Home
from pinky.model.keeping import Remnant
from pinky.storage import scratch
from pinky.storage.database import Row
from pinky.storage.stamps import stamp

_DELETE_SQLITE = (
    "Unless `pinky history migrate` has yet to move it, delete it and the files whose names begin "
    "with its name."
)


@frozen
class Leftovers:
    home: Home
    media: Path  # The folder in use.
    on_postgres: bool

    def has_other_history(self) -> bool:
        return self.on_postgres and self.home.history.exists()

    def owns_media(self) -> bool:
        """Whether no other history can have files in the media folder."""
        left_postgres = not self.on_postgres and any(self.media.glob(f"{MARK_PREFIX}*"))
        return self._is_in_use(self.home.media) and not (self.has_other_history() or left_postgres)

    def remove(self, moved: Row | None, kept: Collection[str]) -> list[Remnant]:
        """`moved` is what `pinky history migrate` noted of this gateway's history.sqlite.

        `kept` are the ids of the tasks that the history still has.
        """
        remnants = []
        folders = {self.home.media}
        if moved and self.has_other_history() and moved["stamp"] == stamp(self.home.history):
            self._remove_moved(Path(moved["media"]), kept)
            folders.add(Path(moved["media"]))
        if self.has_other_history():
            what = f"{self.home.history} holds a history that is not known to be in Postgres."
            remnants.append(Remnant(what, _DELETE_SQLITE))
        for folder in sorted(folders):
            if not self._is_in_use(folder) and any(folder.glob("task_*")):
                what = f"{folder} holds media from before media_folder was set."
                remnants.append(Remnant(what, self._move_or_delete))
        if not self.remove_backups():
            remnants.append(
                Remnant("A backup is under way, and holds what was wiped.", "Delete it.")
            )
        return remnants

    def in_plain(self) -> Iterator[Remnant]:
        """Those that encrypting the history does not reach."""
        self.remove_backups()
        if self.has_other_history():
            standing = peek_at_standing(self.home.history)
            if not standing or standing.state is not State.ENCRYPTED:
                what = f"{self.home.history} holds an earlier history, which is not encrypted."
                yield Remnant(what, _DELETE_SQLITE)
        if not self._is_in_use(self.home.media):
            for path in islice(self.home.media.glob("task_*/*.webp"), 1):
                with path.open("rb") as file:
                    if file.read(len(MAGIC)) != MAGIC:
                        what = f"{self.home.media} holds earlier media, which is not encrypted."
                        yield Remnant(what, self._move_or_delete)

    def remove_backups(self) -> bool:
        """What killed ones left. Return whether none is under way."""
        return scratch.remove_abandoned(self.home.path, scratch.BACKUP)

    @property
    def _move_or_delete(self) -> str:
        return f"Move to {self.media} the folders that it lacks and you want, and delete the rest."

    def _is_only_copy(self, folder: Path, kept: Collection[str]) -> bool:
        """As when media_folder names another folder than the files were moved to."""
        return folder.name in kept and not (self.media / folder.name).is_dir()

    def _remove_moved(self, media: Path, kept: Collection[str]) -> None:
        if not self._is_in_use(media):
            with closing(sqlite3.connect(self.home.history)) as old:
                for folder in media.glob("task_*"):
                    its = old.execute("SELECT 1 FROM tasks WHERE id = ?", [folder.name]).fetchall()
                    if its and not self._is_only_copy(folder, kept):
                        shutil.rmtree(folder)
        # The database last, as it is how this is taken up again.
        for path in sorted(self.home.path.glob(f"{self.home.history.name}*"), reverse=True):
            path.unlink()

    def _is_in_use(self, media: Path) -> bool:
        with suppress(OSError):
            return media.samefile(self.media)
        return media == self.media
