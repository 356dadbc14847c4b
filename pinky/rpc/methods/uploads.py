"""Methods that carry a person's file to a phone."""

from typing import Any

from pinky.rpc.backend import Backend, Caller
from pinky.rpc.params import from_base64

MOST_WAIT_SECONDS = 30


async def begin(backend: Backend, caller: Caller, device: str, name: str, size: int) -> Any:
    return {"upload": await caller.uploads.begin(backend.control.phone(device).id, name, int(size))}


async def add(backend: Backend, caller: Caller, upload: int, data: str) -> Any:
    piece = from_base64("data", data)
    await caller.uploads.add(upload, piece)
    return {}


async def finish(
    backend: Backend, caller: Caller, upload: int, seconds: int = MOST_WAIT_SECONDS
) -> Any:
    return {"message": await caller.uploads.finish(upload, seconds)}


async def cancel(backend: Backend, caller: Caller, upload: int) -> Any:
    caller.uploads.end(upload)
    return {}
