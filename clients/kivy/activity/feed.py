"""Tasks and what people did, as pages of one list."""

from collections.abc import Sequence
from math import inf

from attrs import frozen

from pinky.client.person.desk import Desk, Values

ENTRIES_A_PAGE = 30


@frozen
class Page:
    entries: Sequence[Values]  # The newest first, each with its time as `at`.
    earlier: float | None  # The next page's `before`, if there is one.


async def fetch_page(desk: Desk, device: str, before: float | None) -> Page:
    chosen = {name: it for name, it in (("device", device), ("before", before)) if it}
    limit = ENTRIES_A_PAGE + 1  # The one more tells whether another page follows.
    tasks = await desk.call("history.list", limit=limit, **chosen)
    return merged(tasks, await desk.call("history.happenings", limit=limit, **chosen))


def merged(tasks: Sequence[Values], deeds: Sequence[Values], size: int = ENTRIES_A_PAGE) -> Page:
    """Those that tie with the last stay with it, or no page would have them."""
    entries = [*({**task, "at": task["started_at"]} for task in tasks), *deeds]
    entries.sort(key=lambda entry: -entry["at"])
    last = entries[size - 1]["at"] if len(entries) > size else -inf
    kept = [entry for entry in entries if entry["at"] >= last]
    return Page(kept, last if len(entries) > size else None)
