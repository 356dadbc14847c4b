"""What CoreDevice and Instruments say of the phone, and launching an app."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from pymobiledevice3.exceptions import (
    CoreDeviceError,
    DeviceFeatureNotSupportedError,
)
from pymobiledevice3.remote.core_device.app_service import AppServiceService
from pymobiledevice3.remote.core_device.device_info import DeviceInfoService
from pymobiledevice3.remote.core_device.orientation_service import OrientationService
from pymobiledevice3.remote.core_device.screen_capture_service import ScreenCaptureService
from pymobiledevice3.services.dvt.instruments.device_info import DeviceInfo
from pymobiledevice3.services.dvt.instruments.dvt_provider import DvtProvider
from pymobiledevice3.services.notification_proxy import (
    NotificationStateError,
    RemoteNotificationProxyService,
)

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_LOCK_STATES = "com.apple.springboard.lockstate", "com.apple.springboard.hasBlankedScreen"

_spare: list[tuple[Any, Any]] = []  # A connection to Instruments is slow to make.
_spare_lock = asyncio.Lock()


@op
async def locked(device: Device, *, published: bool) -> bool | None:
    """None if the phone does not say. An iOS whose states are not `published` never answers."""
    tunnel = await device.tunnel()
    if published:
        with suppress(NotificationStateError):
            async with RemoteNotificationProxyService(tunnel) as states:
                return any([await states.notify_get_state(name) for name in _LOCK_STATES])
    with suppress(CoreDeviceError, DeviceFeatureNotSupportedError):
        async with DeviceInfoService(tunnel) as info:
            # A phone with no passcode requires none, locked or not.
            return True if (await info.get_lockstate()).get("passcodeRequired") else None
    return None


@op
async def in_front(device: Device) -> list[tuple[int, str]]:
    """The id and the path of each app's process that says it runs in the foreground."""
    async with _instruments(await device.tunnel()) as instruments:
        processes = await instruments.proclist()
    return [
        (process["pid"], process.get("realAppName", ""))
        for process in processes
        if process.get("foregroundRunning") and process.get("isApplication")
    ]


@op
async def launch(device: Device, *, bundle_id: str, arguments: list[str]) -> int:
    """Returns its process. An app that is running keeps its state."""
    async with AppServiceService(await device.tunnel()) as apps:
        try:
            launched: Any = await apps.launch_application(bundle_id, arguments, kill_existing=False)
        except CoreDeviceError as error:
            if "unlocked" in f"{error} {error.user_info}":
                raise Refusal(Status.DEVICE_LOCKED, advice.LOCKED) from None
            raise Refusal(
                Status.NOT_FOUND,
                f"The iPhone would not open that app (error {error.code}). It may be offloaded, "
                "restricted, or from a developer that the iPhone does not trust.",
            ) from None
    return int(launched["processToken"]["processIdentifier"])


@op
async def screenshot(device: Device) -> bytes:
    async with ScreenCaptureService(await device.tunnel()) as camera:
        try:
            return bytes((await camera.capture_screenshot())["image"])
        except CoreDeviceError:
            raise Refusal(Status.SCREEN_UNREADABLE, "The iPhone took no screenshot.") from None


@op
async def rotate(device: Device, *, direction: str) -> None:
    async with OrientationService(await device.tunnel()) as orientation:
        await orientation.rotate(direction)


@asynccontextmanager
async def _instruments(tunnel: Any) -> AsyncIterator[Any]:
    """The connection is kept for the next call, unless this one fails or the tunnel is new."""
    async with _spare_lock:
        if _spare and _spare[0][0].lockdown is not tunnel:
            await _spare.pop()[0].close()
        provider, instruments = _spare.pop() if _spare else (DvtProvider(tunnel), None)
        try:
            instruments = instruments or DeviceInfo(provider)
            await instruments.connect()
            yield instruments
        except BaseException:
            await provider.close()
            raise
        _spare.append((provider, instruments))
