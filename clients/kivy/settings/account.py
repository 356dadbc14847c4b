"""One's own passphrase and passkeys."""

from collections.abc import Mapping
from functools import partial

from pinky.client.person.desk import Values
from pinky.model.errors import PinkyError
from pinky_console.kit import (
    Button,
    Dialog,
    TextField,
    View,
    emblem,
    foreign,
    labelled,
    list_row,
    rows,
    section,
    toast,
)
from pinky_console.settings import wording
from pinky_console.settings.asking import about, confirm
from pinky_console.settings.controls import listing
from pinky_console.settings.fields import filled, with_phone_names
from pinky_console.settings.remote import Feed, Remote


def profile(remote: Remote) -> View:
    def build(names: Mapping[str, str]) -> View:
        person = remote.me["person"]
        return rows(
            list_row(
                foreign(person["name"]),
                wording.standing(person, names),
                Button("Change passphrase", partial(_change_passphrase, remote), small=True),
                leading=emblem("account", "accent"),
            )
        )

    return section("You", with_phone_names(remote, build))


def _change_passphrase(remote: Remote) -> None:
    current, new, again = (TextField(secret=True) for _ in range(3))

    async def change() -> None:
        filled(current, "Type your current passphrase.")
        if new.value != again.value:
            again.invalid = True
            raise PinkyError("The two differ. Type the same passphrase twice.")
        # The current one is asked for, since a console is left unlocked all day.
        await remote.change("people.set_passphrase", passphrase=current.value, new=new.value)
        toast("Your passphrase is changed.")

    Dialog(
        "Change your passphrase",
        about("It changes on all your devices. Your passkeys stay."),
        labelled("Current passphrase", current),
        labelled("New passphrase, 8 characters or more", new),
        labelled("The same again", again),
        submit=change,
        confirm="Change",
    ).open()


def passkeys(remote: Remote) -> View:
    row, empty = partial(_passkey, remote), "None yet. Add one in a paired browser, under Settings."
    return section(
        "Passkeys",
        Feed(remote, "passkeys.list", lambda feed: listing(feed, list, row, empty)),
        about="In a browser, your face, fingerprint or screen lock stands in for the passphrase.",
    )


def _passkey(remote: Remote, key: Values) -> View:
    name = foreign(key["name"])
    used = "Last used" if key["used_at"] else "Added"
    remove = partial(remote.change, "passkeys.remove", id=key["id"])
    consequence = f"Pinky will no longer take the one made in {name}."
    ask = partial(confirm, "Remove this passkey?", consequence, "Remove", remove)
    return list_row(
        name,
        f"{used} {wording.day(key['used_at'] or key['created_at'])} · {foreign(key['host'])}",
        Button("Remove", ask, "danger", small=True),
        leading=emblem("fingerprint"),
    )
