"""Carries connections to the phone's ports between the pipe and the tunnel."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_CHUNK = 1 << 18
_lines: dict[int, tuple[Any, asyncio.Lock]] = {}


@op
async def receive(device: Device, *, line: int, port: int) -> AsyncIterator[bytes]:
    """Yield `b""` once connected, and then what the phone sends."""
    try:
        socket = await device.connect(port)
    except ConnectionRefusedError:
        raise Refusal(Status.UNSUPPORTED, "Nothing listens on that port.") from None
    _lines[line] = socket, asyncio.Lock()
    try:
        yield b""
        while data := await socket.recv(_CHUNK):
            yield bytes(data)
    finally:
        del _lines[line]
        socket.close()


@op
async def send(device: Device, *, line: int, data: bytes) -> None:
    if line in _lines:
        socket, in_order = _lines[line]
        async with in_order:
            await socket.send(data)
