"""What the gateway gives every iPhone's driver."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from pinky.drivers.ios.pipe.supervisor import command_for
from pinky.gateway.boundaries.drivers import Undo
from pinky.model.phones import Preferences

COREDEVICE = "coredevice"
WEBDRIVERAGENT = "webdriveragent"


@frozen(kw_only=True)
class Pace:
    """In seconds."""

    setup: float = 2  # Between looks at a phone that is not ready, at first.
    neglected: float = 10  # And once nobody has done the next step for a while.
    review: float = 60  # Between looks at one that is.
    retry: float = 15  # Before a failed mount or runner is tried again, at first.
    start: float = 25  # The longest that a call waits for a backend.
    linger: float = 20  # How long a backend outlasts a call that no task made.

    def next_look(self, waited: float) -> float:
        """A phone that is plugged in only to charge must not be kept busy."""
        return max(self.setup, min(waited / 60, self.neglected))


@frozen(kw_only=True)
class Kit:
    folder: Path  # Holds a folder for each phone, with its pair record and its disk image.
    undo: Undo
    backend: str | None = None  # The only one to use.
    scan: bool = False  # Whether Bonjour may be used.
    # A phone that is not ready has no driver to tell, and must be asked nothing if it is removed.
    preferences: Callable[[str], Preferences] = lambda phone_id: Preferences()
    command: Callable[[str], list[str]] = command_for
    pace: Pace = Pace()
