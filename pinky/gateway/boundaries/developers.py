"""What the tools for app developers need from a driver. Every foreseen failure is a `Refusal`."""

from typing import Protocol

from pinky.model.device import Facts, Flips, Positions
from pinky.model.logs import Build, Log
from pinky.model.phones import App


class Switches(Protocol):
    """What is set goes back when the task ends, after a crash too, unless its owner chose since."""

    async def facts(self) -> Facts: ...

    async def read(self) -> Positions: ...

    async def locale(self, app: App) -> str:
        """The BCP 47 tag of the app's own locale, or else of the phone's."""

    async def check(self, flips: Flips) -> None:
        """Refuse what this phone cannot do, and change nothing."""

    async def set(self, flips: Flips) -> None:
        """Read each back. Refuse with `uncertain` if any may have been set."""

    async def reset(self) -> None: ...


class Logs(Protocol):
    async def build(self, app: App) -> Build: ...

    async def check(self, app: App) -> None:
        """Refuse with `unsupported` if its lines cannot be told from another app's."""

    async def read(self, app: App) -> Log: ...
