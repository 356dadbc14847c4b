"""The apps in which agents may look, and change nothing."""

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
from pinky_console.settings.app_lists import app_list
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import add_button
from pinky_console.settings.fields import AppField, filled
from pinky_console.settings.policy import needs_rules_file
from pinky_console.settings.remote import Feed, Remote


def apps(policy: Feed) -> View:
    remote, none = policy.remote, "No app is read-only."
    return section(
        "Read-only apps",
        app_list(policy, "read_only_apps", "read_only", partial(_row, remote), none),
        about="Agents look, scroll and search in these, and change nothing.",
        actions=needs_rules_file(remote, add_button("Add an app", partial(_add, remote))),
    )


def _row(remote: Remote, app: Values) -> View:
    name = foreign(app["name"])

    async def lift() -> None:
        after = await remote.change("apps.set_read_only", app=app["id"], on=False)
        if any(each["read_only"] for each in after):
            toast(f"An entry that ends in * still keeps {name} read-only.")

    consequence = f"Agents can then change things in {name}, as far as the rules allow."
    ask = partial(confirm, "Allow changes in this app?", consequence, "Allow", lift)
    button = needs_rules_file(remote, Button("Allow changes", ask, small=True))
    detail = foreign(app["id"]) if app["id"] != app["name"] else ""
    return list_row(name, detail, button, leading=emblem("eye_outline"))


def _add(remote: Remote) -> None:
    apps = AppField(remote, several=True)

    def add() -> object:
        named = filled(apps.field, "Name the app to make read-only.")
        return remote.change("apps.set_read_only", app=named, on=True)

    field = labelled("Apps", apps, "An app that no attached phone has needs its id.")
    Dialog("Make an app read-only", field, submit=add, confirm="Save").open()
