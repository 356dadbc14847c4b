"""Passes on, as sightings, what an iPhone's backends find when they look."""

from attrs import define, evolve

from pinky.gateway.boundaries.recordings import Hearer
from pinky.model.phones import App, Snapshot
from pinky.model.sightings import Sighting
from pinky.policy.filming import shows_web_page


@define
class Testimony:
    hearer: Hearer | None = None
    last: Sighting | None = None  # Of the last read, while that says what a glimpse cannot.

    def read(self, snapshot: Snapshot, began: float, ended: float, *, alert: bool = False) -> None:
        if self.hearer:
            # Behind SpringBoard's alert shows an app that nothing is known of.
            unknown = bool(snapshot.app and snapshot.app.home and (alert or snapshot.pixels_only))
            self.last = Sighting(began=began, ended=ended, snapshot=snapshot, unexplained=unknown)
            self.hearer.saw(self.last)

    def glimpsed(self, app: App | None, *, locked: bool, began: float, ended: float) -> None:
        """It does for a read while the app is the same, and cannot show Pinky's page or cards."""
        if not (self.hearer and (last := self.last)):
            return
        snapshot = evolve(last.snapshot, locked=locked)
        if app and snapshot.app and app.id == snapshot.app.id:
            whole = not (shows_web_page(snapshot) or snapshot.tree is None or app.home)
        else:
            # Nothing stands in for a read until the next, since an alert may have come with it.
            snapshot, whole = evolve(snapshot, app=app, tree=None), app is None
            self.last = evolve(last, snapshot=snapshot)
        self.hearer.saw(evolve(last, began=began, ended=ended, snapshot=snapshot, whole=whole))
