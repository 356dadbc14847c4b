"""The latest runs of flows, with each phone's progress as it happens."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from pinky.client.person.desk import Values
from pinky_console.activity.times import day_of, time_of
from pinky_console.console import Console
from pinky_console.kit import (
    Button,
    Column,
    Control,
    Icon,
    Label,
    Row,
    Tone,
    View,
    divider,
    emblem,
    failure,
    foreign,
    panel,
    run,
)

_MOST_ENDED = 3
_LAST_STEP = 10**9
_ENDS = ("done", "failed", "stopped")
_LOOKS: dict[str, tuple[str, Tone, str]] = {
    "running": ("Running", "accent", "play"),
    "waiting": ("Waiting for approval", "warn", "clock_outline"),
    "paused": ("Paused", "warn", "pause"),
    "done": ("Ran to its end", "good", "check"),
    "failed": ("Failed", "warn", "alert_outline"),
    "stopped": ("Stopped", "calm", "stop"),
}


class Runs(Column):
    """Of one flow, or of all. Those under way, and the last few that ended."""

    def __init__(self, console: Console, flow: str | None = None) -> None:
        self._console, self._flow = console, flow
        self._runs: dict[str, dict[str, Values]] = {}  # By run, and then by phone.
        self._cards: dict[str, _Run] = {}
        self._title = Label("Latest runs", "heading")
        super().__init__(shown=False)
        self.while_mounted(self._load)
        self.while_mounted(lambda: console.desk.listen("flow.changed", self._heard))
        self.while_mounted(lambda: console.desk.listen("history.wiped", lambda _: self._load()))

    def _load(self) -> Callable[[], None]:
        async def fetch() -> None:
            latest = await self._console.desk.call("flows.runs")  # Newer than any event so far.
            self._runs = {}
            self._heard(*latest)

        def failed(problem: str) -> None:
            self.show(failure(problem, self._load))
            self.shown = True

        return run(fetch, failed=failed)

    def _heard(self, *news: Values) -> None:
        for progress in news:
            if self._flow in (None, progress["flow"]):
                self._runs.setdefault(progress["run"], {})[progress["device"]] = progress
        runs = {id: list(phones.values()) for id, phones in self._runs.items()}
        newest_first = sorted(runs, key=lambda id: -runs[id][0]["started_at"])
        too_old = [id for id in newest_first if _is_over(runs[id])][_MOST_ENDED:]
        self._cards = {
            id: self._cards.get(id) or _Run(self._console, runs[id][0])
            for id in newest_first
            if id not in too_old
        }
        for id, card in self._cards.items():
            card.update(runs[id])
        self.show(self._title, *self._cards.values())
        self.shown = bool(self._cards)


class _Run(Column):
    def __init__(self, console: Console, first: Values) -> None:
        self._console, self._phones = console, Column(gap=0)
        stop = partial(console.desk.call, "flows.stop", run=first["run"])
        self._stop = Button("Stop", stop, "danger", small=True)
        at = first["started_at"]
        by = f"Run by {foreign(first['by'])} · {day_of(at, date.today())} at {time_of(at)}"
        words = Column(
            Label(foreign(first["flow"]), "strong", lines=1),
            Label(by, "small", "muted", lines=1),
            gap=1,
            grow=1,
        )
        head = Row(words, self._stop, padding=(15, 11))
        super().__init__(panel(head, divider(), self._phones, gap=0, padding=1))

    def update(self, phones: Sequence[Values]) -> None:
        self._stop.shown = self._console.desk.state.may("answer") and not _is_over(phones)
        by_name = sorted(phones, key=lambda it: (it["device_name"].casefold(), it["device"]))
        self._phones.sync(by_name, lambda it: tuple(it.values()), self._phone)

    def _phone(self, progress: Values) -> View:
        state, step, task = progress["state"], progress["step"], progress["task"]
        label, tone, icon = _LOOKS.get(state, (state, "calm", "clock_outline"))
        if state == "waiting" and not progress["approval"]:
            label = "Waiting for a person"
        doing = f"Step {step} of {progress['steps']}: {foreign(progress['doing'])}"
        parts = [
            emblem(icon, tone, 28),
            Column(
                Row(
                    Label(foreign(progress["device_name"]), "strong", lines=1, grow=1),
                    Label(label, "caption", tone, lines=1),
                ),
                step and state != "done" and Label(doing, "small", "muted", lines=2),
                progress["reason"] and Label(foreign(progress["reason"]), "small", lines=6),
                gap=1,
                grow=1,
            ),
            Icon("chevron_right" if task else "blank"),
        ]
        if not task:
            return Row(parts, gap=12, padding=(15, 9, 10, 9))
        # Waits and searches make a task's numbers differ from its flow's, so ask for the last.
        show = partial(
            self._console.go, "activity", task=task, step=_LAST_STEP if state != "done" else None
        )
        return Control(
            parts, on_press=show, tip="Open its task", gap=12, padding=(15, 9, 10, 9), radius=13
        )


def _is_over(phones: Sequence[Values]) -> bool:
    return all(each["state"] in _ENDS for each in phones)
