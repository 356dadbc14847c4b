"""The method that tells what was recorded of a task."""

from typing import Any

from pinky.history.recordings import Recordings
from pinky.rpc.backend import Backend, Caller


async def describe(backend: Backend, caller: Caller, id: str) -> Any:
    await backend.history.export(id, caller.person.phones, limit=0)  # Refuses another's task.
    return await Recordings(backend.history.database).describe(id)
