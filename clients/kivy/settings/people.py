"""People: oneself, and for those who govern everyone else."""

from collections.abc import Mapping
from functools import partial

from pinky.client.person.desk import Values
from pinky_console.kit import (
    Child,
    Dialog,
    MenuItem,
    Options,
    TextField,
    View,
    chip,
    emblem,
    foreign,
    labelled,
    list_row,
    section,
)
from pinky_console.settings import account, devices, loosening, notifications, wording
from pinky_console.settings.asking import agreed, confirm
from pinky_console.settings.controls import add_button, listing, menu_button
from pinky_console.settings.fields import (
    PhonesField,
    filled,
    phone_names,
    phone_terms,
    same_phones,
    with_phone_names,
)
from pinky_console.settings.invitations import show_link
from pinky_console.settings.remote import Feed, Remote

_NEWCOMER: Values = {"name": "", "role": "approver", "phones": None, "first": False}


def tab(remote: Remote) -> Child:
    return [
        account.profile(remote),
        remote.may("govern") and _everyone(remote),
        devices.paired(remote),
        account.passkeys(remote),
        remote.may("answer") and notifications.channels(remote),
    ]


def _everyone(remote: Remote) -> View:
    def people(names: Mapping[str, str]) -> View:
        row = partial(_row, remote, names)
        return Feed(remote, "people.list", lambda feed: listing(feed, list, row))

    return section(
        "Everyone",
        with_phone_names(remote, people),
        about="Each has a passphrase of their own, so the history says who decided.",
        actions=add_button("Add a person", partial(_add, remote)),
    )


def _row(remote: Remote, names: Mapping[str, str], person: Values) -> View:
    name, is_me = foreign(person["name"]), person["id"] == remote.me["person"]["id"]

    async def pair() -> None:
        show_link(await remote.change("links.create", person=person["id"]), person["name"])

    async def reset() -> None:
        show_link(await remote.change("people.reset", person=person["id"]), person["name"])

    loses = f"{name} loses their passphrase, passkeys and devices, and gets a new link."
    ask_reset = partial(confirm, "Reset this person?", loses, "Reset", reset)
    cut_off = f"{name} is cut off at once. The history keeps what they decided."
    remove = partial(remote.change, "people.remove", person=person["id"])
    ask_remove = partial(confirm, "Remove this person?", cut_off, "Remove", remove)
    change = "Rename" if person["first"] else "Change name, role or phones"
    other = not (person["first"] or is_me)
    more = menu_button(
        f"More for {name}",
        MenuItem(change, partial(_change, remote, names, person), "pencil_outline"),
        None if is_me else MenuItem("Pair a device of theirs", pair, "qrcode"),
        MenuItem("Reset a lost passphrase", ask_reset, "lock_reset", True) if other else None,
        MenuItem("Remove", ask_remove, "trash_can_outline", True) if other else None,
    )
    return list_row(
        name,
        wording.standing(person, names),
        chip("You", "accent") if is_me else not person["joined"] and chip("Not joined yet", "warn"),
        more,
        leading=emblem("account_outline"),
    )


class _Fields:
    def __init__(self, names: Mapping[str, str], person: Values) -> None:
        self._name = TextField(person["name"], placeholder="As the history will name them")
        self._role = Options(wording.ROLES, person["role"])
        self._phones = PhonesField(names, person["phones"])
        self.views: list[Child] = [labelled("Name", self._name)]
        if not person["first"]:  # Who stays an owner of every phone.
            self.views += [labelled("Role", self._role), self._phones]

    def chosen(self) -> Values:
        name = filled(self._name, "Give the person a name.")
        return {"name": name, "role": self._role.value, "phones": self._phones.chosen()}


async def _add(remote: Remote) -> None:
    fields = _Fields(await phone_names(remote), _NEWCOMER)

    async def add() -> None:
        terms = {key: value for key, value in fields.chosen().items() if value}
        added = await remote.change("people.add", **terms)
        show_link(added, added["name"])

    Dialog("Add a person", fields.views, submit=add, confirm="Add", width=520).open()


def _change(remote: Remote, names: Mapping[str, str], person: Values) -> None:
    fields = _Fields(names, person)

    async def save() -> None:
        """Only what was changed is sent, so that another client's change stays."""
        new = fields.chosen()
        terms = {key: new[key] for key in ("name", "role") if new[key] != person[key]}
        if not same_phones(new["phones"], person["phones"]):
            terms |= phone_terms(new["phones"])
        becomes = f"{foreign(new['name'])} becomes: {wording.standing(new, names)}."
        promoted = loosening.is_earlier(wording.ROLES, person["role"], new["role"])
        if promoted or loosening.adds(person["phones"], new["phones"]):
            await agreed("Let this person do more?", becomes, "Allow")
        elif person["id"] == remote.me["person"]["id"] and terms.keys() - {"name"}:
            consequence = f"{becomes} Only another owner can undo that."
            await agreed("Give up your own rights?", consequence, "Give up")
        await remote.change("people.set", person=person["id"], **terms)

    Dialog("Change this person", fields.views, submit=save, confirm="Save", width=520).open()
