"""Copies of the history in the data folder, besides the one in use. Everything here blocks."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from attrs import frozen

from pinky.home import Home
from pinky.model.keeping import Remnant
from pinky.storage import scratch
from pinky.storage.database import Row
from pinky.storage.stamps import stamp


@frozen
class Leftovers:
    home: Home
    media: Path  # The folder in use.
    on_postgres: bool

    def has_other_history(self) -> bool:
        return self.on_postgres and self.home.history.exists()

    def owns_media(self) -> bool:
        """Whether no other history can have files in the media folder."""
        return self._is_in_use(self.home.media) and not self.has_other_history()

    def remove(self, moved: Row | None) -> list[Remnant]:
        """`moved` is what `pinky history migrate` noted of this gateway's history.sqlite."""
        if moved and self.has_other_history() and moved["stamp"] == stamp(self.home.history):
            self._remove_moved(Path(moved["media"]))
        return list(self._remnants())

    def remove_backups(self) -> bool:
        """What killed ones left. Return whether none is under way."""
        return scratch.remove_abandoned(self.home.path, scratch.BACKUP)

    def _remove_moved(self, media: Path) -> None:
        if not self._is_in_use(media):
            with closing(sqlite3.connect(self.home.history)) as old:
                for folder in media.glob("task_*"):
                    if old.execute("SELECT 1 FROM tasks WHERE id = ?", [folder.name]).fetchall():
                        shutil.rmtree(folder)
        # The database last, as it is how this is taken up again.
        for path in sorted(self.home.path.glob(f"{self.home.history.name}*"), reverse=True):
            path.unlink()

    def _remnants(self) -> Iterator[Remnant]:
        if self.has_other_history():
            yield Remnant(
                f"{self.home.history} holds a history that is not known to be in Postgres.",
                "Delete it and the files whose names begin with its name, or first move it with "
                "`pinky history migrate`.",
            )
        if not self._is_in_use(self.home.media) and any(self.home.media.glob("task_*")):
            yield Remnant(
                f"{self.home.media} holds media from before media_folder was set.",
                "Delete that folder.",
            )
        if not self.remove_backups():
            yield Remnant("A backup is under way, and holds what was wiped.", "Delete it.")

    def _is_in_use(self, media: Path) -> bool:
        with suppress(OSError):
            return media.samefile(self.media)
        return media == self.media
