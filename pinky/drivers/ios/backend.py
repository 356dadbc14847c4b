"""What the driver needs of a way to see and work an iPhone."""

from collections.abc import Sequence
from typing import Protocol

from pinky.model.inputs import Input
from pinky.model.media import Clip
from pinky.model.phones import App, Picture, Settled, Snapshot
from pinky.model.steering import Steering
from pinky.video.feed import Feed


class Catalog(Protocol):
    """The apps on one phone."""

    async def launchable(self) -> Sequence[App]: ...

    async def find(self, app_id: str) -> App | None:
        """None only if the phone says, just now, that it has no such app."""

    async def named(self, app_id: str) -> App:
        """At little cost. An app whose name cannot be read goes by its id.

        SpringBoard is the `home` one.
        """


class Backend(Protocol):
    """Each method does what its namesake in `Driver` or `Mirror` does, and refuses alike.

    It is started once and stopped once, and is used only in between. It is made with a callback,
    `on_lost(why)`, for when it can work no longer. The driver then stops it and makes another.
    """

    @property
    def feed(self) -> Feed:
        """The live picture."""

    async def start(self) -> None:
        """Return once it has been seen to work, or refuse with the cause and the fix."""

    async def stop(self) -> None:
        """Leave nothing running, after a failed start too. It never raises."""

    def set_watched(self, watched: bool) -> None:
        """Whether anyone looks at the feed. At first nobody does."""

    def changed_since(self, snapshot: Snapshot) -> bool | None: ...

    async def is_locked(self) -> bool: ...

    async def app_in_front(self) -> str | None:
        """Its id, at less cost than a read. None if it is not known."""

    async def glimpse(self, *, during_step: bool) -> None:
        """As `Witness.look`. What it finds goes to the testimony."""

    def ask_for_key_frame(self) -> None: ...

    async def read(self) -> Snapshot: ...

    async def settle(self, limit: float) -> Settled: ...

    async def screenshot(self) -> Picture: ...

    def check(self, input: Input) -> None:
        """It may be called before `start`."""

    async def send(self, input: Input) -> None: ...

    async def capture(self) -> bytes | Clip: ...

    async def steer(self, input: Steering) -> None: ...

    def lift_fingers(self) -> None: ...

    async def clipboard(self) -> str: ...

    async def set_clipboard(self, text: str) -> None: ...

    async def unlock(self, pin: str | None) -> bool: ...

    async def try_input(self) -> None:
        """Send a harmless input to an unlocked phone, and refuse unless it is seen to arrive."""
