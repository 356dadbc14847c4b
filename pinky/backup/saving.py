"""Writes a backup, whether or not the gateway runs."""

import json
import os
import sqlite3
import tarfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from fnmatch import fnmatchcase
from gzip import GzipFile
from io import BytesIO
from pathlib import Path
from typing import IO

from attrs import define

from pinky import __version__
from pinky.backup.archive import (
    ADB,
    ADB_FILES,
    DATA,
    END,
    MANIFEST,
    NOT_CONTENT,
    Manifest,
    Progress,
)
from pinky.backup.whereabouts import Whereabouts
from pinky.home import Home
from pinky.model.errors import PinkyError
from pinky.storage.migrations import damage_in
from pinky.storage.scratch import BACKUP, scratch_folder

_TASKS = "task_*"


@define
class Snapshot:
    """Copies of the databases, and the other files that were there just after."""

    manifest: Manifest
    files: dict[str, Path]  # By their names in the archive.
    skipped: list[Path]  # Links and the like, below the top of the folder.
    notes: list[str]  # On what else it takes to get the history back.

    def write(self, out: IO[bytes], progress: Progress) -> None:
        count = 0
        # The lightest packing: most bytes are screenshots, which are packed already.
        with (
            GzipFile(filename="", fileobj=out, mode="wb", compresslevel=1) as packed,
            tarfile.open(fileobj=packed, mode="w|") as tar,
        ):
            self._add_text(tar, MANIFEST, self.manifest.encode())
            for name, path in self.files.items():
                # The gateway replaces a file in one step, so one that is open stays whole.
                with suppress(FileNotFoundError), path.open("rb") as file:
                    status = os.fstat(file.fileno())
                    entry = _entry(name, status.st_size, status.st_mtime)
                    tar.addfile(entry, _Watched(file, progress))
                    count += 1
            self._add_text(tar, END, json.dumps({"files": count}).encode())

    def _add_text(self, tar: tarfile.TarFile, name: str, data: bytes) -> None:
        tar.addfile(_entry(name, len(data), self.manifest.created_at), BytesIO(data))


@define
class _Watched:
    file: IO[bytes]
    progress: Progress

    def read(self, size: int = -1) -> bytes:
        data = self.file.read(size)
        if len(data) < size:
            raise PinkyError(f"{self.file.name} shrank while it was read. Run the backup again.")
        self.progress(len(data))
        return data


@contextmanager
def take_snapshot(
    where: Whereabouts, adb: Path, now: float, *, history: bool
) -> Iterator[Snapshot]:
    home, media = where.home, where.media_elsewhere
    if not home.state.exists() or home.restoring.exists():
        raise PinkyError(
            f"{home.path} holds no gateway's data. Run this on the gateway's machine as its "
            "user, or set PINKY_HOME to its data folder."
        )
    left_out = _left_out(home, history=history)
    whole = history and not where.on_postgres  # A team's folder goes with its database.
    if media and media.is_relative_to(home.path) and (whole or not history):
        left_out += ((media.relative_to(home.path) / _TASKS).as_posix(),)
    # In the data folder, which is private, and has room where a container's /tmp has not.
    with scratch_folder(home.path, BACKUP) as scratch:
        files, skipped = {}, []
        # These first: a screenshot is on the disk before the history names it.
        for database in sorted(home.path.glob("*.sqlite")):
            if not _matches(database.name, left_out):
                files[f"{DATA}/{database.name}"] = _copy(database, scratch)
        for path in _walk(home.path, "", (*left_out, "*.sqlite")):
            if path.is_file() and (path.parent == home.path or not path.is_symlink()):
                files[f"{DATA}/{path.relative_to(home.path).as_posix()}"] = path
            elif os.path.lexists(path):
                skipped.append(path)
        if media and whole:
            for path in media.glob(f"{_TASKS}/*"):
                if path.is_file() and not path.is_symlink():
                    files[f"{DATA}/{home.media.name}/{path.relative_to(media).as_posix()}"] = path
        files |= {f"{ADB}/{name}": adb / name for name in ADB_FILES if (adb / name).is_file()}
        size = sum(map(_size, files.values()))
        manifest = Manifest(pinky=__version__, created_at=now, history=whole, size=size)
        notes = where.notes_on_backup(files.get(f"{DATA}/{home.history.name}")) if history else ()
        yield Snapshot(manifest, files, skipped, list(notes))


def _left_out(home: Home, *, history: bool) -> tuple[str, ...]:
    """Patterns for the top of the folder. Whatever they do not name is kept."""
    passing = (home.address, home.owner_link, home.log.parent, home.scrcpy_server)
    return (
        *(path.name for path in passing),
        *("*.lock", "twistd.pid", "twistd.log*", f"{BACKUP}*", *NOT_CONTENT),
        *("*.sqlite-wal", "*.sqlite-shm", "*.sqlite-journal", f"{home.files.name}/unfinished"),
        *(() if history else (f"{home.history.name}*", home.media.name)),
    )


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    """A star stops at a slash, so that a person's `files/…/Cargo.lock` is kept."""
    return any(name.count("/") == it.count("/") and fnmatchcase(name, it) for it in patterns)


def _walk(folder: Path, prefix: str, left_out: tuple[str, ...]) -> Iterator[Path]:
    """Follows links only at the top, where an owner may have moved `media` to another disk."""
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return
    for path in paths:
        if _matches(prefix + path.name, left_out):
            continue
        if path.is_dir() and not (prefix and path.is_symlink()):
            yield from _walk(path, f"{prefix}{path.name}/", left_out)
        else:
            yield path


def _copy(database: Path, scratch: Path) -> Path:
    copy = scratch / database.name
    try:
        with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(copy)) as target:
            live.backup(target)  # In one step, and so of one moment. Writers go on meanwhile.
            damage = damage_in(target)
    except sqlite3.Error as error:
        damage = str(error)
    if damage is not None:
        raise PinkyError(
            f"{database} cannot be copied: {damage}. Check the disk and its free space, and "
            "keep your earlier backups."
        )
    return copy


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _entry(name: str, size: int, modified: float) -> tarfile.TarInfo:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mtime, entry.mode = size, int(modified), 0o600
    return entry
