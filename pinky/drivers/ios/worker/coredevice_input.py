"""The finger, the keyboard and the buttons. Inputs take turns, in the order of their calls."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from time import monotonic_ns
from typing import Any

from pymobiledevice3.remote.core_device import hid_service as hid

from pinky.drivers.ios.coredevice.reports import clear_of
from pinky.drivers.ios.worker import coredevice_pasteboard
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_CONSUMER_PAGE = 0x0C
_KEY_SECONDS = 0.01
_PASTE_SECONDS = 0.5  # An app reads the pasteboard some time after the key.
_TIDY_SECONDS = 1

_NO_STREAM = "The iPhone's video is not running, and without it the phone drops input. Try again."

_turn = asyncio.Lock()
_attached: list["_Surfaces"] = []


class _Surfaces:
    """They count only for the stream that was running when they were made."""

    def __init__(self, tunnel: Any) -> None:
        self.down_at: tuple[int, int] | None = None
        self._tunnel = tunnel
        self._glass: Any = None
        self._keyboard: Any = None
        self._keyboard_id = 0

    async def glass(self) -> Any:
        self._glass = self._glass or await self._connect()
        return self._glass

    async def touch(self, x: int, y: int, down: bool, at_ns: int) -> None:
        glass = await self.glass()
        state = hid.TOUCHSCREEN_STATE_CONTACT if down else hid.TOUCHSCREEN_STATE_RELEASE
        self.down_at = x, y
        await glass.send_touchscreen(state, x, y, timestamp=at_ns % 2**48)
        if not down:
            self.down_at = None
            await glass.list_connected_services()  # No report is answered, but this is, after it.

    async def abandon(self) -> None:
        """Hanging up should cancel a touch. In case it does not, lift where nothing clicks."""
        glass, self._glass = self._glass, None
        with suppress(Exception):
            async with asyncio.timeout(_TIDY_SECONDS):
                if glass:
                    await glass.close()
                if self.down_at:
                    await self.touch(*clear_of(*self.down_at), False, monotonic_ns())

    async def plug_keyboard(self) -> None:
        if not self._keyboard:
            self._keyboard = await self._connect()
            try:
                self._keyboard_id = await self._keyboard.create_keyboard_service(
                    product="Pinky", manufacturer="Pinky"
                )
            except BaseException:
                await self.unplug_keyboard()
                raise

    async def unplug_keyboard(self) -> None:
        keyboard, self._keyboard = self._keyboard, None
        if keyboard:
            with suppress(Exception):
                async with asyncio.timeout(_TIDY_SECONDS):
                    try:
                        await keyboard.send_keyboard(self._keyboard_id)  # A held key repeats.
                    finally:
                        await keyboard.close()

    async def press(self, chords: Sequence[Sequence[int]]) -> None:
        await self.plug_keyboard()
        keyboard = self._keyboard
        try:
            for chord in chords:
                for count in (*range(1, len(chord) + 1), 0):
                    await keyboard.send_keyboard(self._keyboard_id, chord[:count])
                    await asyncio.sleep(_KEY_SECONDS)
            await keyboard.list_connected_services()
        except BaseException:
            await self.unplug_keyboard()
            raise

    async def _connect(self) -> Any:
        if self not in _attached:
            raise ConnectionAbortedError
        service = hid.UniversalHIDServiceService(self._tunnel)
        await service.connect()
        return service


@asynccontextmanager
async def attached(tunnel: Any) -> AsyncIterator[None]:
    surfaces = _Surfaces(tunnel)
    _attached.append(surfaces)
    try:
        await surfaces.glass()
        yield
    finally:
        try:
            await surfaces.abandon()
        finally:
            _attached.remove(surfaces)
        await asyncio.gather(surfaces.abandon(), surfaces.unplug_keyboard())


@asynccontextmanager
async def _surfaces() -> AsyncIterator[_Surfaces]:
    """What waited for its turn is never sent during a later stream."""
    then = list(_attached)
    async with _turn:
        if not then or then != _attached:
            raise Refusal(Status.DEVICE_OFFLINE, _NO_STREAM)
        try:
            yield then[0]
        except BaseException:
            await then[0].abandon()
            raise


@op
async def stroke(
    device: Device, *, samples: list[tuple[int, int, int]], lifts: Sequence[int] = ()
) -> None:
    """Each sample is milliseconds, x and y. The finger lifts at the last, and at each of `lifts`,
    counting from 1.
    """
    async with _surfaces() as surfaces:
        if surfaces.down_at:
            await surfaces.abandon()
        glass, began = await surfaces.glass(), monotonic_ns()
        for number, (ms, x, y) in enumerate(samples, 1):
            at_ns = began + ms * 1_000_000
            await asyncio.sleep((at_ns - monotonic_ns()) / 1e9)
            if await surfaces.glass() is not glass:  # The rest would be a touch of its own.
                raise ConnectionAbortedError
            await surfaces.touch(x, y, number not in (*lifts, len(samples)), at_ns)


@op
async def finger(device: Device, *, x: int, y: int, phase: str) -> None:
    at_ns = monotonic_ns()
    async with _surfaces() as surfaces:
        if phase == "down" and surfaces.down_at:
            await surfaces.abandon()
        if phase == "down" or surfaces.down_at:
            await surfaces.touch(x, y, phase != "up", at_ns)


@op
async def lift(device: Device, *, left_at: tuple[int, int] | None = None) -> None:
    """`left_at` is where a worker that died had a finger."""
    async with _surfaces() as surfaces:
        surfaces.down_at = surfaces.down_at or left_at
        if surfaces.down_at:
            await surfaces.abandon()


@op
async def keyboard(device: Device, *, plugged: bool) -> None:
    async with _surfaces() as surfaces:
        await (surfaces.plug_keyboard() if plugged else surfaces.unplug_keyboard())


@op
async def press(device: Device, *, chords: list[list[int]]) -> None:
    async with _surfaces() as surfaces:
        await surfaces.press(chords)


@op
async def write(device: Device, *, text: str) -> None:
    keys = [hid.ASCII_TO_HID[character] for character in text]
    async with _surfaces() as surfaces:
        await surfaces.press([[*[hid.KEY_LEFT_SHIFT] * shifted, key] for key, shifted in keys])


@op
async def paste(device: Device, *, text: str) -> None:
    async with _surfaces() as surfaces:
        await surfaces.plug_keyboard()
        async with coredevice_pasteboard.borrowed(device, text):
            try:
                await surfaces.press([[hid.KEY_LEFT_GUI, hid.KEY_V]])
            finally:  # Put back too soon, the person's own copy would be pasted.
                await asyncio.sleep(_PASTE_SECONDS)


@op
async def button(device: Device, *, usage: int, seconds: float) -> None:
    """It needs no stream."""
    async with _turn, hid.IndigoHIDService(await device.tunnel()) as buttons:
        ending = hid.HID_BUTTON_STATE_CANCELED
        try:
            await buttons.send_button(_CONSUMER_PAGE, usage, hid.HID_BUTTON_STATE_DOWN)
            await asyncio.sleep(seconds)
            ending = hid.HID_BUTTON_STATE_UP
        finally:
            await buttons.send_button(_CONSUMER_PAGE, usage, ending)
        await asyncio.sleep(0.1)  # The phone forgets what is pending when a peer hangs up.
