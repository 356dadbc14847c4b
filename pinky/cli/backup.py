"""`pinky backup` and `pinky restore`, which work on the data folder itself."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import click

from pinky.cli.local_work import gateway_flags, given, progress_bar, tidying_on_sigterm
from pinky.cli.output import STANDARD, json_option, say, show, when
from pinky.model.errors import PinkyError

_ADB_KEYS = {
    "none": "It holds no key of adb's, so phones may ask to allow this computer.",
    "restored": "adb has the key that the phones trust.",
    "different": "adb has another key here, which stays. Phones will ask to allow this computer, "
    "and wireless ones must be paired again.",
}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--no-history", is_flag=True, help="Leave out the history and its media.")
@click.option("--force", is_flag=True, help="Replace FILE if it is there.")
@gateway_flags("--history-url", "--media-folder")
@json_option
def backup(file: Path, no_history: bool, force: bool, as_json: bool, **flags: str | None) -> None:
    """Save the data folder to FILE, or with - to standard output.

    The gateway may be running. The backup holds its keys, and is not encrypted.
    """
    from pinky.backup.archive import adb_folder
    from pinky.backup.saving import take_snapshot
    from pinky.backup.whereabouts import Whereabouts
    from pinky.home import Home
    from pinky.model.files import in_units

    home = Home.from_environment()
    if file == STANDARD and (as_json or sys.stdout.isatty()):
        raise click.UsageError("With -, send standard output to a file, and leave --json out.")
    if file != STANDARD:
        _check_target(file, home.path, force)
    where = Whereabouts.of(home, given(flags))
    with (
        tidying_on_sigterm(),
        take_snapshot(where, adb_folder(), time.time(), history=not no_history) as snapshot,
        _writing(file) as out,
        progress_bar("Saving", snapshot.manifest.size, hidden=not sys.stderr.isatty()) as progress,
    ):
        snapshot.write(out, progress)
    for path in snapshot.skipped:
        say(f"Left out {path}, which is not a plain file.")
    count, size = len(snapshot.files), snapshot.manifest.size
    lines = [
        f"Saved {count} files, {in_units(size)}, from {home.path}.",
        "The backup holds the gateway's keys and adb's. Keep it from agents and other people.",
        *snapshot.notes,
    ]
    if file == STANDARD:
        for line in lines:
            say(line)
    else:
        saved = {"file": str(file), "files": count, "size": size}
        show(
            as_json, saved | {"history": snapshot.manifest.history, "notes": snapshot.notes}, lines
        )


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
def restore(file: IO[bytes], as_json: bool) -> None:
    """Fill an empty data folder from a backup in FILE, or with - on standard input."""
    from pinky.backup import restoring
    from pinky.backup.archive import adb_folder
    from pinky.backup.unpacking import open_archive
    from pinky.backup.whereabouts import Whereabouts
    from pinky.home import Home

    home = Home.from_environment()
    if file.isatty():
        raise click.UsageError("With -, feed the backup to standard input.")
    restoring.check_empty(home)
    with (
        tidying_on_sigterm(),
        open_archive(file) as archive,
        progress_bar(
            "Restoring", archive.manifest.size, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        key = restoring.restore(archive, home, adb_folder(), time.time(), progress)
    made, history = archive.manifest.created_at, archive.manifest.history
    notes = list(Whereabouts.of(home, {}).after_restore(history=history))
    without = "" if history else ", which has no history,"
    lines = [
        f"Restored the backup of {when(made)}{without} into {home.path}.",
        _ADB_KEYS[key],
        *notes,
        "People, clients and agents that were removed since then are back. Start the gateway, "
        "and remove them again.",
    ]
    restored = {"home": str(home.path), "created_at": made, "history": history, "adb_key": key}
    show(as_json, restored | {"notes": notes}, lines)


def _check_target(file: Path, data_folder: Path, force: bool) -> None:
    if file.resolve().is_relative_to(data_folder.resolve()):
        raise PinkyError(f"{file} is in the data folder, and would be lost with it. Name another.")
    if not os.access(file.parent, os.W_OK):
        raise PinkyError(
            f"{file.parent.absolute()} is missing, or this user cannot write there. Name another "
            "place, or give - and send the output to a file."
        )
    if file.exists() and not file.is_file():
        raise PinkyError(f"{file} is not a plain file. To write to a pipe, give - as the name.")
    if file.exists() and not force:
        raise PinkyError(f"{file} is there already. Name another, or replace it with --force.")


@contextmanager
def _writing(file: Path) -> Iterator[IO[bytes]]:
    """An earlier backup of that name stays until this one is whole."""
    if file == STANDARD:
        with suppress(OSError):  # A shell makes its file readable by everyone.
            if sys.platform != "win32" and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
                os.fchmod(sys.stdout.fileno(), 0o600)
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    from pinky.storage.scratch import scratch_folder

    with scratch_folder(file.parent, f".{file.name}.unfinished-") as scratch:
        (partial := scratch / file.name).touch(mode=0o600)
        with partial.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        partial.replace(file)
