"""What one look at a phone says of whose pixels were on its screen."""

from attrs import frozen

from pinky.model.phones import App, Snapshot


@frozen(kw_only=True)
class Sighting:
    began: float
    ended: float
    snapshot: Snapshot
    beside: tuple[App, ...] = ()  # They show next to the app in front, over it or through it.
    overlays: tuple[App, ...] = ()  # They draw some lesser window, or were heard to draw one.
    unexplained: bool = False  # Something that no look saw has shown since the last whole one.
    watched: bool = False  # The phone has told of every window since the last whole one.
    ambiguous: bool = False  # But one that it told of may have been more than it seems.
    whole: bool = True  # Else it can speak against the screen, but not for it.
