"""One task of the history, with its recording and its steps a page at a time."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from attrs import frozen

from pinky.client.person.desk import Values
from pinky.model.activity import is_agents_summary
from pinky.model.figures import counted
from pinky.model.rpc import RpcError
from pinky_console.activity.exporting import ask_to_export
from pinky_console.activity.following import Following
from pinky_console.activity.outline import Outline, fetch_outline
from pinky_console.activity.player import Player
from pinky_console.activity.shots import Shots
from pinky_console.activity.split import Split
from pinky_console.activity.steps import outcome_words
from pinky_console.activity.timeline import step_row
from pinky_console.activity.times import day_of, duration, time_of, timecode
from pinky_console.activity.wipe import ask_to_wipe
from pinky_console.console import Console
from pinky_console.flows.drafting import ask_to_keep
from pinky_console.kit import (
    Button,
    Child,
    Column,
    IconButton,
    Label,
    Row,
    Scroll,
    View,
    Wrap,
    chip,
    divider,
    foreign,
    spacer,
)
from pinky_console.kit.view import lay_out

STEPS_A_PAGE = 20


@frozen
class _Fetched:
    task: Values
    skip: int
    recording: Values | None  # None from a gateway that is older than recordings.
    outline: Outline


class TaskView(Column):
    """It opens at `step`, or at the last one if the task has fewer."""

    def __init__(
        self, console: Console, id: str, back: Callable[[], object], step: int | None = None
    ) -> None:
        self._console, self._id, self._back = console, id, back
        self._skip = _page_of(step or 1)
        self._marked = self._unseen = step  # It is unseen until it has been scrolled to.
        self._rows: dict[int, View] = {}
        self._shots = Shots(console.desk)
        self._heading, self._steps = Column(), Column(gap=10)
        self._actions, self._pager = Row(gap=2), Row(padding=(28, 8), shown=False)
        self._player = Player(console.desk, id, self._mark)
        self._following = Following(
            console.desk,
            self._fetch,
            self._build,
            concerns=lambda news: news["task"] == id,
            gap=16,
            max_width=760,
        )
        self._following.on_failure = self._forget
        self._scroll = Scroll(
            Column(self._following, align="center"), padding=(28, 4, 28, 24), grow=1
        )
        leave = Button("Activity", back, "quiet", icon="chevron_left", padding=(4, 0, 12, 0))
        bar = Row(leave, spacer(), self._actions, padding=(18, 16, 22, 6))
        self._line = divider()
        steps = Column(self._scroll, self._line, self._pager, gap=0)
        super().__init__(bar, Split(self._player, steps), gap=0, grow=1)
        self._line.shown = False
        self.while_mounted(self._shots.start)

    def key(self, name: str, modifiers: set[str]) -> bool:
        """The steps scroll while the player has the keyboard."""
        return name in ("pageup", "pagedown") and self._scroll.key(name, modifiers)

    async def _fetch(self) -> _Fetched:
        skip, desk = self._skip, self._console.desk
        page = partial(desk.call, "history.export", id=self._id, limit=STEPS_A_PAGE)
        task, recording = await page(skip=skip), None
        if self._unseen and self._unseen > task["step_count"]:
            self._marked = self._unseen = task["step_count"]
            skip = self._skip = _page_of(task["step_count"] or 1)
            task = await page(skip=skip)
        with suppress(RpcError):
            recording = await desk.call("history.recording", id=self._id)
        return _Fetched(task, skip, recording, await fetch_outline(desk))

    def _forget(self) -> None:
        """The task may have been wiped. If the history is only down, all of it is built anew."""
        self._player.close()
        self._rows = {}
        for part in (self._steps, self._actions):
            part.sync((), id, str)
        self._pager.shown = self._line.shown = False

    def _build(self, fetched: _Fetched) -> Child:
        task, recording = fetched.task, fetched.recording
        running = task["outcome"] == "running"
        filmed = bool(recording and not recording["missing"])
        developer = self._console.preferences.get("developer")
        self._player.update(recording)

        def row(step: Values) -> View:
            seek = partial(self._player.go_to, step["number"]) if filmed else None
            return step_row(step, self._shots, running=running, developer=developer, seek=seek)

        self._steps.sync(
            task["steps"],
            lambda step: (json.dumps(step), running and step["ended_at"] is None, filmed),
            row,
        )
        numbers = (step["number"] for step in task["steps"])
        self._rows = dict(zip(numbers, self._steps.parts, strict=True))
        offers = running, filmed, bool(task["step_count"])
        self._actions.sync([offers], tuple, lambda it: self._buttons(*it))
        total = task["step_count"]
        self._pager.sync([(fetched.skip, total)], tuple, lambda at: self._page_buttons(*at))
        self._pager.shown = self._line.shown = total > STEPS_A_PAGE
        self._heading.show(_heading(task, fetched.outline), self._offer(recording, running))
        self._following.show(self._heading, self._steps)  # So that a step can be scrolled to.
        self._outline_step()
        return self._heading, self._steps

    def _offer(self, recording: Values | None, running: bool) -> Child:
        if recording is None:
            return None
        if missing := recording["missing"]:
            # A running task's first seconds are never recorded.
            early = running and missing["reason"] in ("withheld", "off")
            words = "No video so far." if early else f"No video. {missing['words']}"
            return Label(words, "small", "muted")
        words = f"Play the recording · {timecode(recording['duration'])}"
        return Button(words, self._player.play, icon="play", small=True)

    def _mark(self, number: int | None) -> None:
        self._marked = self._unseen = number
        self._outline_step()
        if number and _page_of(number) != self._skip:
            self._skip = _page_of(number)
            self._following.reload()

    def _outline_step(self) -> None:
        for number, row in self._rows.items():
            marked = number == self._marked
            row.border, row.fill = ("accent", "accent_tint") if marked else ("line", "surface")
        if self._unseen in self._rows and self._rows[self._unseen].mounted:
            row, self._unseen = self._rows[self._unseen], None
            lay_out()
            self._scroll.reveal(row)

    def _buttons(self, running: bool, filmed: bool, has_steps: bool) -> View:
        console, id = self._console, self._id
        may_change = not running and console.desk.state.may("govern")
        button = partial(Button, small=True)
        return Wrap(
            may_change and has_steps and button("Save as flow…", lambda: ask_to_keep(console, id)),
            button("Export…", lambda: ask_to_export(console, id, filmed=filmed)),
            may_change and button("Wipe…", lambda: ask_to_wipe(console, task=id, done=self._back)),
            gap=6,
        )

    def _page_buttons(self, skip: int, total: int) -> View:
        last = _page_of(total or 1)

        def turner(icon: str, tip: str, to: int) -> IconButton:
            to = min(max(to, 0), last)
            return IconButton(icon, tip, lambda: self._turn(to), disabled=to == skip)

        shown = f"{skip + 1:,} to {min(total, skip + STEPS_A_PAGE):,} of {total:,}"
        return Row(
            turner("page_first", "First steps", 0),
            turner("chevron_left", "Earlier steps", skip - STEPS_A_PAGE),
            Label(shown, "small", "muted", lines=1, align="center", width=170),
            turner("chevron_right", "Later steps", skip + STEPS_A_PAGE),
            turner("page_last", "Last steps", last),
            gap=2,
            justify="center",
            grow=1,
        )

    def _turn(self, skip: int) -> None:
        self._skip = skip
        self._scroll.scroll_to(0)
        self._following.reload()


def _page_of(number: int) -> int:
    """How many steps come before its page."""
    return (number - 1) // STEPS_A_PAGE * STEPS_A_PAGE


def _heading(task: Values, outline: Outline) -> View:
    outcome, started, ended = outcome_words(task), task["started_at"], task["ended_at"]
    took = "so far" if ended is None else f"in {duration(ended - started)}"
    when = f"{day_of(started, date.today())} at {time_of(started)}"
    tally = f"{when} · {counted(task['step_count'], 'step')} {took}"
    summary = task["summary"] and foreign(task["summary"])
    if is_agents_summary(task):
        ending = summary and f"The agent says: {summary}"
    else:
        ending = outcome.detail or summary
    return Column(
        Label(foreign(task["task"]), "title", lines=4),
        Label(outline.origin(task), color="muted", lines=2),
        Wrap(
            chip(outcome.label, outcome.tone, outcome.icon),
            Label(tally, "small", "muted", padding=(0, 2)),
        ),
        ending and Label(ending, lines=12),
        gap=6,
    )
