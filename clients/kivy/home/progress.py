"""A running task's latest steps, as they happen."""

from collections.abc import Callable
from functools import partial

from pinky.client.person.desk import Values
from pinky.model.figures import counted
from pinky_console.activity.steps import StepWords, step_words
from pinky_console.console import Console
from pinky_console.kit import Button, Column, Icon, Label, Row, Style, View, run

_SHOWN = 4


class Progress(Column):
    def __init__(self, console: Console, task: str) -> None:
        self._console, self._task = console, task
        self._steps: dict[int, Values] = {}  # By number.
        self._note = Label("No steps yet.", "small", "muted", lines=3)
        self._list = Column(gap=8, shown=False)
        self._more = Row(shown=False, padding=(14, 0, 0, 0))
        super().__init__(self._note, self._list, self._more, gap=6)
        self.while_mounted(partial(console.desk.listen, "step.changed", self._heard))
        self.while_mounted(self._load)

    def _load(self) -> Callable[[], None]:
        async def fetch() -> None:
            task = await self._console.desk.call("history.export", id=self._task, limit=_SHOWN)
            # What was heard meanwhile may be newer than the history's copy.
            self._take({step["number"]: step for step in task["steps"]} | self._steps)

        def failed(problem: str) -> None:
            self._note.text = f"Earlier steps could not be loaded. {problem}"

        self._steps = {}
        return run(fetch, failed=failed)

    def _heard(self, news: Values) -> None:
        if news["task"] == self._task:
            self._take(self._steps | {news["step"]["number"]: news["step"]})

    def _take(self, steps: dict[int, Values]) -> None:
        self._steps = dict(sorted(steps.items())[-_SHOWN:])
        worded = [(number, step_words(step)) for number, step in self._steps.items()]
        self._list.sync(worded, lambda each: each, lambda each: _row(each[1]))
        self._note.shown, self._list.shown = not steps, bool(steps)
        if (total := max(steps, default=0)) > _SHOWN:
            in_activity = partial(self._console.go, "activity", task=self._task)
            words = f"All {counted(total, 'step')}"
            self._more.show(Button(words, in_activity, "link", small=True, height=24))
            self._more.shown = True


def _row(step: StepWords) -> View:
    second = Label(step.second_line, Style(12), "muted", lines=2)
    if step.second_line == step.intent:  # Or an agent could word its intent as an approval.
        second = Label(f"Intent: {step.intent}", Style(12, italic=True), "muted", lines=1)
    words = Column(
        Label(step.title, "small", lines=2),
        step.place and Label(step.place, Style(12), "muted", lines=1),
        step.status and Label(step.status, "caption", step.tone, lines=1),
        step.second_line and step.second_line != "Asked" and second,  # Its status says so.
        gap=0,
        grow=1,
    )
    return Row(Icon(step.icon, step.tone, 16, height=18), words, align="start")
