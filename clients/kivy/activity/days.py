"""What agents and people did with the phones, by day."""

import json
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import Any, Protocol

from pinky.client.person.desk import Desk, Values
from pinky_console.activity.asked import Asked
from pinky_console.activity.feed import Page, fetch_page
from pinky_console.activity.following import Following
from pinky_console.activity.outline import Outline, fetch_outline
from pinky_console.activity.steps import outcome_words
from pinky_console.activity.times import day_of, time_of
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Control,
    Icon,
    Label,
    Row,
    View,
    emblem,
    empty_state,
    foreign,
    rows,
    spacer,
)

# What comes between the person and the phone's name, and after it.
_DEEDS = {
    "took_over": ("took over", "", "hand_back_right_outline"),
    "handed_back": ("handed back", "", "hand_back_right_outline"),
    "used": ("used", " while its task waited", "hand_back_right_outline"),
    "unlocked": ("unlocked", "", "lock_open_outline"),
    "failed_to_unlock": ("could not unlock", "", "alert_outline"),
    "saved_pin": ("saved the PIN of", "", "lock_outline"),
    "forgot_pin": ("had Pinky forget the PIN of", "", "lock_outline"),
    "added": ("added", "", "cellphone"),
    "removed": ("removed", "", "cellphone"),
    "connected": ("connected", " again", "link_variant"),
    "disconnected": ("paused the connection to", "", "link_variant_off"),
    "sent_file": ("sent a file to", "", "file_outline"),
    "installed_app": ("installed an app on", "", "cellphone_arrow_down"),
    "failed_to_send": ("could not send a file to", "", "alert_outline"),
}


class Host(Protocol):
    """The screen that a page of the history is on."""

    desk: Desk
    asked: Asked
    pages: Sequence[Any]

    def turn(self, pages: Sequence[Any]) -> None: ...

    def open(self, task: str, step: int | None = None) -> None: ...

    def learn(self, outline: Outline) -> None: ...


def days(host: Host) -> View:
    desk, device, pages = host.desk, host.asked.device, host.pages
    built: dict[str, View] = {}

    def row(entry: Values, outline: Outline) -> View:
        if "kind" in entry:
            return _deed(entry, outline)
        return task_row(entry, outline, partial(host.open, entry["id"]))

    async def fetch() -> tuple[Page, Outline, date]:
        found = await fetch_page(desk, device, pages[-1] if pages else None)
        return found, await fetch_outline(desk), date.today()  # Midnight renames the days.

    def build(fetched: tuple[Page, Outline, date]) -> Child:
        nonlocal built
        found, outline, _ = fetched
        host.learn(outline)
        keyed = {json.dumps([it, outline.gateway_of(it)]): it for it in found.entries}
        built = {key: built.get(key) or row(it, outline) for key, it in keyed.items()}
        listed = by_day([(entry["at"], built[key]) for key, entry in keyed.items()])
        return listed or _nothing(device, pages), turners(host, found.earlier)

    return Following(desk, fetch, build, gap=18)


def by_day(dated: Sequence[tuple[float, View]]) -> list[View]:
    return [
        Column(Label(day, "strong", "muted"), rows(view for _, view in group))
        for day, group in groupby(dated, lambda pair: day_of(pair[0], date.today()))
    ]


def turners(host: Host, following: object) -> Child:
    """`following` is where the next page begins, if there is one."""
    pages = host.pages
    later = pages and Button("Later", partial(host.turn, pages[:-1]), icon="chevron_up")
    earlier = following and Button(
        "Earlier", partial(host.turn, (*pages, following)), icon="chevron_down"
    )
    return (later or earlier) and Row(later, spacer(), earlier)


def _nothing(device: str, pages: Sequence[float]) -> View:
    if pages:
        return empty_state("history", "Nothing earlier")
    title = "Nothing has happened on this phone yet" if device else "Nothing has happened yet"
    detail = "Each task will be here with its steps, approvals and screenshots."
    return Column(empty_state("history", title, detail), height=320)


def task_row(
    task: Values,
    outline: Outline,
    show: Callable[[], object],
    title: Label | None = None,
    found: Child = None,
) -> View:
    """A search has its own `title` to give, or what it `found` in the task."""
    outcome = outcome_words(task)
    when = Column(
        Label(outcome.label, "caption", outcome.tone, lines=1),
        Label(time_of(task["started_at"]), "small", "muted"),
        gap=1,
        align="end",
    )
    return Control(
        emblem(outcome.icon, outcome.tone, 32),
        Column(
            title or Label(foreign(task["task"]), "strong", lines=2),
            Label(outline.origin(task), "small", "muted", lines=2),
            found and Column(found, gap=1, padding=(0, 4, 0, 0)),
            gap=1,
            grow=1,
        ),
        when,
        on_press=show,
        align="start" if found else "center",
        gap=12,
        padding=(15, 11),
        radius=13,
    )


def _deed(deed: Values, outline: Outline) -> View:
    kind = deed["kind"]
    verb, ending, icon = _DEEDS.get(kind, (kind.replace("_", " "), "", "cellphone"))
    sentence = f"{foreign(deed['who'])} {verb} {foreign(deed['device_name'])}{ending}"
    sentence = " · ".join(filter(None, (sentence, outline.gateway_of(deed))))
    return Row(
        Icon(icon, width=32),
        Column(
            Label(sentence, "small", lines=3),
            deed["detail"] and Label(foreign(deed["detail"]), "small", "muted", lines=2),
            gap=1,
            grow=1,
        ),
        Label(time_of(deed["at"]), "small", "muted"),
        gap=12,
        padding=(15, 9),
    )
