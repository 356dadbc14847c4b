"""Runs the gateway's calls until its pipe closes."""

import asyncio
import inspect
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from threading import Thread
from time import sleep
from typing import IO, Any

from pinky.drivers.ios.pipe import frames
from pinky.drivers.ios.worker import ops
from pinky.model.errors import Refusal, Status

_PARTING_SECONDS = 3


def serve(device: Any, explain: Callable[[Exception], Refusal]) -> None:
    """`explain` names an error that no op foresaw. This never returns."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    asyncio.run(_Server(device, explain, replies).run(requests))


class _Server:
    def __init__(
        self, device: Any, explain: Callable[[Exception], Refusal], replies: IO[bytes]
    ) -> None:
        self._device, self._explain, self._replies = device, explain, replies
        self._writer = ThreadPoolExecutor(1)
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._over = asyncio.Event()

    async def run(self, requests: IO[bytes]) -> None:
        loop = asyncio.get_running_loop()
        Thread(target=self._receive, args=(loop, requests), daemon=True).start()
        self._writer.submit(self._write, frames.encode({"ready": True}))
        await self._over.wait()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        os._exit(0)

    def _receive(self, loop: asyncio.AbstractEventLoop, requests: IO[bytes]) -> None:
        """The pipe closes when the gateway dies. That ends the process, stuck or not."""
        try:
            while True:
                loop.call_soon_threadsafe(self._handle, frames.read(requests))
        finally:
            loop.call_soon_threadsafe(self._over.set)
            sleep(_PARTING_SECONDS)
            os._exit(0)

    def _handle(self, message: frames.Message) -> None:
        match message:
            case {"id": id, "op": name, "arguments": arguments}:
                task = self._tasks[id] = asyncio.create_task(self._answer(id, name, arguments))
                task.add_done_callback(lambda _: self._tasks.pop(id))
            case {"id": id, "cancel": True} if id in self._tasks:
                self._tasks[id].cancel()
            case {"ping": True}:
                self._writer.submit(self._write, frames.encode({"ready": True}))

    async def _answer(self, id: int, name: str, arguments: dict[str, Any]) -> None:
        try:
            work, result = ops.find(name)(self._device, **arguments), None
            if inspect.isasyncgen(work):
                async with aclosing(work):
                    async for item in work:
                        await self._send({"id": id, "item": item})
            else:
                result = await work
            await self._send({"id": id, "result": result})
        except Refusal as refusal:
            await self._refuse(id, refusal, foreseen=True)
        except Exception as error:
            await self._refuse(id, self._explain(error), foreseen=False)
        except asyncio.CancelledError:  # Perhaps by a library whose connection closed.
            cut_off = Refusal(Status.DEVICE_OFFLINE, "The connection to the iPhone closed.")
            await self._refuse(id, cut_off, foreseen=False)

    async def _refuse(self, id: int, refusal: Refusal, *, foreseen: bool) -> None:
        why = str(refusal)
        await self._send({"id": id, "status": refusal.status, "message": why, "foreseen": foreseen})

    async def _send(self, message: frames.Message) -> None:
        await asyncio.wrap_future(self._writer.submit(self._write, frames.encode(message)))

    def _write(self, frame: bytes) -> None:
        with suppress(OSError):  # The gateway has gone, as the other pipe is about to say.
            self._replies.write(frame)
            self._replies.flush()
