"""The apps that are hidden from agents, by name or by a rule."""

from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Button,
    Dialog,
    View,
    emblem,
    foreign,
    labelled,
    list_row,
    section,
    toast,
)
from pinky_console.settings import wording
from pinky_console.settings.app_lists import app_list
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import add_button
from pinky_console.settings.fields import AppField, filled
from pinky_console.settings.policy import APPS_FILE, needs_rules_file
from pinky_console.settings.remote import Feed, Remote

_BY_NAME = "Blocked apps"  # The built-in rule for `blocked_apps`.
_SENSITIVE = {"finance", "passwords"}


def apps(policy: Feed) -> View:
    remote = policy.remote
    return section(
        "Blocked apps",
        app_list(policy, "blocked_apps", "blocked_by", partial(_row, remote), "No app is blocked."),
        about="Agents neither see nor touch these.",
        actions=needs_rules_file(remote, add_button("Block an app", partial(_block, remote))),
    )


def _row(remote: Remote, app: Values) -> View:
    name, rule = foreign(app["name"]), app.get("blocked_by", _BY_NAME)

    async def unblock() -> None:
        for each in await remote.change("apps.unblock", app=app["id"]):
            if each["blocked_by"]:
                toast(f"The rule {wording.quoted(each['blocked_by'])} still blocks {name}.")

    consequence = f"Agents can then see and use {name}, as far as the rules allow."
    ask = partial(confirm, "Unblock this app?", consequence, "Unblock", unblock)
    button = needs_rules_file(remote, Button("Unblock", ask, small=True), APPS_FILE)
    liftable = rule == _BY_NAME or not _SENSITIVE.isdisjoint(app["categories"])
    facts = [
        app["id"] != app["name"] and foreign(app["id"]),
        rule != _BY_NAME and f"By the rule {wording.quoted(rule)}",
    ]
    detail = " · ".join(filter(None, facts))
    return list_row(name, detail, liftable and button, leading=emblem("eye_off_outline"))


def _block(remote: Remote) -> None:
    apps = AppField(remote, several=True)

    def block() -> object:
        return remote.change("apps.block", app=filled(apps.field, "Name the app to block."))

    hint = "An app that no attached phone has needs its id."
    Dialog("Block an app", labelled("Apps", apps, hint), submit=block, confirm="Block").open()
