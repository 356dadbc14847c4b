"""Privacy: what agents never see, and what the history holds."""

from datetime import date
from typing import Any

from pinky.client.person.desk import Values
from pinky.model.files import in_units
from pinky_console.activity.times import day_of
from pinky_console.activity.wipe import ask_to_wipe
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Row,
    View,
    banner,
    chip,
    list_row,
    one_line,
    panel,
    rows,
    section,
)
from pinky_console.settings import rules_file
from pinky_console.settings.policy import policy_switch
from pinky_console.settings.remote import Feed, Remote

_HELD = (
    "The gateway keeps each task's steps, with what the agent typed and was told, a screenshot "
    "before and after, and who allowed what. What is hidden from agents is in none of that."
)
_RECORDED = (
    "Blocked apps, the lock screen and passwords are left out. One-time codes and notifications "
    "are not. The setting is called record."
)
_WHERE_SET = (
    "Change these in the gateway's settings file: `keep_steps_days`, `keep_video_days`, "
    "`history_size_limit`, `history_url` and `encrypt_history`."
)
_ENGINES = {"sqlite": "SQLite", "postgres": "Postgres"}


def tab(remote: Remote) -> Child:
    wipe = Button(
        "Wipe…", lambda: ask_to_wipe(remote.console, done=remote.reload), "danger", small=True
    )
    size = Feed(remote, "history.size", lambda feed: feed.part(dict, _figures), seldom=True)
    return [
        rules_file.trouble(remote),
        section(
            "Hidden from agents",
            Feed(remote, "policy.get", _masking),
            about="Your own live view of a phone is never covered.",
        ),
        section("History", size, about=_HELD, actions=wipe),
        section("Recording", Feed(remote, "settings.get", _recording, seldom=True)),
    ]


def _masking(feed: Feed) -> View:
    codes = policy_switch(
        feed,
        "mask_codes",
        "Mask one-time codes",
        "On screens, in notifications and in the history.",
        loose=False,
        warning=(
            "Show one-time codes to agents?",
            "An agent could then read a sign-in or payment code, and the history would keep it.",
            "Show codes",
        ),
    )
    always = {
        "Password, PIN and card fields": "Masked in text and covered in screenshots.",
        "Blocked apps": "Their screens, notifications and cards in recent apps.",
    }
    return rows(codes, (list_row(*each, chip("Always", "good")) for each in always.items()))


def _figures(size: Values) -> Child:
    figures = {
        "Tasks": f"{size['tasks']:,}",
        "Steps": f"{size['steps']:,}",
        "Screenshots": f"{size['screenshots']:,}",
        "On disk": in_units(size["bytes"]),
    }
    tiles = [
        Column(Label(figure, "heading", lines=1), Label(name, "small", "muted"), gap=0, grow=1)
        for name, figure in figures.items()
    ]
    return panel(Row(tiles, align="start")), "engine" in size and _keeping(size)


def _keeping(size: Values) -> Child:
    """A gateway that is older than these limits tells none of this."""
    spared, limit, encrypted = size["spared_until"], size["size_limit"], size["encrypted"]
    facts: dict[str, tuple[Any, str]] = {
        "Tasks are kept": (
            spared and f"By default none goes before {day_of(spared, date.today())}.",
            _days(size["keep_steps_days"]),
        ),
        "Video is kept": (
            f"It takes {in_units(size['video_bytes'])}.",
            _days(size["keep_video_days"]),
        ),
        "Size limit": (
            limit and f"{in_units(size['counted_bytes'])} count toward it. Old video goes first.",
            in_units(limit) if limit else "None",
        ),
        "Database": (
            f"It takes {in_units(size['database_bytes'])}.",
            _ENGINES.get(size["engine"], str(size["engine"])),
        ),
        "Encryption": (
            "Texts, screenshots and video are encrypted. A search is slower."
            if encrypted
            else "Whoever can read the gateway's disk can read the history.",
            "On" if encrypted else "Off",
        ),
    }
    problem = size["problem"]
    return [
        problem and banner(one_line(problem), "danger", title="Old history could not be removed"),
        rows(list_row(name, about or "", Label(value)) for name, (about, value) in facts.items()),
        Label(_WHERE_SET, "small", "muted", code=True),
    ]


def _days(days: float | None) -> str:
    return "Forever" if days is None else f"{days:g} day{'' if days == 1 else 's'}"


def _recording(feed: Feed) -> Child:
    def build(settings: list[Values]) -> Child:
        on = any(each["name"] == "record" and each["value"] == "on" for each in settings)
        return rows(list_row("Keep a video of each task", _RECORDED, Label("On" if on else "Off")))

    return feed.part(lambda value: value["settings"], build)
