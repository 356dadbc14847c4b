"""The way in: opens an export of a task, for a person or for the task's own agent."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from math import inf
from typing import Any

from attrs import evolve, frozen

from pinky.history.exports import read_steps
from pinky.history.recordings import Recordings
from pinky.history.reports.films import Damaged, Films, Pieces
from pinky.history.reports.writing import Film, Report
from pinky.history.store import Phones, SqlHistory
from pinky.model.agents import Agent
from pinky.model.errors import PinkyError
from pinky.model.exports import ExportFormat, JsonExport
from pinky.model.recordings import Timeline
from pinky.storage.database import Row
from pinky.threads import Threads

_STEPS_A_PAGE = 50
_TYPES = {
    ExportFormat.HTML: "text/html",
    ExportFormat.JSON: "application/json",
    ExportFormat.MP4: "video/mp4",
}


@frozen
class Export:
    """Nothing is made until `pieces` is read. Close that, unless it was read to its end."""

    name: str
    type: str
    pieces: Pieces


class Exports:
    def __init__(self, reactor: Any, history: SqlHistory) -> None:
        self._clock = reactor
        self._history = history
        self._threads = Threads(reactor, "The report's writer", 1)
        self._films = Films(reactor, history.media)

    async def open(
        self, task_id: str, format: ExportFormat, phones: Phones = None, *, video: bool = True
    ) -> Export:
        task = await self._history.export(task_id, phones, limit=0)
        match format:
            case ExportFormat.JSON:
                pieces = self._json(task)
            case ExportFormat.HTML:
                pieces = await self._report(task, inf if video else 0, veil=None)
            case ExportFormat.MP4:
                film, why_none = await self._film(task_id, inf)
                if film is None:
                    raise PinkyError(why_none)
                pieces = _what_plays(film.pieces)
        return _export(task_id, format, pieces)

    async def open_own(
        self, agent: Agent, task_id: str, veil: str, *, video_until: float
    ) -> Export | None:
        """A report by the rules of `OwnHistory`. None unless the task is that agent's."""
        if not await self._history.of_agent(agent).task(task_id):
            return None
        task = await self._history.export(task_id, limit=0)
        return _export(task_id, ExportFormat.HTML, await self._report(task, video_until, veil))

    async def _json(self, task: Row) -> Pieces:
        text = JsonExport()
        yield text.opening(task).encode()
        async for step in self._steps(task, None):
            yield text.step(step).encode()
        yield text.closing().encode()

    async def _report(self, task: Row, video_until: float, veil: str | None) -> Pieces:
        film, remark = await self._film(task["id"], video_until)
        return Report(
            task=task,
            steps=self._steps(task, veil),
            film=film,
            remark=remark,
            now=self._clock.seconds(),
            media=self._history.media,
            threads=self._threads,
        ).pieces()

    async def _film(self, task_id: str, until: float) -> tuple[Film | None, str]:
        """Or why there is none."""
        timeline = await Recordings(self._history.database).timeline(task_id)
        if timeline.why_none:
            return None, f"This task has no recording. {timeline.why_none.words}"
        timeline = _up_to(timeline, until)
        if not timeline.segments:
            return None, "The recording was left out."
        return Film(timeline=timeline, pieces=self._films.pieces(timeline)), ""

    async def _steps(self, task: Row, veil: str | None) -> AsyncIterator[Row]:
        """Those that it had when the export began."""
        left, number = task["step_count"], -1
        while left:
            page = await read_steps(
                self._history.database, task["id"], min(left, _STEPS_A_PAGE), after=number
            )
            if not page:
                raise PinkyError("The task was wiped while it was being exported.")
            left, number = left - len(page), page[-1][0]["number"]
            for step, made_under in page:
                yield step if veil is None else _for_its_agent(step, shown=made_under == veil)


def _export(task_id: str, format: ExportFormat, pieces: Pieces) -> Export:
    return Export(f"pinky-{task_id}.{format}", _TYPES[format], pieces)


def _up_to(timeline: Timeline, end: float) -> Timeline:
    begun = (each for each in timeline.segments if each.started_at < end)
    return Timeline(
        tuple(evolve(each, ended_at=min(each.ended_at, end)) for each in begun),
        tuple(gap for gap in timeline.gaps if gap.started_at < end),
    )


async def _what_plays(video: Pieces) -> Pieces:
    with suppress(Damaged):
        async with aclosing(video):
            async for piece in video:
                yield piece


def _for_its_agent(step: Row, *, shown: bool) -> Row:
    """Nothing of the people; and unless it is `shown`, nothing that came from the screen."""
    approvals = [
        {
            **each,
            "decided_by": each["decided_by"] and "a person",
            "note": "",
            "amount": each["amount"] if shown else None,
        }
        for each in step["approvals"]
    ]
    if not shown:
        step = {**step, "description": "", "standing": "", "result": None, "screenshots": {}}
    return {**step, "approvals": approvals}
