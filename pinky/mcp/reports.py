"""An agent's reports of its own tasks. They are made as they are fetched, and kept nowhere."""

from contextlib import aclosing

from pinky.gateway.onlooker import Onlooker
from pinky.gateway.recording.screenings import REPORTS, Screenings
from pinky.history.reports.exporting import Exports
from pinky.history.reports.films import Pieces
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status


class OwnReports:
    def __init__(self, exports: Exports, onlooker: Onlooker, screenings: Screenings) -> None:
        self._exports = exports
        self._onlooker = onlooker
        self._screenings = screenings

    async def pieces(self, agent: Agent, path: str) -> Pieces:
        """A download that breaks off does not use up the person's answer."""
        task_id = path.removeprefix(REPORTS).removesuffix(".html")
        veil, reach = self._onlooker.veil(agent.scope), self._screenings.reach(task_id)
        export = await self._exports.open_own(agent, task_id, veil, video_until=reach)
        if export is None:
            raise Refusal(
                Status.NOT_FOUND,
                "This agent has no such task. phone_release with report gives the path.",
            )
        async with aclosing(export.pieces):
            async for piece in export.pieces:
                if self._onlooker.veil(agent.scope) != veil:
                    raise Refusal(Status.STALE, "The rules changed. Fetch the report again.")
                yield piece
        if reach:
            self._screenings.spend(task_id)
