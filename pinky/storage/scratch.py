"""Folders for work in progress, which a killed process cannot remove. Everything here blocks."""

import glob
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

BACKUP = ".backup-"  # In the data folder, with copies of the databases.


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    remove_abandoned(parent, prefix)
    folder = parent / f"{prefix}{secrets.token_hex(4)}"
    with _claimed(folder):
        folder.mkdir(mode=0o700)
        yield folder


def remove_abandoned(parent: Path, prefix: str) -> bool:
    """Return whether none is left. One that is in use stays."""
    folders = [path for path in parent.glob(f"{glob.escape(prefix)}*") if path.is_dir()]
    for folder in folders:
        with suppress(Timeout), _claimed(folder):
            pass
    return not any(folder.exists() for folder in folders)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """The system frees the lock however its process ends."""
    path = folder.with_name(f"{folder.name}.lock")
    lock = FileLock(path, blocking=False, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
        lock.release()
        path.unlink(missing_ok=True)
