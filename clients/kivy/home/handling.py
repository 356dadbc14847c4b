"""Taking a phone, giving it back, unlocking it, and cutting it off."""

from collections.abc import Awaitable, Callable
from typing import Any

from pinky.client.person.desk import State, Values
from pinky.model.errors import PinkyError
from pinky.model.phones import Feature
from pinky_console.console import Console
from pinky_console.home.asking import Asking
from pinky_console.kit import Button, Child, Label, TextField, foreign, labelled, toast


async def take_over(console: Console, device: str) -> None:
    """It asks first only if that takes the phone out of someone else's hands."""

    async def take() -> None:
        await console.desk.call("phones.take_over", device=device)
        console.select(device)

    taker = _phone(console, device)["taken_over_by"]
    if taker and not _phone(console, device)["yielded"] and not console.desk.state.is_me(taker):
        about = _about(f"{foreign(taker)} has it now.")
        _ask(console, device, "Take over this phone?", about, submit=take, confirm="Take over")
    else:
        await take()


def hand_back(console: Console, device: str) -> None:
    phone, note = _phone(console, device), TextField(placeholder="What you did")
    task, name = phone["task"], foreign(phone["name"])
    then = f"Agents will be able to use {name} again."
    if task:
        then = f"The agent goes on from whatever {name} shows now."

    def moot(latest: Values) -> str:
        if task and (latest["task"] or {}).get("id") != task["id"]:
            return "That task has ended."
        return "" if latest["handed_over"] else "The phone has been handed back already."

    _ask(
        console,
        device,
        "Hand this phone back?",
        _about(f"{then} This ends its pause too." if phone["paused"] else then),
        task and labelled("Note for the agent (optional)", note),
        submit=lambda: console.desk.call("phones.resume", device=device, note=note.value),
        confirm="Hand back",
        moot=moot,
    )


async def pause(console: Console, device: str) -> None:
    await console.desk.call("phones.pause", device=device)


async def resume(console: Console, device: str) -> None:
    await console.desk.call("phones.resume", device=device)


async def connect(console: Console, device: str) -> None:
    await console.desk.call("phones.connect", device=device)


def disconnect(console: Console, device: str) -> None:
    name = foreign(_phone(console, device)["name"])
    _ask(
        console,
        device,
        "Pause the connection?",
        _about(f"Pinky leaves {name} alone, and no agent can use it, until you connect it again."),
        submit=lambda: console.desk.call("phones.disconnect", device=device),
        confirm="Pause connection",
        moot=lambda phone: "It is paused already." if phone["state"] == "disconnected" else "",
    )


def revoke(console: Console, device: str) -> None:
    phone = _phone(console, device)
    task = phone["task"]
    _ask(
        console,
        device,
        "Revoke the lease?",
        _about(
            f"The task of {foreign(task['agent'])} on {foreign(phone['name'])} ends, and agents "
            "that wait for the phone are turned away. Any of them may start a new task."
        ),
        submit=lambda: console.stop(device),
        confirm="Revoke",
        danger=True,
        moot=lambda latest: "" if latest["task"] == task else "That task has ended.",
    )


def unlock(console: Console, device: str, then: Callable[[], object] = lambda: None) -> None:
    phone, pin = _phone(console, device), TextField(secret=True)
    name, saved = foreign(phone["name"]), phone["has_pin"]
    about = _about(f"Pinky enters the saved PIN on {name}. No agent sees it.")
    typed = labelled("Phone's PIN or password, if it has one", pin, shown=False)

    def type_instead() -> None:
        about.text = f"Pinky enters the PIN once on {name}. It is not kept, and no agent sees it."
        typed.shown, instead.shown = True, False
        if pin.mounted:
            pin.focus()

    async def submit() -> None:
        given = {"pin": pin.value} if pin.value else {}
        try:
            await console.desk.call("phones.unlock", device=device, **given)
        except PinkyError:
            if saved and not _phone(console, device)["has_pin"]:  # A wrong one is forgotten.
                type_instead()
            raise
        toast("The phone is unlocked.")
        then()

    instead = Button("Type the PIN instead", type_instead, "link", small=True)
    if Feature.PIN in phone["lacks"]:
        about.text = f"Pinky cannot enter a passcode on {name}. If it has one, use the phone."
        instead.shown = False
    elif not saved:
        type_instead()
    moot = "No task waits for this phone to be unlocked any more."
    _ask(
        console,
        device,
        "Unlock this phone?",
        about,
        typed,
        instead,
        submit=submit,
        confirm="Unlock phone",
        moot=lambda latest: moot if phone["locked"] and not latest["locked"] else "",
    )


def _ask(
    console: Console,
    device: str,
    title: str,
    *children: Child,
    submit: Callable[[], Awaitable[Any]],
    confirm: str,
    danger: bool = False,
    moot: Callable[[Values], str] = lambda phone: "",
) -> None:
    """`moot` says why the question no longer stands, if it does not."""

    def obstacle(state: State) -> str:
        phone = state.phone(device)
        return moot(phone) if phone else "That phone was removed."

    Asking(
        console, title, children, obstacle=obstacle, submit=submit, confirm=confirm, danger=danger
    ).open()


def _phone(console: Console, device: str) -> Values:
    if phone := console.desk.state.phone(device):
        return phone
    raise PinkyError("That phone was removed.")


def _about(text: str) -> Label:
    return Label(text, color="muted", lines=8)
