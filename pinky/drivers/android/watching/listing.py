"""The last window list, which takes too long to make for every look, and when it is outdated."""

from attrs import define, field

from pinky.drivers.android.output.windows import Windows

_MOST_HEARD = 200


class Heard(dict[str, float]):
    """When each package last sent an event. An event about the windows themselves names none."""

    def note(self, package: str, at: float) -> None:
        if package in self or len(self) < _MOST_HEARD:
            self[package] = at


@define
class Listing:
    """Its time is the number of lists that have been asked for, since answers can overtake."""

    windows: Windows | None = None  # None once another app may have come.
    keyboards: frozenset[str | None] = frozenset()
    _asked: int = 0
    _answered: int = 0
    _connection: object = None  # The companion's, which tells of what has happened since.
    _heard: Heard = field(factory=Heard)

    @property
    def keyboards_heard(self) -> set[str]:
        """They are too talkative to outdate the list, but their apps may have opened a window."""
        return self._heard.keys() & self.keyboards

    def ask(self) -> int:
        self._asked += 1
        return self._asked

    def renew(self, number: int, windows: Windows, connection: object) -> None:
        """`connection` is the one that there was at `ask`."""
        if number > self._answered:
            self._answered, self._connection = number, connection
            self.windows, self.keyboards = windows, windows.keyboards
            self._heard = Heard({it: at for it, at in self._heard.items() if at >= number})

    def heard(self, package: str) -> None:
        self._heard.note(package, self._asked)

    def drop_if_outdated(self, front: str, home: str, connection: object) -> None:
        """It is if an app may show that it lacks, or has only a lesser window of."""
        windows = self.windows
        if windows and (
            windows.focused_package != front
            or connection is not self._connection
            or self._heard.keys() - {"", front, home} - windows.apps - self.keyboards
        ):
            self.windows = None

    def is_behind(self, front: str | None, home: str) -> bool:
        """Whether a window of some other app may have come or gone since it was made."""
        return bool(self._heard.keys() - {front, home})
