"""The developer disk image, which a phone forgets when it restarts."""

from contextlib import suppress
from pathlib import Path

from pymobiledevice3 import exceptions as errors
from pymobiledevice3.services import mobile_image_mounter as mounting

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.worker.device import Device
from pinky.drivers.ios.worker.ops import op
from pinky.model.errors import Refusal, Status

_ASKED_FOR = Path.home() / "image-asked-for"
_FIRST_WITH_CRYPTEX = 27


@op
async def state(device: Device) -> str:
    """It is `mounted`, `missing`, or `lapsed`: missing, but a person had Pinky mount it before."""
    lockdown = await device.lockdown()
    async with mounting.MobileImageMounterService(lockdown) as mounter:
        if await mounter.is_image_mounted(mounting.image_type_for_device(lockdown)):
            return "mounted"
    if await device.major_version() >= _FIRST_WITH_CRYPTEX:
        if await _has_cryptex(device):
            return "mounted"
        await device.close_tunnel()
    return "lapsed" if _ASKED_FOR.exists() else "missing"


@op
async def mount(device: Device) -> None:
    """It reaches the internet: for the image, unless that is here, and for Apple's signature."""
    try:
        # The download stalls a tunnel, so only an image that needs one goes through it.
        tunnelled = await device.major_version() >= _FIRST_WITH_CRYPTEX
        with suppress(errors.AlreadyMountedError):
            await mounting.auto_mount(await (device.tunnel() if tunnelled else device.lockdown()))
    except errors.PasswordRequiredError:
        raise
    except Exception as error:
        if "DeviceLocked" in str(error):
            raise Refusal(Status.DEVICE_LOCKED, advice.LOCKED) from None
        why = f"{advice.NOT_MOUNTED} The error was {type(error).__name__}."
        raise Refusal(Status.DEVICE_NEEDS_SETUP, why) from None
    finally:
        await device.close_tunnel()
    _ASKED_FOR.touch()


@op
async def try_tunnel(device: Device) -> int:
    """Dig it if need be, and count the services behind it."""
    return len((await device.tunnel()).peer_info["Services"])


async def _has_cryptex(device: Device) -> bool:
    """From iOS 27 on the image may be a cryptex, which is not the image mounter's to list."""
    from pymobiledevice3.services.cryptexd import DDI_CRYPTEX_IDENTIFIER, CryptexdService

    tunnel = await device.tunnel()
    if not mounting.uses_cryptex_image(tunnel):
        return False
    installed = await CryptexdService(tunnel).copy_installed()
    return any(cryptex.identifier == DDI_CRYPTEX_IDENTIFIER for cryptex in installed)
