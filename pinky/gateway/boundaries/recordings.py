"""What the recorder needs from drivers and storage."""

from collections.abc import Callable, Sequence
from typing import Protocol

from pinky.model.media import Format, Packet
from pinky.model.recordings import Frame, Reason
from pinky.model.sightings import Sighting


class Hearer(Protocol):
    """A `Viewer` that is also told what each read finds. A step waits while it is told."""

    @property
    def ready(self) -> bool: ...

    def show(self, item: Format | Packet) -> None: ...

    def interrupted(self, why: str) -> None: ...

    def ended(self, why: str) -> None: ...

    def saw(self, sighting: Sighting) -> None: ...

    def stirred(self) -> None:
        """The phone says that something on the screen changed."""


class Witness(Protocol):
    """The video of the display that a task uses, and the evidence of what is in it."""

    @property
    def lag(self) -> float:
        """How old a key frame may be, by `made_after`, when it was asked for."""

    @property
    def made_after(self) -> float:
        """The packet that is being shown is of the screen at some time after this."""

    def follow(self, hearer: Hearer) -> Callable[[], None]:
        """For one hearer at a time. Return the function that ends it."""

    async def look(self, *, during_step: bool) -> None:
        """Give a sighting, if one can be had at little cost and without holding a step up.

        It starts nothing on the phone, keeps nothing running, and never refuses.
        """

    def ask_for_key_frame(self) -> None: ...


class Reel(Protocol):
    """Stores one task's video. No method waits for the disk, or raises."""

    def add(self, frames: Sequence[Frame], until: float) -> bool:
        """The last frame so far stays until then. On False, go on only after a cut."""

    def cut(self, at: float, reason: Reason) -> None:
        """The next frame will be a key frame."""

    async def close(self) -> None: ...
