"""Which app is in front, on a phone that has no call to say so.

It is the one that Pinky launched, for as long as nothing speaks against that. Once something has,
only another launch, or Home, makes it known again.
"""

import re
from collections.abc import Sequence

from attrs import define

from pinky.model.phones import App

# These draw a part of an app's screen, such as a keyboard, or a widget.
_EXTENSION = ".appex/"
# These draw over an app, such as a call or a payment sheet, and may say so long afterwards.
_OVERLAY = re.compile(r"/Applications/(\w+Service|Spotlight)\.app/")

NOT_LAUNCHED = "Pinky has not opened an app since it connected to this iPhone"
BY_A_PERSON = "A person has had the iPhone"
BY_ITSELF = "The screen changed without any input from Pinky"
UNLISTED = "The iPhone did not list its processes"
READER_LOST = "WebDriverAgent has stopped"
LOCKED = "The iPhone has been locked"
LEFT = "The app that Pinky opened has ended, or something else came to the front"

Processes = Sequence[tuple[int, str]]  # The ids and paths of those that are in the foreground.


@define(eq=False)
class Claim:
    app: App
    pids: frozenset[int]  # The home screen has none.
    overlays: frozenset[int]  # Those that were there from the start.

    def holds(self, processes: Processes) -> bool:
        apps, overlays = _sorted(processes)
        return apps == self.pids and overlays <= self.overlays


class Foreground:
    def __init__(self) -> None:
        self.claim: Claim | None = None
        self.doubt = NOT_LAUNCHED  # Why there is no claim.

    def forget(self, why: str) -> None:
        if self.claim:
            self.claim, self.doubt = None, why

    def arrived(self, app: App, pid: int | None, processes: Processes) -> bool:
        """Claim the app, if it alone is in front."""
        apps, overlays = _sorted(processes)
        if apps == frozenset([pid] if pid else []):
            self.claim = Claim(app, apps, overlays)
            return True
        return False

    def review(self, processes: Processes) -> None:
        if self.claim and self.claim.holds(processes):
            _, self.claim.overlays = _sorted(processes)
        else:
            self.forget(LEFT)


def _sorted(processes: Processes) -> tuple[frozenset[int], frozenset[int]]:
    overlays = frozenset(pid for pid, path in processes if _OVERLAY.match(path))
    return frozenset(pid for pid, path in processes if _EXTENSION not in path) - overlays, overlays
