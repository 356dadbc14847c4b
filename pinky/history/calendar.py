"""The time that the age limits go by, which follows the clock but mistrusts a leap."""

from attrs import asdict, frozen

from pinky.model.keeping import DAY, Days
from pinky.storage.database import Database, upsert

EARLIEST = 1_735_689_600.0  # 2025. A clock that says less has not been set.

_CATCHING_UP = 2  # Times as fast as the clock.
_LONGEST_LEAP = 7 * DAY
_NO_PAUSE = 365 * DAY  # A longer leap is a wrong clock sooner than a gateway that was off.
_STORED_EVERY = 6 * 3600.0  # Seldom, so that a NAS's disks can sleep.


@frozen
class Calendar:
    since: float  # When this gateway first had limits.
    believed: float
    clock: float

    def at(self, clock: float) -> "Calendar":
        passed = clock - self.clock
        counted = min(passed * _CATCHING_UP, _LONGEST_LEAP) if 0 < passed < _NO_PAUSE else 0
        return Calendar(min(self.since, clock), min(self.believed + counted, clock), clock)

    def cutoff(self, days: Days) -> float | None:
        """What ended before this has expired. A default counts from `since` at the earliest."""
        if days.count is None:
            return None
        cutoff = self.believed - days.count * DAY
        return cutoff if days.chosen or cutoff >= self.since else None


async def read_calendar(database: Database, gateway_id: str, clock: float) -> Calendar | None:
    """None while the clock has not been set."""
    if clock < EARLIEST:
        return None
    rows = await database.query(
        "SELECT since, believed, clock FROM calendars WHERE id = :id", id=gateway_id
    )
    calendar = Calendar(**rows[0]).at(clock) if rows else Calendar(clock, clock, clock)
    if not rows or abs(clock - rows[0]["clock"]) > _STORED_EVERY:
        await database.transaction(upsert("calendars", {"id": gateway_id, **asdict(calendar)}))
    return calendar
