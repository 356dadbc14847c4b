"""Writes a task's report from top to bottom. The video comes last, since it may fail."""

import base64
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial

from attrs import Factory, frozen

from pinky.history.media import Media
from pinky.history.reports import sections
from pinky.history.reports.films import Pieces
from pinky.history.reports.markup import Html, together
from pinky.history.reports.pictures import Pictures
from pinky.model.errors import PinkyError
from pinky.model.files import in_units
from pinky.model.history import Moment, Outcome
from pinky.model.recordings import Timeline
from pinky.storage.database import Row
from pinky.threads import Threads

MOST_VIDEO_BYTES = 50 * 1024**2  # Much more in one attribute can crash a browser's tab.

_DEADLINE = 30.0
_CUT = (
    f"A report holds only the first {in_units(MOST_VIDEO_BYTES)} of a recording. "
    "The task's MP4 export has all of it."
)


@frozen(kw_only=True)
class Film:
    timeline: Timeline
    pieces: Pieces


@frozen(kw_only=True)
class Report:
    task: Row
    steps: AsyncIterator[Row]
    film: Film | None
    remark: str  # For the foot: why there is no film.
    now: float
    media: Media
    threads: Threads
    _pictures: Pictures = Factory(Pictures)

    async def pieces(self) -> Pieces:
        yield sections.opening(self.task, filmed=self.film is not None).encode()
        async for step in self.steps:
            yield await self.threads.run(partial(self._step, step), _DEADLINE)
        yield sections.STEPS_END.encode()
        if self.film:
            async with aclosing(_player(self.film)) as player:
                async for piece in player:
                    yield piece
        yield sections.closing(self.now, self.remark).encode()

    def _step(self, step: Row) -> bytes:
        figures = [self._figure(step, each) for each in Moment if each in step["screenshots"]]
        marker = self.film.timeline.second_of(step["started_at"]) if self.film else None
        running = self.task["outcome"] == Outcome.RUNNING
        return sections.step(step, figures, marker, running=running).encode()

    def _figure(self, step: Row, moment: Moment) -> Html:
        label = f"The screen {moment} step {step['number']}"
        touch = step["touch"] if moment is Moment.BEFORE else None
        try:
            webp = self.media.read(step["screenshots"][moment])
            picture = self._pictures.draw(webp, label, touch)
        except OSError:
            picture = None
        return sections.figure(moment.capitalize(), picture)


async def _player(film: Film) -> Pieces:
    yield sections.FILM_START.encode()
    size, rest, problem = 0, b"", ""
    try:
        async with aclosing(film.pieces):
            async for piece in film.pieces:
                if piece and size >= MOST_VIDEO_BYTES:
                    problem = _CUT
                    break
                if piece and not size:
                    yield sections.VIDEO_START.encode()
                size += len(piece)
                rest += piece
                whole = len(rest) // 3 * 3  # Base64 takes three bytes at a time.
                yield base64.b64encode(rest[:whole])
                rest = rest[whole:]
    except PinkyError as error:
        problem = str(error)
    ending = [size and sections.VIDEO_END, problem and sections.problem(problem)]
    yield base64.b64encode(rest) + together([*ending, sections.gaps(film.timeline)]).encode()
    yield sections.FILM_END.encode()
