"""One file of a task's video, while it is written."""

import shutil
from collections.abc import Sequence
from hashlib import sha256

from pinky.history.media import GrowingFile, Media
from pinky.model.files import in_units
from pinky.model.recordings import Frame
from pinky.storage.database import Row, Statement
from pinky.video.muxing import fragment

SPARED_BYTES = 256 * 1024 * 1024  # Of the disk, since no step runs once that is full.


class SegmentFile:
    """Its methods block."""

    def __init__(self, media: Media, task_id: str, number: int, first: Frame) -> None:
        self.id = f"{task_id}-video-{number:04}"
        self.path = f"{task_id}/video-{number:04}.mp4"
        self.format = first.format
        self.started_at = self.ended_at = first.at
        self.size = 0  # Of its whole fragments.
        self._media = media
        self._file: GrowingFile | None = None
        self._fragments = 0
        self._digest = sha256()
        self._torn = self._finished = False

    @property
    def media_row(self) -> Row:
        digest = self._digest.hexdigest() if self._finished else ""
        return {
            "id": self.id,
            "kind": "video",
            "path": self.path,
            "size": self.size,
            "sha256": digest,
        }

    @property
    def segment_row(self) -> Row:
        assert self.format.size
        return {
            "id": self.id,
            "started_at": self.started_at,
            "ended_at": self.ended_at,
            "codec": self.format.codec.value,
            "width": self.format.size.width,
            "height": self.format.size.height,
            "growing": int(not self._finished),
        }

    def append(self, frames: Sequence[Frame], until: float) -> None:
        data = fragment(frames, origin=self.started_at, until=until, number=self._fragments + 1)
        self._file = self._file or self._media.begin(self.path)
        if shutil.disk_usage(self._media.folder).free < SPARED_BYTES:
            raise OSError(f"The disk has less than {in_units(SPARED_BYTES)} free.")
        self._torn = True
        self._file.write(data)
        self._torn = False
        self._fragments += 1
        self._digest.update(data)
        self.size += len(data)

    def sync(self) -> None:
        if self._file:
            self._file.sync()

    def close(self) -> None:
        try:
            if self._file:
                self._file.close()
        finally:
            if not self.size:
                (self._media.folder / self.path).unlink(missing_ok=True)
        self._finished = not self._torn


def forgetting(segment_id: str) -> list[Statement]:
    """For one that never got a frame."""
    tables = "media", "segments"
    return [(f"DELETE FROM {table} WHERE id = :id", {"id": segment_id}) for table in tables]
