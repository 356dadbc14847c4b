"""Puts reads, window lists and the companion's events together as sightings.

A read leaves out what shows behind a dialog, and the window list what has come and gone.
"""

from collections.abc import Callable

from attrs import define, evolve, field
from twisted.internet.interfaces import IReactorTime

from pinky.drivers.android.apps.names import Labels
from pinky.drivers.android.output.layers import SYSTEM
from pinky.drivers.android.output.windows import Windows
from pinky.gateway.boundaries.recordings import Hearer
from pinky.model.phones import Snapshot
from pinky.model.sightings import Sighting

_LATE_EVENT_SECONDS = 1.0  # From an app that has just left the screen.
_MOST_HEARD = 200
_REMEMBERED_SECONDS = 60


@define
class _Case:
    """What is known of one display."""

    display: int
    windows: Windows | None = None  # None once another app may have come.
    listed_at: float = 0.0
    heard: dict[str, float] = field(factory=dict)  # Since the last whole sighting, and when last.
    seen: dict[str, Sighting] = field(factory=dict)  # The last that each app was in.
    shown: frozenset[str] = frozenset()  # At the last whole sighting.
    connection: object = None  # The companion's, then.
    snapshot: Snapshot | None = None  # Of the last read, until an event comes.
    unlisted: tuple[Snapshot, float] | None = None  # A read that lacked only the window list.
    stirred_at: float = 0.0

    def is_a_stranger(self, package: str, heard_at: float) -> bool:
        """Whether no look accounts for an event from an app that does not show."""
        if package in self.shown or package in (self.windows.keyboards if self.windows else ()):
            return False
        last = self.seen.get(package)
        return last is None or heard_at > last.ended + _LATE_EVENT_SECONDS

    def remember(self, shown: frozenset[str], sighting: Sighting) -> None:
        since = sighting.ended - _REMEMBERED_SECONDS
        kept = {it: of for it, of in self.seen.items() if it in self.heard or of.ended > since}
        self.seen = kept | dict.fromkeys(shown, sighting)


class Testimony:
    def __init__(self, clock: IReactorTime, connection: Callable[[], object]) -> None:
        """`connection` is the companion's, or None."""
        self.labels = Labels()
        self.home = ""  # The launcher's package.
        self.sought: set[str] = set()  # The companion has been asked for these apps' labels.
        self.hearer: Hearer | None = None
        self._clock, self._connection = clock, connection
        self._case = _Case(0)

    @property
    def lacks_windows(self) -> bool:
        """Also while other apps show, since they may go without a word."""
        windows = self._case.windows
        return windows is None or bool(windows.apps - {windows.focused_package, self.home})

    @property
    def unlabelled(self) -> set[str]:
        """A rule may know an app by its label alone."""
        windows = self._case.windows
        shown = windows.apps | windows.overlays if windows else ()
        return {each for each in shown if not self.labels.knows(each)} - self.sought

    @property
    def unchanged(self) -> Snapshot | None:
        """What a read would find, if the companion has no event to deliver."""
        case = self._case
        return case.snapshot if case.connection is self._connection() else None

    def begin(self, display: int) -> None:
        self._case = _Case(display)

    def heard(self, package: str) -> None:
        if self.hearer:
            self._case.snapshot, self._case.stirred_at = None, self._clock.seconds()
            if package and package not in SYSTEM and len(self._case.heard) < _MOST_HEARD:
                self._case.heard[package] = self._clock.seconds()
            self.hearer.stirred()

    def listed(self, display: int, windows: Windows, began: float) -> None:
        if self.hearer and display == self._case.display:
            case = self._case
            case.windows, case.listed_at = windows, began
            if case.unlisted and case.stirred_at < case.unlisted[1]:
                self.read(*case.unlisted)

    def read(self, snapshot: Snapshot, began: float) -> None:
        case, now = self._case, self._clock.seconds()
        if not self.hearer or snapshot.display != case.display:
            return
        front = snapshot.app.id if snapshot.app else ""
        windows = case.windows
        if windows and windows.focused_package != front:
            windows = None
        shown = frozenset({front, *((*windows.apps, *windows.overlays) if windows else ())})
        gone = {it: at for it, at in case.heard.items() if it not in shown}
        strangers = {it: at for it, at in gone.items() if case.is_a_stranger(it, at)}
        for package in gone.keys() & case.seen.keys() - strangers.keys():
            # It spoke as it closed, or it came back: either way it may have shown what it last did.
            at = gone[package]
            self.hearer.saw(evolve(case.seen[package], began=at, ended=at, whole=False))
        if any(at >= case.listed_at for it, at in strangers.items() if it != self.home):
            windows = None
        case.windows, connection = windows, self._connection()
        whole = windows is not None and not (connection and self.unlabelled)
        beside = windows.apps - {front} if windows else frozenset()
        overlays = {*strangers, *(windows.overlays if windows else ())}
        sighting = Sighting(
            began=began,
            ended=now,
            snapshot=snapshot,
            beside=tuple(self.labels.app(it, home=it == self.home) for it in beside),
            overlays=tuple(map(self.labels.app, overlays)),
            unexplained=whole and bool(strangers.keys() - {self.home}),
            watched=connection is not None and connection is case.connection,
            whole=whole,
        )
        self.hearer.saw(sighting)
        if sighting.unexplained:  # Only a later look can end the gap that this one begins.
            self.hearer.stirred()
        case.remember(shown, sighting)
        case.snapshot = snapshot if whole and case.stirred_at < began else None
        case.unlisted = None if whole else (snapshot, began)
        if whole:
            case.heard, case.shown, case.connection = {}, shown, connection
