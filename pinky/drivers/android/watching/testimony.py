"""Puts reads, window lists and the companion's events together as sightings.

A read leaves out what shows behind a dialog, and the window list what has come and gone.
"""

from collections.abc import Callable, Iterator

from attrs import define, evolve, field
from twisted.internet.interfaces import IReactorTime

from pinky.drivers.android.apps.names import Labels
from pinky.drivers.android.output.layers import SYSTEM
from pinky.drivers.android.output.windows import Windows
from pinky.drivers.android.watching.listing import Heard, Listing
from pinky.gateway.boundaries.recordings import Hearer
from pinky.model.phones import Snapshot
from pinky.model.sightings import Sighting

_LATE_EVENT_SECONDS = 1.0  # From an app that has just left the screen.
_REMEMBERED_SECONDS = 60


@define
class _Case:
    """What is known of one display."""

    display: int
    listing: Listing = field(factory=Listing)
    heard: Heard = field(factory=Heard)  # Since the last whole sighting.
    seen: dict[str, Sighting] = field(factory=dict)  # The last that each app was in.
    shown: frozenset[str] = frozenset()  # At the last whole sighting.
    floating: frozenset[str] = frozenset()  # Those of them that had only a lesser window.
    connection: object = None  # The companion's, then.
    snapshot: Snapshot | None = None  # Of the last read, until an event comes.
    unlisted: tuple[Snapshot, float] | None = None  # A read that lacked only the window list.
    stirred_at: float = 0.0

    @property
    def keyboards_heard(self) -> set[str]:
        """Since the last whole sighting or the window list, whichever is older."""
        return self.listing.keyboards_heard | self.heard.keys() & self.listing.keyboards

    def is_a_stranger(self, package: str) -> bool:
        """Whether no look accounts for the event of an app that does not show."""
        last = self.seen.get(package)
        just_left = last is not None and self.heard[package] <= last.ended + _LATE_EVENT_SECONDS
        return not (just_left or package in self.shown)

    def echoes(self, packages: set[str]) -> Iterator[Sighting]:
        """Each spoke as it closed, or came back: either way it may have shown what it last did."""
        for package in packages & self.seen.keys():
            last, at = self.seen[package], self.heard[package]
            # Only a whole sighting objects to a screen that cannot be read.
            unreadable = last.snapshot.tree is None or last.snapshot.app is None
            yield evolve(last, began=at, ended=at, whole=last.whole and unreadable)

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
        listing, home = self._case.listing, self.home
        if listing.windows is None:
            return True
        front = listing.windows.focused_package
        return listing.is_behind(front, home) or bool(listing.windows.apps - {front, home})

    @property
    def unlabelled(self) -> set[str]:
        """A rule may know an app by its label alone."""
        windows = self._case.listing.windows
        judged = windows.apps | windows.overlays | self._case.keyboards_heard if windows else ()
        return {each for each in judged if not self.labels.knows(each)} - self.sought

    @property
    def unchanged(self) -> Snapshot | None:
        """What a read would find, if the companion has no event to deliver."""
        case = self._case
        return case.snapshot if case.connection is self._connection() else None

    def begin(self, display: int) -> None:
        self._case = _Case(display)

    def heard(self, package: str) -> None:
        if self.hearer:
            case, now = self._case, self._clock.seconds()
            case.snapshot, case.stirred_at = None, now
            if package not in SYSTEM:
                case.listing.heard(package)
                if package:
                    case.heard.note(package, now)
            self.hearer.stirred()

    def expect_windows(self, display: int) -> Callable[[Windows], None]:
        """Call this before asking the phone for a window list, and its result with the answer."""
        case, connection = self._case, self._connection()
        number = case.listing.ask()

        def listed(windows: Windows) -> None:
            if self.hearer and case is self._case and display == case.display:
                case.listing.renew(number, windows, connection)
                if case.unlisted and case.stirred_at < case.unlisted[1]:
                    self.read(*case.unlisted)

        return listed

    def read(self, snapshot: Snapshot, began: float) -> None:
        case, connection, home = self._case, self._connection(), self.home
        if not self.hearer or snapshot.display != case.display:
            return
        front = snapshot.app.id if snapshot.app else ""
        case.listing.drop_if_outdated(front, home, connection)
        windows = case.listing.windows
        apps, overlays = (windows.apps, windows.overlays) if windows else (frozenset(),) * 2
        shown, keyboards = apps | overlays | {front}, case.keyboards_heard - {front}
        gone = case.heard.keys() - shown - keyboards
        strangers = set(filter(case.is_a_stranger, gone))
        floating = overlays - apps - {front}
        # Their events are everyday, and do not say which of their windows changed.
        two_faced = {home, *keyboards, *floating, *case.floating}
        whole = windows is not None and not (connection and self.unlabelled)
        sighting = Sighting(
            began=began,
            ended=self._clock.seconds(),
            snapshot=snapshot,
            beside=tuple(self.labels.app(it, home=it == home) for it in apps - {front}),
            overlays=tuple(map(self.labels.app, strangers | overlays | keyboards)),
            unexplained=whole and bool(strangers - {home}),
            watched=connection is not None and connection is case.connection,
            ambiguous=bool(case.heard.keys() & two_faced),
            whole=whole,
        )
        for each in (*case.echoes(gone - strangers), sighting):
            self.hearer.saw(each)
        judged_the_past = strangers - {home} or keyboards or case.listing.is_behind(front, home)
        if whole and judged_the_past:  # Only a later look can end a gap that it causes.
            self.hearer.stirred()
        case.remember(shown, sighting)
        case.snapshot = snapshot if whole and case.stirred_at < began else None
        case.unlisted = None if whole else (snapshot, began)
        if whole:
            case.heard, case.connection = Heard(), connection
            case.shown, case.floating = shown, floating
