"""Decides when a screen stands still, from nothing but repeated reads."""

from collections.abc import Awaitable, Callable
from typing import Any

from attrs import frozen
from twisted.internet.task import deferLater

from pinky.model.phones import Settled, Snapshot

# uiautomator describes a screen only once it has been still for this long. So a dump that
# took this long needs no second one to confirm it.
DUMP_IDLE_SECONDS = 1.0
STILL_SECONDS = 0.3
# When the screen still looks as it did before the input, the effect may just be late.
LATE_EFFECT_SECONDS = 1.0
_POLL_SECONDS = STILL_SECONDS / 2  # So two more reads confirm a screen, however quick they are.


@frozen
class Reading:
    snapshot: Snapshot
    dump_seconds: float = 0.0  # Only a reader that itself waits for stillness gives it.


async def settle(
    clock: Any, read: Callable[[], Awaitable[Reading]], limit: float, before: Snapshot | None
) -> Settled:
    """`before` is the screen that the last input was sent to. A read is never cut short."""
    deadline = clock.seconds() + limit
    previous: Snapshot | None = None
    unchanged_since = started = 0.0
    came = None
    while True:
        last_started, started = started, clock.seconds()
        reading = await read()
        snapshot = reading.snapshot
        if snapshot != previous:
            previous, unchanged_since = snapshot, clock.seconds()
            came = last_started, started
        waited_on_phone = snapshot.tree is not None and reading.dump_seconds >= DUMP_IDLE_SECONDS
        needed = LATE_EFFECT_SECONDS if snapshot == before else STILL_SECONDS
        if is_whole(snapshot) and (waited_on_phone or started - unchanged_since >= needed):
            return Settled(snapshot=snapshot, quiet=True, came=came)
        if (remaining := deadline - clock.seconds()) <= 0:
            return Settled(snapshot=snapshot, quiet=False)
        await deferLater(clock, min(_POLL_SECONDS, remaining))


def is_whole(snapshot: Snapshot) -> bool:
    """Two failed reads look alike, but say nothing of the screen."""
    return snapshot.locked or (snapshot.tree is not None and snapshot.app is not None)
