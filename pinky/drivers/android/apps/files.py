"""The `Pinky/` folder in a phone's shared storage, and its downloads. A `PhoneFiles`."""

import re
import secrets
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from stat import S_ISDIR, S_ISREG

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.adb.sync import Sync, TransferRefused
from pinky.drivers.android.apps.staging import staged
from pinky.drivers.android.gear import Gear
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.model.errors import Refusal, Status
from pinky.model.files import (
    MAX_FILE_BYTES,
    MAX_FILES,
    UNFINISHED,
    Listing,
    Sealed,
    flaw_in,
    numbered,
)
from pinky.screen import quote

ROOT = "/sdcard/Pinky"
DOWNLOADS = "/sdcard/Download"

_MOST_ENTRIES = 5 * MAX_FILES
_LONGEST_LINE = 3000  # Bytes, well within what any adb takes for a command.
_HASHED_BYTES_A_SECOND = 10_000_000
_DIGEST = re.compile(rf"^([0-9a-f]{{64}})  {ROOT}/(.+)$", re.MULTILINE)


class AndroidFiles:
    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._gear = gear
        self._plain = plain

    async def listing(self) -> Listing:
        with self._plain.reaching_the_phone():
            return await self._gear.shell.sync(_walk)

    async def digests(self, sizes: Mapping[str, int]) -> dict[str, str]:
        found: dict[str, str] = {}
        for paths in _in_batches(sizes):
            line = shlex.join(["sha256sum", *(f"{ROOT}/{path}" for path in paths)])
            seconds = sum(sizes[path] for path in paths) / _HASHED_BYTES_A_SECOND
            with self._plain.reaching_the_phone():
                output = await self._gear.shell.run_once(line, extra_seconds=seconds)
            found |= {path: digest for digest, path in _DIGEST.findall(output.text)}
        return found

    async def fetch(self, path: str, write: Callable[[bytes], None]) -> bool:
        def receive(sync: Sync) -> bool:
            if not S_ISREG(_mode_inside(sync, path) or 0):
                return False
            sync.receive(f"{ROOT}/{path}", write)
            return True

        try:
            with self._plain.reaching_the_phone():
                return await self._gear.shell.sync(receive, MAX_FILE_BYTES)
        except TransferRefused:
            return False

    async def send(self, file: Sealed, replacing: str | None) -> bool:
        """adb deletes a file before it writes the new one, so that goes under another name."""
        target = f"{ROOT}/{file.path}"
        unfinished = f"{target.rpartition('/')[0]}/{UNFINISHED}{secrets.token_hex(8)}"
        with self._plain.reaching_the_phone():
            if await self._gear.shell.sync(partial(_mode_inside, path=file.path)) is None:
                return False
            async with staged(self._gear, {unfinished: file}):
                if not await self._may_replace(file.path, replacing):
                    return False
                await self._move(unfinished, target)
        return True

    async def add_download(self, file: Sealed) -> str:
        unfinished = f"{DOWNLOADS}/{UNFINISHED}{secrets.token_hex(8)}"
        with self._plain.reaching_the_phone():
            async with staged(self._gear, {unfinished: file}):
                name = await self._gear.shell.sync(partial(_free_name, name=file.path))
                await self._move(unfinished, f"{DOWNLOADS}/{name}", "-n")
                if await self._gear.shell.sync(lambda sync: sync.mode_of(unfinished)):
                    message = f"The phone has just got another {quote(name)}. Send it again."
                    raise Refusal(Status.STALE, message)
        return name

    async def _may_replace(self, path: str, digest: str | None) -> bool:
        mode = await self._gear.shell.sync(partial(_mode_inside, path=path))
        if mode and S_ISREG(mode) and digest:
            return await self.digests({path: MAX_FILE_BYTES}) == {path: digest}
        return mode == 0

    async def _move(self, source: str, target: str, option: str = "-f") -> None:
        try:
            output = await self._gear.shell.run_once(shlex.join(["mv", option, source, target]))
        except CommandFailed as failure:
            if not failure.sent:
                raise
            raise Refusal(
                Status.UNCERTAIN,
                "The phone stopped answering, so a file may or may not be there. "
                "Call phone_files again.",
            ) from None
        if output.status != 0:
            said = quote(output.all_text.strip()[-200:])
            message = f"The phone would not store a file: {said}. Give it another name."
            raise Refusal(Status.INVALID_ARGUMENTS, message)


def _free_name(sync: Sync, name: str) -> str:
    for candidate in (numbered(name, number) for number in range(MAX_FILES)):
        if not sync.mode_of(f"{DOWNLOADS}/{candidate}"):
            return candidate
    message = f"The phone has {MAX_FILES:,} files called {quote(name)}. Give it another name."
    raise Refusal(Status.INVALID_ARGUMENTS, message)


def _walk(sync: Sync) -> Listing:
    if (mode := sync.mode_of(ROOT)) and not S_ISDIR(mode):
        raise Refusal(
            Status.DEVICE_NEEDS_SETUP,
            "Pinky, in the phone's storage, is not a folder. Ask the person to rename it.",
        )
    sizes, ignored, folders, room = {}, {}, [""], _MOST_ENTRIES
    for folder in folders:
        entries = list(islice(sync.entries(f"{ROOT}/{folder}"), room + 1))
        if (room := room - len(entries)) < 0:
            raise Refusal(
                Status.DEVICE_NEEDS_SETUP,
                f"The phone's Pinky folder has more than the limit of {_MOST_ENTRIES:,} entries. "
                "Ask the person to move some away.",
            )
        for entry in entries:
            if entry.name in (".", "..") or entry.name.startswith(UNFINISHED):
                continue
            path = folder + entry.name
            if flaw := flaw_in(path) or ("/" in entry.name and "a name holds a slash"):
                ignored[path] = flaw
            elif S_ISDIR(entry.mode):
                folders.append(f"{path}/")
            elif S_ISREG(entry.mode):
                sizes[path] = entry.size
            else:
                ignored[path] = "it is a link, or otherwise not a plain file"
    return Listing(sizes=sizes, ignored=ignored)


def _mode_inside(sync: Sync, path: str) -> int | None:
    """Zero for a free path. None if a link or a file is where it needs a folder."""
    at = ROOT
    for name in path.split("/"):
        if not (mode := sync.mode_of(at)):
            return 0
        if not S_ISDIR(mode):
            return None
        at = f"{at}/{name}"
    return sync.mode_of(at)


def _in_batches(paths: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for path in paths:
        needed = len(shlex.quote(f"{ROOT}/{path}").encode()) + 1
        if batch and length + needed > _LONGEST_LINE:
            yield batch
            batch, length = [], 0
        batch.append(path)
        length += needed
    if batch:
        yield batch
