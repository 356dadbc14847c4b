"""The display's stream. The phone takes touches and keys only while it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from time import monotonic
from typing import Any

from pymobiledevice3.exceptions import CoreDeviceError
from pymobiledevice3.remote.core_device.display_service import DisplayService, is_media_in_use_error
from pymobiledevice3.remote.core_device.hid_service import TOUCH_AUTH_SETTLE_SECONDS
from pymobiledevice3.remote.userspace_tunnel import UserspaceUdp

from pinky.drivers.ios.coredevice import rtp
from pinky.drivers.ios.worker import coredevice_input
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_START_SECONDS = 15
_STOP_SECONDS = 2
_REPORT_SECONDS = 1
_MEND_SECONDS = 0.7  # Asked for key frames more often, as on a lossy link, the encoder stalls.
_MOST_UNSENT = 120  # Frames that the gateway has not taken.

_IN_USE = (
    "An app is using the iPhone's camera or microphone, and iOS shares no screen meanwhile "
    "(error 9022). Quit that app or end the call."
)
_NO_START = "The iPhone does not start its video. If that goes on, restart the iPhone."
_STALLED = "The iPhone's video has stalled."

_one_stream = asyncio.Lock()  # Else the end of one would stop the next.
_running: list["_Receiver"] = []


@op
async def stream(
    device: Device, *, first: float, quiet: float, patience: float
) -> AsyncIterator[Any]:
    """Yields frames, "loss", and once "ready" for input.

    It ends if `first` seconds bring no frame. After `quiet` seconds without another it asks for
    one, and ends if `patience` brings none.
    """
    async with _one_stream, AsyncExitStack() as cleanup:
        tunnel = await device.tunnel()
        socket = UserspaceUdp()
        cleanup.callback(socket.close)
        address = tunnel.service.address[0]
        receiver = _Receiver(socket, address, await _start(tunnel, socket, address, cleanup))
        _running.append(receiver)
        cleanup.callback(_running.clear)
        tending = receiver.tend(first, quiet, patience)
        for work in (receiver.receive(), tending, _admit(tunnel, receiver)):
            task = asyncio.create_task(work)
            task.add_done_callback(receiver.note_failure)
            cleanup.push_async_callback(_end, task)
        while not isinstance(item := await receiver.items.get(), BaseException):
            yield item
        raise item


@op
async def ask_for_key_frame(device: Device) -> None:
    for receiver in _running:
        await receiver.ask()


@op
async def stopped(device: Device) -> None:
    """Returns once a stream that was cancelled has been stopped on the phone too."""
    async with _one_stream:
        pass


async def _start(tunnel: Any, socket: Any, address: str, cleanup: AsyncExitStack) -> Any:
    try:
        async with asyncio.timeout(_START_SECONDS):
            display = await cleanup.enter_async_context(DisplayService(tunnel))
            cleanup.push_async_callback(_stop, tunnel)
            answer = await display.start_video_stream(socket.local_ip, socket.port, address)
    except (CoreDeviceError, TimeoutError) as error:
        if is_media_in_use_error(error):
            raise Refusal(Status.DEVICE_BUSY, _IN_USE) from None
        raise Refusal(Status.DEVICE_OFFLINE, _NO_START) from None
    return answer["connection"]["streamConfig"]


async def _stop(tunnel: Any) -> None:
    """A stream outlives its connection, and keeps the camera and the microphone blocked."""
    with suppress(Exception):
        await asyncio.wait_for(DisplayService.stop_all_streams(tunnel), _STOP_SECONDS)


async def _admit(tunnel: Any, receiver: "_Receiver") -> None:
    await asyncio.sleep(TOUCH_AUTH_SETTLE_SECONDS)
    async with coredevice_input.attached(tunnel):
        receiver.items.put_nowait("ready")
        await asyncio.Future()


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task], timeout=_STOP_SECONDS)


class _Receiver:
    def __init__(self, socket: Any, address: str, config: Any) -> None:
        self.items: asyncio.Queue[Any] = asyncio.Queue()
        self._socket = socket
        self._phone = address, int(config["SourcePort"])
        # The phone names them from its own side.
        self._sources = int(config["RemoteSSRC"]) % 2**32, int(config["LocalSSRC"]) % 2**32
        self._depacketizer = rtp.Depacketizer()
        self._framed_at: float | None = None
        self._asked_at = monotonic()
        self._unanswered_since: float | None = monotonic()

    async def receive(self) -> None:
        while True:
            datagram = await self._socket.recv()
            if self.items.qsize() < _MOST_UNSENT:  # Else it is lost, like any other.
                self._pass_on(self._depacketizer.feed(datagram, monotonic()))

    async def tend(self, first: float, quiet: float, patience: float) -> None:
        reported_at = 0.0
        while True:
            await asyncio.sleep(rtp.PATIENCE / 2)
            now = monotonic()
            self._pass_on(self._depacketizer.expire(now))
            if now - reported_at >= _REPORT_SECONDS:  # Without these it stalls in 20 s.
                reported_at = now
                await self._send(rtp.receiver_report(*self._sources, self._depacketizer.highest))
            if self._unanswered_since is None:
                mending = self._depacketizer.needs_key and now - self._asked_at >= _MEND_SECONDS
                if mending or now - (self._framed_at or 0) >= quiet:
                    await self.ask()  # A still screen and a dead stream look alike.
            elif now - self._unanswered_since >= (patience if self._framed_at else first):
                raise Refusal(Status.DEVICE_OFFLINE, _STALLED)
            elif now - self._asked_at >= _REPORT_SECONDS:
                await self.ask()

    async def ask(self) -> None:
        self._asked_at = monotonic()
        self._unanswered_since = self._unanswered_since or self._asked_at
        await self._send(rtp.picture_loss(*self._sources))

    def note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.items.put_nowait(error)

    def _pass_on(self, events: list[rtp.Frame | rtp.Loss]) -> None:
        for event in events:
            if isinstance(event, rtp.Loss):
                self.items.put_nowait("loss")
            else:
                self._framed_at, self._unanswered_since = monotonic(), None
                self.items.put_nowait([event.data, event.time_us, event.config])

    async def _send(self, datagram: bytes) -> None:
        await self._socket.sendto(datagram, *self._phone)
