"""Fills an empty data folder from a backup, wholly or not at all."""

import os
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from enum import StrEnum
from importlib.resources import files
from pathlib import Path

from pinky.backup.archive import ADB, DATA, NOT_CONTENT, Damaged, Manifest, Progress
from pinky.backup.unpacking import Unpacker
from pinky.home import Home, write_private
from pinky.model.errors import PinkyError
from pinky.model.files import in_units
from pinky.storage.migrations import damage_in, format_of, migrate, scripts


class AdbKey(StrEnum):
    NONE = "none"  # The backup has none.
    RESTORED = "restored"
    DIFFERENT = "different"  # This user has another, which other phones may trust. It stays.


def check_empty(home: Home) -> None:
    if home.restoring.exists():
        raise unfinished(home)
    if not home.path.exists():
        return
    if {path.name for path in home.path.iterdir()} - NOT_CONTENT:
        raise PinkyError(
            f"{home.path} is not empty. Stop the gateway and move that folder aside, or set "
            "PINKY_HOME to an empty one."
        )
    if sys.platform != "win32" and home.path.stat().st_uid != os.geteuid():
        raise PinkyError(
            f"{home.path} belongs to another user. Run this as the gateway's user, and make "
            "the folder theirs."
        )


def unfinished(home: Home) -> PinkyError:
    return PinkyError(
        f"A restore into {home.path} has not finished. If it was cut off, remove that folder "
        "and run `pinky restore` again."
    )


def restore(archive: Unpacker, home: Home, adb: Path, now: float, progress: Progress) -> AdbKey:
    with _filling(home) as stage:
        if archive.manifest.size > (free := shutil.disk_usage(stage).free):
            raise PinkyError(
                f"The backup needs {in_units(archive.manifest.size)}, and the disk of "
                f"{home.path} has {in_units(free)} free. Make room, or choose another disk."
            )
        archive.unpack(stage, progress)
        staged = Home(stage / DATA)
        if not (staged.state.is_file() and staged.authority.is_file()):
            raise Damaged("it lacks the gateway's state or its key")
        _upgrade(staged.state, "pinky.identity")
        if staged.history.exists():
            _upgrade(staged.history, "pinky.history")
        _forget_what_has_passed(staged.state, archive.manifest, now)
        for path in list(staged.path.iterdir()):
            if path.name not in {*NOT_CONTENT, home.lock.name, stage.name}:
                path.rename(home.path / path.name)
        return _restore_key(stage / ADB, adb)


@contextmanager
def _filling(home: Home) -> Iterator[Path]:
    """The folder may be a mount point, which no rename can replace.

    So the stage lies inside it, and no gateway starts until the stage is gone.
    """
    check_empty(home)
    missing = [path for path in (home.path, *home.path.parents) if not path.exists()]
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.restoring.mkdir(mode=0o700)  # Of two restores at once, one fails here.
    try:
        home.lock.touch(mode=0o600)  # twistd looks at a folder that has one before it writes there.
        yield home.restoring
        with suppress(PermissionError):  # Some shares have no modes. Each file's is private.
            home.path.chmod(0o700)
    except BaseException:
        for path in list(home.path.iterdir()):
            if path.name not in {*NOT_CONTENT, home.restoring.name}:
                (shutil.rmtree if path.is_dir() else os.unlink)(path)
        shutil.rmtree(home.restoring)
        for path in missing:
            with suppress(OSError):
                path.rmdir()
        raise
    shutil.rmtree(home.restoring)


def _upgrade(database: Path, package: str) -> None:
    migrations = files(package) / "migrations"
    known = len(scripts(migrations))
    try:
        with closing(sqlite3.connect(database)) as connection:
            damage, version = damage_in(connection), format_of(connection)
    except sqlite3.Error as error:
        damage = str(error)
    if damage is not None:
        raise Damaged(f"its {database.name} cannot be read")
    if version > known:
        raise PinkyError(
            f"The backup's {database.name} has format {version}, and this Pinky reads up to "
            f"{known}. Upgrade Pinky."
        )
    migrate(database, migrations)


def _forget_what_has_passed(state: Path, manifest: Manifest, now: float) -> None:
    made = datetime.fromtimestamp(manifest.created_at).strftime("%Y-%m-%d %H:%M")
    notice = (
        f"This gateway was restored from a backup of {made}. People, clients and agents that were "
        "removed since then can use it again, and the rules are those of that time. Check them."
    )
    with closing(sqlite3.connect(state)) as connection, connection:
        # A link may have been used since, and would work a second time.
        connection.execute("DELETE FROM invitations")
        # A setting has been put back since. Doing so again could undo what its owner chose.
        connection.execute("DELETE FROM owed")
        connection.execute(
            "INSERT INTO notices (id, at, text) VALUES (?, ?, ?)",
            (f"restore_{secrets.token_hex(4)}", now, notice),
        )


def _restore_key(saved: Path, adb: Path) -> AdbKey:
    key, present = saved / "adbkey", adb / "adbkey"
    if not key.exists():
        return AdbKey.NONE
    if present.exists() and present.read_bytes() != key.read_bytes():
        return AdbKey.DIFFERENT
    for path in saved.iterdir():
        if not (adb / path.name).exists():
            write_private(adb / path.name, path.read_bytes())
    return AdbKey.RESTORED
