"""Phones: every phone that Pinky knows."""

from functools import partial

from pinky.client.person.desk import State, Values
from pinky_console.home.wording import phone_state
from pinky_console.kit import Button, Child, Tone, chip, emblem, foreign, list_row, section, toast
from pinky_console.settings import wording
from pinky_console.settings.asking import confirm
from pinky_console.settings.controls import add_button, listing
from pinky_console.settings.remote import Feed, Remote


def tab(remote: Remote) -> Child:
    return Feed(remote, "phones.list", _lists)


def standing(state: State, phone: Values) -> tuple[str, Tone]:
    away = phone["absent"] and phone["state"] != "disconnected"
    return ("Not attached", "calm") if away else phone_state(state, phone)


def _lists(feed: Feed) -> Child:
    remote = feed.remote
    governs = remote.may("govern")

    def kept(phones: list[Values]) -> list[tuple[Values, tuple[str, Tone]]]:
        return [(it, standing(remote.desk.state, it)) for it in phones if not it["removed"]]

    def removed(phones: list[Values]) -> list[Values]:
        return [each for each in phones if each["removed"]]

    def removed_section(any_removed: bool) -> Child:
        return any_removed and section(
            "Removed",
            listing(feed, removed, partial(_removed_row, remote)),
            about="Pinky ignores these, even when they are plugged in.",
        )

    return [
        section(
            "Your phones",
            listing(feed, kept, lambda it: _row(remote, *it), "No phone has been added yet."),
            actions=governs and add_button("Add phone", partial(remote.console.go, "add_phone")),
        ),
        governs and feed.part(lambda phones: bool(removed(phones)), removed_section),
    ]


def _row(remote: Remote, phone: Values, state: tuple[str, Tone]) -> Child:
    choices = [
        phone["mode"] != "normal" and wording.MODES[phone["mode"]][0],
        phone["shared"] and "Shared",
        phone["background"] and "Background mode",
        phone["stay_awake"] and "Stays awake",
        phone["has_pin"] and "PIN saved",
    ]
    return list_row(
        foreign(phone["name"]),
        " · ".join(filter(None, choices)) or foreign(phone["id"]),
        chip(*state),
        leading=emblem("cellphone"),
        on_press=partial(remote.console.go, "settings", section="phones", device=phone["id"]),
    )


def _removed_row(remote: Remote, phone: Values) -> Child:
    name = foreign(phone["name"])

    async def take_back() -> None:
        checks = await remote.change("phones.add", device=phone["id"])
        lacks = [f"{it['finding']} {it['fix']}" for it in checks if it["health"] != "ok"]
        toast(" ".join([f"{name} is back.", *lacks]))

    consequence = f"Agents can use {name} again whenever it is attached."
    ask = partial(confirm, "Take this phone back?", consequence, "Take back", take_back)
    button = Button("Take back", ask, small=True)
    return list_row(name, foreign(phone["id"]), button, leading=emblem("cellphone_off"))
