"""What the gateway needs of OCR and the image library."""

from collections.abc import Collection, Sequence
from typing import Protocol

from pinky.model.geometry import Rect, Size
from pinky.model.marks import Mark
from pinky.model.media import Clip
from pinky.model.phones import (
    ImageFormat,
    Picture,
    Snapshot,
)


class Recognizer(Protocol):
    async def read(self, picture: Picture, snapshot: Snapshot, areas: Sequence[Rect]) -> Snapshot:
        """Add what the pixels say in those areas to the tree."""


class Darkroom(Protocol):
    async def develop(
        self,
        picture: Picture,
        size: Size,
        covers: Sequence[Rect],
        format: ImageFormat,
        marks: Sequence[Mark] = (),
        *,
        urgent: bool = True,
    ) -> bytes:
        """Cover, scale, mark and compress a capture of a screen of the given size.

        Work that is not `urgent` gives way to steps.
        """

    async def alike(self, one: Picture, other: Picture) -> bool:
        """Whether two captures show the same below the status bar."""


class Thumbnailer(Protocol):
    async def shrink(self, capture: bytes | Clip, widths: Collection[int]) -> dict[int, bytes]:
        """For each width, a WebP that is no wider. Nothing is covered."""
