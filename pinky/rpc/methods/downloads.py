"""Methods that carry a task out of the history, as a file."""

import base64
from typing import Any

from pinky.model.exports import ExportFormat
from pinky.rpc.backend import Backend, Caller


async def begin(backend: Backend, caller: Caller, id: str, format: str, video: bool = True) -> Any:
    export = await backend.exports.open(id, ExportFormat(format), caller.person.phones, video=video)
    number = caller.downloads.begin(export.pieces)
    return {"download": number, "name": export.name, "type": export.type}


async def read(backend: Backend, caller: Caller, download: int) -> Any:
    piece, done = await caller.downloads.read(download)
    return {"data": base64.b64encode(piece).decode(), "done": done}


async def cancel(backend: Backend, caller: Caller, download: int) -> Any:
    caller.downloads.end(download)
    return {}
