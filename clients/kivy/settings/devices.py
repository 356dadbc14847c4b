"""The browsers and computers that are paired: one's own, or everyone's for those who govern."""

from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import Button, View, emblem, foreign, list_row, section
from pinky_console.settings import wording
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import add_button, listing
from pinky_console.settings.invitations import show_link
from pinky_console.settings.remote import Feed, Remote


def paired(remote: Remote) -> View:
    me = remote.me["person"]["id"]

    def own_first(clients: list[Values]) -> list[Values]:
        return sorted(clients, key=lambda each: (not each["this"], each["person"] != me))

    async def pair() -> None:
        show_link(await remote.change("links.create"))

    return section(
        "Paired devices",
        Feed(remote, "clients.list", lambda feed: listing(feed, own_first, partial(_row, remote))),
        about="Without a passphrase or passkey, one can at most see status, deny and stop.",
        actions=add_button("Pair a device", pair),
    )


def _row(remote: Remote, client: Values) -> View:
    name, whose = foreign(client["name"]), foreign(client["person_name"])
    revoke = partial(remote.change, "clients.revoke", client=client["id"])
    if client["this"]:
        state, verb, title = "This computer", "Sign out", "Sign out of this computer?"
        consequence = (
            "The `pinky` command here loses its access too. Coming back takes a new link, or "
            "`pinky recover` on the gateway's machine."
        )
    else:
        state = (
            "Connected" if client["connected"] else f"Paired {wording.day(client['created_at'])}"
        )
        verb, title = "Revoke", "Revoke this device?"
        consequence = (
            f"{name}, of {whose}, is cut off at once, and the passkeys made on it stop working."
        )
    icon = "web" if client["credential"] == "cookie" else "laptop"
    return list_row(
        name,
        state if client["person"] == remote.me["person"]["id"] else f"{whose} · {state}",
        Button(verb, partial(confirm, title, consequence, verb, revoke), "danger", small=True),
        leading=emblem(icon, "accent" if client["this"] else "calm"),
    )
