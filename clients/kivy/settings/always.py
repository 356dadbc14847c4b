"""Always allowed, with what has been spent under each limit."""

from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Row,
    View,
    emblem,
    foreign,
    list_row,
    section,
)
from pinky_console.settings import wording
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import listing, note
from pinky_console.settings.policy import needs_rules_file
from pinky_console.settings.remote import Feed, Remote

_NARROWING = ("rule", "app", "agent", "phone", "signer")
_NEARLY_SPENT = 0.8


def allowed(feed: Feed) -> View:
    empty = "Nothing yet. An approval offers Always allow under More options."
    suspended = "These are suspended while every action asks."
    return section(
        "Always allowed",
        feed.part(
            lambda policy: policy["preset"] == "everything" and bool(policy["always_allow"]),
            lambda off: off and note(suspended),
        ),
        listing(feed, _with_budgets, lambda each: _row(feed.remote, *each), empty),
        about="Steps that no longer ask. None lifts a block.",
    )


def _with_budgets(policy: Values) -> list[tuple[Values, Values | None]]:
    budgets = {(each["app"], each["daily"]): each for each in policy["budgets"]}
    return [(it, budgets.get((it.get("app"), it.get("daily")))) for it in policy["always_allow"]]


def _row(remote: Remote, entry: Values, budget: Values | None) -> View:
    title = wording.quoted(entry["rule"])
    if app := entry.get("app_name") or entry.get("app"):
        title += f" in {foreign(app)}"
    named = {key: entry[key] for key in _NARROWING if key in entry}
    take_back = partial(remote.change, "always_allow.remove", **named)
    consequence = f"{title} will ask again, from the next step on."
    ask = partial(confirm, "Take this back?", consequence, "Ask again", take_back)
    row = list_row(
        title,
        _terms(entry),
        needs_rules_file(remote, Button("Take back", ask, small=True)),
        leading=emblem("credit_card_outline" if "daily" in entry else "check", "good"),
    )
    return Column(row, budget and _spending(budget), gap=0)


def _terms(entry: Values) -> str:
    terms = []
    if "daily" in entry:
        terms.append(f"Up to {foreign(entry['each'])} each and {foreign(entry['daily'])} a day")
    if "agent" in entry:
        agent, phone = (foreign(entry[f"{it}_name"] or entry[it]) for it in ("agent", "phone"))
        terms.append(f"For {agent} on {phone}")
    if "signer" in entry:
        terms.append(f"Signed by {foreign(entry['signer'][:16])}…")
    if entry.get("app_name"):  # Any app can take a name.
        terms.append(foreign(entry["app"]))
    return " · ".join(terms)


def _spending(budget: Values) -> Child:
    share = min(1, budget["share"])
    colour = "amber" if share >= _NEARLY_SPENT else "good"
    used = share > 0 and View(grow=share, height=6, radius=3, fill=colour)
    bar = Row(used, View(grow=1 - share), gap=0, height=6, radius=3, fill="sunken")
    words = wording.spending(budget)
    return Column(bar, Label(words, "small", "muted"), gap=5, padding=(63, 0, 15, 12))
