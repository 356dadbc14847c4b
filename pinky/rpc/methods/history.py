"""Methods that read the history."""

import base64
from typing import Any

from pinky.model.clients import Client
from pinky.model.history import Moment
from pinky.rpc.backend import Backend


def image(webp: bytes) -> dict[str, str]:
    return {"type": "image/webp", "data": base64.b64encode(webp).decode()}


async def tasks(backend: Backend, client: Client, limit: int = 100) -> Any:
    return await backend.history.tasks(limit)


async def export(backend: Backend, client: Client, id: str) -> Any:
    return await backend.history.export(id)


async def screenshot(backend: Backend, client: Client, step: str, moment: str) -> Any:
    return image(await backend.history.screenshot(step, Moment(moment)))
