"""Saved credentials, which `phone_fill` types."""

from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Button,
    Checkbox,
    Dialog,
    TextField,
    View,
    banner,
    chip,
    emblem,
    foreign,
    labelled,
    list_row,
    section,
)
from pinky_console.settings.asking import agreed, confirm
from pinky_console.settings.controls import add_button, listing
from pinky_console.settings.fields import AppField, filled
from pinky_console.settings.remote import Feed, Remote

_WEB_RISK = "Pinky cannot tell which site a field is on, so check the address before each fill."


def saved(remote: Remote) -> View:
    row, empty = partial(_row, remote), "None is saved."
    return section(
        "Saved credentials",
        Feed(remote, "credentials.list", lambda feed: listing(feed, list, row, empty)),
        about="An agent can ask to have one filled in. You allow each time, and it never sees it.",
        actions=add_button("Add credential", partial(_add, remote)),
    )


def _row(remote: Remote, credential: Values) -> View:
    name, app = foreign(credential["name"]), foreign(credential["app_name"])
    which = {"name": credential["name"], "app": credential["app_id"]}
    remove = partial(remote.change, "credentials.remove", **which)
    consequence = f"The secret of “{name}” for {app} is erased, and cannot be got back."
    ask = partial(confirm, "Remove this credential?", consequence, "Remove", remove)
    return list_row(
        name,
        f"{app} · {foreign(credential['app_id'])}",
        credential["web"] and chip("Web pages", "warn"),
        Button("Remove", ask, "danger", small=True),
        leading=emblem("key_outline"),
    )


def _add(remote: Remote) -> None:
    name, app = TextField(placeholder="Such as Login"), AppField(remote)
    secret, risk = TextField(placeholder="Password or code", secret=True), banner(_WEB_RISK)
    risk.shown = False
    web = Checkbox("Also in web pages inside that app", False, partial(setattr, risk, "shown"))

    async def add() -> None:
        called = filled(name, "Give the credential a name.")
        where = filled(app.field, "Name the app that it is for.")
        for each in await remote.desk.call("credentials.list"):
            apps = each["app_id"].casefold(), each["app_name"].casefold()
            if each["name"].casefold() == called.casefold() and where.casefold() in apps:
                await agreed("Replace this credential?", "Its old secret is erased.", "Replace")
        await remote.change(
            "credentials.add", name=called, app=where, secret=secret.value, web=web.value
        )

    Dialog(
        "Save a credential",
        labelled("Name", name, "Agents see the name."),
        labelled("App", app),
        labelled("Secret", secret),
        web,
        risk,
        submit=add,
        confirm="Save",
    ).open()
