"""A feed whose viewers stay while its source is replaced."""

from pinky.gateway.boundaries.drivers import Viewing
from pinky.model.media import Format, Packet
from pinky.video.feed import Feed

_NO_SOURCE = "The picture is starting."


class Relay:
    """It is a `Viewer` of the source."""

    ready = True

    def __init__(self) -> None:
        self.feed = Feed()
        self._source: Viewing | None = None
        self.feed.interrupt(_NO_SOURCE)

    def switch(self, source: Feed | None) -> None:
        if self._source:
            self._source.leave()
        self.feed.interrupt(_NO_SOURCE)
        self._source = source.watch(self) if source else None

    def close(self, why: str) -> None:
        """Its viewers are sent away, and others may come."""
        self.feed.close(why)
        self.switch(None)

    def show(self, item: Format | Packet) -> None:
        if isinstance(item, Format):
            self.feed.begin(item)
        else:
            self.feed.add(item)

    def interrupted(self, why: str) -> None:
        self.feed.interrupt(why)

    def ended(self, why: str) -> None:
        self.feed.interrupt(why)
