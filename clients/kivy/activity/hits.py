"""One page of a search. It fills as the gateway reads further back."""

import json
from collections.abc import Callable
from datetime import date
from functools import partial

from pinky.client.person.desk import State, Values
from pinky.model.activity import step_title
from pinky.model.figures import counted
from pinky_console.activity.days import Host, by_day, task_row, turners
from pinky_console.activity.outline import Outline, fetch_outline
from pinky_console.activity.steps import approval_words
from pinky_console.activity.times import day_of
from pinky_console.kit import (
    Button,
    Child,
    Column,
    Label,
    Row,
    Spinner,
    View,
    banner,
    empty_state,
    failure,
    foreign,
    loop,
    run,
)
from pinky_console.kit.words import foreign_marked

HITS_A_PAGE = 20

_REFRESH_SECONDS = 1.5  # A record may be stored just after the news of it.
_FIELDS = {
    "summary": "Summary",
    "intent": "Intent",
    "typed": "Typed",
    "note": "Note",
    "screen": "On the screen",
    "amount": "Amount",
}


class Hits(Column):
    def __init__(self, host: Host) -> None:
        self._host, self._asked, self._pages = host, host.asked, host.pages
        self._outline = Outline()
        self._hits: list[Values] = []
        self._built: dict[str, View] = {}
        self._cursor: str | None = None
        self._reached: float | None = None
        self._searching = self._slow = self._exhausted = False
        self._status = host.desk.state.status
        self._cancel: Callable[[], None] = lambda: None
        self._unplan: Callable[[], None] | None = None
        self._progress = Label("Searching…", "small", "muted", lines=3, grow=1)
        self._going = Row(Spinner(), self._progress, Button("Stop", self._stop, small=True))
        super().__init__(gap=18)
        self.while_mounted(self._begin)
        self.while_mounted(lambda: host.desk.listen("history.wiped", lambda _: self._search()))
        self.while_mounted(lambda: host.desk.listen("history.changed", lambda _: self._outdated()))
        self.while_mounted(lambda: host.desk.watch(self._watch))

    def _begin(self) -> Callable[[], None]:
        def end() -> None:
            self._cancel()
            if self._unplan:
                self._unplan()

        self._search()
        return end

    def _watch(self, state: State) -> None:
        if state.status != self._status:
            self._status = state.status
            self._outdated()

    def _outdated(self) -> None:
        """A search that took several calls is not run again unasked."""

        def refresh() -> None:
            self._unplan = None
            if self._slow:
                return
            if self._searching:  # Its reply may be older than the news.
                self._outdated()
            else:
                self._search(quietly=True)

        self._unplan = self._unplan or loop.later(_REFRESH_SECONDS, refresh)

    def _search(self, *, quietly: bool = False) -> None:
        self._hits, self._reached = [], None
        self._slow = self._exhausted = False
        self._cursor = self._pages[-1] if self._pages else None
        self._progress.text = "Searching…"
        self._go_on(quietly=quietly)

    def _go_on(self, *, quietly: bool = False) -> None:
        self._cancel()
        self._searching = True
        if not quietly:
            self._draw()
        self._cancel = run(self._gather, failed=self._failed)

    async def _gather(self) -> None:
        desk = self._host.desk
        self._outline = await fetch_outline(desk)
        self._host.learn(self._outline)
        while self._searching:
            place = {"cursor": self._cursor} if self._cursor else {}
            room = HITS_A_PAGE - len(self._hits)
            page = await desk.call("history.search", limit=room, **self._asked.parameters, **place)
            self._hits += page["hits"]
            self._cursor, self._reached = page["next"], page["reached"]
            self._exhausted = page["next"] is None
            self._searching = not self._exhausted and len(self._hits) < HITS_A_PAGE
            if self._searching:
                self._slow = True
                self._progress.text = f"Searching, back to {self._day()}. {self._why_slow()}"
            self._draw()

    def _stop(self) -> None:
        self._cancel()
        self._searching, self._slow = False, True
        self._draw()

    def _failed(self, problem: str) -> None:
        self._searching = self._slow = False
        self.show(failure(problem, self._search))

    def _draw(self) -> None:
        keys = [json.dumps([hit, self._outline.origin(hit["task"])]) for hit in self._hits]
        pairs = list(zip(keys, self._hits, strict=True))
        self._built = {key: self._built.get(key) or self._row(hit) for key, hit in pairs}
        found = by_day([(hit["task"]["started_at"], self._built[key]) for key, hit in pairs])
        if self._searching:
            self.show(self._going, found)
        elif len(self._hits) < HITS_A_PAGE and not self._exhausted:
            words = f"Stopped at {self._day()}." if self._reached else "Stopped."
            go_on = Button("Go on", self._go_on, small=True)
            stopped = banner(f"{words} What is earlier was not searched.", "calm", go_on)
            self.show(stopped, found, turners(self._host, None))
        else:
            self.show(found or self._nothing(), turners(self._host, self._cursor))

    def _day(self) -> str:
        day = day_of(self._reached or 0, date.today())
        return day.lower() if day in ("Today", "Yesterday") else day

    def _why_slow(self) -> str:
        if self._outline.encrypted:
            return "The history is encrypted, so it has no index and is read through."
        if waiting := self._outline.unindexed:
            return f"It is slower while the index is made, with {counted(waiting, 'task')} to go."
        return ""

    def _nothing(self) -> View:
        if self._pages:
            return empty_state("magnify", "Nothing earlier")
        asked, advice = self._asked, []
        if asked.query:
            advice.append("One task or step must have all the words.")
        if asked.is_filtered or asked.device:
            advice.append("Filters are narrowing the search.")
        return Column(empty_state("magnify", "Nothing was found", " ".join(advice)), height=280)

    def _row(self, hit: Values) -> View:
        task, step = hit["task"], hit["step"]
        show = partial(self._host.open, task["id"], step and step["number"])
        snippet = hit["snippet"]
        in_title = snippet["field"] == "task" and snippet["text"] == task["task"]
        title = _marked(snippet, style="strong") if in_title else None
        return task_row(task, self._outline, show, title, not in_title and _found(step, snippet))


def _found(step: Values | None, snippet: Values) -> Child:
    field = snippet["field"]
    if step is None:
        return _marked(snippet, _FIELDS.get(field, ""))
    number = f"Step {step['number']:,}"
    answer = step["approvals"] and approval_words(step["approvals"][-1])
    return [
        field != "description"
        and Label(f"{number}: {foreign(step_title(step))}", "small", lines=1),
        _marked(snippet, number if field == "description" else _FIELDS.get(field, "")),
        answer and Label(f"{answer.label} · {answer.detail}", "small", answer.tone, lines=2),
    ]


def _marked(snippet: Values, name: str = "", style: str = "small") -> Label:
    text, marks = foreign_marked(snippet["text"], snippet["ranges"], name and f"{name}: ")
    return Label(text, style, lines=4, marks=marks)
