"""Asks before history is deleted, and says what went."""

from collections.abc import Callable, Sequence
from time import time

from pinky.client.person.desk import Values
from pinky.model.figures import counted
from pinky.model.files import in_units
from pinky_console.activity.outline import Outline, fetch_outline
from pinky_console.console import Console
from pinky_console.kit import (
    Child,
    Dialog,
    Label,
    Loaded,
    Options,
    banner,
    copy_button,
    foreign,
    one_line,
    toast,
)
from pinky_console.settings.asking import show_once

_DAY = 86_400
_AGES: dict[int | None, tuple[str, str]] = {
    30: ("Older than 30 days", ""),
    7: ("Older than 7 days", ""),
    1: ("Older than a day", ""),
    None: ("Everything", ""),
}
_FINAL = "That cannot be undone."


def ask_to_wipe(
    console: Console, *, task: str | None = None, done: Callable[[], object] | None = None
) -> None:
    """One task, by its id; or else as much of the history as the person chooses."""
    days = Options(_AGES, 30)

    async def wipe() -> None:
        chosen: Values = {}
        if task:
            chosen = {"task": task}
        elif days.value:
            chosen = {"before": time() - days.value * _DAY}
        reply = await console.desk.call("history.wipe", **chosen)
        wiped = reply["tasks"]
        words = f"Wiped {counted(wiped, 'task')}." if wiped else "There was no such task to wipe."
        if remains := reply.get("remains"):
            _tell_remains(words, remains)
        else:
            toast(words)
        if done:
            done()

    async def measure() -> tuple[Values, Outline]:
        return await console.desk.call("history.size"), await fetch_outline(console.desk)

    body: list[Child]
    if task:
        title = "Wipe this task?"
        body = [
            Label(f"Its steps, approvals, screenshots and video leave the gateway's disk. {_FINAL}")
        ]
    else:
        title = "Wipe the history"
        goes = "Tasks go with their steps, approvals and pictures, and so does what people did."
        body = [
            Loaded(measure, lambda it: _extent(*it)),
            days,
            Label(
                f"{goes} A running task, flows, exports and backups stay. {_FINAL}",
                "small",
                "muted",
            ),
        ]
    Dialog(title, body, submit=wipe, confirm="Wipe", danger=True).open()


def _tell_remains(wiped: str, remains: Sequence[Values]) -> None:
    texts = [f"{one_line(it['what'])}\n{one_line(it['fix'])}" for it in remains]
    places = [banner(text, "warn", copy_button(text)) for text in texts]
    show_once("Some of it may remain", Label(wiped), places, width=640)


def _extent(size: Values, outline: Outline) -> Child:
    tasks, steps, shots = (counted(size[f"{it}s"], it) for it in ("task", "step", "screenshot"))
    held = Label(f"It holds {tasks}, {steps} and {shots}, in {in_units(size['bytes'])}.")
    names = ", ".join(sorted(map(foreign, outline.gateways.values())))
    team = len(outline.gateways) > 1
    return held, team and banner(names, title="This wipes the history of every gateway")
