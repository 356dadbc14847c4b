"""The files of one .app, from an IPA, a zip or a folder, within fixed bounds. It blocks.

The card and the upload both read through this, and the phone is given the files, never the
archive. So iOS cannot find another app in an archive than Pinky did.
"""

import re
import stat
import struct
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from attrs import frozen

from pinky.model.errors import Refusal, Status
from pinky.model.files import in_units

MOST_FILES = 50_000
MOST_BYTES = 4 * 1024**3
_LARGEST_DIRECTORY = 12 * 1024**2
_MOST_DEPTH, _LONGEST_PATH = 32, 800
_IN_ARCHIVE = re.compile(r"((?:Payload/)?[^/]+\.app)/(.+)", re.DOTALL)
_IN_FOLDER = re.compile(r"(.+?\.app)/(.+)", re.DOTALL)
_UTF8_FLAG = 0x800
_MALFORMED = BadZipFile, EOFError, LookupError, RuntimeError, ValueError, struct.error, zlib.error
_DAMAGED = "is not an IPA, or is cut short or damaged. Build it and upload it again"
_ONE_APP = "must be one IPA, one zipped .app, or one .app folder"


def flaw(what: str, status: Status = Status.INVALID_ARGUMENTS) -> Refusal:
    return Refusal(status, f"What `paths` names {what}.")


@frozen
class Member:
    size: int
    open: Callable[[], IO[bytes]]


@frozen
class Bundle:
    name: str  # Such as Dinely.app.
    members: Mapping[str, Member]  # By their paths within it.


@contextmanager
def open_bundle(files: Mapping[str, str]) -> Iterator[Bundle]:
    """`files` has the place of each sealed copy, by its path in the phone's folder."""
    if any(path.casefold().endswith(".apk") for path in files):
        raise _for_android()
    try:
        if len(files) == 1 and not _IN_FOLDER.fullmatch(only := min(files)):
            with _Limited(FileIO(files[only])) as file, ZipFile(file) as archive:
                file.most = None
                yield _from_archive(archive)
        else:
            yield _from_folder({path: Path(copy) for path, copy in files.items()})
    except _MALFORMED:
        raise flaw(_DAMAGED) from None


class _Limited(BufferedReader):
    """zipfile takes an archive's directory in one read, however large it claims to be."""

    most: int | None = _LARGEST_DIRECTORY

    def read(self, size: int | None = -1, /) -> bytes:
        if self.most and size and size > self.most:
            raise flaw(f"holds more than {MOST_FILES:,} files")
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= offset < 1 << 40:  # An OSError would pass for a lost phone.
            raise ValueError("an offset outside the file")
        return super().seek(offset, whence)


def _from_archive(archive: ZipFile) -> Bundle:
    found = []
    for entry in archive.infolist():
        if entry.filename == "AndroidManifest.xml":
            raise _for_android()
        if (inside := _IN_ARCHIVE.fullmatch(_name_of(entry))) and not entry.is_dir():
            if stat.S_ISLNK(entry.external_attr >> 16):
                raise flaw("holds a link, which an iPhone app may not")
            # Only these two are unpacked a piece at a time.
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise flaw(_DAMAGED)
            member = Member(entry.file_size, partial(archive.open, entry))
            found.append((inside[1], inside[2], member))
    return _checked(found)


def _name_of(entry: ZipInfo) -> str:
    """Apple's tools write UTF-8 without saying so."""
    name = entry.orig_filename
    return name if entry.flag_bits & _UTF8_FLAG else name.encode("cp437").decode()


def _from_folder(files: Mapping[str, Path]) -> Bundle:
    found = []
    for path, copy in files.items():
        if not (inside := _IN_FOLDER.fullmatch(path)):
            raise flaw(_ONE_APP)
        found.append((inside[1], inside[2], Member(copy.stat().st_size, partial(FileIO, copy))))
    return _checked(found)


def _checked(found: list[tuple[str, str, Member]]) -> Bundle:
    if len({folder for folder, _, _ in found}) != 1:
        raise flaw(_ONE_APP)
    if len(found) > MOST_FILES:
        raise flaw(f"holds more than {MOST_FILES:,} files")
    if sum(member.size for _, _, member in found) > MOST_BYTES:
        raise flaw(f"unpacks to more than {in_units(MOST_BYTES)}")
    name, members = PurePosixPath(found[0][0]).name, {path: it for _, path, it in found}
    if not all(_is_plain(f"{name}/{path}") for path in members):
        raise flaw("holds a path that is too long, or is not a plain path inside the app")
    if len({unicodedata.normalize("NFC", path.casefold()) for path in members}) < len(found):
        raise flaw("holds two files of the same name")
    return Bundle(name, members)


def _is_plain(path: str) -> bool:
    names = path.split("/")
    short = len(names) <= _MOST_DEPTH and len(path.encode()) <= _LONGEST_PATH
    return short and "\0" not in path and not {"", ".", ".."} & set(names)


def _for_android() -> Refusal:
    return flaw("is for Android. An iPhone takes an IPA or a .app", Status.UNSUPPORTED)
