"""A task that waits for a person: which phone, why, and the ways to let it go on or end it."""

from collections.abc import Callable
from functools import partial

from pinky.client.person.desk import State, Values
from pinky_console.console import Console
from pinky_console.home import handling
from pinky_console.home.claims import Claim, Claims, source
from pinky_console.home.needs import hindrances, waits
from pinky_console.home.wording import WATCHING, phone_advice
from pinky_console.kit import Button, Child, Column, Label, Live, Row, View, emblem, foreign

_REMEDIES: dict[str, Callable[[Console, str], object]] = {
    "Connect": handling.connect,
    "Unlock phone": handling.unlock,
    "Hand back": handling.hand_back,
    "Resume": handling.resume,
    "Take over": handling.take_over,
    "Show the screen": Console.select,
}


def wait(console: Console, id: str) -> View:
    def select(state: State) -> tuple[Values, list[str]] | None:
        phone = waits(state).get(id)
        return (phone, remedies(state, phone)) if phone else None

    def build(selected: tuple[Values, list[str]] | None) -> Child:
        if selected is None:
            return None
        (phone, names), state = selected, console.desk.state
        title, detail, icon = _words(phone, mine=state.is_me(phone["taken_over_by"]))
        heading = Column(
            Label(f"{foreign(phone['name'])} {title}", "heading", lines=3),
            Label(detail, "small", "muted", lines=6, code=True),
            gap=1,
            grow=1,
        )
        reason = [Claim("Reason", foreign(phone["needs"]), 8)] if phone["needs"] else []
        return [
            Row(emblem(icon, "warn"), heading, align="start", gap=10),
            Claims([*reason, *source(phone["task"])], phone["task"]),
            buttons(phone["id"], names)
            if state.may("answer")
            else Label(WATCHING, "small", "muted"),
        ]

    def buttons(device: str, names: list[str]) -> Child:
        actions = [(name, partial(_REMEDIES[name], console, device)) for name in names]
        stop = Button("Stop", partial(console.stop, device), "danger", steady=True, grow=1)
        return [
            Row(stop, [Button(*each, "primary", steady=True, grow=1) for each in actions[:1]]),
            [Button(*each, steady=True, hug=False) for each in actions[1:]],
        ]

    return Live(console, select, build, gap=10)


def remedies(state: State, phone: Values) -> list[str]:
    """A handoff starts with taking the phone, and ends with giving it back."""
    handoff = ["Hand back"]
    if phone["state"] == "ready":
        taken = phone["taken_over_by"]
        handoff = ["Hand back", "Show the screen"] if taken else ["Take over", "Hand back"]
    by_cause = {
        "disconnected": ["Connect"] if state.may("manage") else [],
        "absent": [],
        "locked": ["Unlock phone"],
        "handed over": handoff,
        "paused": ["Resume"],
    }
    return [name for cause in hindrances(phone) for name in by_cause[cause]]


def _words(phone: Values, *, mine: bool) -> tuple[str, str, str]:
    """What follows the phone's name, one more sentence, and an icon."""
    match hindrances(phone)[0]:
        case "disconnected" | "absent":
            return "cannot be used", phone_advice(phone), "alert_outline"
        case "locked":
            return "is locked", "Unlock it from here, or on the phone.", "lock_outline"
        case "paused":
            return "is paused", "Its agent waits until you resume it.", "pause"
    hand = "hand_back_right_outline"
    if phone["taken_over_by"]:
        title = "is in your hands" if mine else "has been taken over"
        return title, "Its agent waits until it is handed back.", hand
    where = "Take over here, or use the phone itself."
    if phone["in_background"]:
        where = (
            "Take over here: the task is on a background display, which the phone does not show."
        )
    return "needs your hand", f"{where} Then hand it back.", hand
