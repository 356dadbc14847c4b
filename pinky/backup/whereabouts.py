"""Where a gateway's history is, and so what a backup or a restore has to say about it."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path

from attrs import evolve, frozen

from pinky.home import Home, write_private
from pinky.model.errors import PinkyError
from pinky.settings import Settings, load_settings

_KEY = (
    "The history is encrypted, and no backup can open it alone. It takes the key file or keyring "
    "of the gateway that made it, or the copy from `pinky history key export`."
)
_MEDIA_SETTING = re.compile(rb"^(\xef\xbb\xbf)?(?=media_folder\s*:)", re.MULTILINE | re.IGNORECASE)


@frozen
class Whereabouts:
    home: Home
    settings: Settings
    problem: str = ""

    @classmethod
    def of(cls, home: Home, flags: Mapping[str, str]) -> "Whereabouts":
        """A mistake in the settings file stops no backup."""
        given = load_settings(home.path / "no settings", flags)
        try:
            return cls(home, load_settings(home.settings, flags))
        except PinkyError as error:
            return cls(home, given, f"Only the data folder was looked at. {error}")

    @property
    def on_postgres(self) -> bool:
        return bool(self.settings.history_url)

    @property
    def media_elsewhere(self) -> Path | None:
        media = self.settings.media_folder
        return media if media and media.resolve() != self.home.media.resolve() else None

    def notes_on_backup(self, copy: Path | None) -> Iterator[str]:
        """`copy` is of the SQLite history, if there is one."""
        if self.problem:
            yield self.problem
        if self.on_postgres:
            media = self.media_elsewhere
            yield "The history is in Postgres, and not in this backup. Save it with pg_dump" + (
                f", and then copy {media}, which is not in it either." if media else "."
            )
        elif newest := _ask(copy, "SELECT path FROM media ORDER BY rowid DESC LIMIT 20"):
            media = self.media_elsewhere or self.home.media
            if not any((media / path).exists() for path in newest):
                yield (
                    f"The history's screenshots and video are not in {media}, and so not in this "
                    "backup. Name their folder with --media-folder."
                )
        yield from self._on_the_key(copy)

    def after_restore(self, *, history: bool) -> Iterator[str]:
        """A backup's media always lands in the data folder, so this points the settings there."""
        if self.on_postgres:
            yield (
                "The history is in the Postgres that history_url names, and was not touched. Do "
                "not run the gateway that this backup is of as well."
            )
        elif history and (media := self.media_elsewhere):
            done = "is now off" if self._turn_media_folder_off() else "must be turned off"
            yield (
                f"Screenshots and video are in the data folder's media/, so media_folder {done}. "
                f"To go on using {media}, move them there and set it."
            )
        if history or self.on_postgres:
            yield from self._on_the_key(self.home.history)

    def _turn_media_folder_off(self) -> bool:
        """Unless the file is laid out so that a # in front of one line would not do."""
        file = self.home.settings
        write_private(file, _MEDIA_SETTING.sub(rb"\1#", original := file.read_bytes()))
        wanted = Whereabouts(self.home, evolve(self.settings, media_folder=None))
        if not (done := Whereabouts.of(self.home, {}) == wanted):
            write_private(file, original)
        return done

    def _on_the_key(self, database: Path | None) -> Iterator[str]:
        sealed = _ask(database, "SELECT state FROM encryption WHERE state <> 'plain'")
        if sealed or (self.on_postgres and self.settings.encrypt_history):
            yield _KEY


def _ask(database: Path | None, sql: str) -> list[str]:
    """Nothing, from a history that is too old to have the table."""
    if database and database.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
            return [value for (value,) in connection.execute(sql)]
    return []
