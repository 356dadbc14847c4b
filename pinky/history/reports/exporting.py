"""The way in: opens an export of a task."""

from collections.abc import AsyncGenerator

from attrs import frozen

from pinky.history.store import Phones, SqlHistory
from pinky.model.errors import PinkyError
from pinky.model.exports import ExportFormat, JsonExport
from pinky.storage.database import Row

Pieces = AsyncGenerator[bytes, None]

_STEPS_A_PAGE = 50


@frozen
class Export:
    """Nothing is made until `pieces` is read. An empty piece means that work goes on."""

    name: str
    type: str
    pieces: Pieces


class Exports:
    def __init__(self, history: SqlHistory) -> None:
        self._history = history

    async def open(
        self, task_id: str, format: ExportFormat, phones: Phones = None, *, video: bool = True
    ) -> Export:
        task = await self._history.export(task_id, phones, limit=0)
        if format is not ExportFormat.JSON:
            raise PinkyError(f"This gateway cannot make {format} files. Ask for json.")
        return Export(f"pinky-{task_id}.{format}", "application/json", self._json(task))

    async def _json(self, task: Row) -> Pieces:
        text = JsonExport()
        yield text.opening(task).encode()
        for skip in range(0, task["step_count"], _STEPS_A_PAGE):
            limit = min(_STEPS_A_PAGE, task["step_count"] - skip)
            for step in (await self._history.export(task["id"], None, limit, skip))["steps"]:
                yield text.step(step).encode()
        yield text.closing().encode()
