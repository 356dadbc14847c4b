"""How often agents may act in an app."""

from functools import partial

from pinky.client.person.desk import Values
from pinky.model.errors import PinkyError
from pinky_console.kit import (
    Dialog,
    IconButton,
    Row,
    Segmented,
    TextField,
    View,
    emblem,
    foreign,
    labelled,
    list_row,
    section,
)
from pinky_console.settings import wording
from pinky_console.settings.asking import about, agreed, confirm
from pinky_console.settings.controls import add_button, listing
from pinky_console.settings.fields import AppField, Ticks, filled
from pinky_console.settings.loosening import raised_limit
from pinky_console.settings.policy import needs_rules_file
from pinky_console.settings.remote import Feed

_PERIODS = {"minute": "Minute", "hour": "Hour", "day": "Day"}


def limits(feed: Feed) -> View:
    return section(
        "Rate limits",
        listing(feed, lambda it: it["rate_limits"], partial(_row, feed), "No app has a limit."),
        about="Counted across agents and phones. Past one, an input is denied.",
        actions=needs_rules_file(feed.remote, add_button("Add limit", partial(_add, feed))),
    )


def _row(feed: Feed, limit: Values) -> View:
    app = foreign(limit["app"])
    actions = Row(
        IconButton("pencil_outline", f"Change the limit on {app}", partial(_change, feed, limit)),
        IconButton("trash_can_outline", f"Remove limits on {app}", partial(_remove, feed, limit)),
        gap=0,
    )
    needs_rules_file(feed.remote, actions)
    return list_row(app, wording.rate(limit), actions, leading=emblem("speedometer"))


def _add(feed: Feed) -> None:
    app, most = AppField(feed.remote), TextField("10", width=110)
    period, counted = Segmented(_PERIODS, "hour", height=36), Ticks(wording.ACTIONS)

    async def save() -> None:
        limit = {"app": filled(app.field, "Name the app to limit."), "per": period.value}
        await _set(feed, {**limit, "action": counted.ticked} if counted.ticked else limit, most)

    Dialog(
        "Add a rate limit",
        labelled("App", app),
        Row(labelled("At most", most), labelled("Per", period), align="start", gap=12),
        labelled("Count only", counted, "With none ticked, every input counts."),
        submit=save,
        confirm="Save",
        width=490,
    ).open()


def _change(feed: Feed, limit: Values) -> None:
    most = TextField(str(limit["most"]), width=110)
    Dialog(
        "Change this limit",
        about(f"In {foreign(limit['app'])}. {wording.rate(limit)}."),
        labelled(f"At most, per {limit['per']}", most),
        submit=partial(_set, feed, limit, most),
        confirm="Save",
    ).open()


async def _set(feed: Feed, limit: Values, most: TextField) -> None:
    typed = most.value.strip()
    if not (typed.isdecimal() and len(typed) < 6 and int(typed)):
        most.invalid = True
        raise PinkyError("At most takes a whole number from 1 to 99999.")
    limit = {**limit, "most": int(typed)}
    if old := raised_limit(feed.value["rate_limits"], limit):
        await agreed(
            "Raise this limit?",
            f"Agents get {limit['most']:,} per {old['per']} instead of {old['most']:,}.",
            "Raise",
        )
    await feed.remote.change("rate_limits.set", limit=limit)


def _remove(feed: Feed, limit: Values) -> None:
    """The gateway removes an app's limits together."""
    app = limit["app"]
    going = [it for it in feed.value["rate_limits"] if it["app"].casefold() == app.casefold()]
    consequence = "\n".join([f"{foreign(app)} loses this:", *map(wording.rate, going)])
    remove = partial(feed.remote.change, "rate_limits.remove", app=app)
    confirm("Remove this app's limits?", consequence, "Remove", remove)
